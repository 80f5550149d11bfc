package tonamed

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/support/layout"
)

// convolver is a named convolution. TOSA's weights have their filters first.
type convolver struct {
	contraction
	// weightOrder is the permutation that the weights need, or nil.
	weightOrder []int64
}

var (
	conv2DFiltersFirst = convolver{contraction{linalg.Conv2DNhwcFhwc, linalg.Conv2DNhwcFhwcQ}, nil}
	conv2DFiltersLast  = convolver{contraction{linalg.Conv2DNhwcHwcf, linalg.Conv2DNhwcHwcfQ}, []int64{1, 2, 3, 0}}
	conv3D             = convolver{contraction{linalg.Conv3DNdhwcDhwcf, linalg.Conv3DNdhwcDhwcfQ},
		[]int64{1, 2, 3, 4, 0}}
	depthwise = contraction{linalg.DepthwiseConv2DNhwcHwcm, linalg.DepthwiseConv2DNhwcHwcmQ}
)

// convolution is the state of lowering any of TOSA's convolutions.
type convolution struct {
	lowering
	tosa.Convolution
	input, weight factor
	windows       windows
	acc           *ir.Type
}

func (l lowering) convolution() (*convolution, error) {
	op := tosa.Convolution{Op: l.op}
	acc := emit.Storage(op.SumType())
	if !l.result.Elem().IsFloat() {
		acc = l.result.Elem()
	}
	if err := requireSummable(acc, op.Input(), op.Weight(), op.Bias(), op.Result(0)); err != nil {
		return nil, err
	}
	ws, err := l.windowsOf(op.Window)
	return &convolution{l, op, l.factor(op.Input(), op.InputZP()), l.factor(op.Weight(), op.WeightZP()), ws, acc}, err
}

// resultSizes returns the dynamic sizes of the result except for its channels.
// The kernel starts at the given axis of the weights.
func (c *convolution) resultSizes(kernelAxis int) (sizes []*ir.Value) {
	for i, w := range c.windows {
		if c.result.Dim(i+1) == ir.Dynamic {
			sizes = append(sizes, c.outputSize(w, c.Dim(c.input.Value, i+1), c.Dim(c.weight.Value, kernelAxis+i)))
		}
	}
	if c.result.Dim(0) == ir.Dynamic {
		sizes = slices.Insert(sizes, 0, c.Dim(c.input.Value, 0))
	}
	return sizes
}

// padding returns the element that stands for zero in the input.
func (c *convolution) padding() *ir.Value {
	return c.valueOf(c.input.zero, c.input.Value.Type().Elem())
}

func (v convolver) lower(l lowering) (*ir.Value, error) {
	c, err := l.convolution()
	if err != nil {
		return nil, err
	}
	sizes := c.resultSizes(1)
	c.input.Value = c.pad(c.input.Value, c.windows, c.padding)
	return v.convolve(c, sizes), nil
}

// convolve adds the convolution of the padded input to the bias.
func (v convolver) convolve(c *convolution, sizes []*ir.Value) *ir.Value {
	b, weight := c.Builder, c.weight.Value
	if c.result.Dim(c.result.Rank()-1) == ir.Dynamic {
		sizes = append(sizes, c.Dim(weight, 0))
	}
	if v.weightOrder != nil {
		c.weight.Value = tosa.NewTranspose(b,
			weight.Type().WithShape(layout.Permute(weight.Type().Shape(), v.weightOrder)), weight, v.weightOrder)
	}
	sums := c.withBias(nil, c.Empty(c.result.WithElem(c.acc), sizes...), func(bias *ir.Value, _ []*ir.Value) *ir.Value {
		return bias
	})
	return c.narrow(c.contract(v.contraction, c.input, c.weight, sums, c.windows.steps(ir.TensorType)...))
}

// narrow converts sums to the elements of the result.
func (c *convolution) narrow(sums *ir.Value) *ir.Value {
	if c.acc == c.result.Elem() {
		return sums
	}
	return tosa.NewCast(c.Builder, sums, c.result.Elem())
}

// withBias computes each element of out from the bias of its channel, and the elements of the inputs.
func (c *convolution) withBias(
	inputs []*ir.Value, out *ir.Value, element func(bias *ir.Value, args []*ir.Value) *ir.Value,
) *ir.Value {
	bias, rank := c.converter.Converted(c.Bias()), out.Type().Rank()
	widen := func(v *ir.Value) *ir.Value { return c.Resize(v, out.Type().Elem(), emit.IsUnsigned(c.Bias().Type())) }
	channel := affine.Dim(rank - 1)
	switch bias.Type().Dim(0) {
	case 1:
		channel = affine.Const(0)
	case ir.Dynamic:
		// There may turn out to be one bias for all channels, which no map can say.
		count := c.Dim(bias, 0)
		return c.Pointwise(inputs, nil, out, func(args []*ir.Value) *ir.Value {
			return element(widen(c.Extract(bias, c.lowering.Op(arith.RemUI, c.Counter(rank-1), count))), args)
		})
	}
	return c.Pointwise(append([]*ir.Value{bias}, inputs...), []*ir.Attr{ir.Map(rank, 0, channel)},
		out, func(args []*ir.Value) *ir.Value {
			return element(widen(args[0]), args[1:])
		})
}

// lowerDepthwise convolves into a channel axis and a multiplier axis, merges the two, and adds the bias.
func lowerDepthwise(l lowering) (*ir.Value, error) {
	const channelAxis, multiplierAxis = 2, 3 // of the weights
	c, err := l.convolution()
	if err != nil {
		return nil, err
	}
	sizes := c.resultSizes(0)
	c.input.Value = c.pad(c.input.Value, c.windows, c.padding)
	filters := tensor.Sizes{tensor.SizeAt(l.Builder, c.weight.Value, channelAxis),
		tensor.SizeAt(l.Builder, c.weight.Value, multiplierAxis)}
	split := slices.Concat(l.result.Shape()[:3], filters.Shape())
	groups := tensor.GroupsEndingAt(1, 2, 3, 5)
	sums := l.Filled(ir.Tensor(split, c.acc), emit.Zero(c.acc), slices.Concat(sizes, filters.Values())...)
	if len(filters.Values()) > 0 {
		sizes = append(sizes, l.Op(arith.MulI, filters[0].Materialize(l.Builder), filters[1].Materialize(l.Builder)))
	}
	out := l.Empty(l.result.WithShape(groups.Collapse(split)), sizes...)
	sums = l.Collapse(c.narrow(l.contract(depthwise, c.input, c.weight, sums, c.windows.steps(ir.TensorType)...)),
		groups)
	add := arith.AddI
	if c.acc.IsFloat() {
		add = arith.AddF
	}
	return c.withBias([]*ir.Value{sums}, out, func(bias *ir.Value, args []*ir.Value) *ir.Value {
		return l.Op(add, bias, args[0])
	}), nil
}
