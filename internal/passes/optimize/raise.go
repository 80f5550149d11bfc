package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

// Importers of PyTorch models spell some of TOSA in linalg and tensor, with several operations for one.
// The rules here spell it in TOSA, where the other rules can go on with it.

// takesTOSA reports whether the function may gain TOSA on a type. Its other operations show that the target has
// the profile for it.
func (o *optimizer) takesTOSA(t *ir.Type) bool {
	const highestRank = 6
	return t.Elem() == ir.F32 && o.computesF32 && isPlain(t) && t.IsStatic() && t.NumElements() > 0 &&
		t.Rank() > 0 && t.Rank() <= highestRank
}

func hasTOSAOnF32(function *ir.Op) bool {
	for op := range function.Nested() {
		if tosa.Is(op) && op.NumResults() == 1 && op.Type().Elem() == ir.F32 {
			return true
		}
	}
	return false
}

// raiseGeneric rewrites a generic that only squares its one input, or only gives it another shape.
func (o *optimizer) raiseGeneric(op *ir.Op) bool {
	generic := linalg.Structured{Op: op}
	if op.NumResults() != 1 || generic.NumInputs() != 1 || op.NumOperands() != 2 {
		return false
	}
	input, t, nest := op.Operand(0), op.Type(), generic.Nest()
	if !o.takesTOSA(t) || !o.takesTOSA(input.Type()) || slices.Contains(nest.Iterators, linalg.Reduction) ||
		nest.Maps[1] != ir.IdentityMap(t.Rank()) || !readsInOrder(nest.Maps[0].AffineMap(), input.Type(), t) {
		return false
	}
	body := op.Body()
	element, first := body.Arg(0), body.First()
	switch yielded := body.Last().Operand(0); {
	case first == body.Last() && yielded == element:
		return o.replace(op, o.emit(move{from: input.Type().Shape(), to: t.Shape()}, input))
	case first.Next() == body.Last() && yielded.Op() == first && isSquareOf(first, element) && input.Type() == t:
		return o.replace(op, tosa.NewMul(&o.Builder, t, input, input))
	default:
		return false
	}
}

// readsInOrder reports whether a map from the indices of a result visits each element of an input once, in order.
func readsInOrder(m *affine.Map, input, result *ir.Type) bool {
	var loops []int
	for axis, index := range m.Results {
		if input.Dim(axis) == 1 {
			continue
		}
		loop := 0
		for loop < result.Rank() && affine.Dim(loop) != index {
			loop++
		}
		if loop == result.Rank() || slices.Contains(loops, loop) || result.Dim(loop) != input.Dim(axis) {
			return false
		}
		loops = append(loops, loop)
	}
	return slices.IsSorted(loops) && input.NumElements() == result.NumElements()
}

func isSquareOf(op *ir.Op, element *ir.Value) bool {
	switch op.Def {
	case mathops.FPowI:
		exponent := op.Operand(1).Constant()
		return op.Operand(0) == element && exponent.Is(ir.IntegerAttr) && exponent.Int() == 2
	case arith.MulF:
		return op.Operand(0) == element && op.Operand(1) == element
	default:
		return false
	}
}

// raiseInsertions rewrites slices that fill a tensor one after the other, along one axis, to a concat.
func (o *optimizer) raiseInsertions(op *ir.Op) bool {
	t := op.Type()
	if !o.takesTOSA(t) {
		return false
	}
	last := tensor.SliceOp{Op: op}.Slice().Type()
	axis := 0
	for axis < last.Rank() && axis < t.Rank() && last.Dim(axis) == t.Dim(axis) {
		axis++
	}
	if axis >= t.Rank() || last.Rank() != t.Rank() {
		return false
	}
	var parts []*ir.Value
	for end, v := t.Dim(axis), op.Result(0); end > 0; {
		insertion, ok := v.DefinedBy(tensor.InsertSlice)
		if !ok || len(parts) > 0 && !v.HasOneUse() || len(parts) == tosa.MaxListSize8K ||
			!fillsUpTo(tensor.SliceOp{Op: insertion}, axis, end) {
			return false
		}
		slice := tensor.SliceOp{Op: insertion}
		parts = append(parts, slice.Slice())
		end, v = end-slice.Slice().Type().Dim(axis), slice.Whole()
	}
	slices.Reverse(parts)
	return o.replace(op, o.ValueWith(tosa.Concat, t, parts, ir.With("axis", tosa.AxisAttr(axis))))
}

// fillsUpTo reports whether an insertion ends at a place along one axis, and covers all of the others.
func fillsUpTo(insertion tensor.SliceOp, axis int, end int64) bool {
	part, whole, box := insertion.Slice().Type(), insertion.Type(), insertion.Box()
	if !isPlain(part) || !part.IsStatic() || part.Rank() != whole.Rank() || part.NumElements() == 0 ||
		!box.Strides.AllAre(1) {
		return false
	}
	for i, size := range part.Shape() {
		stop := whole.Dim(i)
		if i == axis {
			stop = end
		}
		if !box.Offsets[i].Is(stop-size) || stop < size || i != axis && size != stop {
			return false
		}
	}
	return true
}
