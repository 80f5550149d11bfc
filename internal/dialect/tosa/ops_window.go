package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The convolutions. Inputs and results are NHWC or NDHWC. Weights are OHWI or ODHWI,
// except that those of DepthwiseConv2D are HWCM, with M outputs for each of C channels.
var (
	Conv2D          = convolution("conv2d", tensor4D, convolutionRules(imageAxes), windowAttrs(2)...)
	Conv3D          = convolution("conv3d", tensor5D, convolutionRules(volumeAxes), windowAttrs(3)...)
	DepthwiseConv2D = convolution("depthwise_conv2d", tensor4D, convolutionRules(imageAxes), windowAttrs(2)...)
	TransposeConv2D = convolution("transpose_conv2d", tensor4D, transposeConvRules, intsAttr("out_pad", 4), intsAttr("stride", 2))
)

func windowAttrs(axes int) []ir.AttrSlot {
	return []ir.AttrSlot{intsAttr("pad", 2*axes), intsAttr("stride", axes), intsAttr("dilation", axes)}
}

// convolutionTypes lists input, weight, output and accumulator.
var convolutionTypes = typed("ABCABDC",
	Row{ProInt, "i8,i8,i32,i32"}, Row{ProFP, "f16,f16,f16,f16 f16,f16,f16,f32 f32,f32,f32,f32"},
	Row{ExtInt4, "i8,i4,i32,i32"}, Row{ExtInt16, "i16,i8,i48,i48"},
	Row{ExtFP8E4M3, "fp8e4m3,fp8e4m3,f16,f16"}, Row{ExtFP8E5M2, "fp8e5m2,fp8e5m2,f16,f16"}, Row{ExtBF16, "bf16,bf16,bf16,f32"})

func convolution(name string, t *ir.TypeConstraint, checks []*ir.Rule, window ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: slices.Concat(ir.Slots(t, "input", "weight"), ir.Slots(tensor1D, "bias"), ir.Slots(zeroPointTensor, "input_zp", "weight_zp")),
		Attrs:    append(window, accTypeAttr, localBoundAttr),
		Results:  output(t),
		Rules:    checks,
	}, Operator{Parameters: 2, shape: convolutionShape, Types: convolutionTypes})
}

// AvgPool2D averages the elements of each window, padding aside.
var AvgPool2D = pure("avg_pool2d", ir.OpDef{
	Operands: append(ir.Slots(tensor4D, "input"), ir.Slots(zeroPointTensor, "input_zp", "output_zp")...),
	Attrs:    poolAttrs(accTypeAttr),
	Results:  output(tensor4D),
	Rules:    avgPoolRules,
}, Operator{
	Parameters: 2, shape: averageShape,
	Types: typed("AAABA", averaged...),
})

var (
	averaged = []Row{ // input and accumulator
		{ProInt, "i8,i32"}, {ProFP, "f16,f16 f16,f32 f32,f32"}, {ExtInt16, "i16,i32"},
		{ExtFP8E4M3, "fp8e4m3,f16"}, {ExtFP8E5M2, "fp8e5m2,f16"}, {ExtBF16, "bf16,f32"},
	}
	maximized = []Row{int8s, floats, int16s, e4m3s, e5m2s, bf16s}
)

// MaxPool2D takes the greatest element of each window.
var MaxPool2D = pure("max_pool2d", ir.OpDef{
	Operands: ir.Slots(tensor4D, "input"),
	Attrs:    poolAttrs(nanModeAttr),
	Results:  output(tensor4D),
	Rules:    maxPoolRules,
}, Operator{shape: poolShape, Types: typed("AA", maximized...)})

func poolAttrs(last ir.AttrSlot) []ir.AttrSlot {
	return []ir.AttrSlot{intsAttr("kernel", 2), intsAttr("stride", 2), intsAttr("pad", 4), last}
}

// Resize samples an image on another grid.
var Resize = pure("resize", ir.OpDef{
	Operands: slices.Concat(ir.Slots(tensor4D, "input"), ir.Slots(shapeOfRank(4), "scale"), ir.Slots(shapeOfRank(2), "offset", "border")),
	Attrs:    []ir.AttrSlot{{Name: "mode", Kind: ResizeMode.Kind, Bare: true}},
	Results:  output(tensor4D),
	Rules:    resizeRules,
}, Operator{
	shape: resizeShape,
	Types: typed("AB", Row{ProInt, "i8,i32 i8,i8"}, Row{ProFP, "f16,f16 f32,f32"}, Row{ExtInt16, "i16,i48 i16,i16"}, Row{ExtBF16, "bf16,bf16"}),
})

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

// Pad returns the padding before and after each spatial axis: of the input, or of a TransposeConv2D's output.
func (c Convolution) Pad() []int64 { return c.Attr(0).Ints() }

// Dilation returns the distance between the taps of the kernel. A TransposeConv2D has ones.
func (c Convolution) Dilation() []int64 {
	if dilation := c.Attr(2); dilation.Is(ir.DenseArrayAttr) {
		return dilation.Ints()
	}
	return undilated
}

var undilated = []int64{1, 1}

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
	return Window{Kernel: c.Kernel(i), Stride: c.Stride()[i], Dilation: c.Dilation()[i], Before: c.Pad()[2*i], After: c.Pad()[2*i+1]}
}

// Pool is a view of any of the four pools. Only those that average have zero points and an accumulator,
// and only those that are not adaptive have a Kernel, a Stride, a Pad and a Window.
type Pool struct{ *ir.Op }

// Input returns the images, as NHWC.
func (p Pool) Input() *ir.Value { return p.Operand(0) }

// InputZP returns the zero point of the input.
func (p Pool) InputZP() *ir.Value { return p.Operand(1) }

// OutputZP returns the zero point of the result.
func (p Pool) OutputZP() *ir.Value { return p.Operand(2) }

// Kernel returns the height and width of a window.
func (p Pool) Kernel() []int64 { return p.Attr(0).Ints() }

// Stride returns the step down and across.
func (p Pool) Stride() []int64 { return p.Attr(1).Ints() }

// Pad returns the padding at the top, bottom, left and right.
func (p Pool) Pad() []int64 { return p.Attr(2).Ints() }

// AccType returns the type in which a window is summed.
func (p Pool) AccType() *ir.Type { return p.Named(accTypeAttr.Name).Type() }

// Window returns how the kernel moves along spatial axis i.
func (p Pool) Window(i int) Window {
	return Window{Kernel: p.Kernel()[i], Stride: p.Stride()[i], Dilation: 1, Before: p.Pad()[2*i], After: p.Pad()[2*i+1]}
}

// ResizeOp is a view of a Resize.
type ResizeOp struct{ *ir.Op }

// Input returns the images, as NHWC.
func (r ResizeOp) Input() *ir.Value { return r.Operand(0) }

// Scale returns the numerator and denominator for the height, then those for the width.
func (r ResizeOp) Scale() *ir.Value { return r.Operand(1) }

// Offset returns where the first sample lies along each axis.
func (r ResizeOp) Offset() *ir.Value { return r.Operand(2) }

// Border returns how far past the last element the samples reach along each axis.
func (r ResizeOp) Border() *ir.Value { return r.Operand(3) }

// Mode returns NearestNeighbor or Bilinear.
func (r ResizeOp) Mode() *ir.Attr { return r.Attr(0) }

// Samplings returns how the height and the width are sampled, if scale, offset and border are constants.
func (r ResizeOp) Samplings() (axes [2]Sampling, ok bool) {
	scale, offset, border := ShapeElements(r.Scale()), ShapeElements(r.Offset()), ShapeElements(r.Border())
	if scale == nil || offset == nil || border == nil {
		return axes, false
	}
	return SamplingsOf(scale.Int, offset.Int, border.Int), true
}

// SamplingsOf returns how the height and the width are sampled, given the numbers in the operands of a Resize.
func SamplingsOf(scale, offset, border func(i int) int64) (axes [2]Sampling) {
	for i := range axes {
		axes[i] = Sampling{Numerator: scale(2 * i), Denominator: scale(2*i + 1), Offset: offset(i), Border: border(i)}
	}
	return axes
}
