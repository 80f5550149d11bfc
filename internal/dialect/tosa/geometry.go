package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// InferredSize is how a shape operand spells a size that is known only at run time.
const InferredSize int64 = -1

// The axes of an image, as two-dimensional convolutions, pools and resizes take it.
const (
	BatchAxis = iota
	HeightAxis
	WidthAxis
	ChannelAxis
	ImageRank
)

// DynamicSizes turns each InferredSize into ir.Dynamic, in place.
func DynamicSizes(sizes []int64) []int64 {
	for i, size := range sizes {
		if size == InferredSize {
			sizes[i] = ir.Dynamic
		}
	}
	return sizes
}

// DimOf returns the size of an axis, or ir.Dynamic if t has no rank or no such axis.
func DimOf(t *ir.Type, axis int) int64 { return Shape(t.Shape()).Dim(axis) }

// broadcastDim returns the size that two sizes broadcast to, and whether they do.
func broadcastDim(a, b int64) (int64, bool) {
	switch {
	case a == 1 || a == ir.Dynamic && b != 1:
		return b, true
	case b == 1 || b == ir.Dynamic:
		return a, true
	default:
		return a, a == b
	}
}

// Broadcast appends to shape, which is empty, the shape that the ranked ones among the operands
// broadcast to, aligned at their last axes. It reports whether they do.
func Broadcast(shape []int64, operands ir.Uses) ([]int64, bool) {
	ok := true
	for i := 0; ok && i < len(operands); i++ {
		shape, ok = broadcastWith(shape, operands[i].Value().Type().Shape())
	}
	return shape, ok
}

// broadcastWith widens shape, in place if it has room, to what it and sizes broadcast to.
func broadcastWith(shape, sizes []int64) ([]int64, bool) {
	if extra := len(sizes) - len(shape); extra > 0 {
		shape = slices.Insert(shape, 0, sizes[:extra]...)
	}
	aligned := shape[len(shape)-len(sizes):]
	for axis, size := range sizes {
		var ok bool
		if aligned[axis], ok = broadcastDim(aligned[axis], size); !ok {
			return shape, false
		}
	}
	return shape, true
}

// Window is how a kernel moves along one axis. Kernel may be ir.Dynamic.
type Window struct {
	Kernel, Stride, Dilation int64
	Before, After            int64 // the padding
}

// Travel returns how far the window can move over an input of static size. The
// specification asks that the stride divide it.
func (w Window) Travel(input int64) int64 {
	return input - 1 + w.Before + w.After - (w.Kernel-1)*w.Dilation
}

// OutputSize returns the number of places that the window takes.
func (w Window) OutputSize(input int64) int64 {
	if input == ir.Dynamic || w.Kernel == ir.Dynamic || w.Stride < 1 {
		return ir.Dynamic
	}
	return w.Travel(input)/w.Stride + 1
}

// TransposedOutputSize is OutputSize for a TransposeConv2D.
func (w Window) TransposedOutputSize(input int64) int64 {
	if input == ir.Dynamic || w.Kernel == ir.Dynamic {
		return ir.Dynamic
	}
	return (input-1)*w.Stride + w.Before + w.After + w.Kernel
}

// Sampling is how a Resize reads one axis: output i lies at input (i×Denominator + Offset) / Numerator.
type Sampling struct{ Numerator, Denominator, Offset, Border int64 }

// Travel returns the distance from the first sample to the last, in units of 1/Numerator.
// The specification asks that Denominator divide it.
func (s Sampling) Travel(input int64) int64 { return (input-1)*s.Numerator - s.Offset + s.Border }

// OutputSize returns the number of samples.
func (s Sampling) OutputSize(input int64) int64 {
	if anyDynamic(input, s.Numerator, s.Offset, s.Border) || s.Denominator < 1 {
		return ir.Dynamic
	}
	return s.Travel(input)/s.Denominator + 1
}
