package linalg

import (
	"slices"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// filledWith returns the Fill that defines v, if its value has the type of the elements.
func filledWith(v *ir.Value) (value, init *ir.Value, ok bool) {
	fill, ok := v.DefinedBy(Fill)
	if !ok || fill.Operand(0).Type() != v.Type().Elem() {
		return nil, nil, false
	}
	return fill.Operand(0), fill.Operand(1), true
}

// fillInstead rewrites a copy or a transposition of a fill to a fill.
func fillInstead(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _, ok := filledWith(op.Operand(0))
	if !ok || value.Type() != op.Type().Elem() {
		return false
	}
	rw.Replace(op, NewFill(&rw.Builder, value, op.Operand(1)))
	return true
}

// extractOfFill rewrites extract(fill(e)) to e.
func extractOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _, ok := filledWith(op.Operand(0))
	if !ok {
		return false
	}
	rw.Replace(op, value)
	return true
}

// reshapeOfFill rewrites reshape(fill(e, x)) to fill(e, reshape(x)).
func reshapeOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, init, ok := filledWith(op.Operand(0))
	if !ok {
		return false
	}
	reshape := tensor.ReshapeOp{Op: op}
	rw.Replace(op, NewFill(&rw.Builder, value, reshape.Regroup(&rw.Builder, init, reshape.Groups())))
	return true
}

// copyOverFill lets a copy start from the init of a fill, all of whose elements it overwrites.
func copyOverFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	fill, ok := op.Operand(1).DefinedBy(Fill)
	if ok {
		rw.SetOperand(op, 1, fill.Operand(1))
	}
	return ok
}

// padOfFill rewrites pad(fill(e), e) to a larger fill.
func padOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	value, _, ok := filledWith(pad.Source())
	if !ok || value != pad.Padding() {
		return false
	}
	sizes, low, high := make(tensor.Sizes, op.Type().Rank()), pad.Low(), pad.High()
	for axis, size := range op.Type().Shape() {
		sizes[axis] = tensor.Static(size)
		if size != ir.Dynamic {
			continue
		}
		sizes[axis] = affine.SumOf(&rw.Builder, tensor.SizeAt(&rw.Builder, pad.Source(), axis), low[axis], high[axis])
		if sizes[axis].IsStatic() && sizes[axis].N < 0 { // no type has such a size
			sizes[axis] = tensor.Dynamic(sizes[axis].Materialize(&rw.Builder))
		}
	}
	empty := tensor.NewEmpty(&rw.Builder, op.Type().WithShape(sizes.Shape()), sizes.Values()...)
	tensor.ReplaceWithCast(rw, op, NewFill(&rw.Builder, value, empty))
	return true
}

// concatOfFills rewrites concat(fill(e, x), fill(e, y)) to fill(e, concat(x, y)).
func concatOfFills(rw *rewrite.Rewriter, op *ir.Op) bool {
	first, _, _ := filledWith(op.Operand(0))
	inits := make([]*ir.Value, op.NumOperands())
	for i := range inits {
		value, init, ok := filledWith(op.Operand(i))
		inits[i] = init
		if !ok || value != first && (value.Constant() == nil || value.Constant() != first.Constant()) {
			return false
		}
	}
	rw.Replace(op, NewFill(&rw.Builder, first, rw.ValueWith(tensor.Concat, op.Type(), inits, op.OwnAttrs()...)))
	return true
}

// insertPadIntoFill inserts the source of a pad in its place, where the padding is there already.
func insertPadIntoFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	insert := tensor.SliceOp{Op: op}
	def, ok := insert.Slice().DefinedBy(tensor.Pad)
	if !ok || def.Type().Rank() != op.Type().Rank() {
		return false
	}
	pad, box := tensor.PadOp{Op: def}, insert.Box()
	value, _, ok := filledWith(beforeInsertsBeside(insert.Whole(), box))
	crops := slices.ContainsFunc(append(pad.Low(), pad.High()...), func(s tensor.Size) bool {
		return s.Folded().IsStatic() && s.Folded().N < 0
	})
	if !ok || value != pad.Padding() || crops || !box.Strides.AllAre(1) {
		return false
	}
	for axis, before := range pad.Low() {
		box.Offsets[axis] = affine.SumOf(&rw.Builder, before, box.Offsets[axis])
	}
	box.Sizes = tensor.SizesOf(&rw.Builder, pad.Source())
	rw.Replace(op, tensor.NewInsertSlice(&rw.Builder, pad.Source(), insert.Whole(), box))
	return true
}

// beforeInsertsBeside returns what v was before the insertions that are known to leave a dense box alone.
func beforeInsertsBeside(v *ir.Value, box tensor.Box) *ir.Value {
	for {
		def, ok := v.DefinedBy(tensor.InsertSlice)
		if !ok {
			return v
		}
		if other := (tensor.SliceOp{Op: def}).Box(); !other.Strides.AllAre(1) ||
			!endsBefore(box, other) && !endsBefore(other, box) {
			return v
		}
		v = tensor.SliceOp{Op: def}.Whole()
	}
}

// endsBefore reports whether one dense box ends where another has not begun, on some axis.
func endsBefore(first, second tensor.Box) bool {
	for axis, start := range second.Offsets {
		if offset, size := first.Offsets[axis], first.Sizes[axis]; start.IsStatic() &&
			offset.IsStatic() && size.IsStatic() && size.N <= start.N-offset.N {
			return true
		}
	}
	return false
}
