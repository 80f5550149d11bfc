package randgraph_test

import (
	"slices"
	"testing"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

func TestGraphsAreValidAndUseEveryOperator(t *testing.T) {
	seen := map[*ir.OpDef]bool{}
	for seed := range uint64(300) {
		text := randgraph.Generate(seed, 8)
		if text != randgraph.Generate(seed, 8) {
			t.Fatalf("seed %d gives two graphs", seed)
		}
		unit, err := driver.Input{Release: 22}.Read((&diag.Source{Text: text}).Whole())
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		for op := range unit.Module.Nested() {
			seen[op.Def] = true
		}
	}
	const lastWithTOSA1 = 21
	withoutMeaning := []*ir.OpDef{tosa.Custom, tosa.ApplyScale}
	for def := range ir.DefinitionsIn("tosa") {
		if !seen[def] && tosa.OperatorOf(def).Since <= lastWithTOSA1 && !slices.Contains(withoutMeaning, def) {
			t.Errorf("no graph has %s", def.Name)
		}
	}
}
