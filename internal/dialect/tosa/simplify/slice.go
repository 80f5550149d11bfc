package simplify

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// box is the part of a tensor that a slice takes, as its operands spell it.
type box struct{ start, size []int64 }

// boxOf returns the box of a slice, if that is constant and the input has a rank.
func boxOf(slice tosa.SliceOp) (box, bool) {
	t := slice.Input().Type()
	start, startOK := sizesOf(slice.Start(), t.Rank())
	size, sizeOK := sizesOf(slice.Size(), t.Rank())
	return box{start, size}, t.HasRank() && startOK && sizeOK
}

// end returns where the box stops along an axis of the given static size.
func (b box) end(axis int, full int64) int64 {
	if b.size[axis] == tosa.InferredSize {
		return full
	}
	return b.start[axis] + b.size[axis]
}

// foldSlice folds a slice of everything, of a splat, or of one element of a constant.
func foldSlice(op *ir.Op) rewrite.Folded {
	slice := tosa.SliceOp{Op: op}
	input, result := slice.Input(), op.Type()
	if input.Type() == result {
		return toInputIf(op, result.IsStatic())
	}
	if bits, ok := splatOf(input); ok {
		return toSplat(op, bits)
	}
	if !result.IsStatic() || result.NumElements() != 1 || input.Constant().Elements() == nil {
		return rewrite.NoFold
	}
	elements := input.Constant().Elements()
	start, ok := sizesOf(slice.Start(), elements.Type().Rank())
	var offset int64
	for axis, size := range elements.Type().Shape() {
		if !ok || start[axis] < 0 || start[axis] >= size {
			return rewrite.NoFold
		}
		offset = offset*size + start[axis]
	}
	return toSplat(op, elements.Bits(int(offset)))
}

// sliceConcatInput rewrites a slice of a concat that lies within one of its inputs to a slice of that input.
func sliceConcatInput(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice := tosa.SliceOp{Op: op}
	concat, ok := slice.Input().DefinedBy(tosa.Concat)
	if !ok || !concat.Type().IsStatic() {
		return false
	}
	part, ok := boxOf(slice)
	axis := tosa.Axis(concat)
	if !ok || axis < 0 || axis >= len(part.start) {
		return false
	}
	length := part.end(axis, concat.Type().Dim(axis)) - part.start[axis]
	ends := rw.Offsets(concat, inputEnds)
	i, _ := slices.BinarySearch(ends, part.start[axis]+length)
	if i == len(ends) {
		return false
	}
	input := concat.Operand(i)
	part.start[axis] -= ends[i] - tosa.DimOf(input.Type(), axis)
	if part.start[axis] < 0 {
		return false
	}
	rw.Replace(op, tosa.NewSlice(&rw.Builder, op.Type(), input, part.start, part.size))
	return true
}

// inputEnds returns where the inputs of a concat end along its axis, up to the first whose shape is not static.
func inputEnds(concat *ir.Op) (ends []int64) {
	axis, end := tosa.Axis(concat), int64(0)
	for _, t := range concat.Operands().Types() {
		if !t.IsStatic() {
			break
		}
		end += tosa.DimOf(t, axis)
		ends = append(ends, end)
	}
	return ends
}

// trimSlicedPad rewrites slice(pad(x)) to pad only as far as the slice reaches.
func trimSlicedPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice := tosa.SliceOp{Op: op}
	def, ok := slice.Input().DefinedBy(tosa.Pad)
	if !ok || !slice.Input().HasOneUse() {
		return false
	}
	pad := tosa.PadOp{Op: def}
	shape := pad.Input().Type().Shape()
	part, boxOK := boxOf(slice)
	padding, paddingOK := paddingOf(pad, len(shape))
	if !boxOK || !paddingOK || len(part.start) != len(shape) {
		return false
	}
	trimmed, start := slices.Clone(padding), slices.Clone(part.start)
	for axis, size := range shape {
		if size == ir.Dynamic {
			if start[axis] != 0 || part.size[axis] != tosa.InferredSize {
				return false
			}
			continue
		}
		before, after := padding[2*axis], padding[2*axis+1]
		from := start[axis] - before
		to := part.end(axis, before+size+after) - before // counted in the input
		if from < -before || to > size+after {
			return false
		}
		trimmed[2*axis], start[axis], trimmed[2*axis+1] = max(-from, 0), max(from, 0), max(to-size, 0)
	}
	if slices.Equal(trimmed, padding) {
		return false
	}
	padded := tosa.NewPad(&rw.Builder, nil, pad.Input(), trimmed, pad.PadConst())
	padded.Op().Loc = pad.Loc
	rw.Replace(op, rw.Value(tosa.Slice, op.Type(), padded, tosa.NewConstShape(&rw.Builder, start), slice.Size()))
	return true
}

// spellSliceSizes replaces each inferred size that the result's type gives.
func spellSliceSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice := tosa.SliceOp{Op: op}
	written := tosa.ShapeElements(slice.Size())
	if written == nil || written.Len() != op.Type().Rank() {
		return false
	}
	var sizes []int64
	for axis, known := range op.Type().Shape() {
		if written.Int(axis) == tosa.InferredSize && known != ir.Dynamic {
			if sizes == nil {
				sizes = written.Ints()
			}
			sizes[axis] = known
		}
	}
	if sizes == nil {
		return false
	}
	rw.Replace(op, rw.Value(tosa.Slice, op.Type(), slice.Input(), slice.Start(),
		tosa.NewConstShape(&rw.Builder, sizes)))
	return true
}
