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
	isUnknown := func(name string) bool {
		return name != "-" && !slices.ContainsFunc(tosa.ElementTypes(), func(e tosa.ElementType) bool {
			return e.Name == name
		})
	}
	for def := range tosa.Operators(0) {
		for _, row := range tosa.OperatorOf(def).Types.Rows {
			for names := range row.Each {
				if slices.ContainsFunc(names, isUnknown) {
					t.Errorf("%s: %s", def.Name, names)
				}
			}
		}
	}
}

// Casts cover every way in which profiles, extensions and the version combine.
func TestReportedTargetIsTheSmallest(t *testing.T) {
	for _, cast := range choices()[tosa.Cast]() {
		from := "32x" + tosa.ElementTypes()[cast.types[0]].Text
		to := "32x" + tosa.ElementTypes()[cast.types[1]].Text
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
