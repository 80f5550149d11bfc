package validate

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// tally counts operations by name.
type tally map[string]int

func (t tally) String() string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		items = append(items, fmt.Sprintf("%s (%d)", name, t[name]))
	}
	return strings.Join(items, ", ")
}

// tallies holds a tally for each reason.
type tallies[Reason comparable] map[Reason]tally

func (t tallies[Reason]) add(reason Reason, op *ir.Op) {
	if t[reason] == nil {
		t[reason] = tally{}
	}
	t[reason][op.Name()]++
}

// survey is what the operations of a module need.
type survey struct {
	smallest target
	users    tallies[tosa.Features] // by single feature; under tosa.AllProfiles, those that either profile serves
	oversize tallies[string]        // by the limit of level 8k that they exceed
	invalid  tallies[string]        // by the error that they get on any target
}

var widestTarget = target{Features: tosa.AllProfiles | tosa.AllExtensions | tosa.Draft}

// needsOf returns all that op needs, with each profile that its extensions go with.
func needsOf(op *ir.Op) tosa.Features {
	needs, _ := widestTarget.typeNeeds(op)
	needs |= roundingNeeds(op)
	if variableOperand(op) >= 0 {
		needs |= tosa.ExtDynamic
	}
	if needs&tosa.DraftExtensions != 0 {
		needs |= tosa.Draft
	}
	profiles := cmp.Or(needs&tosa.AllProfiles, tosa.AllProfiles)
	for extension := range (needs & tosa.AllExtensions).Each {
		profiles &= extension.Partners()
	}
	return needs&^tosa.AllProfiles | profiles
}

func surveyOf(module *ir.Op) survey {
	s := survey{users: tallies[tosa.Features]{}, oversize: tallies[string]{}, invalid: tallies[string]{}}
	widest := validator{
		target: widestTarget,
		strict: true, variables: map[string]*ir.Type{},
	}
	var all []*ir.Op
	for op := range module.NestedPostOrder() {
		if !tosa.Is(op) {
			continue
		}
		if err := widest.check(op); err != nil {
			s.invalid.add(reasonOf(op, err), op)
		}
		all = append(all, op)
		s.addNeeds(op)
	}
	if s.smallest.Features&tosa.AllProfiles != 0 {
		delete(s.users, tosa.AllProfiles)
	} else if s.users[tosa.AllProfiles] != nil {
		s.smallest.Features |= tosa.ProInt
	}
	// The level comes last, since version 1.1 lets level 8k have dynamic sizes.
	for _, op := range all {
		if err := (target{s.smallest.Features, true}).checkLevel(op); err != nil {
			s.oversize.add(strings.TrimPrefix(reasonOf(op, err), "failed level check: "), op)
		}
	}
	s.smallest.limited = len(s.oversize) == 0
	return s
}

func (s *survey) addNeeds(op *ir.Op) {
	needs := needsOf(op)
	if needs&tosa.AllProfiles == tosa.AllProfiles {
		s.users.add(tosa.AllProfiles, op)
		needs &^= tosa.AllProfiles
	}
	for feature := range needs.Each {
		s.users.add(feature, op)
	}
	s.smallest.Features |= needs
}

// reasonOf returns the first sentence of an error, without the name of the operation.
func reasonOf(op *ir.Op, err error) string {
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), op.Errorf("").Message), "\n")
	reason, _, _ = strings.Cut(reason, " Otherwise,")
	return reason
}

// report prints comments, so that the output is still a module.
func report(module *ir.Op, ctx *passes.Context) error {
	surveyOf(module).write(&ctx.Stdout)
	return nil
}

func (s survey) write(w io.Writer) {
	t := s.smallest.describe()
	settings := []string{versionOption + "=" + t.Version, levelOption + "=" + t.Level}
	if t.Profiles != nil {
		settings = append(settings, profilesOption+"="+strings.Join(t.Profiles, ","))
	}
	if t.Extensions != nil {
		settings = append(settings, extensionsOption+"="+strings.Join(t.Extensions, ","))
	}
	fmt.Fprintf(w, "// Smallest target: --tosa-attach-target=%q\n", strings.Join(settings, " "))
	for _, feature := range slices.Sorted(maps.Keys(s.users)) {
		fmt.Fprintf(w, "//   %s: %s\n", titleOf(feature), s.users[feature])
	}
	writeReasons(w, "Level 8k is exceeded:", s.oversize)
	writeReasons(w, "No target accepts these:", s.invalid)
}

func writeReasons(w io.Writer, heading string, reasons tallies[string]) {
	if len(reasons) > 0 {
		fmt.Fprintf(w, "// %s\n", heading)
	}
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		fmt.Fprintf(w, "//   %s: %s\n", reasons[reason], reason)
	}
}

func titleOf(f tosa.Features) string {
	switch f {
	case tosa.AllProfiles:
		return "either profile"
	case tosa.ProInt, tosa.ProFP:
		return "profile " + f.String()
	case tosa.Draft:
		return "version " + tosa.Version11Draft
	default:
		return "extension " + f.String()
	}
}
