package infer

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Known is the tosa.Knowledge that grows as it is taken through the operations of a function, in their order:
// it has the sizes that types lack but imply, and what shape operations give. Its zero value is ready for use.
type Known struct {
	tosa.FromTypes
	learned map[*ir.Value]tosa.Shape
}

// Shape implements tosa.Knowledge.
func (k *Known) Shape(v *ir.Value) tosa.Shape {
	if sizes, ok := k.learned[v]; ok {
		return slices.Clone(sizes)
	}
	return k.FromTypes.Shape(v)
}

// Numbers implements tosa.Knowledge.
func (k *Known) Numbers(v *ir.Value) tosa.Shape {
	if numbers, ok := k.learned[v]; ok {
		return slices.Clone(numbers)
	}
	return k.FromTypes.Numbers(v)
}

// Learn takes the sizes of a tensor, or the numbers of a shape, as known.
func (k *Known) Learn(v *ir.Value, sizes tosa.Shape) {
	if k.learned == nil {
		k.learned = map[*ir.Value]tosa.Shape{}
	}
	k.learned[v] = sizes
}

// ComputesShape reports whether op gives a shape that is not a constant.
func ComputesShape(op *ir.Op) bool { return op.Def == tosa.Dim || tosa.Has(op, tosa.OnShapes) }

// Evaluate learns what an operation that ComputesShape gives, and reports whether that is defined.
func (k *Known) Evaluate(op *ir.Op) bool {
	operands := make([][]int64, op.NumOperands())
	for i, v := range op.Operands().Values() {
		switch number, constant := tosa.ScalarValue(v); {
		case op.Def == tosa.Dim:
			operands[i] = k.Shape(v)
			if operands[i] == nil {
				delete(k.learned, op.Result(0))
				return true
			}
		case tosa.IsShapeType(v.Type()):
			operands[i] = k.Numbers(v)
		case constant:
			operands[i] = []int64{number}
		default:
			operands[i] = []int64{ir.Dynamic}
		}
	}
	numbers, defined := ComputeShape(op, operands)
	delete(k.learned, op.Result(0))
	if defined {
		k.Learn(op.Result(0), numbers)
	}
	return defined
}

// Constant returns the numbers of a shape if all are known.
func (k *Known) Constant(shape *ir.Value) ([]int64, bool) {
	numbers := k.Numbers(shape)
	return numbers, !slices.Contains(numbers, ir.Dynamic)
}

// Check holds a TOSA operation to the conditions of the specification, as far as is known
// before a run, and learns the sizes of its results.
func (k *Known) Check(op *ir.Op, rigor tosa.Rigor) *diag.Diagnostic {
	if op.Has(ir.Constant) {
		return nil
	}
	if broken := cmp.Or(tosa.Check(op, k, rigor), tosa.CheckConstants(op, k, rigor)); broken != nil {
		return broken
	}
	if ComputesShape(op) && !k.Evaluate(op) {
		return op.Errorf("has operands that are out of range")
	}
	for i := range op.NumResults() {
		if v := op.Result(i); v.Type().IsTensor() && !v.Type().IsStatic() {
			t, _ := Type(v, k)
			k.Learn(v, tosa.ShapeOfType(t))
		}
	}
	return nil
}
