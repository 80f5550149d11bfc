package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// target is a tosa.Target in the form that checks ask about.
type target struct {
	tosa.Features
	limited bool // by level 8k
}

func (t target) allows(needed tosa.Features) bool { return t.Features&needed == needed }

// defaultTarget is that of a module which names none.
var defaultTarget = target{tosa.AllProfiles, true}

// newTarget fails, at the module, if the version is too old for an extension.
// Since LLVM 23 it also fails if an extension lacks its profile.
func newTarget(module *ir.Op, described tosa.Target) (target, error) {
	t := target{tosa.FeaturesNamed(described.Profiles...) | tosa.FeaturesNamed(described.Extensions...),
		described.Level == tosa.Level8K}
	if described.Version == tosa.Version11Draft {
		t.Features |= tosa.Draft
	}
	for _, name := range described.Extensions {
		extension := tosa.FeaturesNamed(name)
		if extension&tosa.DraftExtensions != 0 && !t.allows(tosa.Draft) {
			return t, module.Failf("extension '%s' is not compatible with the target version 1.0, minimum required version is %s",
				name, draftName(module))
		}
		if partners := extension.Partners(); extension != 0 && partners&t.Features == 0 && tosa.IsOf23(module) {
			return t, module.Failf("use of extension '%s' requires any of profiles: [%s] to be enabled in the target",
				name, partners)
		}
	}
	return t, nil
}

func (t target) describe() tosa.Target {
	described := tosa.Target{
		Version: tosa.Version10, Level: tosa.LevelNone,
		Profiles: (t.Features & tosa.AllProfiles).Names(), Extensions: (t.Features & tosa.AllExtensions).Names(),
	}
	if t.allows(tosa.Draft) {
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
		if err == nil && tosa.IsOf23(module) {
			_, err = newTarget(module, described)
		}
		if err == nil {
			module.SetNamed(tosa.TargetAttrName, described.Attr())
		}
		return err
	}, nil
}

func checkNames(module *ir.Op, kind string, names, known []string) error {
	for _, name := range names {
		if name != tosa.NoFeature && !slices.Contains(known, name) {
			return module.Failf("Unknown TOSA %[1]s name passed in '%[2]s', supported %[1]ss are: %[3]s",
				kind, name, strings.Join(known, ", "))
		}
	}
	return nil
}

func formerOption(name string) passes.Option {
	return passes.Option{
		Name: name, Kind: passes.StringOption,
		Help: "Refused: this option of LLVM 21 has moved to --tosa-attach-target",
	}
}

func refuseFormerOptions(options passes.Options) error {
	var settings []string
	for _, moved := range [...]struct{ from, to string }{
		{formerProfileOption, profilesOption}, {formerExtensionOption, extensionsOption}, {levelOption, levelOption},
	} {
		if value := options.String(moved.from); value != "" {
			settings = append(settings, moved.to+"="+value)
		}
	}
	if settings == nil {
		return nil
	}
	return fmt.Errorf("since LLVM 22 the target is the module's: put --tosa-attach-target=%q in front of --tosa-validate=%s",
		strings.Join(settings, " "), strictOption)
}

// draftName returns what the messages of op's release call version 1.1.
func draftName(op *ir.Op) string {
	if tosa.IsOf23(op) {
		return tosa.Version11Draft
	}
	return "1.1"
}
