package tensor

import (
	"math"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// amounts returns the paddings as numbers: ir.Dynamic where they are not constants.
func (p PadOp) amounts() (low, high []int64) {
	before, _ := p.Low().folded(math.MinInt64)
	after, _ := p.High().folded(math.MinInt64)
	return before.Shape(), after.Shape()
}

// isFoldable reports whether p lacks the mark that forbids removing it.
func (p PadOp) isFoldable() bool { return !p.HasAttr(noFoldSlot) }

// remake returns a Pad with the body and the other attributes of p, which is about to be erased.
func (p PadOp) remake(b *ir.Builder, t *ir.Type, source *ir.Value, low, high Sizes) *ir.Value {
	made := newBarePad(b, t, source, low, high)
	made.SetAttr(noFoldSlot, p.Attr(noFoldSlot))
	made.SetDiscardable(p.Discardable())
	made.Region(0).Insert(0, p.Region(0).TakeBlocks()...)
	return made.Result(0)
}

// foldPad drops a Pad that keeps a static shape, unless it adds on one side what it crops on the other.
func foldPad(op *ir.Op) rewrite.Folded {
	p := PadOp{op}
	if op.Type() != p.Source().Type() || !op.Type().IsStatic() || !p.isFoldable() {
		return rewrite.NoFold
	}
	if low, _ := p.amounts(); slices.ContainsFunc(low, func(n int64) bool { return n != 0 && n != ir.Dynamic }) {
		return rewrite.NoFold
	}
	return rewrite.ToValue(p.Source())
}

// dropZeroPad rewrites a Pad by nothing to its source.
func dropZeroPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	p := PadOp{op}
	if !p.isFoldable() || !p.Low().AllAre(0) || !p.High().AllAre(0) || !CanCast(p.Source().Type(), op.Type()) {
		return false
	}
	ReplaceWithCast(rw, op, p.Source())
	return true
}

// padOfCast rewrites pad(cast(x)) to cast(pad(x)).
func padOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	p := PadOp{op}
	source, ok := Uncast(p.Source())
	if !ok {
		return false
	}
	low, high := p.Low(), p.High()
	switch t := op.Type().WithShape(overlay(paddedShape(source.Type().Shape(), low.Shape(), high.Shape()),
		op.Type().Shape())); {
	case t == op.Type():
		rw.SetOperand(op, 0, source)
	case CanCast(t, op.Type()):
		ReplaceWithCast(rw, op, p.remake(&rw.Builder, t, source, low, high))
	default:
		return false
	}
	return true
}

// castIntoPad gives a Pad the sizes that its one user, a cast, adds.
func castIntoPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	for use := range op.Result(0).Uses() {
		p, cast := PadOp{op}, use.Owner()
		if cast.Def != Cast || !op.Result(0).HasOneUse() || !Refines(cast.Type(), op.Type()) {
			break
		}
		sharper := p.remake(&rw.Builder, cast.Type(), p.Source(), p.Low(), p.High())
		rw.Replace(op, sharper)
		rw.Replace(cast, sharper)
		return true
	}
	return false
}

// sharpenPad makes constant paddings static, if that tells a size of the result.
func sharpenPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Type().IsStatic() {
		return false
	}
	p := PadOp{op}
	low, _ := p.Low().folded(math.MinInt64)
	high, _ := p.High().folded(math.MinInt64)
	shape := paddedShape(p.Source().Type().Shape(), low.Shape(), high.Shape())
	t := op.Type().WithShape(overlay(shape, op.Type().Shape()))
	if t == op.Type() || !CanCast(t, op.Type()) || slices.ContainsFunc(shape, isNegative) {
		return false
	}
	ReplaceWithCast(rw, op, p.remake(&rw.Builder, t, p.Source(), low, high))
	return true
}

func isNegative(n int64) bool { return n < 0 && n != ir.Dynamic }

// MergePads rewrites two Pads with one element to one. The affine dialect, which can add their amounts, registers it.
func MergePads(rw *rewrite.Rewriter, op *ir.Op, sum func(*ir.Builder, ...Size) Size) bool {
	def, ok := op.Operand(0).DefinedBy(Pad)
	outer, inner := PadOp{op}, PadOp{def}
	if !ok || !outer.isFoldable() || !inner.isFoldable() || outer.Padding() == nil ||
		outer.Padding() != inner.Padding() {
		return false
	}
	low, high := outer.amounts()
	innerLow, innerHigh := inner.amounts()
	if slices.ContainsFunc(slices.Concat(low, high, innerLow, innerHigh), func(n int64) bool {
		return isNegative(n) || n > math.MaxInt32
	}) {
		return false
	}
	sums := func(first, second Sizes) Sizes {
		for axis := range first {
			first[axis] = sum(&rw.Builder, first[axis], second[axis])
		}
		return first
	}
	after, before := sums(outer.High(), inner.High()), sums(outer.Low(), inner.Low())
	t := op.Type().WithShape(overlay(op.Type().Shape(),
		paddedShape(inner.Source().Type().Shape(), before.Shape(), after.Shape())))
	ReplaceWithCast(rw, op, outer.remake(&rw.Builder, t, inner.Source(), before, after))
	return true
}

// paddedSlice is a Pad, after only and by a constant, of a dense slice that keeps every axis.
type paddedSlice struct {
	PadOp
	whole *ir.Value
	box   Box
}

func asPaddedSlice(v *ir.Value) (_ paddedSlice, ok bool) {
	pad, ok := v.DefinedBy(Pad)
	if !ok {
		return paddedSlice{}, false
	}
	slice, ok := pad.Operand(0).DefinedBy(ExtractSlice)
	if !ok {
		return paddedSlice{}, false
	}
	p := paddedSlice{PadOp{pad}, slice.Operand(0), SliceOp{slice}.Box()}
	isDense := len(p.box.Sizes) == v.Type().Rank() && p.box.Strides.AllAre(1)
	return p, isDense && p.Low().AllAre(0) && p.Padding() != nil && p.Padding().Constant() != nil
}

// mergeOrthogonalPads rewrites pad(slice(pad(slice(x)))) to pad(slice(x)), if the second slice
// takes all of each axis that the first Pad extends, and the second Pad extends others.
func mergeOrthogonalPads(rw *rewrite.Rewriter, op *ir.Op) bool {
	second, ok := asPaddedSlice(op.Result(0))
	if !ok {
		return false
	}
	first, ok := asPaddedSlice(second.whole)
	if !ok || !first.isFoldable() || first.Padding().Constant() != second.Padding().Constant() {
		return false
	}
	box, high := second.box, second.High()
	for axis, amount := range first.High() {
		switch size := first.Type().Dim(axis); {
		case amount.Is(0) && box.Offsets[axis].Is(0):
			box.Offsets[axis] = first.box.Offsets[axis]
		case amount.Is(0) && first.box.Offsets[axis].Is(0):
		case high[axis].Is(0) && box.Offsets[axis].Is(0) && size != ir.Dynamic && box.Sizes[axis].Is(size):
			box.Offsets[axis], box.Sizes[axis], high[axis] = first.box.Offsets[axis], first.box.Sizes[axis], amount
		default:
			return false
		}
	}
	slice := NewExtractSlice(&rw.Builder, op.Type().WithShape(box.Sizes.Shape()), first.whole, box)
	rw.Replace(op, second.remake(&rw.Builder, op.Type(), slice, second.Low(), high))
	return true
}
