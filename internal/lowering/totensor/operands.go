package totensor

import (
	"fmt"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// operandAs returns an operand with the given element type, which old releases let differ from its own.
func operandAs(c *rewrite.Converter, operand *ir.Value, elem *ir.Type) *ir.Value {
	v := c.Converted(operand)
	if v.Type().Elem() != elem {
		return builtin.NewCast(&c.Builder, v, v.Type().WithElem(elem))
	}
	return v
}

// shapeSizes returns the sizes that a shape operand holds, of which there must be count.
func shapeSizes(b emit.Emitter, shape *ir.Value, name string, count int) (tensor.Sizes, error) {
	if length := tosa.ShapeRank(shape.Type()); length != count {
		return nil, fmt.Errorf("its %s has %d numbers, and needs %d", name, length, count)
	}
	return b.ShapeSizes(shape)
}

func isNegative(size tensor.Size) bool { return size.IsStatic() && size.N < 0 }
