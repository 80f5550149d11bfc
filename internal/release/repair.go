package release

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// repairs rewrite an operation that breaks a later rule into some that keep it and
// compute the same values. One that sees no way changes nothing, and the verifier refuses.
var repairs = map[string]func(*editor, *ir.Op){
	tosa.SameRankRule:    equalizeRanks,
	tosa.ExactStrideRule: trimToStride,
}

// repair readies a module that kept the rules of an earlier release for those of the target.
func (e *editor) repair(module *ir.Op, checkedAs Release) {
	if e.target <= checkedAs {
		return
	}
	for _, op := range everyOp(module) {
		for _, rule := range op.Def.Rules {
			if mend := repairs[rule.Name]; mend != nil && requiredSince(op, rule.Name) <= e.target && rule.Check(op) != nil {
				e.standAt(op)
				mend(e, op)
			}
		}
	}
	e.sweep()
}

// equalizeRanks gives operands the axes of size 1 that broadcasting implied.
func equalizeRanks(e *editor, op *ir.Op) {
	operands, rank := tosa.DataOperands(op), op.Type().Rank()
	for _, t := range operands.Types() {
		rank = max(rank, t.Rank())
	}
	for i := range operands {
		if v := operands[i].Value(); v.Type().HasRank() && v.Type().Rank() < rank {
			e.dropped = append(e.dropped, v)
			operands[i].Set(e.raiseRank(v, rank))
		}
	}
}

func (e *editor) raiseRank(v *ir.Value, rank int) *ir.Value {
	sizes := v.Type().Shape()
	t := v.Type().WithShape(append(slices.Repeat([]int64{1}, rank-len(sizes)), sizes...))
	switch {
	case t.IsStatic() && t.NumElements() == 1:
		return e.withRank(v, rank)
	case reshapable(sizes...):
		return e.reshape(v, t)
	default:
		return e.expand(v, t)
	}
}

// trimToStride removes what lies behind the last window or sample: first padding, then input.
func trimToStride(e *editor, op *ir.Op) {
	if op.Def == tosa.Resize {
		trimBorder(e, op)
		return
	}
	window := tosa.Convolution{Op: op}.Window
	if op.Def == tosa.AvgPool2D || op.Def == tosa.MaxPool2D {
		window = tosa.Pool{Op: op}.Window
	}
	input, padding := op.Operand(0), slices.Clone(op.Named("pad").Ints())
	sizes := slices.Clone(input.Type().Shape())
	for i := range len(padding) / 2 {
		if w := window(i); w.OutputSize(sizes[i+1]) != ir.Dynamic && w.Travel(sizes[i+1]) > 0 {
			unused := w.Travel(sizes[i+1]) % w.Stride
			unpadded := min(unused, max(w.After, 0))
			padding[2*i+1], sizes[i+1] = w.After-unpadded, sizes[i+1]-(unused-unpadded)
			if sizes[i+1] < 1 {
				return
			}
		}
	}
	op.SetNamed("pad", ir.Array(ir.I64, padding))
	if t := input.Type().WithShape(sizes); t != input.Type() {
		op.SetOperand(0, e.Value(tosa.Slice, t, input, e.shape(make([]int64, len(sizes))...), e.shape(sizes...)))
	}
}

// trimBorder moves the border of a resize to its last sample.
func trimBorder(e *editor, op *ir.Op) {
	view := tosa.ResizeOp{Op: op}
	axes, _ := view.Samplings()
	var borders [imageAxes]int64
	for i, s := range axes {
		input := tosa.DimOf(view.Input().Type(), i+1)
		if borders[i] = s.Border; input != ir.Dynamic {
			borders[i] += (known(tosa.DimOf(op.Type(), i+1), s.OutputSize(input))-1)*s.Denominator - s.Travel(input)
		}
	}
	e.dropped = append(e.dropped, view.Border())
	op.SetOperand(op.NumOperands()-1, e.shape(borders[:]...))
}
