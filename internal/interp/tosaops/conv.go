package tosaops

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		tosa.Conv2D: convolve, tosa.Conv3D: convolve, tosa.DepthwiseConv2D: convolve,
		tosa.TransposeConv2D: convolveTransposed, tosa.MatMul: matMul, tosa.MatMulT: matMul,
	})
}

// loop is one loop of a sum of products: its length, and how far a turn moves in each tensor.
type loop struct{ size, sum, a, b int }

// factor returns an operand with its zero point, which a float cannot have.
func factor(s *step, t *tensor, zeroPoint *ir.Value) dot.Factor {
	f, bits := dot.Factor{View: t.View()}, t.Elem.Wrap(only(s, s.Of(zeroPoint)))
	if !t.Elem.IsFloat() {
		f.ZeroPoint = int(t.Elem.Int(bits))
	}
	return f
}

// filler returns the element that stands for zero in a factor.
func filler(f dot.Factor) uint64 { return f.Tensor.Elem.FromInt(int64(f.ZeroPoint)) }

// accumulate adds the products to a total, each of whose elements is one of start, or zero if that is nil.
func accumulate(s *step, total, start *tensor, a, b dot.Factor, loops []loop) {
	sum, a, b := inLoops(s, total, a, b, loops)
	s.Require(dot.AccumulateExactly(s, sum, start, a, b), scalar.Overflow.String())
}

// inLoops returns a total and its factors as some loops see them.
func inLoops(s *step, total *tensor, a, b dot.Factor, loops []loop) (_ interp.View, _, _ dot.Factor) {
	domainOf(total.Elem).require(s, a.Tensor.Elem)
	domainOf(total.Elem).require(s, b.Tensor.Elem)
	sum := interp.View{Tensor: total}
	a.Strides, b.Strides = nil, nil
	for _, l := range loops {
		sum.Shape = append(sum.Shape, l.size)
		sum.Strides, a.Strides, b.Strides = append(sum.Strides, l.sum), append(a.Strides, l.a), append(b.Strides, l.b)
	}
	a.Shape, b.Shape = sum.Shape, sum.Shape
	return sum, a, b
}

func matMul(s *step) *tensor {
	m := tosa.MatMulOp{Op: s.Op}
	a, b := factor(s, s.Of(m.A()), m.AZP()), factor(s, s.Of(m.B()), m.BZP())
	if s.Def == tosa.MatMulT {
		b.Layout = b.Axes([]int{0, 2, 1})
		if b.Shape[0] == 1 {
			b.Strides[0] = 0 // one matrix serves every batch
		}
	}
	sum := s.New(s.ResultElem(), resultShape(s)...).View()
	accumulate(s, sum.Tensor, nil, a, b, []loop{
		{a.Shape[0], sum.Strides[0], a.Strides[0], b.Strides[0]},
		{a.Shape[1], sum.Strides[1], a.Strides[1], 0},
		{b.Shape[2], sum.Strides[2], 0, b.Strides[2]},
		{a.Shape[2], 0, a.Strides[2], b.Strides[1]},
	})
	return sum.Tensor
}

// convolution is a window of weights that slides over an input, which is padded already.
type convolution struct {
	tosa.Convolution
	// The input is [batch, space..., channel]. The weights are [multiple, space..., channel], where
	// a depthwise convolution gives each channel its own multiples, and the others sum the channels.
	input, weights   dot.Factor
	stride, dilation []int
	biasLast         bool
}

func newConvolution(s *step) convolution {
	c := convolution{Convolution: tosa.Convolution{Op: s.Op}}
	c.stride, c.dilation = interp.Convert[int](c.Stride()), interp.Convert[int](c.Dilation())
	c.input, c.weights = factor(s, s.Of(c.Input()), c.InputZP()), factor(s, s.Of(c.Weight()), c.WeightZP())
	if c.IsDepthwise() {
		c.weights.Layout, c.biasLast = c.weights.Axes([]int{3, 0, 1, 2}), true
	}
	return c
}

func convolve(s *step) *tensor { return paddedConvolution(s).run(s) }

func paddedConvolution(s *step) convolution {
	c := newConvolution(s)
	before, after := sides(slices.Concat([]int{0, 0}, interp.Convert[int](c.Pad()), []int{0, 0}))
	c.input.View = s.Pad(c.input.Tensor, before, after, filler(c.input)).View()
	return c
}

// convolveTransposed spreads the input out by the stride, and slides the mirrored weights over that.
func convolveTransposed(s *step) *tensor {
	c := newConvolution(s)
	before, after := sides(interp.Convert[int](c.Pad()))
	shape, corner := slices.Clone(c.input.Shape), make([]int, len(c.input.Shape))
	for i, stride := range c.stride {
		axis, reach := i+1, c.weights.Shape[i+1]-1
		corner[axis] = reach + before[i]
		shape[axis] = corner[axis] + (shape[axis]-1)*stride + 1 + after[i] + reach
		c.weights.Offset += reach * c.weights.Strides[axis]
		c.weights.Strides[axis] *= -1
	}
	spread := s.Fill(s.Blank(c.input.Tensor.Elem, shape...), filler(c.input)).Window(corner, c.input.Shape)
	for i, stride := range c.stride {
		spread.Strides[i+1] *= stride
	}
	s.Copy(spread, c.input.View)
	c.biasLast = slices.Max(c.stride) > 1
	c.input.View, c.stride = spread.Tensor.View(), c.dilation
	return c.run(s)
}

// loops returns those that give a result of some shape.
func (c convolution) loops(shape []int) []loop {
	in, w, last := c.input, c.weights, len(c.input.Shape)-1
	channel := loop{in.Shape[last], 0, in.Strides[last], w.Strides[last]}
	if c.IsDepthwise() {
		channel.sum = w.Shape[0]
	}
	sum := interp.RowMajor(shape)
	loops := []loop{{shape[0], sum.Strides[0], in.Strides[0], 0}, {w.Shape[0], 1, 0, w.Strides[0]}}
	for i, stride := range c.stride {
		axis := i + 1
		loops = append(loops,
			loop{shape[axis], sum.Strides[axis], stride * in.Strides[axis], 0},
			loop{w.Shape[axis], 0, c.dilation[i] * in.Strides[axis], w.Strides[axis]})
	}
	return append(loops, channel)
}

// run adds up the products and the bias. TOSA leaves their order open; the usual one keeps floats comparable
// to the last bit.
func (c convolution) run(s *step) *tensor {
	shape := resultShape(s)
	loops := c.loops(shape)
	bias, elem, result := s.Of(c.Bias()), s.Elem(c.SumType()), s.ResultElem()
	if result.Width > elem.Width {
		elem = result
	}
	if c.biasLast {
		total := s.New(elem, shape...)
		accumulate(s, total, nil, c.input, c.weights, loops)
		return s.Map(interp.Formula{Kernel: scalar.Add, Vector: simd.Add}, result,
			s.Cast(total, result), s.Cast(bias, result))
	}
	bias = s.Cast(bias, elem)
	total := s.Collect(bias.Broadcast(shape))
	accumulate(s, total, bias, c.input, c.weights, loops)
	return s.Cast(total, result)
}
