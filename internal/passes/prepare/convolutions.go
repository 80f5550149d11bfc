package prepare

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

var decompositions = []rewrite.Pattern{
	{Root: tosa.DepthwiseConv2D, Apply: ifWeightsMove(depthwiseToMul)},
	{Root: tosa.TransposeConv2D, Apply: ifWeightsMove(unstridedToConv)},
	{Root: tosa.TransposeConv2D, Apply: ifWeightsMove(stridedToConv)},
}

func ifWeightsMove(decompose func(*rewrite.Rewriter, *ir.Op) bool) func(*rewrite.Rewriter, *ir.Op) bool {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return isMovable(tosa.Convolution{Op: op}.Weight().Type()) && decompose(rw, op)
	}
}

// hasStaticImages reports whether every size but the batch's is known, and the result has the size that the
// weights give it.
func hasStaticImages(conv tosa.Convolution, outputSize func(tosa.Window, int64) int64) bool {
	input, result := conv.Input().Type(), conv.Type()
	isStatic := func(t *ir.Type) bool {
		return t.HasRank() && !slices.Contains(t.Shape()[tosa.HeightAxis:], ir.Dynamic)
	}
	return isStatic(input) && isStatic(result) && conv.Weight().Type().IsStatic() && hasMatchingChannels(conv) &&
		result.Dim(tosa.HeightAxis) == outputSize(conv.Window(0), input.Dim(tosa.HeightAxis)) &&
		result.Dim(tosa.WidthAxis) == outputSize(conv.Window(1), input.Dim(tosa.WidthAxis))
}

// hasMatchingChannels reports whether the weights fit the images, which the verifier leaves open.
func hasMatchingChannels(conv tosa.Convolution) bool {
	weight := conv.Weight().Type().Shape()
	inputs, outputs := weight[3], weight[0]
	if conv.IsDepthwise() {
		inputs, outputs = weight[2], weight[2]*weight[3]
	}
	return conv.Input().Type().Dim(tosa.ChannelAxis) == inputs && conv.Type().Dim(tosa.ChannelAxis) == outputs
}

// isMovable reports whether TOSA can pad, reshape, reverse and cast elements of type t. Only
// convolutions and a few other operators take its i4 and i48, so a decomposition would not be valid.
func isMovable(t *ir.Type) bool {
	elem := t.Storage()
	return !elem.IsInteger() || elem.Width() != 4 && elem.Width() != 48
}

func hasUnitStrides(conv tosa.Convolution) bool { return slices.Equal(conv.Stride(), []int64{1, 1}) }

// zeroPointsOf returns the zero points of the input and the weights, if both are constants.
func zeroPointsOf(conv tosa.Convolution) (input, weight int64, ok bool) {
	input, inputOK := zeroPointOf(conv.Input(), conv.InputZP())
	weight, weightOK := zeroPointOf(conv.Weight(), conv.WeightZP())
	return input, weight, inputOK && weightOK
}

// zeroPointOf reads a zero point with the signedness of the elements of v.
func zeroPointOf(v, zeroPoint *ir.Value) (int64, bool) {
	n, ok := tosa.ScalarValue(zeroPoint)
	if !ok || !v.Type().Storage().IsNumber() {
		return 0, false
	}
	s := v.Type().Scalar()
	return s.Int(s.FromInt(n)), true
}

// hasAddableBias reports whether replaceWithBiased can add the bias with a tosa.add.
func hasAddableBias(conv tosa.Convolution) bool {
	bias := conv.Bias().Type()
	return bias.HasRank() && bias.Elem() == conv.Type().Elem() && bias.Elem().IsNumber() && isMovable(bias)
}

// replaceWithBiased replaces a convolution by the sum of its bias and image.
func replaceWithBiased(rw *rewrite.Rewriter, conv tosa.Convolution, image *ir.Value) {
	bias, _ := tosa.RaiseRank(&rw.Builder, conv.Bias(), image.Type().Rank())
	rw.Replace(conv.Op, rw.Value(tosa.Add, conv.Type(), image, bias))
}

// newFilled makes a constant of type t, quantized or not, whose every stored element is n. For floats, n must be 0.
func newFilled(b *ir.Builder, t *ir.Type, n int64) *ir.Value {
	return tosa.NewConstant(b, ir.Splat(t.WithElem(t.Storage()), uint64(n)), t)
}

// newFiller makes the value with which to pad v.
func newFiller(b *ir.Builder, v *ir.Value, n int64) *ir.Value {
	return newFilled(b, tosa.ScalarType(v.Type().Elem()), n)
}

// imagePadding returns the padding of a whole image, given that before and after its height and its width.
func imagePadding(sides ...int64) []int64 { return slices.Concat([]int64{0, 0}, sides, []int64{0, 0}) }

// newPad makes a tosa.pad whose padding is made before its filler, as the order of constants in the output requires.
func newPad(b *ir.Builder, v *ir.Value, padding []int64) *ir.Value {
	amounts := tosa.NewConstShape(b, padding)
	return b.Value(tosa.Pad, paddedType(v.Type(), padding), v, amounts, newFiller(b, v, 0))
}

func paddedType(t *ir.Type, padding []int64) *ir.Type {
	shape := slices.Clone(t.Shape())
	for axis := tosa.HeightAxis; axis <= tosa.WidthAxis; axis++ {
		shape[axis] += padding[2*axis] + padding[2*axis+1]
	}
	return t.WithShape(shape)
}
