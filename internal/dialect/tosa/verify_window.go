package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// spatialAxis names an axis of an image, as messages do.
type spatialAxis struct {
	name, letter, initial string
	before, after         string
}

var (
	volumeAxes = []spatialAxis{
		{"depth", "d", "D", "front", "back"},
		{"height", "y", "H", "top", "bottom"},
		{"width", "x", "W", "left", "right"},
	}
	imageAxes = volumeAxes[1:]
)

// axisCheck checks spatial axis i, which is dimension i+1 of the input and of the result.
type axisCheck struct {
	rule  string
	check func(op *ir.Op, i int, axis *spatialAxis) error
}

// forEachAxis returns the rules that make all checks on one axis before they turn to the next.
func forEachAxis(axes []spatialAxis, checks ...axisCheck) (list []*ir.Rule) {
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

	convolutionTypeRules = slices.Concat(rules(rule(ElementTypesRule, verifyConvolutionTypes)),
		zeroPointRules(3, "input", 1, "weight"), rules(rule(AccumulatorRule, verifyConvolutionAccumulator)))

	transposeConvRules = slices.Concat(convolutionTypeRules, rules(rule(WindowRule, verifyTransposedStride)),
		forEachAxis(imageAxes, axisCheck{PaddingRule, verifyOutputPadding}),
		forEachAxis(imageAxes, axisCheck{OutputShapeRule, verifyTransposedSize}), rules(biasChannels))

	poolRules = append(
		rules(atLeast(WindowRule, "kernel", "kernel", 1), positiveStride, outwardPadding, rule(PaddingRule, verifyPoolPadding)),
		forEachAxis(imageAxes, axisCheck{ExactStrideRule, verifyPoolStride}, axisCheck{OutputShapeRule, verifyPoolSize})...)
	maxPoolRules = append(rules(keepsElementType(0)), poolRules...)
	averageRules = append(rules(rule(AccumulatorRule, verifyPoolAccumulator)), zeroPointRules(1, "input", result, "output")...)
	avgPoolRules = slices.Concat(poolRules, averageRules)

	resizeRules = append(rules(resolvableShapes, rule(WindowRule, verifyScale)),
		forEachAxis(imageAxes, axisCheck{ExactStrideRule, verifyResizeStride}, axisCheck{OutputShapeRule, verifyResizeSize})...)
)

func convolutionRules(axes []spatialAxis) []*ir.Rule {
	return slices.Concat(convolutionTypeRules,
		rules(outwardPadding, positiveStride, atLeast(WindowRule, "dilation", "dilation", 1)),
		forEachAxis(axes, axisCheck{ExactStrideRule, verifyConvolutionStride}, axisCheck{OutputShapeRule, verifyConvolutionSize}),
		rules(biasChannels))
}

var (
	isFloat8 = spelled("f8E4M3FN", "f8E5M2")
	// As in mlir-opt, f8E4M3FN is left to --tosa-validate.
	sumsInF16 = spelled("f8E4M3", "f8E5M2")
)

func verifyConvolutionTypes(op *ir.Op) error {
	conv := Convolution{op}
	input, weight, bias, out := inputType(op).Storage(), conv.Weight().Type().Storage(), conv.Bias().Type().Elem(), op.Type().Elem()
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
	switch input, acc := inputType(op).Storage(), (Convolution{op}).AccType(); {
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
	input, acc := inputType(op).Storage(), Pool{op}.AccType()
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

func (w Window) isInexact(input int64) bool {
	return w.Stride > 1 && w.OutputSize(input) != ir.Dynamic && w.Travel(input)%w.Stride != 0
}

func verifyConvolutionStride(op *ir.Op, i int, axis *spatialAxis) error {
	if w, input := (Convolution{op}).Window(i), spatialInput(op, i); w.isInexact(input) {
		return op.Errorf("expected input_%[1]s - 1 + pad_%[2]s + pad_%[3]s - (kernel_%[1]s - 1) * dilation_%[4]s to be wholly divisible by stride_%[4]s, "+
			"got (%[5]d - 1 + %d + %d - (%d - 1) * %d) / %d",
			axis.name, axis.before, axis.after, axis.letter, input, w.Before, w.After, w.Kernel, w.Dilation, w.Stride)
	}
	return nil
}

func verifyPoolStride(op *ir.Op, i int, axis *spatialAxis) error {
	if w, input := (Pool{op}).Window(i), spatialInput(op, i); w.isInexact(input) {
		return op.Errorf("expected input_%s + pad_%s + pad_%s - kernel_%[4]s to be wholly divisible by stride_%[4]s, got (%d + %d + %d - %d) / %d",
			axis.name, axis.before, axis.after, axis.letter, input, w.Before, w.After, w.Kernel, w.Stride)
	}
	return nil
}

func verifyConvolutionSize(op *ir.Op, i int, axis *spatialAxis) error {
	return verifyOutputSize(op, i, axis, Convolution{op}.Window(i).OutputSize(spatialInput(op, i)))
}

func verifyPoolSize(op *ir.Op, i int, axis *spatialAxis) error {
	return verifyOutputSize(op, i, axis, Pool{op}.Window(i).OutputSize(spatialInput(op, i)))
}

const wrongOutputSize = "calculated output %s did not match expected: calculated=%d, expected=%d"

func verifyOutputSize(op *ir.Op, i int, axis *spatialAxis, calculated int64) error {
	if size := DimOf(op.Type(), i+1); !ir.CompatibleDims(calculated, size) {
		return op.Errorf(wrongOutputSize, axis.name, calculated, size)
	}
	return nil
}

func verifyBias(op *ir.Op) error {
	if bias, channels := lastDim(Convolution{op}.Bias().Type()), lastDim(op.Type()); bias != 1 && !ir.CompatibleDims(bias, channels) {
		return op.Errorf("bias channels expected to be equal to output channels (%d) or 1, got %d", channels, bias)
	}
	return nil
}

func verifyTransposedStride(op *ir.Op) error {
	if stride := (Convolution{op}).Stride(); slices.Min(stride) < 1 {
		return op.Errorf("expect all stride values to be >= 1, got [%s]", listed(stride))
	}
	return nil
}

// verifyOutputPadding lets negative padding crop the output by less than a kernel.
func verifyOutputPadding(op *ir.Op, i int, axis *spatialAxis) error {
	w := Convolution{op}.Window(i)
	if w.Kernel == ir.Dynamic || min(w.Before, w.After) > -w.Kernel {
		return nil
	}
	side, pad := axis.before, w.Before
	if pad > -w.Kernel {
		side, pad = axis.after, w.After
	}
	return op.Errorf("expected out_pad_%[1]s > -K%[2]s, but got: out_pad_%[1]s=%[3]d and K%[2]s=%[4]d", side, axis.initial, pad, w.Kernel)
}

func verifyTransposedSize(op *ir.Op, i int, axis *spatialAxis) error {
	w, input, size := Convolution{op}.Window(i), spatialInput(op, i), DimOf(op.Type(), i+1)
	if !ir.CompatibleDims(w.TransposedOutputSize(input), size) {
		return op.Errorf("dimension mismatch: expected O%[1]s == (I%[1]s - 1) * stride_%s + out_pad_%s + out_pad_%s + K%[1]s, "+
			"but got %[5]d != (%d - 1) * %d + %d + %d + %d",
			axis.initial, axis.letter, axis.before, axis.after, size, input, w.Stride, w.Before, w.After, w.Kernel)
	}
	return nil
}

// verifyPoolPadding makes sure that every window holds an element of the input.
func verifyPoolPadding(op *ir.Op) error {
	for i, axis := range slices.Backward(imageAxes) {
		if w := (Pool{op}).Window(i); max(w.Before, w.After) >= w.Kernel {
			return op.Errorf("expected %[1]s/%[2]s padding to be less than the %[3]s of the kernel, got pad_%[1]s=%[4]d, pad_%[2]s=%[5]d, kernel_%s=%d",
				axis.before, axis.after, axis.name, w.Before, w.After, axis.letter, w.Kernel)
		}
	}
	return nil
}

func verifyScale(op *ir.Op) error {
	axes, ok := ResizeOp{op}.Samplings()
	if y, x := axes[0], axes[1]; ok && min(y.Numerator, y.Denominator, x.Numerator, x.Denominator) < 1 {
		return op.Errorf("expect all scale values to be > 0, got %d, %d, %d, %d", y.Numerator, y.Denominator, x.Numerator, x.Denominator)
	}
	return nil
}

// resizedAxis returns the sampling of an axis and its size. An axis of size 1 can be
// broadcast to any size, so its size counts as dynamic, as it does without constant operands.
func resizedAxis(op *ir.Op, i int) (Sampling, int64) {
	axes, ok := ResizeOp{op}.Samplings()
	if input := spatialInput(op, i); ok && input != 1 {
		return axes[i], input
	}
	return axes[i], ir.Dynamic
}

func verifyResizeStride(op *ir.Op, i int, axis *spatialAxis) error {
	if s, input := resizedAxis(op, i); s.isInexact(input) {
		return op.Errorf("%s", s.inexactness(axis, input))
	}
	return nil
}

func (s Sampling) isInexact(input int64) bool {
	return s.OutputSize(input) != ir.Dynamic && s.Travel(input)%s.Denominator != 0
}

func (s Sampling) inexactness(axis *spatialAxis, input int64) string {
	return fmt.Sprintf("expected (input_%s - 1) * scale_%[2]s_n - offset_%[2]s + border_%[2]s to be wholly divisible by scale_%[2]s_d, "+
		"got ((%d - 1) * %d - %d + %d) / %d", axis.name, axis.letter, input, s.Numerator, s.Offset, s.Border, s.Denominator)
}

func verifyResizeSize(op *ir.Op, i int, axis *spatialAxis) error {
	s, input := resizedAxis(op, i)
	return verifyOutputSize(op, i, axis, s.OutputSize(input))
}
