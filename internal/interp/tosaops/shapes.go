package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// Before any operator runs, its shape function sees the operands. So no meaning checks their ranks or sizes.
func init() {
	for def := range tosa.Operators(0) {
		interp.Guard(def, requireConditions)
	}
}

// fromValues is the tosa.Knowledge of a step, which has the values of its operands.
type fromValues struct{ *step }

func (k fromValues) Shape(v *ir.Value) tosa.Shape { return interp.Convert[int64](k.Of(v).Shape) }

func (k fromValues) Numbers(v *ir.Value) tosa.Shape { return interp.Convert[int64](k.Of(v).Ints()) }

func (k fromValues) Scalar(v *ir.Value) (uint64, bool) {
	if t := k.Of(v); t.Len() == 1 {
		return t.At(0), true
	}
	return 0, false
}

func requireConditions(s *step) {
	if s.NumResults() == 0 || s.NumOperands() == 0 {
		return
	}
	if _, err := tosa.ResultShape(s.Result(0), fromValues{s}); err != nil {
		s.Undefinedf("%v", err)
	}
}

// resultShape is shapeOfResult for the first result.
func resultShape(s *step) []int { return shapeOfResult(s, 0) }

// shapeOfResult asks the shape function of the operator. A size that the operands leave open is that of the type.
func shapeOfResult(s *step, i int) []int {
	sizes, _ := tosa.ResultShape(s.Result(i), fromValues{s})
	for axis, size := range sizes {
		sizes[axis] = tosa.FirstStatic(size, tosa.DimOf(s.Result(i).Type(), axis))
		s.Require(sizes[axis] >= 0, "the size of its result is negative, unknown, or overflows")
	}
	return interp.Convert[int](sizes)
}
