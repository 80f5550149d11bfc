package tosahistory

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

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
	{change.Oldest, 16, reductionsAnd(tosa.ArgMax, tosa.Reverse, tosa.Tile),
		"its input had a rank of 1 to 4", rankUpTo(4)},
	{change.Oldest, 16, []*ir.OpDef{tosa.Slice, tosa.Transpose}, "its input had a rank of 1 to 6", rankUpTo(6)},
	{14, 17, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, i8 and i16", takes(0, ir.F32, ir.I8, ir.I16)},
	{18, 19, []*ir.OpDef{tosa.AvgPool2D}, "it took only f32, f16, bf16, i8 and i16",
		takes(0, ir.F32, ir.F16, ir.BF16, ir.I8, ir.I16)},
	{20, 20, []*ir.OpDef{tosa.AvgPool2D},
		"it took only i8, i16 and floats of at most 32 bits", func(f *change.Form) bool {
			return takes(0, ir.I8, ir.I16)(f) || f.TypeAt(0).Elem().IsFloat() && f.TypeAt(0).Elem() != ir.F64
		}},
	{change.Oldest, 20, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices had a rank", hasRank(1)},
	{change.Oldest, 19, []*ir.OpDef{tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D},
		"its input and its weights had a rank", hasRank(0, 1)},
	{17, 19, []*ir.OpDef{tosa.TransposeConv2D}, "its weights had a rank", hasRank(1)},
	{20, 20, withWeights, "its input and its weights had a rank", hasRank(0, 1)},
	{change.Oldest, 20, []*ir.OpDef{tosa.Pad}, "its input and its result had a rank", hasRank(0, change.Result)},
	{20, 21, []*ir.OpDef{tosa.Table}, "its input and its result had a rank", hasRank(0, change.Result)},
	{change.Oldest, 13, []*ir.OpDef{tosa.Concat}, "its tensors had a rank", allHaveRanks},
	{20, 20, []*ir.OpDef{tosa.Mul}, "its factors had a rank if any of its tensors did", func(f *change.Form) bool {
		return hasRank(0, 1)(f) || !hasRank(0)(f) && !hasRank(1)(f) && !hasRank(change.Result)(f)
	}},
	{17, 20, []*ir.OpDef{tosa.Concat}, "its result had its axis", func(f *change.Form) bool {
		return !hasRank(change.Result)(f) || f.Attr("axis").Int() < int64(f.TypeAt(change.Result).Rank())
	}},
	{change.Oldest, 20, []*ir.OpDef{tosa.Reshape}, "its result had a rank", hasRank(change.Result)},
	{17, 19, []*ir.OpDef{tosa.AvgPool2D, tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.Reshape},
		"its input had elements", hasElements},
	{20, 20, slices.Collect(tosa.Operators(0)), "its input had elements", hasElements},
	{change.Oldest, 21, []*ir.OpDef{tosa.IntDiv}, "it took only i32", takes(0, ir.I32)},
	{change.Oldest, 21, []*ir.OpDef{tosa.Gather, tosa.Scatter}, "its indices were i32", takes(1, ir.I32)},
	{17, 20, withWeights, "its weights were floats, quantized, i4 or i8", func(f *change.Form) bool {
		return quant.Is(f.TypeAt(1)) || f.TypeAt(1).Elem().IsFloat() || takes(1, ir.I4, ir.I8)(f)
	}},
	{16, 16, []*ir.OpDef{tosa.LogicalNot}, "its result had the very type of its input", func(f *change.Form) bool {
		return f.TypeAt(0) == f.TypeAt(change.Result)
	}},
	{16, 16, []*ir.OpDef{tosa.Equal},
		"a dynamic size could only meet another or a 1, and both had a rank", func(f *change.Form) bool {
			return meetsNoDynamicSize(f) && hasRank(0)(f) == hasRank(1)(f)
		}},
	{17, 18, []*ir.OpDef{tosa.Mul}, "it gave no quantized elements", func(f *change.Form) bool {
		return !quant.Is(f.TypeAt(change.Result))
	}},
	{17, 17, slices.AppendSeq([]*ir.OpDef{tosa.Mul}, tosa.Operators(tosa.Elementwise)),
		"a size was dynamic in its result if it was in its operands", keepsSizesDynamic},
	{21, 21, []*ir.OpDef{tosa.Mul}, "it did not widen quantized elements", func(f *change.Form) bool {
		return !quant.Is(f.TypeAt(0)) || quant.Is(f.TypeAt(change.Result))
	}},
	{21, 21, []*ir.OpDef{tosa.TransposeConv2D},
		"a result with a bias for each channel had a static number of them", func(f *change.Form) bool {
			return tosa.DimOf(f.TypeAt(change.Result), tosa.ChannelAxis) != ir.Dynamic ||
				tosa.DimOf(f.TypeAt(2), 0) <= 1 || !f.TypeAt(change.Result).HasRank()
		}},
	{21, 21, []*ir.OpDef{tosa.TransposeConv2D},
		"its kernel was static where its input and its result were", func(f *change.Form) bool {
			isKnown := func(operand, axis int) bool { return tosa.DimOf(f.TypeAt(operand), axis) != ir.Dynamic }
			return !slices.ContainsFunc([]int{tosa.HeightAxis, tosa.WidthAxis}, func(axis int) bool {
				return hasRank(1)(f) && isKnown(0, axis) && !isKnown(1, axis) && isKnown(change.Result, axis)
			})
		}},
	{21, 21, []*ir.OpDef{tosa.MatMul}, "its floats were of one type", func(f *change.Form) bool {
		return !f.TypeAt(0).Elem().IsFloat() || f.TypeAt(0).Elem() == f.TypeAt(1).Elem()
	}},
	{21, 21, []*ir.OpDef{tosa.Clamp},
		"the bounds of an unsigned quantized type were compared as signed", func(f *change.Form) bool {
			return !quant.Is(f.TypeAt(0)) || f.Attr("min_val").Int() <= f.Attr("max_val").Int()
		}},
}

var limitsByOp = sync.OnceValue(func() *ir.OpTable[[]*limit] {
	table := &ir.OpTable[[]*limit]{}
	for i := range limits {
		for _, def := range limits[i].ops {
			table.Set(def, append(table.Get(def), &limits[i]))
		}
	}
	return table
})

var withWeights = []*ir.OpDef{tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D}

// alignedSizes returns the sizes that the data operands have along an axis of the result.
func alignedSizes(f *change.Form, axis int) (sizes []int64) {
	for _, t := range tosa.DataOperands(f.Op).Types() {
		if own := axis + t.Rank() - f.Op.Type().Rank(); t.HasRank() && own >= 0 {
			sizes = append(sizes, t.Dim(own))
		}
	}
	return sizes
}

func meetsNoDynamicSize(f *change.Form) bool {
	for axis := range f.Op.Type().Shape() {
		if sizes := alignedSizes(f, axis); slices.Contains(sizes, ir.Dynamic) && slices.Max(sizes) > 1 {
			return false
		}
	}
	return true
}

func keepsSizesDynamic(f *change.Form) bool {
	for axis, size := range f.Op.Type().Shape() {
		if sizes := alignedSizes(f, axis); size != ir.Dynamic &&
			slices.Contains(sizes, ir.Dynamic) && slices.Max(sizes) <= 1 {
			return false
		}
	}
	return true
}

func rankUpTo(most int) func(*change.Form) bool {
	return func(f *change.Form) bool {
		return !f.TypeAt(0).HasRank() || f.TypeAt(0).Rank() >= 1 && f.TypeAt(0).Rank() <= most
	}
}

func hasRank(operands ...int) func(*change.Form) bool {
	return func(f *change.Form) bool {
		return !slices.ContainsFunc(operands, func(i int) bool { return !f.TypeAt(i).HasRank() })
	}
}

func hasElements(f *change.Form) bool {
	return len(f.Operands) == 0 || !slices.Contains(f.TypeAt(0).Shape(), 0)
}

func allHaveRanks(f *change.Form) bool {
	return hasRank(change.AxesFrom(change.Result, len(f.Operands))...)(f)
}

func takes(operand int, elems ...*ir.Type) func(*change.Form) bool {
	return func(f *change.Form) bool { return slices.Contains(elems, signlessStorage(f.TypeAt(operand))) }
}

// CheckLimits says why release r would refuse an operation of TOSA that the newest takes.
func CheckLimits(r change.Release, f *change.Form) error {
	if !strings.HasPrefix(f.Name, "tosa.") {
		return nil
	}
	for i := change.Result; i < len(f.Operands); i++ {
		if t := f.TypeAt(i); t.IsTensor() && elementSince(f.Name, i, t.Elem()) > r {
			return fmt.Errorf("it had no elements of type '%s'", t.Elem())
		}
	}
	for _, l := range limitsByOp().Get(f.Op.Def) {
		if l.first <= r && r <= l.last && !l.holds(f) {
			return errors.New(l.rule)
		}
	}
	return nil
}

var firstElements = []*ir.Type{ir.F32, ir.I8, ir.I32, ir.I1, ir.I16, ir.I48, ir.I64, ir.F16, ir.BF16}

// elementSince returns the first release in which an operation of TOSA took an element type at an operand.
func elementSince(op string, operand int, elem *ir.Type) change.Release {
	switch {
	case quant.Is(elem) && elem.Storage().Width() == ir.I32.Width():
		return 14
	case slices.Contains(firstElements, elem) || quant.Is(elem):
		return change.Oldest
	case elem.IsUnsigned() && elem.Width() == ir.I8.Width():
		return 14
	case elem.IsUnsigned() && elem.Width() == ir.I16.Width():
		return 16
	case elem == ir.F64 && (op == constant || op == "tosa.cast"):
		return 17
	case elem == ir.I4 &&
		(op == constant || operand == 1 && (op == fullyConnected || slices.Contains(convolutions, op))):
		return 17
	case elem == tosa.MXInt8:
		return 22
	case elem.Kind() == ir.DialectType:
		return change.Oldest
	default:
		return 19
	}
}
