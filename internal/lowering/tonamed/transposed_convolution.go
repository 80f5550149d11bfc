package tonamed

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// lowerTransposed spreads the input out by the strides, among zeros that reach a kernel
// beyond the result, and convolves that one step at a time with the reversed weights.
func (v convolver) lowerTransposed(l lowering) (*ir.Value, error) {
	c, err := l.convolution()
	if err != nil {
		return nil, err
	}
	b := l.Builder
	inputSizes := tensor.SizesOf(b, c.input.Value)
	box := tensor.DenseBox(tensor.RepeatSize(0, len(inputSizes)), inputSizes)
	spread, resultSizes := slices.Clone(inputSizes), slices.Clone(inputSizes)
	for i, w := range c.windows {
		axis := i + 1
		if w.Kernel != ir.Dynamic && min(w.Before, w.After) <= -w.Kernel {
			return nil, fmt.Errorf("out_pad crops %d or more elements, a whole kernel: crop with tosa.slice instead",
				w.Kernel)
		}
		kernel := tensor.SizeAt(b, c.weight.Value, axis)
		resultSizes[axis] = tensor.Static(l.result.Dim(axis))
		if l.result.Dim(axis) == ir.Dynamic {
			resultSizes[axis] = l.sum(l.Combine(arith.MulI, inputSizes[axis], tensor.Static(w.Stride)),
				kernel, w.Before+w.After-w.Stride)
		}
		spread[axis] = l.sum(resultSizes[axis], kernel, -1)
		box.Offsets[axis], box.Strides[axis] = l.sum(kernel, tensor.Static(w.Before), -1), tensor.Static(w.Stride)
		c.windows[i] = tosa.Window{Stride: 1, Dilation: 1}
	}
	zeros := tensor.NewEmptyOf(b, spread, c.input.Value.Type().Elem())
	if box.CheckBounds(zeros.Type()) != nil {
		return nil, fmt.Errorf("'%s' is too small for its input: make its sizes dynamic, and run --tosa-infer-shapes",
			l.op.Type())
	}
	c.input.Value = tensor.NewInsertSlice(b, c.input.Value, l.Fill(c.padding(), zeros), box)
	c.weight.Value = c.mirroredWeights()
	withoutChannels := l.result.WithShape(l.result.Shape()[:l.result.Rank()-1])
	return v.convolve(c, emit.SizesFor(withoutChannels, func(axis int) *ir.Value {
		return resultSizes[axis].Materialize(b)
	})), nil
}

// mirroredWeights reverses the kernel. It does without tosa.reverse, which takes neither i4
// nor, under validation, dynamic sizes.
func (c *convolution) mirroredWeights() *ir.Value {
	weight := c.weight.Value
	return c.Pointwise(nil, nil, c.Empty(weight.Type(), c.DynamicSizes(weight)...), func([]*ir.Value) *ir.Value {
		indices := make([]*ir.Value, weight.Type().Rank())
		for axis := range indices {
			indices[axis] = c.Counter(axis)
			if axis > 0 && axis <= len(c.windows) {
				last := c.Combine(arith.SubI, tensor.SizeAt(c.Builder, weight, axis), tensor.Static(1))
				indices[axis] = c.lowering.Op(arith.SubI, last.Materialize(c.Builder), indices[axis])
			}
		}
		return c.Extract(weight, indices...)
	})
}

// sum returns x + y + n.
func (l lowering) sum(x, y tensor.Size, n int64) tensor.Size {
	return l.Combine(arith.AddI, x, l.Combine(arith.AddI, y, tensor.Static(n)))
}
