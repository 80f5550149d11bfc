package totensor

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// lowerReshape collapses the input to the finest shape that both ends can be cut into, and expands that.
func lowerReshape(c *rewrite.Converter, op *ir.Op) error {
	b, t, reshape := emit.On(&c.Builder), c.Type(op.Type()), tosa.ReshapeOp{Op: op}
	asked, err := b.ShapeSizes(reshape.Shape())
	if err != nil {
		return err
	}
	if !reshape.Input().Type().HasRank() {
		return emit.RequireRanks(op)
	}
	v, sizes := operandAs(c, reshape.Input(), t.Elem()), asked.Shape()
	if len(asked.Values()) > 0 {
		return reshapeAtRunTime(c, op, v, asked)
	}
	ones := slices.Repeat([]int64{1}, v.Type().Rank())
	if len(sizes) == 0 && ir.CompatibleSizes(ones, v.Type().Shape()) {
		v = b.CastTo(v, v.Type().WithShape(ones))
	}
	from := v.Type().Shape()
	to, ok := resolveShape(from, sizes)
	if !ok || !ir.CompatibleShapes(v.Type().WithShape(to), t) {
		return fmt.Errorf("the elements of '%s' do not fit the shape %v of '%s'", v.Type(), sizes, op.Type())
	}
	common := commonShape(from, to)
	// A step that changes nothing is skipped. A dynamic expansion is not: mlir-opt leaves the sizes that it computes.
	if len(common) < len(from) {
		v = b.Folded(b.Collapse(v, groupsFor(from, common)))
	}
	if expanded := v.Type().WithShape(to); expanded != v.Type() || !expanded.IsStatic() {
		v = b.Folded(b.Expand(v, expanded, groupsFor(to, common)))
	}
	c.Replace(op, b.CastTo(v, t))
	return nil
}

// reshapeAtRunTime lists the sizes for tensor.reshape, which every release has, and which takes any number
// that are dynamic.
func reshapeAtRunTime(c *rewrite.Converter, op *ir.Op, v *ir.Value, asked tensor.Sizes) error {
	b, t, sizes := emit.On(&c.Builder), c.Type(op.Type()), slices.Clone(asked)
	product := func(sizes tensor.Sizes) tensor.Size {
		total := tensor.Static(1)
		for _, size := range sizes {
			total = b.Combine(arith.MulI, total, size)
		}
		return total
	}
	if open := slices.Index(sizes, tensor.Static(tosa.InferredSize)); open >= 0 {
		sizes[open] = tensor.Static(1)
		sizes[open] = b.Combine(arith.DivUI, product(tensor.SizesOf(b.Builder, v)), product(sizes))
	}
	if slices.ContainsFunc(sizes, isNegative) || !tosa.Shape(sizes.Shape()).Fits(t) {
		return fmt.Errorf("the shape %s does not fit '%s'", tosa.Shape(asked.Shape()), op.Type())
	}
	values := make([]*ir.Value, len(sizes))
	for axis, size := range sizes {
		values[axis] = size.Materialize(b.Builder)
	}
	list := b.Value(tensor.FromElements, ir.Tensor([]int64{int64(len(sizes))}, ir.Index), values...)
	c.Replace(op, b.CastTo(b.Value(tensor.Reshape, v.Type().WithShape(sizes.Shape()), v, list), t))
	return nil
}

// resolveShape returns the shape that a reshape asks for. It has a dynamic size exactly
// if the input has, since an expansion can neither gain nor lose one.
func resolveShape(from, sizes []int64) (to []int64, ok bool) {
	to, err := tosa.Reshaped(append(tosa.Shape{}, from...), sizes)
	if err != nil || !slices.Contains(from, ir.Dynamic) {
		return to, err == nil
	}
	if len(to) > 0 {
		to[max(slices.Index(to, ir.Dynamic), 0)] = ir.Dynamic
	}
	return to, len(to) > 0
}

// commonShape returns the products of the shortest runs of axes in which two shapes agree.
func commonShape(from, to []int64) (common []int64) {
	switch {
	case len(from) == 0 || len(to) == 0:
		return nil
	case slices.Contains(from, ir.Dynamic):
		return []int64{ir.Dynamic}
	case slices.Contains(from, 0):
		return []int64{0}
	}
	for len(from) > 0 && len(to) > 0 {
		i, j := 1, 1
		for ir.NumElements(from[:i]) != ir.NumElements(to[:j]) {
			if ir.NumElements(from[:i]) < ir.NumElements(to[:j]) {
				i++
			} else {
				j++
			}
		}
		common, from, to = append(common, ir.NumElements(from[:i])), from[i:], to[j:]
	}
	return common
}

// groupsFor returns the groups that collapse a shape to a common one. An axis
// of size 1 joins the group in front of it, unless the next group is of size 1.
func groupsFor(shape, common []int64) tensor.Groups {
	if len(common) == 0 {
		return nil
	}
	ends, end := make([]int, 0, 8), 0
	for i, size := range common[:len(common)-1] {
		start := end
		end++
		for ir.NumElements(shape[start:end]) < size || common[i+1] != 1 && shape[end] == 1 {
			end++
		}
		ends = append(ends, end)
	}
	return tensor.GroupsEndingAt(append(ends, len(shape))...)
}
