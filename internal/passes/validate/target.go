package validate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// features is a set of profiles and extensions. As what an operation needs, it
// means any one of its profiles together with all of its extensions.
type features uint32

// The features, in the order of tosa.Profiles and then tosa.Extensions.
const (
	proInt features = 1 << iota
	proFP
	extInt16
	extInt4
	extBF16
	extFP8E4M3
	extFP8E5M2
	extFFT
	extVariable
	extControlFlow
	extDoubleRound
	extInexactRound
	extDynamic
	extMXFP
	extInt64
	extShape
	draft // version 1.1 of the specification

	allProfiles   = proInt | proFP
	allExtensions = (draft - 1) &^ allProfiles

	draftExtensions = extMXFP | extInt64 | extShape
	intExtensions   = extInt16 | extInt4 | extDoubleRound | extInexactRound
	fpExtensions    = extBF16 | extFP8E4M3 | extFP8E5M2 | extFFT | extMXFP
)

var featureNames = slices.Concat(tosa.Profiles, tosa.Extensions)

func featuresNamed(names ...string) (set features) {
	for _, name := range names {
		if i := slices.Index(featureNames, name); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// each yields the members of f, one at a time.
func (f features) each(yield func(features) bool) {
	for f != 0 && yield(f&-f) {
		f &= f - 1
	}
}

func (f features) names() (names []string) {
	for member := range (f &^ draft).each {
		names = append(names, featureNames[bits.TrailingZeros32(uint32(member))])
	}
	return names
}

func (f features) String() string { return strings.Join(f.names(), ", ") }

// partners returns the profiles of which an extension needs one.
func (f features) partners() features {
	switch {
	case f&intExtensions != 0:
		return proInt
	case f&fpExtensions != 0:
		return proFP
	default:
		return allProfiles
	}
}

// target is a tosa.Target in the form that checks ask about.
type target struct {
	features
	limited bool // by level 8k
}

func (t target) allows(needed features) bool { return t.features&needed == needed }

// defaultTarget is that of a module which names none.
var defaultTarget = target{allProfiles, true}

// newTarget fails, at the module, if the version is too old for an extension.
func newTarget(module *ir.Op, described tosa.Target) (target, error) {
	t := target{featuresNamed(described.Profiles...) | featuresNamed(described.Extensions...), described.Level == tosa.Level8K}
	if described.Version == tosa.Version11Draft {
		t.features |= draft
		return t, nil
	}
	for _, name := range described.Extensions {
		if featuresNamed(name)&draftExtensions != 0 {
			return t, module.Failf("extension '%s' is not compatible with the target version 1.0, minimum required version is 1.1", name)
		}
	}
	return t, nil
}

func (t target) describe() tosa.Target {
	described := tosa.Target{
		Version: tosa.Version10, Level: tosa.LevelNone,
		Profiles: (t.features & allProfiles).names(), Extensions: (t.features & allExtensions).names(),
	}
	if t.allows(draft) {
		described.Version = tosa.Version11Draft
	}
	if t.limited {
		described.Level = tosa.Level8K
	}
	return described
}

func newAttachTarget(options passes.Options) (passes.Run, error) {
	described := tosa.Target{
		Version: options.String(versionOption), Level: options.String(levelOption),
		Profiles: options.List(profilesOption), Extensions: options.List(extensionsOption),
	}
	return func(module *ir.Op, _ *passes.Context) error {
		err := cmp.Or(
			checkNames(module, "profile", described.Profiles, tosa.Profiles),
			checkNames(module, "extension", described.Extensions, tosa.Extensions))
		if err == nil {
			module.SetNamed(tosa.TargetAttrName, described.Attr())
		}
		return err
	}, nil
}

func checkNames(module *ir.Op, kind string, names, known []string) error {
	for _, name := range names {
		if name != tosa.NoFeature && !slices.Contains(known, name) {
			return module.Failf("Unknown TOSA %[1]s name passed in '%[2]s', supported %[1]ss are: %[3]s", kind, name, strings.Join(known, ", "))
		}
	}
	return nil
}
