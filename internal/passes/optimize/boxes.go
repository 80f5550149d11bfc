package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// pairwise combines the numbers of the first shape operands of two operations, if both are constants.
func pairwise(a, b *ir.Op, f func(x, y int64) int64) ([]int64, bool) {
	first, firstKnown := tosa.ShapeValues(a.Operand(1))
	second, secondKnown := tosa.ShapeValues(b.Operand(1))
	if !firstKnown || !secondKnown || len(first) != len(second) || !isSound(a) {
		return nil, false
	}
	for i := range first {
		first[i] = f(first[i], second[i])
	}
	return first, true
}

func plus(x, y int64) int64 { return x + y }

// mergeInto merges a pad, slice or tile with one of its kind before it. f combines their first shape operands.
func (o *optimizer) mergeInto(op *ir.Op, f func(x, y int64) int64) bool {
	inner, ok := producer(op.Operand(0), op.Def)
	if !ok || inner.Operand(0).Type().Elem() != inner.Type().Elem() {
		return false
	}
	merged, ok := pairwise(op, inner, f)
	if !ok {
		return false
	}
	o.setOperand(op, 1, tosa.NewConstShape(&o.Builder, merged))
	o.setOperand(op, 0, inner.Operand(0))
	return true
}

// mergePads rewrites two pads with one value to one.
func (o *optimizer) mergePads(op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(tosa.Pad)
	return ok && tosa.PadOp{Op: inner}.PadConst() == tosa.PadOp{Op: op}.PadConst() && o.mergeInto(op, plus)
}

func (o *optimizer) mergeSlices(op *ir.Op) bool { return o.mergeInto(op, plus) }

func (o *optimizer) mergeTiles(op *ir.Op) bool {
	return o.mergeInto(op, func(x, y int64) int64 { return x * y })
}

// absorbVolumePad does for a conv3d what canonicalization does for the other convolutions.
func (o *optimizer) absorbVolumePad(op *ir.Op) bool {
	const largestPad = 8192
	conv := tosa.Convolution{Op: op}
	inner, ok := producer(conv.Input(), tosa.Pad)
	if !ok {
		return false
	}
	pad := tosa.PadOp{Op: inner}
	padding, known := tosa.ShapeValues(pad.Padding())
	filler, fillerKnown := tosa.ScalarValue(pad.PadConst())
	zero, zeroKnown := tosa.ScalarValue(conv.InputZP())
	if !known || !fillerKnown || !zeroKnown || filler != zero || len(padding) != len(conv.Pad())+4 {
		return false
	}
	last := len(padding) - 2
	total := padding[2:last]
	if slices.Max(padding[:2]) > 0 || slices.Max(padding[last:]) > 0 || slices.Max(total) > largestPad {
		return false
	}
	for side, amount := range conv.Pad() {
		total[side] += amount
	}
	if slices.Max(total) > largestPad {
		return false
	}
	op.SetNamed("pad", ir.Array(ir.I64, total))
	o.setOperand(op, 0, pad.Input())
	return true
}

// rejoinSlices rewrites a concat of neighbouring slices of one tensor to one slice.
func (o *optimizer) rejoinSlices(op *ir.Op) bool {
	var whole *ir.Value
	var start, next []int64
	axis := tosa.Axis(op)
	for i := range op.NumOperands() {
		slice, ok := producer(op.Operand(i), tosa.Slice)
		if !ok || !slice.Type().IsStatic() {
			return false
		}
		own, known := tosa.ShapeValues(tosa.SliceOp{Op: slice}.Start())
		if i == 0 {
			whole, start, next = slice.Operand(0), own, slices.Clone(own)
		}
		if !known || slice.Operand(0) != whole || !slices.Equal(own, next) {
			return false
		}
		next[axis] += slice.Type().Dim(axis)
	}
	if whole == nil || !op.Type().IsStatic() || whole.Type().Elem() != op.Type().Elem() {
		return false
	}
	return o.replace(op, tosa.NewSlice(&o.Builder, op.Type(), whole, start, op.Type().Shape()))
}
