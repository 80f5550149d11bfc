package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// The operands of a convolution that hold constants.
const weightOperand, biasOperand = 1, 2

// The axes of the operands and the result of a matrix product.
const batchAxis, rowAxis, columnAxis = 0, 1, 2

// scaling plans to multiply weights by factors that broadcast to them.
func scaling(op *ir.Op, operand int, factors numbers) plan {
	t := op.Operand(operand).Type()
	own, ok := numbersOf(op.Operand(operand))
	if !ok || t.Elem() != op.Type().Elem() || !fitsInto(t.WithShape(factors.shape), t) {
		return nil
	}
	return editing(op, operand, combine(t.Elem(), t.Shape(), own, factors, productIn(t)))
}

// rebiasing plans to combine the bias of a convolution with a number for each channel, or one for all.
func rebiasing(conv tosa.Convolution, other numbers, f arithmetic) plan {
	t := conv.Bias().Type()
	own, ok := numbersOf(conv.Bias())
	if !ok || t.Elem() != conv.Type().Elem() {
		return nil
	}
	other = other.reshaped(int64(other.count()))
	return editing(conv.Op, biasOperand, combine(t.Elem(), joinedShape(t.Shape(), other.shape), own, other, f))
}

func absorbInConvolution(conv tosa.Convolution, s step) plan {
	rank, weights := conv.Type().Rank(), conv.Weight().Type()
	if !s.variesOnlyAlong(rank-1) || !s.isModerate(conv.Type()) {
		return nil
	}
	if !s.scales {
		return rebiasing(conv, s.numbers, sum)
	}
	if !weights.IsStatic() {
		return nil
	}
	shape := ones(rank)
	if conv.IsDepthwise() && s.count() > 1 {
		copy(shape[rank-2:], weights.Shape()[rank-2:])
	} else {
		shape[0] = int64(s.count())
	}
	// A bias is a term of the result, so it loses no more to underflow than the result does.
	return rebiasing(conv, s.numbers, product).
		and(func() plan { return scaling(conv.Op, weightOperand, s.reshaped(shape...)) })
}

// negateConvolution rewrites c - conv(x) to a convolution with the opposite weights.
func (o *optimizer) negateConvolution(op *ir.Op) bool {
	sums, t := op.Operand(1), op.Type()
	if constant, ok := constantOperand(op); !ok || constant != 0 || !t.Elem().IsFloat() || !sums.HasOneUse() ||
		sums.Op() == nil || tosa.NumericsOf(sums.Op()).Precision != tosa.WindowedSum {
		return false
	}
	conv := tosa.Convolution{Op: sums.Op()}
	minuend, _ := numbersOf(op.Operand(0))
	if !minuend.variesOnlyAlong(t.Rank()-1) || !(step{minuend, false}).isModerate(t) {
		return false
	}
	p := rebiasing(conv, minuend, func(bias, c float64) (float64, bool) { return c - bias, true }).
		and(func() plan { return scaling(conv.Op, weightOperand, minusOne(t.Rank())) })
	if !o.carryOut(p, op) {
		return false
	}
	inheritName(conv.Op, op)
	return o.replace(op, sums)
}

// absorbInMatMul scales the columns of a constant on the right, or the rows of one on the left.
func absorbInMatMul(matmul tosa.MatMulOp, s step) plan {
	switch {
	case !s.scales || !s.isModerate(matmul.Type()):
		return nil
	case matmul.B().Constant() != nil && s.variesOnlyAlong(batchAxis, columnAxis):
		return scaling(matmul.Op, 1, s.numbers)
	case s.variesOnlyAlong(batchAxis, rowAxis):
		return scaling(matmul.Op, 0, s.numbers)
	default:
		return nil
	}
}

// absorbInputStep moves a step on the input of a convolution or a matrix product into its constants.
func (o *optimizer) absorbInputStep(op *ir.Op) bool {
	operand := 0
	if op.Def == tosa.MatMul && op.Operand(0).Constant() != nil {
		operand = 1
	}
	stepped := op.Operand(operand)
	input, s, ok := stepOf(stepped.Op())
	if !ok || !stepped.HasOneUse() || !input.Type().Elem().IsFloat() || input.Type().Elem() != op.Type().Elem() {
		return false
	}
	var p plan
	if op.Def == tosa.MatMul {
		p = beforeMatMul(op, operand, s)
	} else {
		p = beforeConvolution(tosa.Convolution{Op: op}, s)
	}
	if !o.carryOut(p, stepped.Op()) {
		return false
	}
	o.setOperand(op, operand, input)
	return true
}

// beforeMatMul moves factors along the summed axis from one operand of a matmul to the other, a constant.
func beforeMatMul(op *ir.Op, operand int, s step) plan {
	summed := [...]int{columnAxis, rowAxis}[operand]
	if !s.scales || !s.variesOnlyAlong(batchAxis, summed) {
		return nil
	}
	return scaling(op, 1-operand, s.reshaped(s.shape[batchAxis], s.shape[columnAxis], s.shape[rowAxis]))
}

func beforeConvolution(conv tosa.Convolution, s step) plan {
	rank := len(s.shape)
	if !s.variesOnlyAlong(rank - 1) {
		return nil
	}
	if conv.IsDepthwise() {
		s.numbers = s.reshaped(1, 1, int64(s.count()), 1)
	}
	if s.scales {
		return scaling(conv.Op, weightOperand, s.numbers)
	}
	// Padding takes no offset, and neither do the gaps of a transposed convolution. An offset may also centre
	// the input, which a narrow float needs for its precision.
	weights, ok := numbersOf(conv.Weight())
	if !ok || conv.IsTransposed() || slices.Max(conv.Pad()) > 0 || conv.AccType() != ir.F32 ||
		conv.Weight().Type().Elem() != ir.F32 || !s.isModerate(conv.Type()) {
		return nil
	}
	return rebiasing(conv, responseTo(conv, weights, s.numbers), sum)
}

// responseTo returns each output channel of a convolution, without its bias, for an input that equals the offsets.
func responseTo(conv tosa.Convolution, weights, offsets numbers) numbers {
	shape := conv.Weight().Type().Shape()
	count, channels := int(ir.NumElements(shape)), int(shape[0])
	channelOf := func(i int) int { return i / (count / channels) }
	if conv.IsDepthwise() {
		channels = int(ir.NumElements(shape[2:]))
		channelOf = func(i int) int { return i % channels }
	}
	weight, offset := weights.stretchedTo(shape), offsets.stretchedTo(shape)
	sums := make([]float64, channels)
	for i := range count {
		// The conversion keeps the product apart from the sum, so that every processor gives the same bias.
		sums[channelOf(i)] += float64(weight(i) * offset(i))
	}
	return numbers{[]int64{int64(channels)}, func(i int) float64 { return sums[i] }}
}

// poolMean rewrites the sum over the height and the width, times one over their product, to an average pool.
func (o *optimizer) poolMean(op *ir.Op) bool {
	const largestKernel = 8192
	input, s, ok := stepOf(op)
	if !ok || s.count() != 1 || op.Type().Elem() != ir.F32 {
		return false
	}
	sums := input
	if reshape, ok := soleProducer(input, tosa.Reshape); ok {
		sums = reshape.Operand(0)
	}
	outer, ok := soleProducer(sums, tosa.ReduceSum)
	if !ok {
		return false
	}
	inner, ok := soleProducer(outer.Operand(0), tosa.ReduceSum)
	if !ok || sums.Type().Rank() != tosa.ImageRank {
		return false
	}
	images, axes := inner.Operand(0), []int{tosa.Axis(inner), tosa.Axis(outer)}
	height := tosa.DimOf(images.Type(), tosa.HeightAxis)
	width := tosa.DimOf(images.Type(), tosa.WidthAxis)
	if slices.Min(axes) != tosa.HeightAxis || slices.Max(axes) != tosa.WidthAxis || min(height, width) < 1 ||
		max(height, width) > largestKernel || float32(s.at(0)) != 1/float32(height*width) {
		return false
	}
	o.MoveTo(ir.Before(outer))
	zero := tosa.NewScalar(&o.Builder, ir.F32, 0)
	o.replace(outer, o.ValueWith(tosa.AvgPool2D, sums.Type(), []*ir.Value{images, zero, zero},
		ir.With("kernel", ir.Array(ir.I64, []int64{height, width})), ir.With("stride", ir.Array(ir.I64, ones(2))),
		ir.With("pad", ir.Array(ir.I64, make([]int64, 4))), ir.With("acc_type", ir.TypeOf(ir.F32))))
	input, _, _ = stepOf(op)
	return o.replace(op, input)
}
