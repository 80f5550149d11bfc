package tosahistory

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// limit is a restriction on some operations of TOSA, which a later release lifted.
type limit struct {
	first, last change.Release
	ops         []*ir.OpDef
	rule        string
	holds       func(*change.Form) bool
}

var limits = []limit{
	{change.Oldest, 16, reductionsAnd(tosa.ArgMax, tosa.Reverse, tosa.Tile), "its input had a rank of 1 to 4", rankUpTo(4)},
	{change.Oldest, 16, []*ir.OpDef{tosa.Slice, tosa.Transpose}, "its input had a rank of 1 to 6", rankUpTo(6)},
	{14, 17, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, i8 and i16", takes(0, ir.F32, ir.I8, ir.I16)},
	{18, 19, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, f16, bf16, i8 and i16", takes(0, ir.F32, ir.F16, ir.BF16, ir.I8, ir.I16)},
	{change.Oldest, 19, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices had a rank", hasRank(1)},
	{change.Oldest, 20, []*ir.OpDef{tosa.Reshape}, "its result had a rank", hasRank(change.Result)},
	{change.Oldest, 21, []*ir.OpDef{tosa.IntDiv}, "it took only i32", takes(0, ir.I32)},
	{change.Oldest, 21, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices were i32", takes(1, ir.I32)},
	{change.Oldest, 21, []*ir.OpDef{tosa.Cast}, "it had no input_unsigned", func(f *change.Form) bool { return !tosa.CastsUnsigned(f.Op) }},
	{21, 21, []*ir.OpDef{tosa.MatMul}, "its floats were of one type", func(f *change.Form) bool {
		return !f.TypeAt(0).Elem().IsFloat() || f.TypeAt(0).Elem() == f.TypeAt(1).Elem()
	}},
	{21, 21, []*ir.OpDef{tosa.Clamp}, "the bounds of an unsigned quantized type were compared as signed", func(f *change.Form) bool {
		return !quant.Is(f.TypeAt(0)) || f.Attr("min_val").Int() <= f.Attr("max_val").Int()
	}},
}

func rankUpTo(most int) func(*change.Form) bool {
	return func(f *change.Form) bool {
		return !f.TypeAt(0).HasRank() || f.TypeAt(0).Rank() >= 1 && f.TypeAt(0).Rank() <= most
	}
}

func hasRank(operand int) func(*change.Form) bool {
	return func(f *change.Form) bool { return f.TypeAt(operand).HasRank() }
}

func takes(operand int, elems ...*ir.Type) func(*change.Form) bool {
	return func(f *change.Form) bool { return slices.Contains(elems, signlessStorage(f.TypeAt(operand))) }
}

// CheckLimits says why release r would refuse an operation of TOSA that the current one takes.
func CheckLimits(r change.Release, f *change.Form) error {
	if !strings.HasPrefix(f.Name, "tosa.") {
		return nil
	}
	for i := change.Result; i < len(f.Operands); i++ {
		if t := f.TypeAt(i); t.IsTensor() && elementSince(f.Name, t.Elem()) > r {
			return fmt.Errorf("it had no elements of type '%s'", t.Elem())
		}
	}
	for _, l := range limits {
		if l.first <= r && r <= l.last && slices.Contains(l.ops, f.Op.Def) && !l.holds(f) {
			return errors.New(l.rule)
		}
	}
	return nil
}

var firstElements = []*ir.Type{ir.F32, ir.I8, ir.I32, ir.I1, ir.I16, ir.I48, ir.I64, ir.F16, ir.BF16}

// elementSince returns the first release in which an operation of TOSA took an element type.
func elementSince(op string, elem *ir.Type) change.Release {
	switch {
	case slices.Contains(firstElements, elem) || quant.Is(elem):
		return change.Oldest
	case elem.IsUnsigned() && elem.Width() == ir.I8.Width():
		return 14
	case elem.IsUnsigned() && elem.Width() == ir.I16.Width():
		return 16
	case elem == ir.F64 && (op == constant || op == "tosa.cast"):
		return 17
	case elem == ir.I4 && (op == constant || op == fullyConnected || slices.Contains(convolutions, op)):
		return 17
	case elem == tosa.MXInt8:
		return change.Current
	case elem.Kind() == ir.DialectType:
		return change.Oldest
	case elem.IsFloat() && (elem.Width() < ir.I8.Width() || elem.String() == "f8E8M0FNU"):
		return 20
	default:
		return 19
	}
}
