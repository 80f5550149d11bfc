package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

var (
	shapeArithmeticRules = rules(rule(OperandLengthRule, verifyShapeLengths), resolvableShapes)
	constShapeRules      = rules(rule(StructureRule, verifyConstShape))
	concatShapeRules     = rules(resolvableShapes, rule(RuleOf23, verifyJoinedShapes),
		rule(OperandLengthRule, verifyJoinedLength))
	dimRules        = rules(rule(OperandLengthRule, verifyOneSize), rule(AxisRule, verifyDimAxis))
	sliceShapeRules = rules(resolvableShapes, rule(OperandLengthRule, verifyShapeSlice))
)

func verifyOperandLengths(op *ir.Op) error {
	if inputType(op) != typeAt(op, op.NumOperands()-1) {
		return op.Errorf("operands don't have matching ranks")
	}
	return nil
}

func verifyJoinedShapes(op *ir.Op) error {
	switch {
	case op.NumOperands() == 0:
		return op.Errorf("requires at least one input shape")
	case slices.Contains(op.Operands().Types(), ShapeType(0)):
		return op.Errorf("requires all inputs shapes have a rank greater than 0")
	default:
		return nil
	}
}

func verifyShapeLengths(op *ir.Op) error {
	if err := verifyOperandLengths(op); err != nil {
		return err
	}
	if inputType(op) != op.Type() {
		return op.Errorf("result shape has different rank than operands")
	}
	return nil
}

func verifyConstShape(op *ir.Op) error {
	values, length := op.Attr(0).Type(), int64(shapeLength(op.Result(0)))
	if values.Rank() != 1 {
		return op.Errorf("expect elements in attribute values with rank 1")
	}
	if count := values.Dim(0); count != length && (count != 1 || length != 0) {
		return op.Errorf("expect number of elements in attribute values (%d) to be equal to the rank (%d) for the result shape type", count, length)
	}
	return nil
}

func verifyJoinedLength(op *ir.Op) error {
	sum := 0
	for i := range op.NumOperands() {
		sum += shapeLength(op.Operand(i))
	}
	if length := shapeLength(op.Result(0)); length != sum {
		return op.Errorf("requires output shape rank to be equal to the sum of the input shape ranks (%d), got %d",
			sum, length)
	}
	return nil
}

func verifyOneSize(op *ir.Op) error {
	if shapeLength(op.Result(0)) != 1 {
		return op.Errorf("expect output shape type to contain one element, got '%s'", op.Type())
	}
	return nil
}

func verifyDimAxis(op *ir.Op) error {
	if input := inputType(op); input.HasRank() && !hasAxis(input, Axis(op)) {
		return op.Errorf("expect axis to be in the range [0, %d), got %d", input.Rank(), Axis(op))
	}
	return nil
}

func verifyShapeSlice(op *ir.Op) error {
	start, hasStart := ScalarValue(op.Operand(1))
	size, hasSize := ScalarValue(op.Operand(2))
	switch input, out := int64(shapeLength(op.Operand(0))), int64(shapeLength(op.Result(0))); {
	case start < 0:
		return op.Errorf("expected non-negative start index, got %d", start)
	case !hasSize:
		return nil
	case size < 1:
		return op.Errorf("expected positive size, got %d", size)
	case size != out:
		return op.Errorf("expected output type size to be equal to size attribute, got %d vs %d", out, size)
	case hasStart && start+size > input:
		return op.Errorf("expected start + size to be less than or equal to input shape rank (%d), got %d",
			input, start+size)
	default:
		return nil
	}
}
