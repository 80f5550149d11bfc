package emit

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
)

// Dim asks a tensor for one of its sizes.
func (b Emitter) Dim(v *ir.Value, axis int) *ir.Value { return tensor.NewDim(b.Builder, v, axis) }

// FoldedDim is Dim, folded.
func (b Emitter) FoldedDim(v *ir.Value, axis int) *ir.Value {
	return tensor.FoldedDim(b.Builder, v, axis)
}

// SizesFor returns size(axis) for each dynamic axis of t.
func SizesFor(t *ir.Type, size func(axis int) *ir.Value) (sizes []*ir.Value) {
	for axis, n := range t.Shape() {
		if n == ir.Dynamic {
			sizes = append(sizes, size(axis))
		}
	}
	return sizes
}

// SizesFrom returns the sizes of v along the dynamic axes of t.
func (b Emitter) SizesFrom(v *ir.Value, t *ir.Type) []*ir.Value {
	return SizesFor(t, func(axis int) *ir.Value { return b.Dim(v, axis) })
}

// DynamicSizes returns the sizes of v along its dynamic axes.
func (b Emitter) DynamicSizes(v *ir.Value) []*ir.Value { return b.SizesFrom(v, v.Type()) }

// Empty makes a tensor of type t, given its dynamic sizes.
func (b Emitter) Empty(t *ir.Type, sizes ...*ir.Value) *ir.Value {
	return tensor.NewEmpty(b.Builder, t, sizes...)
}

// Fill sets every element of a tensor.
func (b Emitter) Fill(element, into *ir.Value) *ir.Value {
	return linalg.NewFill(b.Builder, element, into)
}

// Filled is Empty, with every element set to a constant.
func (b Emitter) Filled(t *ir.Type, element *ir.Attr, sizes ...*ir.Value) *ir.Value {
	empty := b.Empty(t, sizes...)
	return b.Fill(b.Constant(element), empty)
}

// CastTo returns v as a tensor type that says more or less about its shape.
func (b Emitter) CastTo(v *ir.Value, t *ir.Type) *ir.Value { return tensor.CastTo(b.Builder, t, v) }

// Extract reads one element of a tensor.
func (b Emitter) Extract(v *ir.Value, indices ...*ir.Value) *ir.Value {
	return tensor.NewExtract(b.Builder, v, indices...)
}

// Counter is the counter of one loop of the linalg operation that is being filled.
func (b Emitter) Counter(loop int) *ir.Value { return linalg.NewIndex(b.Builder, loop) }

// Collapse merges each group of axes.
func (b Emitter) Collapse(v *ir.Value, groups tensor.Groups) *ir.Value {
	return tensor.NewCollapseShape(b.Builder, v, groups)
}

// Expand splits each axis of v into a group of the axes of t, of which at most one is dynamic.
func (b Emitter) Expand(v *ir.Value, t *ir.Type, groups tensor.Groups) *ir.Value {
	sizes := make(tensor.Sizes, t.Rank())
	for axis, n := range t.Shape() {
		sizes[axis] = tensor.Static(n)
	}
	if !t.IsStatic() {
		for from, whole := range tensor.SizesOf(b.Builder, v) {
			group := t.Shape()[groups[from][0]:][:len(groups[from])]
			if i := slices.Index(group, ir.Dynamic); i >= 0 {
				others := ir.NumElements(group[:i]) * ir.NumElements(group[i+1:])
				quotient := b.Op(arith.DivSI, whole.Materialize(b.Builder), b.Index(others))
				sizes[groups[from][i]] = tensor.Dynamic(b.Folded(quotient))
			}
		}
	}
	return tensor.NewExpandShape(b.Builder, t, v, groups, sizes)
}

// Pointwise computes each element of out from one element of each input, which that input's map
// selects. Without maps, it is the element at the same place. The last argument of element is that of out.
func (b Emitter) Pointwise(
	inputs []*ir.Value, maps []*ir.Attr, out *ir.Value, element func(args []*ir.Value) *ir.Value,
) *ir.Value {
	rank := out.Type().Rank()
	identity, all := ir.IdentityMap(rank), append(make([]*ir.Attr, 0, 8), maps...)
	for len(all) <= len(inputs) {
		all = append(all, identity)
	}
	nest := linalg.Nest{Maps: all, Iterators: linalg.Iterators(rank)}
	return linalg.NewGeneric(b.Builder, inputs, []*ir.Value{out}, nest, func(args []*ir.Value) []*ir.Value {
		return []*ir.Value{element(args)}
	}).Result(0)
}

// Copy sets each element of out to the element of v that a map selects.
func (b Emitter) Copy(v *ir.Value, selection *ir.Attr, out *ir.Value) *ir.Value {
	return b.Pointwise([]*ir.Value{v}, []*ir.Attr{selection}, out, func(args []*ir.Value) *ir.Value { return args[0] })
}
