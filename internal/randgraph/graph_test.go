package randgraph_test

import (
	"slices"
	"testing"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/randgraph"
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
	// These have no meaning of their own, or came after TOSA 1.0, as did the operators that compute shapes.
	beyond := []*ir.OpDef{tosa.Custom, tosa.ApplyScale, tosa.CastFromBlockScaled, tosa.CastToBlockScaled, tosa.MatMulTBlockScaled}
	for def := range ir.DefinitionsIn("tosa") {
		computesShape := len(def.Results) == 1 && def.Results[0].Type == tosa.ConstShape.Results[0].Type
		if !seen[def] && !computesShape && !slices.Contains(beyond, def) {
			t.Errorf("no graph has %s", def.Name)
		}
	}
}
