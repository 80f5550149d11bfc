package totensor

import (
	"fmt"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// lowerConcat inserts each input into an empty tensor, after those before it.
func lowerConcat(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireRanks(op); err != nil {
		return err
	}
	b, t, axis := emit.On(&c.Builder), c.Type(op.Type()), tosa.Axis(op)
	inputs := make([]*ir.Value, op.NumOperands())
	for i := range inputs {
		inputs[i] = operandAs(c, op.Operand(i), t.Elem())
		if inputs[i].Type().Rank() != t.Rank() || axis < 0 || axis >= t.Rank() {
			return fmt.Errorf("operand #%d and the result do not have one rank with an axis %d", i, axis)
		}
	}
	axisValue := b.Index(int64(axis))
	sizes := tensor.SizesOf(b.Builder, inputs[0])
	starts := tensor.Sizes{tensor.Static(0)}
	for _, input := range inputs[1:] {
		starts = append(starts, sizes[axis])
		length := b.Folded(b.Value(tensor.Dim, ir.Index, input, axisValue))
		sizes[axis] = tensor.SizeOf(b.Folded(b.Op(arith.AddI, sizes[axis].Materialize(b.Builder), length)))
	}
	whole := b.Empty(t, emit.SizesFor(t, func(axis int) *ir.Value { return sizes[axis].Materialize(b.Builder) })...)
	for i, input := range inputs {
		box := tensor.DenseBox(tensor.RepeatSize(0, t.Rank()), tensor.SizesOf(b.Builder, input))
		box.Offsets[axis] = starts[i]
		whole = b.Folded(tensor.NewInsertSlice(b.Builder, input, whole, box))
	}
	c.Replace(op, whole)
	return nil
}
