package tolinalg

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// sampling is a tosa.Sampling whose numbers may be known only at run time.
type sampling struct{ Numerator, Denominator, Offset, Border tensor.Size }

func (l lowerer) samplings(op tosa.ResizeOp) (axes [2]sampling, err error) {
	var lists [3]tensor.Sizes
	for i, operand := range [...]*ir.Value{op.Scale(), op.Offset(), op.Border()} {
		lists[i], err = l.ShapeSizes(operand)
		if err != nil {
			return axes, err
		}
	}
	scale, offset, border := lists[0], lists[1], lists[2]
	if slices.ContainsFunc(scale, func(n tensor.Size) bool { return n.IsStatic() && n.N < 1 }) {
		return axes, errors.New("its scale must be positive")
	}
	for i := range axes {
		axes[i] = sampling{scale[2*i], scale[2*i+1], offset[i], border[i]}
	}
	return axes, nil
}

// resizer builds a Resize.
type resizer struct {
	emit.Emitter
	input     *ir.Value
	elem      *ir.Type    // of the result
	samplings [2]sampling // of the height and the width
	bilinear  bool
	unsigned  bool // how to read the input
}

// lowerResize samples an axis of size 1 only once, and then repeats what it finds.
func lowerResize(l lowerer, op *ir.Op) (*ir.Value, error) {
	view := tosa.ResizeOp{Op: op}
	samplings, err := l.samplings(view)
	if err != nil {
		return nil, err
	}
	outType := emit.Storage(op.Type())
	r := resizer{
		Emitter: l.Emitter, input: l.stored(view.Input()), elem: outType.Elem(), samplings: samplings,
		bilinear: view.Mode() == tosa.Bilinear, unsigned: emit.IsUnsigned(view.Input().Type()),
	}
	in := r.input.Type()
	if !r.elem.IsNumber() || in.Elem() != r.elem && (!r.sumsIntegers() || in.Elem().IsFloat()) {
		return nil, unsupportedTypes(op)
	}

	for _, axis := range [...]int{tosa.BatchAxis, tosa.ChannelAxis} {
		if in.Dim(axis) != ir.Dynamic && outType.Dim(axis) > in.Dim(axis) {
			return nil, fmt.Errorf("it would read past the end of axis %d of '%s': give '%s' the same size there",
				axis, in, op.Type())
		}
	}
	shape, repeats := slices.Clone(outType.Shape()), false
	for axis := tosa.HeightAxis; axis <= tosa.WidthAxis; axis++ {
		if in.Dim(axis) == 1 && shape[axis] != 1 {
			shape[axis], repeats = 1, true
		}
	}
	var sampled *ir.Value
	if in.Dim(tosa.HeightAxis) == 1 && in.Dim(tosa.WidthAxis) == 1 {
		sampled = r.weighOnePixel()
	} else {
		sampled = r.sample(outType.WithShape(shape))
	}
	if repeats {
		return r.repeat(sampled, outType), nil
	}
	return sampled, nil
}

// sumsIntegers reports whether the result is a weighted sum that is not divided by its weights.
func (r resizer) sumsIntegers() bool { return r.bilinear && !r.elem.IsFloat() }

// empty returns a tensor of type t whose dynamic sizes are those of the result.
func (r resizer) empty(t *ir.Type) *ir.Value {
	return r.Empty(t, emit.SizesFor(t, func(axis int) *ir.Value {
		size := r.Dim(r.input, axis)
		if axis == tosa.BatchAxis || axis == tosa.ChannelAxis {
			return size
		}
		s := r.samplings[axis-tosa.HeightAxis]
		scaled := r.Op(arith.MulI, size, s.Numerator.Materialize(r.Builder))
		travel := r.Op(arith.AddI, scaled, r.margin(s))
		return r.Op(arith.AddI, r.Op(arith.DivSI, travel, s.Denominator.Materialize(r.Builder)), r.Index(1))
	})...)
}

// margin is what the samples travel beyond size × numerator.
func (r resizer) margin(s sampling) *ir.Value {
	if s.Border.IsStatic() && s.Offset.IsStatic() && s.Numerator.IsStatic() {
		return r.Index(s.Border.N - s.Offset.N - s.Numerator.N)
	}
	return r.Combine(arith.SubI, r.Combine(arith.SubI, s.Border, s.Offset), s.Numerator).Materialize(r.Builder)
}

// number returns a number of a sampling as an integer of type t.
func (r resizer) number(t *ir.Type, n tensor.Size) *ir.Value {
	if n.IsStatic() {
		return r.Int(t, n.N)
	}
	return r.Convert(arith.IndexCast, n.Value, t)
}

// squeezed groups the axes of an image so that the height and the width vanish where the
// input has a size of 1. It also returns the axes that remain.
func (r resizer) squeezed() (groups tensor.Groups, kept []int) {
	var group []int
	for axis, size := range r.input.Type().Shape() {
		group = append(group, axis)
		if size != 1 || axis == tosa.BatchAxis || axis == tosa.ChannelAxis {
			groups, kept, group = append(groups, group), append(kept, axis), nil
		}
	}
	return groups, kept
}

func (r resizer) repeat(sampled *ir.Value, outType *ir.Type) *ir.Value {
	groups, kept := r.squeezed()
	return r.Copy(r.Collapse(sampled, groups), ir.ProjectionMap(tosa.ImageRank, kept...), r.empty(outType))
}

// weighOnePixel samples images of one pixel, which then has all the weight.
func (r resizer) weighOnePixel() *ir.Value {
	if !r.sumsIntegers() {
		return r.input
	}
	groups, _ := r.squeezed()
	pixels := r.Collapse(r.input, groups)
	out := r.Empty(pixels.Type().WithElem(r.elem), r.DynamicSizes(r.input)...)
	weighed := r.Pointwise([]*ir.Value{pixels}, nil, out, func(args []*ir.Value) *ir.Value {
		x := r.Resize(args[0], r.elem, r.unsigned)
		for _, s := range r.samplings {
			x = r.Op(arith.MulI, x, r.number(r.elem, s.Numerator))
		}
		return x
	})
	return r.Expand(weighed, r.input.Type().WithElem(r.elem), groups)
}
