package prepare

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// depthwiseToMul rewrites a depthwise convolution with a 1x1 kernel and unit strides to a
// product that broadcasts: the input as NHWC1, times the weights as 111CM, is the result as NHWCM.
func depthwiseToMul(rw *rewrite.Rewriter, op *ir.Op) bool {
	conv, b := tosa.Convolution{Op: op}, &rw.Builder
	if conv.Kernel(0) != 1 || conv.Kernel(1) != 1 || !hasUnitStrides(conv) ||
		!hasStaticImages(conv, tosa.Window.OutputSize) {
		return false
	}
	input, weight, elem := conv.Input(), conv.Weight(), op.Type().Elem()
	inputZero, weightZero, ok := zeroPointsOf(conv)
	if !ok || !input.Type().Elem().IsNumber() || !weight.Type().Elem().IsNumber() || !hasAddableBias(conv) {
		return false
	}
	multiplier := weight.Type().Dim(3)

	input = tosa.NewReshape(b, nil, input, slices.Concat(input.Type().Shape(), []int64{1}))
	input, weight = castTo(b, input, elem), castTo(b, weight, elem)
	input, weight = subtract(b, input, inputZero), subtract(b, weight, weightZero)
	if slices.Max(conv.Pad()) > 0 {
		input = newPad(b, input, append(imagePadding(conv.Pad()...), 0, 0))
	}
	weight, _ = tosa.RaiseRank(b, weight, input.Type().Rank())
	shape := slices.Concat(input.Type().Shape()[:tosa.ChannelAxis+1], []int64{multiplier})
	product := tosa.NewMul(b, ir.Tensor(shape, elem), input, weight)
	replaceWithBiased(rw, conv, tosa.NewReshape(b, nil, product, op.Type().Shape()))
	return true
}

func castTo(b *ir.Builder, v *ir.Value, elem *ir.Type) *ir.Value {
	if v.Type().Elem() == elem {
		return v
	}
	return tosa.NewCast(b, v, elem)
}

func subtract(b *ir.Builder, v *ir.Value, n int64) *ir.Value {
	if n == 0 {
		return v
	}
	t := v.Type()
	return b.Value(tosa.Sub, t, v, newFilled(b, t.WithShape(slices.Repeat([]int64{1}, t.Rank())), n))
}
