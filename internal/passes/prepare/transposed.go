package prepare

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// unstridedToConv rewrites a transposed convolution with unit strides to a convolution with the kernel flipped.
func unstridedToConv(rw *rewrite.Rewriter, op *ir.Op) bool {
	conv, b := tosa.Convolution{Op: op}, &rw.Builder
	if !hasUnitStrides(conv) || !hasStaticImages(conv, tosa.Window.TransposedOutputSize) {
		return false
	}
	pad := slices.Clone(conv.Pad())
	for side := range pad {
		pad[side] += conv.Kernel(side/2) - 1
	}
	if slices.Min(pad) < 0 {
		return false
	}
	rw.Replace(op, newConv(b, conv, op.Type(), pad, conv.Input(), flip(b, conv.Weight()),
		conv.Bias(), conv.InputZP(), conv.WeightZP()))
	return true
}

// stridedToConv rewrites a transposed convolution with strides to one convolution that has a group of output
// channels for each phase of the strides, that is, for each place between one input pixel and the next.
func stridedToConv(rw *rewrite.Rewriter, op *ir.Op) bool {
	conv, b := tosa.Convolution{Op: op}, &rw.Builder
	inputZero, weightZero, ok := zeroPointsOf(conv)
	isStrided := !hasUnitStrides(conv) && slices.Min(conv.Stride()) >= 1
	if !ok || !isStrided || !hasAddableBias(conv) || !hasStaticImages(conv, tosa.Window.TransposedOutputSize) {
		return false
	}
	input, weight, stride := conv.Input(), conv.Weight(), conv.Stride()
	// Each phase has this many taps, once the kernel is padded to a multiple of the stride.
	rows, columns := (conv.Kernel(0)+stride[0]-1)/stride[0], (conv.Kernel(1)+stride[1]-1)/stride[1]
	phased := slices.Clone(input.Type().Shape())
	phased[tosa.HeightAxis] += rows - 1
	phased[tosa.WidthAxis] += columns - 1
	phased[tosa.ChannelAxis] = weight.Type().Dim(0) * stride[0] * stride[1]
	window, ok := cropOf(conv, phased[tosa.HeightAxis]*stride[0], phased[tosa.WidthAxis]*stride[1])
	padding := imagePadding(0, rows*stride[0]-conv.Kernel(0), 0, columns*stride[1]-conv.Kernel(1))
	// An infinite input times an added tap would put NaN where the kernel does not reach.
	if !ok || weight.Type().Elem().IsFloat() && slices.Max(padding) > 0 {
		return false
	}

	amounts := tosa.NewConstShape(b, padding)
	inputFiller := newFiller(b, input, inputZero)
	weightFiller := newFiller(b, weight, weightZero)
	weight = b.Value(tosa.Pad, paddedType(weight.Type(), padding), weight, amounts, weightFiller)
	weight = flip(b, splitPhases(b, weight, stride))
	input = tosa.NewPad(b, nil, input, imagePadding(rows-1, rows-1, columns-1, columns-1), inputFiller)
	elem := op.Type().Elem()
	noBias := newFilled(b, ir.Tensor(phased[tosa.ChannelAxis:], elem), 0)
	phases := newConv(b, conv, ir.Tensor(phased, elem), make([]int64, 4),
		input, weight, noBias, tosa.NewScalar(b, input.Type(), inputZero), tosa.NewScalar(b, weight.Type(), weightZero))
	replaceWithBiased(rw, conv, window.apply(b, weavePhases(b, phases, stride)))
	return true
}

// splitPhases turns OHWI weights into a smaller kernel with the output channels of every phase.
func splitPhases(b *ir.Builder, weight *ir.Value, stride []int64) *ir.Value {
	shape := weight.Type().Shape()
	outputs, rows, columns, inputs := shape[0], shape[1]/stride[0], shape[2]/stride[1], shape[3]
	weight = tosa.NewReshape(b, nil, weight, []int64{outputs, rows, stride[0], columns, stride[1], inputs})
	weight = tosa.NewTranspose(b, nil, weight, []int64{2, 4, 0, 1, 3, 5})
	return tosa.NewReshape(b, nil, weight, []int64{stride[0] * stride[1] * outputs, rows, columns, inputs})
}

// weavePhases moves the phases from the channels of an image to the places between its pixels.
func weavePhases(b *ir.Builder, image *ir.Value, stride []int64) *ir.Value {
	shape := image.Type().Shape()
	batch, height, width := shape[tosa.BatchAxis], shape[tosa.HeightAxis], shape[tosa.WidthAxis]
	channels := shape[tosa.ChannelAxis] / (stride[0] * stride[1])
	image = tosa.NewReshape(b, nil, image, []int64{batch, height, width, stride[0], stride[1], channels})
	image = tosa.NewTranspose(b, nil, image, []int64{0, 1, 3, 2, 4, 5})
	return tosa.NewReshape(b, nil, image, []int64{batch, height * stride[0], width * stride[1], channels})
}

// crop fits the height and the width of an image to those of a result: it takes a slice, and pads that.
type crop struct {
	start, size [2]int64
	padding     [4]int64
}

// cropOf returns how out_pad cuts or extends the whole output, unless nothing of that is left.
func cropOf(conv tosa.Convolution, whole ...int64) (c crop, ok bool) {
	for i, size := range whole {
		before, wanted := conv.Window(i).Before, conv.Type().Dim(tosa.HeightAxis+i)
		c.start[i], c.padding[2*i] = max(-before, 0), max(before, 0)
		c.size[i] = min(size-c.start[i], wanted-c.padding[2*i])
		c.padding[2*i+1] = wanted - c.padding[2*i] - c.size[i]
	}
	return c, min(c.size[0], c.size[1]) > 0
}

func (c crop) apply(b *ir.Builder, image *ir.Value) *ir.Value {
	t := image.Type()
	size := []int64{t.Dim(tosa.BatchAxis), c.size[0], c.size[1], t.Dim(tosa.ChannelAxis)}
	image = tosa.NewSlice(b, nil, image, []int64{0, c.start[0], c.start[1], 0}, size)
	return newPad(b, image, imagePadding(c.padding[:]...))
}

func flip(b *ir.Builder, kernel *ir.Value) *ir.Value {
	return tosa.NewReverse(b, tosa.NewReverse(b, kernel, tosa.HeightAxis), tosa.WidthAxis)
}

// newConv makes a tosa.conv2d with unit strides, which accumulates as the original does.
func newConv(b *ir.Builder, original tosa.Convolution, t *ir.Type, pad []int64, operands ...*ir.Value) *ir.Value {
	unit := ir.Array(ir.I64, []int64{1, 1})
	return b.ValueWith(tosa.Conv2D, t, operands, ir.With("pad", ir.Array(ir.I64, pad)),
		ir.With("stride", unit), ir.With("dilation", unit),
		ir.With("acc_type", ir.TypeOf(original.AccType())), ir.With("local_bound", original.Named("local_bound")))
}
