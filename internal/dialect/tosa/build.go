package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// The constructors here make their constant operands first, in the order of the operands.
// Given a nil result type, they work it out from an input that has a rank.

// NewReshape makes a Reshape. At most one size may be ir.Dynamic or InferredSize.
func NewReshape(b *ir.Builder, t *ir.Type, input *ir.Value, sizes []int64) *ir.Value {
	if t == nil {
		t = input.Type().WithShape(DynamicSizes(slices.Clone(sizes)))
	}
	return b.Value(Reshape, t, input, NewConstShape(b, sizes))
}

// NewTranspose makes a Transpose.
func NewTranspose(b *ir.Builder, t *ir.Type, input *ir.Value, perms []int64) *ir.Value {
	if t == nil {
		t = input.Type().WithShape(layout.Permute(input.Type().Shape(), perms))
	}
	return b.ValueWith(Transpose, t, []*ir.Value{input}, ir.With("perms", ir.Array(ir.I32, perms)))
}

// NewSlice makes a Slice.
func NewSlice(b *ir.Builder, t *ir.Type, input *ir.Value, start, size []int64) *ir.Value {
	if t == nil {
		t = input.Type().WithShape(DynamicSizes(slices.Clone(size)))
	}
	return b.Value(Slice, t, input, NewConstShape(b, start), NewConstShape(b, size))
}

// NewPad makes a Pad. The padding holds the amounts before and after each axis.
func NewPad(b *ir.Builder, t *ir.Type, input *ir.Value, padding []int64, padConst *ir.Value) *ir.Value {
	if t == nil {
		shape := slices.Clone(input.Type().Shape())
		for axis, size := range shape {
			shape[axis] = ir.AddDims(size, padding[2*axis]+padding[2*axis+1])
		}
		t = input.Type().WithShape(shape)
	}
	return b.Value(Pad, t, input, NewConstShape(b, padding), padConst)
}

// NewReverse makes a Reverse.
func NewReverse(b *ir.Builder, input *ir.Value, axis int) *ir.Value {
	return b.ValueWith(Reverse, input.Type(), []*ir.Value{input}, ir.With(axisAttr.Name, AxisAttr(axis)))
}

// NewCast makes a Cast to another element type.
func NewCast(b *ir.Builder, input *ir.Value, elem *ir.Type) *ir.Value {
	return b.Value(Cast, input.Type().WithElem(elem), input)
}

// NewMul makes a Mul that does not shift.
func NewMul(b *ir.Builder, t *ir.Type, lhs, rhs *ir.Value) *ir.Value {
	return b.Value(Mul, t, lhs, rhs, NewScalar(b, ir.I8, 0))
}

// RaiseRank reshapes v to the given rank by putting sizes of 1 in front. It returns v itself if that
// has the rank or a higher one. It fails if v has no rank, or more dynamic sizes than a Reshape can infer.
func RaiseRank(b *ir.Builder, v *ir.Value, rank int) (*ir.Value, bool) {
	t := v.Type()
	if !t.HasRank() || t.Rank() >= rank {
		return v, t.HasRank()
	}
	if ir.CountDynamic(t.Shape()) > 1 {
		return v, false
	}
	return NewReshape(b, nil, v, append(slices.Repeat([]int64{1}, rank-t.Rank()), t.Shape()...)), true
}
