package tosa

import (
	"errors"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
)

// keepsElementType asks that the given operands have the element type of the result.
func keepsElementType(operands ...int) *ir.Rule {
	return rule(ElementTypesRule, func(op *ir.Op) error {
		for _, i := range operands {
			if err := sameElementType(op, "input and output", typeAt(op, i), op.Type()); err != nil {
				return err
			}
		}
		return nil
	})
}

func sameElementType(op *ir.Op, names string, a, b *ir.Type) error {
	a, b = a.Elem(), b.Elem()
	if a != b && isComparable(a) && isComparable(b) {
		return op.Errorf("expect %s to have same element type, got '%s' and '%s'", names, a, b)
	}
	return nil
}

// isComparable leaves out types such as those quantized along an axis, which change as the axis moves.
func isComparable(elem *ir.Type) bool {
	return elem.Kind() != ir.DialectType || quant.IsPerTensor(elem)
}

func isIntegerOfWidth(t *ir.Type, width int) bool { return t.IsInteger() && t.Width() == width }

// zeroPointType asks that a zero point have the stored type of its tensor.
func zeroPointType(tensor, zeroPoint int, message string) *ir.Rule {
	return rule(ZeroPointTypeRule, func(op *ir.Op) error {
		if a, b := typeAt(op, tensor).Storage(), typeAt(op, zeroPoint).Storage(); a != b {
			return op.Errorf("%s the same element type, got '%s' and '%s'", message, a, b)
		}
		return nil
	})
}

// zeroPointValue allows a zero point other than zero for 8-bit integers only.
func zeroPointValue(operand int, name string) *ir.Rule {
	return rule(ZeroPointRule, func(op *ir.Op) error {
		if zp, _ := ScalarValue(op.Operand(operand)); zp != 0 && !isIntegerOfWidth(typeAt(op, operand).Elem(), 8) {
			return op.Errorf("%s zero point must be zero for non-int8 integer types", name)
		}
		return nil
	})
}

// zeroPointRules are the rules for two tensors whose zero points are neighbouring operands.
func zeroPointRules(firstZP int, firstName string, second int, secondName string) []*ir.Rule {
	return rules(
		zeroPointType(0, firstZP, "expect both "+firstName+" and its zero point are"),
		zeroPointType(second, firstZP+1, "expect both "+secondName+" and its zero point are"),
		zeroPointValue(firstZP, firstName),
		zeroPointValue(firstZP+1, secondName),
	)
}

// verifyInferred compares the result with the ranked type that the operands give it.
func verifyInferred(op *ir.Op, shape []int64, elem *ir.Type) error {
	if t := op.Type(); t.Elem() != elem || t.HasRank() && !ir.CompatibleSizes(t.Shape(), shape) {
		return wrongInferredType(op, ir.Tensor(shape, elem))
	}
	return nil
}

// verifyInferredElem is verifyInferred where the operands have no rank.
func verifyInferredElem(op *ir.Op, elem *ir.Type) error {
	if op.Type().Elem() != elem {
		return wrongInferredType(op, ir.Unranked(ir.TensorType, elem))
	}
	return nil
}

func wrongInferredType(op *ir.Op, inferred *ir.Type) error {
	return inferenceFailure(op,
		op.Errorf("inferred type(s) '%s' are incompatible with return type(s) of operation '%s'", inferred, op.Type()))
}

// inferenceFailure adds the second error that mlir-opt reports, and that tests therefore expect.
func inferenceFailure(op *ir.Op, reason error) error {
	return errors.Join(reason, op.Errorf("failed to infer returned types"))
}
