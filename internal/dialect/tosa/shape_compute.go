package tosa

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// broadcastShape says nothing, as in mlir-opt, where a dynamic size meets a static one other than 1.
func broadcastShape(q query) (Shape, error) {
	operands, sizes := DataOperands(q.Op), Shape{}
	shapes := make([]Shape, len(operands))
	for i := range operands {
		var ok bool
		shapes[i] = q.Shape(operands[i].Value())
		if sizes, ok = broadcastWith(sizes, shapes[i]); !ok {
			return nil, errors.New("operands don't have broadcast-compatible shapes")
		}
	}
	stretches := func(own, size int64) bool { return own == 1 || own == size }
	for _, own := range shapes {
		if own == nil || !slices.EqualFunc(own, sizes[len(sizes)-len(own):], stretches) {
			return nil, nil
		}
	}
	return sizes, nil
}

// inputAndAxis returns nil unless the input has the axis.
func (q query) inputAndAxis() (Shape, int) {
	if sizes, axis := q.input(), Axis(q.Op); axis >= 0 && axis < len(sizes) {
		return sizes, axis
	}
	return nil, 0
}

func reducedShape(q query) (Shape, error) {
	sizes, axis := q.inputAndAxis()
	if sizes != nil {
		sizes[axis] = 1
	}
	return sizes, nil
}

func argMaxShape(q query) (Shape, error) {
	sizes, axis := q.inputAndAxis()
	if sizes == nil {
		return nil, nil
	}
	return slices.Delete(sizes, axis, axis+1), nil
}

func matMulShape(q query) (sizes Shape, err error) {
	a, b := q.Shape(MatMulOp{q.Op}.A()), q.Shape(MatMulOp{q.Op}.B())
	if !ir.CompatibleDims(a.Dim(0), b.Dim(0)) || !ir.CompatibleDims(a.Dim(2), b.Dim(1)) {
		err = fmt.Errorf("shapes %s and %s cannot be multiplied", a, b)
	}
	return Shape{FirstStatic(a.Dim(0), b.Dim(0)), a.Dim(1), b.Dim(2)}, err
}

func blockScaledMatMulShape(q query) (Shape, error) {
	a, aScale, b, bScale := q.input(), q.Shape(q.Operand(1)), q.Shape(q.Operand(2)), q.Shape(q.Operand(3))
	return Shape{
		FirstStatic(a.Dim(0), aScale.Dim(0), unlessBroadcast(b.Dim(0)), unlessBroadcast(bScale.Dim(0))),
		FirstStatic(a.Dim(1), aScale.Dim(1)),
		FirstStatic(b.Dim(1), bScale.Dim(1)),
	}, nil
}

// blockScaledShape gives the data the shape of the input, and the scales one element for each block.
func blockScaledShape(q query) (Shape, error) {
	sizes := q.input()
	if last := len(sizes) - 1; q.result == 1 && sizes.Dim(last) != ir.Dynamic {
		sizes[last] /= BlockLength
	}
	return sizes, nil
}

func halfSpectrumShape(q query) (Shape, error) {
	sizes := q.input()
	if last := len(sizes) - 1; sizes.Dim(last) != ir.Dynamic {
		sizes[last] = sizes[last]/2 + 1
	}
	return sizes, nil
}

func convolutionShape(q query) (Shape, error) {
	c, outputSize := Convolution{q.Op}, Window.OutputSize
	if c.IsTransposed() {
		outputSize = Window.TransposedOutputSize
	}
	input, weight := q.input(), q.Shape(c.Weight())
	sizes := Shape{input.Dim(0)}
	for i := range c.Stride() {
		window := c.Window(i)
		window.Kernel = weight.Dim(c.kernelAxis(i))
		sizes = append(sizes, outputSize(window, input.Dim(i+1)))
	}
	channels := weight.Dim(0)
	if c.IsDepthwise() {
		channels = productOf(FirstStatic(input.Dim(ChannelAxis), weight.Dim(2)), weight.Dim(3))
	}
	return append(sizes, FirstStatic(channels, unlessBroadcast(q.Shape(c.Bias()).Dim(0)))), nil
}

// imageShape returns the shape of an NHWC input with another height and width.
func imageShape(input Shape, height, width func(int64) int64) Shape {
	return Shape{input.Dim(BatchAxis), height(input.Dim(HeightAxis)), width(input.Dim(WidthAxis)), input.Dim(ChannelAxis)}
}

func poolShape(q query) (Shape, error) {
	p := Pool{q.Op}
	if p.IsAdaptive() {
		return unknownSizes(ImageRank), nil
	}
	return imageShape(q.input(), p.Window(0).OutputSize, p.Window(1).OutputSize), nil
}

func resizeShape(q query) (Shape, error) {
	r, input := ResizeOp{q.Op}, q.input()
	var lists [3]func(int) int64
	for i, operand := range [...]*ir.Value{r.Scale(), r.Offset(), r.Border()} {
		numbers, known := q.Numbers(operand)
		if !known || input.Dim(HeightAxis) == ir.Dynamic || input.Dim(WidthAxis) == ir.Dynamic {
			return nil, nil
		}
		lists[i] = Shape(numbers).Dim
	}
	axes := SamplingsOf(lists[0], lists[1], lists[2])
	return imageShape(input, axes[0].OutputSize, axes[1].OutputSize), nil
}

func transposedMatMulShape(q query) (Shape, error) {
	a, b := q.input(), q.Shape(q.Operand(1))
	return Shape{FirstStatic(a.Dim(0), unlessBroadcast(b.Dim(0))), a.Dim(1), b.Dim(1)}, nil
}

func rowGatherShape(q query) (Shape, error) {
	return Shape{q.input().Dim(0), ir.Dynamic, q.input().Dim(2)}, nil
}
