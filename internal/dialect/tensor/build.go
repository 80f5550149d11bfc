package tensor

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// NewEmpty returns a tensor of type t, given a value for each of its dynamic sizes.
func NewEmpty(b *ir.Builder, t *ir.Type, dynamicSizes ...*ir.Value) *ir.Value {
	return b.Value(Empty, t, dynamicSizes...)
}

// NewEmptyOf returns a tensor of the given sizes.
func NewEmptyOf(b *ir.Builder, sizes Sizes, elem *ir.Type) *ir.Value {
	return NewEmpty(b, ir.Tensor(sizes.Shape(), elem), sizes.Values()...)
}

// NewCast returns v as type t. The operation is made even if v has that type; see CastTo.
func NewCast(b *ir.Builder, t *ir.Type, v *ir.Value) *ir.Value { return b.Value(Cast, t, v) }

// CastTo returns v as type t, with a Cast only if it has another.
func CastTo(b *ir.Builder, t *ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return NewCast(b, t, v)
}

// NewDim makes a constant for the axis and a Dim, and folds nothing.
func NewDim(b *ir.Builder, v *ir.Value, axis int) *ir.Value {
	return b.Value(Dim, ir.Index, v, Static(int64(axis)).Materialize(b))
}

// FoldedDim is NewDim, folded. The constant for the axis stays.
func FoldedDim(b *ir.Builder, v *ir.Value, axis int) *ir.Value {
	return rewrite.Simplify(b, NewDim(b, v, axis))
}

// SizeAt returns one size of the ranked tensor v. It makes operations only for a dynamic one.
func SizeAt(b *ir.Builder, v *ir.Value, axis int) Size {
	if n := v.Type().Dim(axis); n != ir.Dynamic {
		return Static(n)
	}
	return Dynamic(FoldedDim(b, v, axis))
}

// SizesOf returns SizeAt for each axis.
func SizesOf(b *ir.Builder, v *ir.Value) Sizes {
	sizes := make(Sizes, v.Type().Rank())
	for axis := range sizes {
		sizes[axis] = SizeAt(b, v, axis)
	}
	return sizes
}

// NewExtract returns one element of v.
func NewExtract(b *ir.Builder, v *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Value(Extract, v.Type().Elem(), append([]*ir.Value{v}, indices...)...)
}

// NewInsert returns dest with one element changed.
func NewInsert(b *ir.Builder, element, dest *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Value(Insert, dest.Type(), append([]*ir.Value{element, dest}, indices...)...)
}

// DeclaredSizes returns the sizes of the result of an Empty, a Splat or a Generate.
func DeclaredSizes(op *ir.Op) Sizes {
	return MixedSizes(op.Type().Shape(), op.OperandSegment(len(op.Def.Operands)-1))
}
