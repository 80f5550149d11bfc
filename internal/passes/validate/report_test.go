package validate

import (
	"fmt"
	"slices"
	"testing"

	_ "tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/diag"
)

func TestTablesNameOnlyKnownTypes(t *testing.T) {
	for def, s := range supports() {
		for _, listed := range s.signatures {
			if slices.Contains(listed.types[:], -1) {
				t.Errorf("%s: (%s)", def.Name, listed)
			}
		}
	}
}

// Casts cover every way in which profiles, extensions and the version combine.
func TestReportedTargetIsTheSmallest(t *testing.T) {
	for _, cast := range supports()[tosa.Cast].signatures {
		from, to := mlirNames[cast.types[0]], mlirNames[cast.types[1]]
		text := fmt.Sprintf("func.func @f(%%a: tensor<%[1]s>) { %%0 = tosa.cast %%a : (tensor<%[1]s>) -> tensor<%s>\n return }", from, to)
		module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
		if err != nil {
			t.Fatal(err)
		}
		fits := func(candidate target) bool {
			checked, err := newTarget(module, candidate.describe())
			return err == nil && (&validator{target: checked, strict: true}).validate(module) == nil
		}
		smallest := surveyOf(module).smallest
		if !fits(smallest) {
			t.Errorf("%s to %s does not fit %v", from, to, smallest.describe())
		}
		for feature := range smallest.Each {
			if fits(target{smallest.Features &^ feature, smallest.limited}) {
				t.Errorf("%s to %s does not need %s", from, to, titleOf(feature))
			}
		}
	}
}
