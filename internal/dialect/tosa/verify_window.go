package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// axisCheck checks spatial axis i, which is dimension i+1 of the input and of the result.
type axisCheck struct {
	rule  string
	check func(op *ir.Op, i int, axis *SpatialAxis) error
}

// forEachAxis returns the rules that make all checks on one axis before they turn to the next.
func forEachAxis(axes []SpatialAxis, checks ...axisCheck) (list []*ir.Rule) {
	for i := range axes {
		for _, c := range checks {
			list = append(list, rule(c.rule, func(op *ir.Op) error { return c.check(op, i, &axes[i]) }))
		}
	}
	return list
}

// atLeast asks that no number of an array attribute be under a bound.
func atLeast(ruleName, attr, noun string, least int64) *ir.Rule {
	return rule(ruleName, func(op *ir.Op) error {
		if values := op.Named(attr).Ints(); slices.Min(values) < least {
			return op.Errorf("expect all %s values to be >= %d, got %s", noun, least, listed(values))
		}
		return nil
	})
}

var (
	positiveStride = atLeast(WindowRule, "stride", "stride", 1)
	outwardPadding = atLeast(PaddingRule, "pad", "padding", 0)
	biasChannels   = rule(OperandShapesRule, verifyBias)

	convolutionTypeRules = slices.Concat(rules(rule(ElementTypesRule, unlessInDraft(verifyConvolutionTypes))),
		zeroPointRules(3, "input", 1, "weight"),
		rules(rule(AccumulatorRule, unlessInDraft(verifyConvolutionAccumulator))))

	transposeConvRules = slices.Concat(convolutionTypeRules, rules(rule(WindowRule, verifyTransposedStride)),
		forEachAxis(ImageAxes, axisCheck{PaddingRule, verifyOutputPadding}),
		forEachAxis(ImageAxes, axisCheck{OutputShapeRule, verifyTransposedSize}), rules(biasChannels))

	poolRules = append(
		rules(atLeast(WindowRule, "kernel", "kernel", 1), positiveStride,
			outwardPadding, rule(PaddingRule, verifyPoolPadding)),
		forEachAxis(ImageAxes, axisCheck{ExactStrideRule, verifyPoolStride},
			axisCheck{OutputShapeRule, verifyPoolSize})...)
	adaptivePoolRules = rules(resolvableShapes, rule(WindowRule, verifyConditions))
	maxPoolRules      = append(rules(keepsElementType(0)), poolRules...)
	averageRules      = append(rules(rule(AccumulatorRule, verifyPoolAccumulator)),
		zeroPointRules(1, "input", result, "output")...)
	avgPoolRules = slices.Concat(poolRules, averageRules)

	resizeRules = append(rules(resolvableShapes, rule(WindowRule, verifyScale)),
		forEachAxis(ImageAxes, axisCheck{ExactStrideRule, verifyResizeStride},
			axisCheck{OutputShapeRule, verifyResizeSize})...)
)

func convolutionRules(axes []SpatialAxis) []*ir.Rule {
	return slices.Concat(convolutionTypeRules,
		rules(outwardPadding, positiveStride, atLeast(WindowRule, "dilation", "dilation", 1)),
		forEachAxis(axes, axisCheck{ExactStrideRule, verifyConvolutionStride},
			axisCheck{OutputShapeRule, verifyConvolutionSize}),
		rules(biasChannels))
}

func isFloat8(t *ir.Type) bool { return t.String() == "f8E4M3FN" || t.String() == "f8E5M2" }

// sumsInF16 leaves f8E4M3FN to --tosa-validate, as mlir-opt does.
func sumsInF16(t *ir.Type) bool { return t.String() == "f8E4M3" || t.String() == "f8E5M2" }

// unlessInDraft lifts a check of LLVM 22 for the element types that the draft has added.
func unlessInDraft(check func(*ir.Op) error) func(*ir.Op) error {
	return func(op *ir.Op) error {
		if err := check(op); err != nil && !(Convolution{op}).hasDraftTypes() {
			return err
		}
		return nil
	}
}

func (c Convolution) hasDraftTypes() bool {
	return c.Bias().Type().Elem() == c.Type().Elem() && OperatorOf(c.Def).Types.Takes(0,
		c.Input().Type().Elem(), c.Weight().Type().Elem(), c.Type().Elem(), c.AccType())
}

// HasTypesOf23 reports whether LLVM 22 refuses the element types of c, and 23 reads them.
func (c Convolution) HasTypesOf23() bool {
	return c.AccType() == ir.BF16 ||
		(verifyConvolutionTypes(c.Op) != nil || verifyConvolutionAccumulator(c.Op) != nil) &&
			c.hasDraftTypes()
}

func verifyConvolutionTypes(op *ir.Op) error {
	conv := Convolution{Op: op}
	input := inputType(op).Storage()
	weight := conv.Weight().Type().Storage()
	bias := conv.Bias().Type().Elem()
	out := op.Type().Elem()
	switch {
	case bias != out && bias.IsFloat() && out.IsFloat():
		return op.Errorf("expect both bias and result to have same element type, got '%s' and '%s'", bias, out)
	case input != weight && (isFloat8(input) || isFloat8(weight)):
		return op.Errorf("expect both input and weight to have same element type, got '%s' and '%s'", input, weight)
	case input.IsFloat() != weight.IsFloat():
		return op.Errorf("expect both input and weight to be float or not together, got '%s' and '%s'", input, weight)
	default:
		return nil
	}
}

func verifyConvolutionAccumulator(op *ir.Op) error {
	switch input, acc := inputType(op).Storage(), (Convolution{Op: op}).AccType(); {
	case isIntegerOfWidth(input, 8) && acc != ir.I32:
		return op.Errorf("accumulator type for i8 tensor is not i32")
	case isIntegerOfWidth(input, 16) && acc != ir.I48:
		return op.Errorf("accumulator type for i16 tensor is not i48")
	case sumsInF16(input) && acc != ir.F16:
		return op.Errorf("accumulator type for f8 tensor is not f16")
	default:
		return verifyFloatAccumulator(op, input, acc)
	}
}

func verifyPoolAccumulator(op *ir.Op) error {
	input, acc := inputType(op).Storage(), Pool{Op: op}.AccType()
	if input.IsInteger() && acc != ir.I32 {
		return op.Errorf("accumulator type for integer tensor is not i32")
	}
	return verifyFloatAccumulator(op, input, acc)
}

func verifyFloatAccumulator(op *ir.Op, input, acc *ir.Type) error {
	switch {
	case input == ir.F16 && acc != ir.F16 && acc != ir.F32:
		return op.Errorf("accumulator type for f16 tensor is not f16/f32")
	case (input == ir.BF16 || input == ir.F32) && acc != ir.F32:
		return op.Errorf("accumulator type for %s tensor is not f32", input)
	default:
		return nil
	}
}

// spatialInput returns the size of the input along a spatial axis. While the
// result has no rank nothing is checked, and so the size counts as dynamic.
func spatialInput(op *ir.Op, i int) int64 {
	if !op.Type().HasRank() {
		return ir.Dynamic
	}
	return DimOf(inputType(op), i+1)
}

func isInexact(w Window, input int64) bool {
	return w.Stride > 1 && w.OutputSize(input) != ir.Dynamic && w.Travel(input)%w.Stride != 0
}

func verifyConvolutionStride(op *ir.Op, i int, axis *SpatialAxis) error {
	if w, input := (Convolution{Op: op}).Window(i), spatialInput(op, i); isInexact(w, input) {
		return op.Errorf("expected input_%[1]s - 1 + pad_%[2]s + pad_%[3]s - (kernel_%[1]s - 1) * dilation_%[4]s to be wholly divisible by stride_%[4]s, "+
			"got (%[5]d - 1 + %d + %d - (%d - 1) * %d) / %d",
			axis.Name, axis.Before, axis.After, axis.Letter, input, w.Before, w.After, w.Kernel, w.Dilation, w.Stride)
	}
	return nil
}

func verifyPoolStride(op *ir.Op, i int, axis *SpatialAxis) error {
	if w, input := (Pool{Op: op}).Window(i), spatialInput(op, i); isInexact(w, input) {
		return op.Errorf("expected input_%s + pad_%s + pad_%s - kernel_%[4]s to be wholly divisible by stride_%[4]s, got (%d + %d + %d - %d) / %d",
			axis.Name, axis.Before, axis.After, axis.Letter, input, w.Before, w.After, w.Kernel, w.Stride)
	}
	return nil
}

func verifyConvolutionSize(op *ir.Op, i int, axis *SpatialAxis) error {
	return verifyOutputSize(op, i, axis, Convolution{Op: op}.Window(i).OutputSize(spatialInput(op, i)))
}

func verifyPoolSize(op *ir.Op, i int, axis *SpatialAxis) error {
	return verifyOutputSize(op, i, axis, Pool{Op: op}.Window(i).OutputSize(spatialInput(op, i)))
}

func verifyOutputSize(op *ir.Op, i int, axis *SpatialAxis, calculated int64) error {
	return at(op, axis.CheckOutputSize(calculated, DimOf(op.Type(), i+1)))
}

func verifyBias(op *ir.Op) error {
	return at(op, CheckBias(lastDim(Convolution{Op: op}.Bias().Type()), lastDim(op.Type())))
}

func verifyTransposedStride(op *ir.Op) error {
	if stride := (Convolution{Op: op}).Stride(); slices.Min(stride) < 1 {
		return op.Errorf("expect all stride values to be >= 1, got [%s]", listed(stride))
	}
	return nil
}

// verifyOutputPadding lets negative padding crop the output by less than a kernel.
func verifyOutputPadding(op *ir.Op, i int, axis *SpatialAxis) error {
	w := Convolution{Op: op}.Window(i)
	if w.Kernel == ir.Dynamic || min(w.Before, w.After) > -w.Kernel {
		return nil
	}
	side, pad := axis.Before, w.Before
	if pad > -w.Kernel {
		side, pad = axis.After, w.After
	}
	return op.Errorf("expected out_pad_%[1]s > -K%[2]s, but got: out_pad_%[1]s=%[3]d and K%[2]s=%[4]d",
		side, axis.Initial, pad, w.Kernel)
}

func verifyTransposedSize(op *ir.Op, i int, axis *SpatialAxis) error {
	w, input, size := Convolution{Op: op}.Window(i), spatialInput(op, i), DimOf(op.Type(), i+1)
	if !ir.CompatibleDims(w.TransposedOutputSize(input), size) {
		return op.Errorf("dimension mismatch: expected O%[1]s == (I%[1]s - 1) * stride_%s + out_pad_%s + out_pad_%s + K%[1]s, "+
			"but got %[5]d != (%d - 1) * %d + %d + %d + %d",
			axis.Initial, axis.Letter, axis.Before, axis.After, size, input, w.Stride, w.Before, w.After, w.Kernel)
	}
	return nil
}

// verifyPoolPadding makes sure that every window holds an element of the input.
func verifyPoolPadding(op *ir.Op) error {
	for i, axis := range slices.Backward(ImageAxes) {
		if w := (Pool{Op: op}).Window(i); max(w.Before, w.After) >= w.Kernel {
			return op.Errorf("expected %[1]s/%[2]s padding to be less than the %[3]s of the kernel, got pad_%[1]s=%[4]d, pad_%[2]s=%[5]d, kernel_%s=%d",
				axis.Before, axis.After, axis.Name, w.Before, w.After, axis.Letter, w.Kernel)
		}
	}
	return nil
}

func verifyScale(op *ir.Op) error {
	if axes, ok := (ResizeOp{Op: op}).Samplings(); ok {
		return at(op, CheckScale(axes[0], axes[1]))
	}
	return nil
}

// resizedAxis returns the sampling of an axis and its size. An axis of size 1 can be
// broadcast to any size, so its size counts as dynamic, as it does without constant operands.
func resizedAxis(op *ir.Op, i int) (Sampling, int64) {
	axes, ok := ResizeOp{Op: op}.Samplings()
	if input := spatialInput(op, i); ok && input != 1 {
		return axes[i], input
	}
	return axes[i], ir.Dynamic
}

func verifyResizeStride(op *ir.Op, i int, axis *SpatialAxis) error {
	s, input := resizedAxis(op, i)
	return at(op, s.CheckExact(axis, input))
}

func verifyResizeSize(op *ir.Op, i int, axis *SpatialAxis) error {
	s, input := resizedAxis(op, i)
	return verifyOutputSize(op, i, axis, s.OutputSize(input))
}
