package verify

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

var concatRules = rules(rule(StructureRule, verifyHasInput), rule(ElementTypesRule, verifyConcatTypes), rule(AxisRule, verifyConcatAxis),
	rule(OperandShapesRule, verifyConcatOperands), rule(OutputRankRule, verifyConcatRank),
	rule(OutputShapeRule, verifyConcatSize), rule(InferredTypeRule, verifyConcatType))

func verifyHasInput(op *ir.Op) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expect at least one input")
	}
	return nil
}

func verifyConcatTypes(op *ir.Op) error {
	for i := range op.NumOperands() {
		if err := sameElementType(op, "input and output", typeAt(op, i), op.Type()); err != nil {
			return err
		}
	}
	return nil
}

// firstRanked returns the type of the first operand that has a rank, or nil, and whether all have one.
func firstRanked(op *ir.Op) (first *ir.Type, all bool) {
	all = op.NumOperands() > 0
	for i := range op.NumOperands() {
		if t := typeAt(op, i); !t.HasRank() {
			all = false
		} else if first == nil {
			first = t
		}
	}
	return first, all
}

func verifyConcatAxis(op *ir.Op) error {
	if first, _ := firstRanked(op); first != nil && !hasAxis(first, tosa.Axis(op)) {
		return op.Errorf("expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got %d", tosa.Axis(op))
	}
	return nil
}

func verifyConcatOperands(op *ir.Op) error {
	first, all := firstRanked(op)
	for i := 1; first != nil && i < op.NumOperands(); i++ {
		t := typeAt(op, i)
		if ranksDiffer(first, t) {
			return op.Errorf("expect all operands to have the same rank, but got %d vs %d on operands 0 and %d", first.Rank(), t.Rank(), i)
		}
		for axis, size := range t.Shape() {
			if all && axis != tosa.Axis(op) && !ir.CompatibleDims(size, first.Dim(axis)) {
				return op.Errorf("expect all operand shapes to have the same sizes on non-axis dimensions, but got %d vs %d at index %d on operands 0 and %d",
					size, first.Dim(axis), axis, i)
			}
		}
	}
	return nil
}

func verifyConcatRank(op *ir.Op) error {
	if first, all := firstRanked(op); all && ranksDiffer(first, op.Type()) {
		return op.Errorf("expect output rank to match inputs rank, got %d vs %d", op.Type().Rank(), first.Rank())
	}
	return nil
}

// joinedSize returns the size of a Concat's result along its axis.
func joinedSize(op *ir.Op) (sum int64) {
	for i := range op.NumOperands() {
		sum = ir.AddDims(sum, tosa.DimOf(typeAt(op, i), tosa.Axis(op)))
	}
	return sum
}

func verifyConcatSize(op *ir.Op) error {
	if sum, size := joinedSize(op), tosa.DimOf(op.Type(), tosa.Axis(op)); !ir.CompatibleDims(sum, size) {
		return op.Errorf("requires sum of axis dimensions of input1 equal to output axis dimension, got %d and %d", sum, size)
	}
	return nil
}

func verifyConcatType(op *ir.Op) error {
	first, _ := firstRanked(op)
	if op.NumOperands() == 0 {
		return nil
	}
	if first == nil || !hasAxis(first, tosa.Axis(op)) {
		return verifyInferredElem(op, inputType(op).Elem())
	}
	shape := append(make([]int64, 0, shapeRoom), first.Shape()...)
	for axis := range shape {
		for i := 1; axis != tosa.Axis(op) && i < op.NumOperands(); i++ {
			size := tosa.DimOf(typeAt(op, i), axis)
			if shape[axis] = tosa.FirstStatic(shape[axis], size); !ir.CompatibleDims(shape[axis], size) {
				return inferenceFailure(op, op.Failf("Cannot concat tensors with different sizes on the non-axis dimension %d", axis))
			}
		}
	}
	shape[tosa.Axis(op)] = joinedSize(op)
	return verifyInferred(op, shape, inputType(op).Elem())
}
