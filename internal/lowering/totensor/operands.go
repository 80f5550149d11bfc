package totensor

import (
	"fmt"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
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

// constantShape returns the sizes that a shape operand holds, of which there must be count.
func constantShape(shape *ir.Value, name string, count int) ([]int64, error) {
	sizes, ok := tosa.ShapeValues(shape)
	if !ok {
		return nil, fmt.Errorf("its %s is not a constant: evaluate it with --tosa-infer-shapes=fold-shape-expressions=true", name)
	}
	if len(sizes) != count {
		return nil, fmt.Errorf("its %s has %d numbers, and needs %d", name, len(sizes), count)
	}
	return sizes, nil
}
