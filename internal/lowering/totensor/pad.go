package totensor

import (
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

func lowerPad(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireRanks(op); err != nil {
		return err
	}
	b, t, pad := emit.On(&c.Builder), c.Type(op.Type()), tosa.PadOp{Op: op}
	amounts, err := shapeSizes(b, pad.Padding(), "padding", 2*pad.Input().Type().Rank())
	if err != nil {
		return err
	}
	input, padConst := operandAs(c, pad.Input(), t.Elem()), operandAs(c, pad.PadConst(), t.Elem())
	element := b.Folded(b.Extract(padConst, slices.Repeat([]*ir.Value{b.Index(0)}, padConst.Type().Rank())...))
	var low, high tensor.Sizes
	for sides := range slices.Chunk(amounts, 2) {
		low, high = append(low, tensor.Dynamic(sides[0].Materialize(b.Builder))), append(high,
			tensor.Dynamic(sides[1].Materialize(b.Builder)))
	}
	c.Replace(op, tensor.NewPad(b.Builder, t, input, low, high, element))
	return nil
}
