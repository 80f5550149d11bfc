package infer

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

func likeInput(op *ir.Op) shape { return shapeOf(op.Operand(0)) }

// broadcast says nothing, as in mlir-opt, where a dynamic size meets a static one other than 1.
func broadcast(op *ir.Op) shape {
	operands := tosa.DataOperands(op)
	sizes, ok := tosa.Broadcast(shape{}, operands)
	if !ok {
		return nil
	}
	stretches := func(own, size int64) bool { return own == 1 || own == size }
	for _, t := range operands.Types() {
		if !t.HasRank() || !slices.EqualFunc(t.Shape(), sizes[len(sizes)-t.Rank():], stretches) {
			return nil
		}
	}
	return sizes
}

// inputAndAxis returns nil unless the input has the axis.
func inputAndAxis(op *ir.Op) (shape, int) {
	if sizes, axis := likeInput(op), tosa.Axis(op); axis >= 0 && axis < len(sizes) {
		return sizes, axis
	}
	return nil, 0
}

func reduction(op *ir.Op) shape {
	sizes, axis := inputAndAxis(op)
	if sizes != nil {
		sizes[axis] = 1
	}
	return sizes
}

func argMax(op *ir.Op) shape {
	sizes, axis := inputAndAxis(op)
	if sizes == nil {
		return nil
	}
	return slices.Delete(sizes, axis, axis+1)
}

func matMul(op *ir.Op) shape {
	m := tosa.MatMulOp{Op: op}
	return shape{firstStatic(dim(m.A(), 0), dim(m.B(), 0)), dim(m.A(), 1), dim(m.B(), 2)}
}

func blockScaledMatMul(op *ir.Op) shape {
	a, aScale, b, bScale := op.Operand(0), op.Operand(1), op.Operand(2), op.Operand(3)
	return shape{
		firstStatic(dim(a, 0), dim(aScale, 0), unlessBroadcast(dim(b, 0)), unlessBroadcast(dim(bScale, 0))),
		firstStatic(dim(a, 1), dim(aScale, 1)),
		firstStatic(dim(b, 1), dim(bScale, 1)),
	}
}

// blockScaled gives the data the shape of the input, and the scales one element for each block.
func blockScaled(op *ir.Op, result int) shape {
	sizes := likeInput(op)
	if last := len(sizes) - 1; result == 1 && last >= 0 && sizes[last] != ir.Dynamic {
		sizes[last] /= tosa.BlockLength
	}
	return sizes
}

func halfSpectrum(op *ir.Op) shape {
	sizes := likeInput(op)
	if last := len(sizes) - 1; last >= 0 && sizes[last] != ir.Dynamic {
		sizes[last] = sizes[last]/2 + 1
	}
	return sizes
}

func convolution(op *ir.Op) shape {
	c, outputSize := tosa.Convolution{Op: op}, tosa.Window.OutputSize
	if op.Def == tosa.TransposeConv2D {
		outputSize = tosa.Window.TransposedOutputSize
	}
	sizes := shape{dim(c.Input(), 0)}
	for i := range c.Stride() {
		sizes = append(sizes, outputSize(c.Window(i), dim(c.Input(), i+1)))
	}
	channels := dim(c.Weight(), 0)
	if c.IsDepthwise() {
		channels = product(firstStatic(dim(c.Input(), tosa.ChannelAxis), dim(c.Weight(), 2)), dim(c.Weight(), 3))
	}
	return append(sizes, firstStatic(channels, unlessBroadcast(dim(c.Bias(), 0))))
}

// image returns the shape of an NHWC input with another height and width.
func image(input *ir.Value, height, width func(int64) int64) shape {
	return shape{
		dim(input, tosa.BatchAxis), height(dim(input, tosa.HeightAxis)), width(dim(input, tosa.WidthAxis)), dim(input, tosa.ChannelAxis),
	}
}

func pool(op *ir.Op) shape {
	p := tosa.Pool{Op: op}
	return image(p.Input(), p.Window(0).OutputSize, p.Window(1).OutputSize)
}

func resize(op *ir.Op) shape {
	r := tosa.ResizeOp{Op: op}
	axes, ok := r.Samplings()
	if !ok || dim(r.Input(), tosa.HeightAxis) == ir.Dynamic || dim(r.Input(), tosa.WidthAxis) == ir.Dynamic {
		return nil
	}
	return image(r.Input(), axes[0].OutputSize, axes[1].OutputSize)
}
