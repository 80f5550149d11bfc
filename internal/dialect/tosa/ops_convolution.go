package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// The convolutions. Inputs and results are NHWC or NDHWC. Weights are OHWI or ODHWI,
// except that those of DepthwiseConv2D are HWCM, with M outputs for each of C channels.
var (
	Conv2D          = sliding("conv2d", 3, tensor4D, ImageAxes)
	Conv3D          = sliding("conv3d", 4, tensor5D, VolumeAxes)
	DepthwiseConv2D = sliding("depthwise_conv2d", 5, tensor4D, ImageAxes)
	TransposeConv2D = convolution("transpose_conv2d", 10, tensor4D, transposeConvRules, TransposedWindow,
		intsAttr("out_pad", 4), intsAttr("stride", 2))
)

func sliding(name string, number int, t *ir.TypeConstraint, axes []SpatialAxis) *ir.OpDef {
	return convolution(name, number, t, convolutionRules(axes), ConvolutionWindow,
		intsAttr("pad", 2*len(axes)), intsAttr("stride", len(axes)), intsAttr("dilation", len(axes)))
}

// convolutionTypes lists input, weight, output and accumulator.
func convolutionTypes(isDepthwise bool) *Support {
	const narrow = "fp8e4m3|fp8e5m2|f16|bf16|bs32"
	inDraft := Row{ProFP | deduced,
		narrow + "," + narrow + ",f16,bf16|f32 " + narrow + "|f32," + narrow + "|f32,f32,f32"}
	if isDepthwise {
		inDraft = Row{deduced, "fp8e4m3,fp8e4m3,f32,f32 fp8e5m2,fp8e5m2,f32,f32"}
	}
	return typed("ABCabDC",
		Row{ProInt, "i8,i8,i32,i32"}, Row{ProFP, "f16,f16,f16,f16 f16,f16,f16,f32 f32,f32,f32,f32"},
		Row{ExtInt4, "i8,i4,i32,i32"}, Row{ExtInt16, "i16,i8,i48,i48"},
		Row{ExtFP8E4M3, "fp8e4m3,fp8e4m3,f16,f16"}, Row{ExtFP8E5M2, "fp8e5m2,fp8e5m2,f16,f16"},
		Row{ExtBF16, "bf16,bf16,bf16,f32"}, inDraft)
}

func convolution(
	name string, number int, t *ir.TypeConstraint, rules []*ir.Rule, level LevelChecks, window ...ir.AttrSlot,
) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: slices.Concat(ir.Slots(t, "input", "weight"), ir.Slots(tensor1D, "bias"),
			ir.Slots(zeroPointTensor, "input_zp", "weight_zp")),
		Attrs:   append(window, convolutionAccTypeAttr, localBoundAttr),
		Results: output(t),
	}, Operator{
		Since:      always,
		Parameters: 2,
		Types:      convolutionTypes(name == "depthwise_conv2d"),
		shape:      convolutionShape,
		Rules:      rules,
		Numerics:   computes(WindowedSum, smooth, bySign),
		Level:      level,
		Wire:       inSlotOrder(number, append(window, localBoundAttr, accTypeAttr)),
	})
}

// Convolution is a view of any of the four convolutions.
type Convolution struct{ *ir.Op }

// Input returns the batch of images or volumes.
func (c Convolution) Input() *ir.Value { return c.Operand(0) }

// Weight returns the kernels.
func (c Convolution) Weight() *ir.Value { return c.Operand(1) }

// Bias returns what is added: a value for each output channel, or one for all.
func (c Convolution) Bias() *ir.Value { return c.Operand(2) }

// InputZP returns the zero point of the input.
func (c Convolution) InputZP() *ir.Value { return c.Operand(3) }

// WeightZP returns the zero point of the weights.
func (c Convolution) WeightZP() *ir.Value { return c.Operand(4) }

// Stride returns the step along each spatial axis.
func (c Convolution) Stride() []int64 { return c.Attr(1).Ints() }

// AccType returns the type in which products are summed.
func (c Convolution) AccType() *ir.Type { return c.Named(accTypeAttr.Name).Type() }

// SumType returns the type in which tosa-opt sums the products. The specification allows more precision than AccType,
// and bf16 has too little for the f16 that it is made for.
func (c Convolution) SumType() *ir.Type {
	if c.AccType() == ir.BF16 {
		return ir.F32
	}
	return c.AccType()
}

// Pad returns the padding before and after each spatial axis: of the input, or of a TransposeConv2D's output.
func (c Convolution) Pad() []int64 { return c.Attr(0).Ints() }

// Dilation returns the distance between the taps of the kernel. A TransposeConv2D has ones.
func (c Convolution) Dilation() []int64 {
	if dilation := c.Attr(2); dilation.Is(ir.DenseArrayAttr) {
		return dilation.Ints()
	}
	return undilated
}

// IsDepthwise reports whether c is a DepthwiseConv2D.
func (c Convolution) IsDepthwise() bool { return c.Name() == "tosa.depthwise_conv2d" }

// IsTransposed reports whether c is a TransposeConv2D.
func (c Convolution) IsTransposed() bool { return c.Name() == "tosa.transpose_conv2d" }

// kernelAxis returns the axis of the weights for spatial axis i.
func (c Convolution) kernelAxis(i int) int {
	if c.IsDepthwise() {
		return i
	}
	return i + 1
}

// Kernel returns the size of the weights along spatial axis i, which may be dynamic.
func (c Convolution) Kernel(i int) int64 { return DimOf(c.Weight().Type(), c.kernelAxis(i)) }

// Window returns how the kernel moves along spatial axis i.
func (c Convolution) Window(i int) Window {
	return Window{
		Kernel: c.Kernel(i), Stride: c.Stride()[i], Dilation: c.Dilation()[i],
		Before: c.Pad()[2*i], After: c.Pad()[2*i+1],
	}
}

var undilated = []int64{1, 1}

func convolutionShape(q *query) Shape {
	const weightOperand, biasOperand, firstZeroPoint = 1, 2, 3
	c := Convolution{q.Op}
	rank := len(c.Stride()) + 2
	sizes, weight, last := q.ranked(0, rank), q.ranked(weightOperand, rank), rank-1
	taken, channels := weight[last], weight[0]
	if c.IsDepthwise() {
		taken, channels = weight[last-1], productOf(FirstStatic(sizes[last], weight[last-1]), weight[last])
	}
	if !ir.CompatibleDims(sizes[last], taken) {
		q.errorAlways("has an input of %d channels, but weights for %d", sizes[last], taken)
	}
	bias := unlessBroadcast(q.ranked(biasOperand, 1)[0])
	q.reportAlways(CheckBias(bias, channels))
	q.zeroPoints(firstZeroPoint)
	for i := range c.Stride() {
		w := c.Window(i)
		w.Kernel = weight[c.kernelAxis(i)]
		if c.IsTransposed() {
			sizes[i+1] = q.spread(w, sizes[i+1])
		} else {
			sizes[i+1] = q.slide(w, sizes[i+1])
		}
	}
	sizes[last] = FirstStatic(channels, bias)
	return sizes
}

// CheckBias asks for a bias for each output channel of a convolution, or one for all.
func CheckBias(biases, channels int64) error {
	if !ir.CompatibleDims(unlessBroadcast(biases), channels) {
		return fmt.Errorf("bias channels expected to be equal to output channels (%d) or 1, got %d", channels, biases)
	}
	return nil
}

// spread returns the size that a TransposeConv2D gives an axis.
func (q *query) spread(w Window, input int64) int64 {
	size := w.TransposedOutputSize(input)
	switch {
	case w.Stride < 1:
		q.errorAlways("requires its stride to be positive")
	case w.Kernel != ir.Dynamic && min(w.Before, w.After) <= -w.Kernel:
		q.errorAlways("the padding crops more than the kernel: it is %s, for a kernel of %d",
			Shape{w.Before, w.After}, w.Kernel)
	case below(1, size):
		q.errorAlways("the padding crops the whole result: it is %s, for size %d", Shape{w.Before, w.After}, input)
	}
	return size
}
