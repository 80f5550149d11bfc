// Package operators holds each TOSA operator to having all of its parts.
package operators

import (
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// notComputed lists the operators that neither run nor lower on their own.
var notComputed = []*ir.OpDef{tosa.Custom, tosa.Yield}

func TestEachOperatorRunsAndLowers(t *testing.T) {
	for def := range tosa.Operators(0) {
		if slices.Contains(notComputed, def) {
			continue
		}
		if !interp.IsDefined(def) {
			t.Errorf("%s has no meaning in the interpreter", def.Name)
		}
		if emit.StageOf(def) == "" && def != tosa.ConstShape { // its users read it
			t.Errorf("%s has no lowering", def.Name)
		}
	}
}

func TestFlatbuffersHoldEachAttribute(t *testing.T) {
	owners := map[int]string{}
	for def := range tosa.Operators(0) {
		wire := tosa.OperatorOf(def).Wire
		// A constant and a variable are tensors there.
		if wire.Number < 0 || tosa.OperatorOf(def).Numerics.Flow == tosa.Holds {
			continue
		}
		if other := owners[wire.Number]; other != "" {
			t.Errorf("%s has the number of %s", def.Name, other)
		}
		owners[wire.Number] = def.Name
		var attrs []string
		for _, slot := range def.Attrs {
			attrs = append(attrs, slot.Name)
		}
		fields := strings.Fields(wire.Fields)
		if !slices.Equal(slices.Sorted(slices.Values(attrs)), slices.Sorted(slices.Values(fields))) {
			t.Errorf("%s has the attributes %v, but the fields %v", def.Name, attrs, fields)
		}
	}
}

// Arrays are interned by their text, so a number that is out of range must not reach the perms of another transpose.
func TestAnArrayHoldsWhatItSpells(t *testing.T) {
	ir.Array(ir.I32, []int64{977, 1 << 32})
	if got := ir.Array(ir.I32, []int64{977, 0}).Ints(); got[1] != 0 {
		t.Errorf("got %v", got)
	}
}
