package release

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// limit is a restriction on some operations of TOSA, which a later release lifted.
type limit struct {
	first, last Release
	ops         []*ir.OpDef
	rule        string
	holds       func(*form) bool
}

var limits = []limit{
	{Oldest, 16, append([]*ir.OpDef{tosa.ArgMax, tosa.Reverse, tosa.Tile}, tosa.Reductions...), "its input had a rank of 1 to 4", rankUpTo(4)},
	{Oldest, 16, []*ir.OpDef{tosa.Slice, tosa.Transpose}, "its input had a rank of 1 to 6", rankUpTo(6)},
	{14, 17, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, i8 and i16", takes(0, ir.F32, ir.I8, ir.I16)},
	{18, 19, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, f16, bf16, i8 and i16", takes(0, ir.F32, ir.F16, ir.BF16, ir.I8, ir.I16)},
	{Oldest, 19, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices had a rank", hasRank(1)},
	{Oldest, 20, []*ir.OpDef{tosa.Reshape}, "its result had a rank", hasRank(result)},
	{Oldest, 21, []*ir.OpDef{tosa.IntDiv}, "it took only i32", takes(0, ir.I32)},
	{Oldest, 21, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices were i32", takes(1, ir.I32)},
	{21, 21, []*ir.OpDef{tosa.MatMul}, "its floats were of one type", func(f *form) bool {
		return !f.typeAt(0).Elem().IsFloat() || f.typeAt(0).Elem() == f.typeAt(1).Elem()
	}},
	{21, 21, []*ir.OpDef{tosa.Clamp}, "the bounds of an unsigned quantized type were compared as signed", func(f *form) bool {
		return !quant.Is(f.typeAt(0)) || f.attr("min_val").Int() <= f.attr("max_val").Int()
	}},
}

func rankUpTo(most int) func(*form) bool {
	return func(f *form) bool {
		return !f.typeAt(0).HasRank() || f.typeAt(0).Rank() >= 1 && f.typeAt(0).Rank() <= most
	}
}

func hasRank(operand int) func(*form) bool {
	return func(f *form) bool { return f.typeAt(operand).HasRank() }
}

func takes(operand int, elems ...*ir.Type) func(*form) bool {
	return func(f *form) bool { return slices.Contains(elems, signlessStorage(f.typeAt(operand))) }
}

// checkLimits says why release r would refuse an operation of TOSA that the current one takes.
func (r Release) checkLimits(f *form) error {
	if !strings.HasPrefix(f.name, "tosa.") {
		return nil
	}
	for i := result; i < len(f.operands); i++ {
		if t := f.typeAt(i); t.IsTensor() && elementSince(f.name, t.Elem()) > r {
			return fmt.Errorf("it had no elements of type '%s'", t.Elem())
		}
	}
	for _, l := range limits {
		if l.first <= r && r <= l.last && slices.Contains(l.ops, f.op.Def) && !l.holds(f) {
			return errors.New(l.rule)
		}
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
		return 16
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
