package tosahistory

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// repair rewrites an operation that breaks a later rule into some that keep it and
// compute the same values. One that sees no way changes nothing, and the verifier refuses.
type repair struct {
	rules   []string
	applies func(*ir.Op) bool
	apply   func(*change.Editor, *ir.Op)
}

var repairs = []repair{
	{[]string{tosa.SameRankRule}, tosa.Is, equalizeRanks},
	{[]string{tosa.ExactStrideRule, tosa.OutputShapeRule}, isOneOf(withWindows...), trimInput},
	{[]string{tosa.ExactStrideRule, tosa.OutputShapeRule}, isOneOf(tosa.Resize), trimBorder},
	{[]string{tosa.SizesRule, tosa.OutputShapeRule}, isOneOf(tosa.Reshape), reshapeToResult},
	{[]string{tosa.ElementTypesRule, tosa.InferredTypeRule, ir.SameElementType.Name},
		keepsStoredValues, matchQuantization},
}

var withWindows = []*ir.OpDef{tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.AvgPool2D, tosa.MaxPool2D}

// Repair readies a module that kept the rules of an earlier release for those of
// the target. What it cannot mend, it leaves for the verifier to look at again.
func Repair(e *change.Editor, module *ir.Op) {
	for _, op := range slices.Collect(module.Nested()) {
		isBroken := func(rule *ir.Rule) bool {
			return rule.Check(op) != nil && RequiredSince(op, rule.Name) <= e.Target
		}
		if !tosa.Is(op) || !slices.ContainsFunc(op.Def.Rules, isBroken) {
			continue
		}
		e.Enter(op)
		for _, r := range repairs {
			mends := func(rule *ir.Rule) bool { return slices.Contains(r.rules, rule.Name) && isBroken(rule) }
			if r.applies(op) && slices.ContainsFunc(op.Def.Rules, mends) {
				r.apply(e, op)
			}
		}
		op.Redefine(op.Def)
	}
	e.Sweep()
}

// equalizeRanks gives operands the axes of size 1 that broadcasting implied.
func equalizeRanks(e *change.Editor, op *ir.Op) {
	operands, rank := tosa.DataOperands(op), op.Type().Rank()
	for _, t := range operands.Types() {
		rank = max(rank, t.Rank())
	}
	for i := range operands {
		if v := operands[i].Value(); v.Type().HasRank() && v.Type().Rank() < rank {
			e.SetOperand(op, i, raiseRank(e, v, rank))
		}
	}
}

func raiseRank(e *change.Editor, v *ir.Value, rank int) *ir.Value {
	sizes := v.Type().Shape()
	t := v.Type().WithShape(append(slices.Repeat([]int64{1}, rank-len(sizes)), sizes...))
	switch {
	case t.IsStatic() && t.NumElements() == 1:
		return e.WithRank(v, rank)
	case change.Reshapable(sizes...):
		return e.Reshape(v, t)
	default:
		return e.Expand(v, t)
	}
}

// trimInput removes what lies after the last window: first padding, then input.
// A last window that hangs over the edge, as rounding the output size up makes it, gets padding.
func trimInput(e *change.Editor, op *ir.Op) {
	window := tosa.Convolution{Op: op}.Window
	if op.Def == tosa.AvgPool2D || op.Def == tosa.MaxPool2D {
		window = tosa.Pool{Op: op}.Window
	}
	input, padding := op.Operand(0), slices.Clone(op.Named("pad").Ints())
	sizes := slices.Clone(input.Type().Shape())
	for i := 0; i < len(padding)/2 && input.Type().HasRank(); i++ {
		w, size := window(i), &sizes[i+1]
		if w.OutputSize(*size) == ir.Dynamic {
			continue
		}
		unused := w.Travel(*size) - (tosa.FirstStatic(tosa.DimOf(op.Type(), i+1), w.OutputSize(*size))-1)*w.Stride
		unpadded := min(unused, max(w.After, 0))
		padding[2*i+1], *size = w.After-unpadded, *size-(unused-unpadded)
		if unused <= -w.Stride || *size < 1 {
			return
		}
	}
	op.SetNamed("pad", ir.Array(ir.I64, padding))
	if !slices.Equal(sizes, input.Type().Shape()) {
		t := input.Type().WithShape(sizes)
		op.SetOperand(0, e.Value(tosa.Slice, t, input, e.Shape(make([]int64, len(sizes))...), e.Shape(sizes...)))
	}
}

// trimBorder moves the border of a resize to its last sample.
func trimBorder(e *change.Editor, op *ir.Op) {
	view := tosa.ResizeOp{Op: op}
	axes, _ := view.Samplings()
	var borders [imageAxes]int64
	for i, s := range axes {
		input := tosa.DimOf(view.Input().Type(), i+1)
		borders[i] = s.Border
		if input != ir.Dynamic {
			borders[i] += (tosa.FirstStatic(tosa.DimOf(op.Type(), i+1),
				s.OutputSize(input))-1)*s.Denominator - s.Travel(input)
		}
	}
	e.SetOperand(op, op.NumOperands()-1, e.Shape(borders[:]...))
}

// reshapeToResult takes the new shape from the type of the result, as lowerings did.
func reshapeToResult(e *change.Editor, op *ir.Op) {
	if t := op.Type(); t.HasRank() && change.Reshapable(t.Shape()...) {
		e.SetOperand(op, 1, e.Shape(t.Shape()...))
	}
}

func keepsStoredValues(op *ir.Op) bool {
	flow := tosa.NumericsOf(op).Flow
	return flow == tosa.Moves || flow == tosa.Picks
}

// matchQuantization casts the operands that are stored as the result is, but have another scale or none.
func matchQuantization(e *change.Editor, op *ir.Op) {
	moved := tosa.MovedOperands(op)
	for i, t := range op.Operands().Types() {
		isData := t.IsTensor() && (moved == nil || slices.Contains(moved, op.Operand(i)))
		if isData && t.Elem() != op.Type().Elem() && t.Storage() == op.Type().Storage() {
			op.SetOperand(i, tosa.NewCast(&e.Builder, op.Operand(i), op.Type().Elem()))
		}
	}
}
