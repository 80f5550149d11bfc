package release

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
)

// rankLimits holds the ranks that operations took before LLVM 17 lifted the limits.
var rankLimits = map[string]struct{ least, most int }{
	"tosa.argmax": {1, 4}, "tosa.reverse": {1, 4}, "tosa.tile": {1, 4}, "tosa.slice": {1, 6}, "tosa.transpose": {1, 6},
	"tosa.reduce_all": {1, 4}, "tosa.reduce_any": {1, 4}, "tosa.reduce_max": {1, 4},
	"tosa.reduce_min": {1, 4}, "tosa.reduce_prod": {1, 4}, "tosa.reduce_sum": {1, 4},
}

const anyRankRelease Release = 17

// checkTypes says why an operation of TOSA could not have the types of f in release r.
func (r Release) checkTypes(f *form) error {
	if !strings.HasPrefix(f.name, "tosa.") {
		return nil
	}
	for i := result; i < len(f.operands); i++ {
		if t := f.typeAt(i); t.IsTensor() && elementSince(f.name, t.Elem()) > r {
			return fmt.Errorf("it had no elements of type '%s'", t.Elem())
		}
	}
	if limit, ok := rankLimits[f.name]; ok && r < anyRankRelease {
		if t := f.typeAt(0); t.HasRank() && (t.Rank() < limit.least || t.Rank() > limit.most) {
			return fmt.Errorf("it took ranks %d to %d, and not '%s'", limit.least, limit.most, t)
		}
	}
	return nil
}

// elementSince returns the first release in which an operation of TOSA took an element type.
func elementSince(op string, elem *ir.Type) Release {
	switch {
	case slices.Contains([]*ir.Type{ir.F32, ir.I8, ir.I32, ir.I1, ir.I16, ir.I48, ir.I64, ir.F16, ir.BF16}, elem) || quant.Is(elem):
		return Oldest
	case elem.IsUnsigned() && elem.Width() == ir.I8.Width():
		return 14
	case elem.IsUnsigned() && elem.Width() == ir.I16.Width():
		return 15
	case elem == ir.F64 && (op == constant || op == "tosa.cast"):
		return 17
	case elem == ir.I4 && (op == constant || op == fullyConnected || slices.Contains(convolutions, op)):
		return 17
	case elem.Kind() == ir.DialectType:
		return Current
	case elem.IsFloat() && (elem.Width() < ir.I8.Width() || elem.String() == "f8E8M0FNU"):
		return 20
	default:
		return 19
	}
}
