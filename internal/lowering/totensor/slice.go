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
	starts, err := shapeSizes(b, slice.Start(), "start", t.Rank())
	if err != nil {
		return err
	}
	lengths, err := shapeSizes(b, slice.Size(), "size", t.Rank())
	if err != nil {
		return err
	}
	input := operandAs(c, slice.Input(), t.Elem())
	if input.Type().Rank() != t.Rank() || slices.ContainsFunc(starts, isNegative) {
		return fmt.Errorf("[%s] is no place in '%s'", ir.JoinSizes(starts.Shape(), " "), input.Type())
	}
	box := tensor.DenseBox(starts, make(tensor.Sizes, t.Rank()))
	for axis, length := range lengths {
		switch {
		case length.N != tosa.InferredSize:
			box.Sizes[axis] = length
		case t.Dim(axis) != ir.Dynamic:
			box.Sizes[axis] = tensor.Static(t.Dim(axis))
		default:
			box.Sizes[axis] = tensor.Dynamic(b.Op(arith.SubI, b.Dim(input, axis), starts[axis].Materialize(b.Builder)))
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
