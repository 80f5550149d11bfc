package tosa

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
)

var (
	reductionRules = append(alongAxis("reduce", "reduce axis must not be negative"),
		rule(OutputShapeRule, verifyReducedSize), rule(InferredTypeRule, verifyReducedType))
	argMaxRules = rules(rule(ElementTypesRule, verifyArgMaxType), rule(AxisRule, verifyArgMaxAxis),
		rule(OutputShapeRule, verifyArgMaxShape))
	floatResult = rule(ElementTypesRule, verifyFloatResult)
	powersOfTwo = forEachAxis(ImageAxes, axisCheck{PowerOfTwoRule, verifyPowerOfTwo})
	fftRules    = append(rules(ir.SameElementType, ir.SameShape, floatResult), powersOfTwo...)
	rfftRules   = slices.Concat(rules(ir.SameElementType, floatResult, rule(OutputShapeRule, verifyHalvesAgree)),
		powersOfTwo, rules(rule(OutputShapeRule, verifyHalfSpectrum)))
)

// alongAxis returns the rules for an operation that works along an axis and keeps the rank.
func alongAxis(verb, negative string) []*ir.Rule {
	axisOf := func(operand int, role string) *ir.Rule {
		return rule(AxisRule, func(op *ir.Op) error {
			if t := typeAt(op, operand); Axis(op) < 0 {
				return op.Errorf("%s", negative)
			} else if t.HasRank() && Axis(op) >= t.Rank() {
				return op.Errorf("expect %s tensor rank (%d) to be larger than %s axis (%d)",
					role, t.Rank(), verb, Axis(op))
			}
			return nil
		})
	}
	return rules(axisOf(0, "input"), keepsRank("expect output tensor rank to be equal to input tensor rank"),
		axisOf(result, "output"))
}

func keepsRank(message string) *ir.Rule {
	return rule(OutputRankRule, func(op *ir.Op) error {
		if ranksDiffer(inputType(op), op.Type()) {
			return op.Errorf("%s", message)
		}
		return nil
	})
}

func verifyReducedSize(op *ir.Op) error {
	if size := DimOf(op.Type(), Axis(op)); !ir.CompatibleDims(size, 1) {
		return op.Errorf("expect reduced dimension size to be 1, got %d", size)
	}
	return nil
}

func verifyReducedType(op *ir.Op) error {
	input := inputType(op)
	if !hasAxis(input, Axis(op)) {
		return verifyInferredElem(op, input.Elem())
	}
	shape := append(make([]int64, 0, shapeRoom), input.Shape()...)
	shape[Axis(op)] = 1
	return verifyInferred(op, shape, input.Elem())
}

func verifyArgMaxType(op *ir.Op) error {
	if !op.Type().Elem().IsInteger() {
		return op.Errorf("result tensor is not of integer type")
	}
	return nil
}

func verifyArgMaxAxis(op *ir.Op) error {
	if input := inputType(op); input.HasRank() && !hasAxis(input, Axis(op)) {
		return op.Errorf("specified axis is outside the rank of the tensor")
	}
	return nil
}

func verifyArgMaxShape(op *ir.Op) error {
	input, axis := inputType(op), Axis(op)
	if !hasAxis(input, axis) || !op.Type().HasRank() {
		return nil
	}
	shape := slices.Delete(append(make([]int64, 0, shapeRoom), input.Shape()...), axis, axis+1)
	if !ir.CompatibleSizes(shape, op.Type().Shape()) {
		return op.Errorf("expected output shape '%s', got '%s'", listed(shape), listed(op.Type().Shape()))
	}
	return nil
}

func verifyMatMulTypes(op *ir.Op) error {
	a, b := typeAt(op, 0).Elem(), typeAt(op, 1).Elem()
	switch aQuantized, bQuantized := quant.IsPerTensor(a), quant.IsPerTensor(b); {
	case aQuantized != bQuantized:
		return op.Errorf("expect operands to be both quantized or both not quantized, got '%s' and '%s'", a, b)
	case aQuantized && a.Storage().Width() != b.Storage().Width():
		return op.Errorf("expect quantized operands to have same widths, got %d and %d",
			a.Storage().Width(), b.Storage().Width())
	default:
		return nil
	}
}

func verifyFloatResult(op *ir.Op) error {
	if !op.Type().Elem().IsFloat() {
		return op.Errorf("requires a floating point type")
	}
	return nil
}

func verifyPowerOfTwo(op *ir.Op, i int, axis *SpatialAxis) error {
	if DimOf(typeAt(op, op.NumOperands()-1), i+1) == ir.Dynamic {
		return nil
	}
	return at(op, axis.CheckPowerOfTwo(DimOf(inputType(op), i+1)))
}

func verifyHalvesAgree(op *ir.Op) error {
	if a, b := op.Result(0).Type(), op.Result(1).Type(); !ir.CompatibleShapes(a, b) {
		return op.Errorf("expected output shapes to match, got '%s', '%s'", a, b)
	}
	return nil
}

func verifyHalfSpectrum(op *ir.Op) error {
	input, out := inputType(op), op.Type()
	if !ir.CompatibleDims(DimOf(input, 0), DimOf(out, 0)) || !ir.CompatibleDims(DimOf(input, 1), DimOf(out, 1)) {
		return op.Errorf("expected batch and height dimensions of input/output to match, got input='%s' output='%s'",
			input, out)
	}
	if width := DimOf(input, 2); width != ir.Dynamic && !ir.CompatibleDims(width/2+1, DimOf(out, 2)) {
		return op.Errorf("expected output width to be equal to input_width / 2 + 1, got %d", DimOf(out, 2))
	}
	return nil
}

// matMulRules returns the rules of a product, given the letters for the axes of its second factor.
func matMulRules(second string) []*ir.Rule {
	verifyShapes := func(op *ir.Op) error {
		sizes, err := admitOperands(op, axisNouns, "NHC", second)
		if err != nil {
			return err
		}
		return cmp.Or(at(op, sizes.ShareBatches()), verifyOutputShape(op, sizes.Shape("NHW")))
	}
	return rules(rule(ElementTypesRule, verifyMatMulTypes),
		zeroPointType(0, 2, "expect input a and a_zp have"), zeroPointType(1, 3, "expect input b and b_zp have"),
		zeroPointValue(2, "a"), zeroPointValue(3, "b"), rule(RuleOf23, verifyShapes))
}
