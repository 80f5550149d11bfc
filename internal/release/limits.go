package release

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// limit is a restriction on one type of some operations of TOSA, which a release lifted.
type limit struct {
	lifted  Release
	ops     []*ir.OpDef
	operand int // or result
	must    string
	allows  func(*ir.Type) bool
}

var limits = []limit{
	{17, append([]*ir.OpDef{tosa.ArgMax, tosa.Reverse, tosa.Tile}, tosa.Reductions...), 0, "have a rank of 1 to 4", rankUpTo(4)},
	{17, []*ir.OpDef{tosa.Slice, tosa.Transpose}, 0, "have a rank of 1 to 6", rankUpTo(6)},
	{18, []*ir.OpDef{tosa.AvgPool2D}, 0, "hold f32, i8 or i16", holds(ir.F32, ir.I8, ir.I16)},
	{20, []*ir.OpDef{tosa.AvgPool2D}, 0, "hold f32, f16, bf16, i8 or i16", holds(ir.F32, ir.F16, ir.BF16, ir.I8, ir.I16)},
	{21, []*ir.OpDef{tosa.Reshape}, result, "have a rank", (*ir.Type).HasRank},
	{22, []*ir.OpDef{tosa.IntDiv}, 0, "hold i32", holds(ir.I32)},
	{22, []*ir.OpDef{tosa.Gather, tosa.Scatter}, 1, "hold i32", holds(ir.I32)},
}

func rankUpTo(most int) func(*ir.Type) bool {
	return func(t *ir.Type) bool { return !t.HasRank() || t.Rank() >= 1 && t.Rank() <= most }
}

func holds(elems ...*ir.Type) func(*ir.Type) bool {
	return func(t *ir.Type) bool { return slices.Contains(elems, signlessStorage(t)) }
}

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
	for _, l := range limits {
		if r < l.lifted && slices.Contains(l.ops, f.op.Def) && !l.allows(f.typeAt(l.operand)) {
			return fmt.Errorf("'%s' would have to %s", f.typeAt(l.operand), l.must)
		}
	}
	if a, b := f.typeAt(0).Elem(), f.typeAt(1).Elem(); r == 21 && f.op.Def == tosa.MatMul && a != b && a.IsFloat() {
		return fmt.Errorf("it did not multiply '%s' by '%s'", a, b)
	}
	return nil
}

var firstElements = []*ir.Type{ir.F32, ir.I8, ir.I32, ir.I1, ir.I16, ir.I48, ir.I64, ir.F16, ir.BF16}

// elementSince returns the first release in which an operation of TOSA took an element type.
func elementSince(op string, elem *ir.Type) Release {
	switch {
	case slices.Contains(firstElements, elem) || quant.Is(elem):
		return Oldest
	case elem.IsUnsigned() && elem.Width() == ir.I8.Width():
		return 14
	case elem.IsUnsigned() && elem.Width() == ir.I16.Width():
		return 15
	case elem == ir.F64 && (op == constant || op == "tosa.cast"):
		return 17
	case elem == ir.I4 && (op == constant || op == fullyConnected || slices.Contains(convolutions, op)):
		return 17
	case elem == tosa.MXInt8:
		return Current
	case elem.Kind() == ir.DialectType:
		return Oldest
	case elem.IsFloat() && (elem.Width() < ir.I8.Width() || elem.String() == "f8E8M0FNU"):
		return 20
	default:
		return 19
	}
}
