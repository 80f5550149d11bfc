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

func lowerSlice(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireRanks(op); err != nil {
		return err
	}
	b, t, slice := emit.On(&c.Builder), c.Type(op.Type()), tosa.SliceOp{Op: op}
	starts, err := constantShape(slice.Start(), "start", t.Rank())
	if err != nil {
		return err
	}
	lengths, err := constantShape(slice.Size(), "size", t.Rank())
	if err != nil {
		return err
	}
	input := operandAs(c, op, 0, t.Elem())
	if input.Type().Rank() != t.Rank() || slices.ContainsFunc(starts, func(n int64) bool { return n < 0 }) {
		return fmt.Errorf("%v is no place in '%s'", starts, input.Type())
	}
	box := tensor.DenseBox(tensor.StaticSizes(starts...), make(tensor.Sizes, t.Rank()))
	for axis, length := range lengths {
		switch {
		case length != tosa.InferredSize:
			box.Sizes[axis] = tensor.Static(length)
		case t.Dim(axis) != ir.Dynamic:
			box.Sizes[axis] = tensor.Static(t.Dim(axis))
		default:
			box.Sizes[axis] = tensor.Dynamic(b.Op(arith.SubI, b.Dim(input, axis), b.Index(starts[axis])))
		}
	}
	if err := box.CheckBounds(input.Type()); err != nil {
		return err
	}
	c.Replace(op, b.CastTo(tensor.NewExtractSlice(b.Builder, t.WithShape(box.Sizes.Shape()), input, box), t))
	for _, shape := range [...]*ir.Value{slice.Start(), slice.Size()} {
		if shape.HasOneUse() {
			c.Erase(shape.Op())
		}
	}
	return nil
}

// lowerConcat inserts each input into an empty tensor, behind those before it.
func lowerConcat(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireRanks(op); err != nil {
		return err
	}
	b, t, axis := emit.On(&c.Builder), c.Type(op.Type()), tosa.Axis(op)
	inputs := make([]*ir.Value, op.NumOperands())
	for i := range inputs {
		if inputs[i] = operandAs(c, op, i, t.Elem()); inputs[i].Type().Rank() != t.Rank() || axis < 0 || axis >= t.Rank() {
			return fmt.Errorf("operand #%d and the result do not have one rank with an axis %d", i, axis)
		}
	}
	folded := func(v *ir.Value) *ir.Value { return rewrite.Simplify(b.Builder, v) }
	axisValue := b.Index(int64(axis))
	sizes := tensor.SizesOf(b.Builder, inputs[0])
	starts := tensor.Sizes{tensor.Static(0)}
	for _, input := range inputs[1:] {
		starts = append(starts, sizes[axis])
		length := folded(b.Value(tensor.Dim, ir.Index, input, axisValue))
		sizes[axis] = tensor.SizeOf(folded(b.Op(arith.AddI, sizes[axis].Materialize(b.Builder), length)))
	}
	whole := b.Empty(t, emit.SizesFor(t, func(axis int) *ir.Value { return sizes[axis].Materialize(b.Builder) })...)
	for i, input := range inputs {
		box := tensor.DenseBox(tensor.RepeatSize(0, t.Rank()), tensor.SizesOf(b.Builder, input))
		box.Offsets[axis] = starts[i]
		whole = folded(tensor.NewInsertSlice(b.Builder, input, whole, box))
	}
	c.Replace(op, whole)
	return nil
}

func lowerPad(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireRanks(op); err != nil {
		return err
	}
	b, t, pad := emit.On(&c.Builder), c.Type(op.Type()), tosa.PadOp{Op: op}
	amounts, err := constantShape(pad.Padding(), "padding", 2*pad.Input().Type().Rank())
	if err != nil {
		return err
	}
	input, padConst := operandAs(c, op, 0, t.Elem()), operandAs(c, op, 2, t.Elem())
	element := rewrite.Simplify(b.Builder, b.Extract(padConst, slices.Repeat([]*ir.Value{b.Index(0)}, padConst.Type().Rank())...))
	var low, high tensor.Sizes
	for sides := range slices.Chunk(amounts, 2) {
		low, high = append(low, tensor.Dynamic(b.Index(sides[0]))), append(high, tensor.Dynamic(b.Index(sides[1])))
	}
	c.Replace(op, tensor.NewPad(b.Builder, t, input, low, high, element))
	return nil
}
