package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// fromValues is the tosa.Knowledge of a step, which has the values of its operands.
type fromValues struct{ *step }

func (k fromValues) Shape(v *ir.Value) tosa.Shape {
	return append(tosa.Shape{}, interp.Convert[int64](k.Of(v).Shape)...)
}

func (k fromValues) Numbers(v *ir.Value) ([]int64, bool) {
	return interp.Convert[int64](k.Of(v).Ints()), true
}

// resultShape asks the shape function of the operator. A size that the operands leave open is that of the type.
func resultShape(s *step) []int {
	sizes, err := tosa.ResultShape(s.Result(0), fromValues{s})
	if err != nil {
		s.Undefinedf("%v", err)
	}
	for axis, size := range sizes {
		sizes[axis] = tosa.FirstStatic(size, tosa.DimOf(s.Type(), axis))
		s.Require(sizes[axis] >= 0, "the size of its result is negative, unknown, or overflows")
	}
	return interp.Convert[int](sizes)
}
