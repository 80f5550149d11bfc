package tosa

import (
	"fmt"

	"tosa-opt/internal/ir"
)

// The axes of an image, as two-dimensional convolutions, pools and resizes take it.
const (
	BatchAxis = iota
	HeightAxis
	WidthAxis
	ChannelAxis
	ImageRank
)

// SpatialAxis names an axis of an image, as messages do.
type SpatialAxis struct {
	Name, Letter, Initial string
	Before, After         string
}

// The spatial axes of volumes and of images. Number i is axis i+1 of the tensor.
var (
	VolumeAxes = []SpatialAxis{
		{"depth", "d", "D", "front", "back"},
		{"height", "y", "H", "top", "bottom"},
		{"width", "x", "W", "left", "right"},
	}
	ImageAxes = VolumeAxes[1:]
)

// CheckOutputSize compares the size that a window or a sampling gives the axis with the one that is declared.
func (a *SpatialAxis) CheckOutputSize(calculated, declared int64) error {
	if !ir.CompatibleDims(calculated, declared) {
		return fmt.Errorf("calculated output %s did not match expected: calculated=%d, expected=%d",
			a.Name, calculated, declared)
	}
	return nil
}

// CheckPowerOfTwo checks the size of an axis of a Fourier transform.
func (a *SpatialAxis) CheckPowerOfTwo(size int64) error {
	if size != ir.Dynamic && size&(size-1) != 0 {
		return fmt.Errorf("expected %s to be a power of two, got %d", a.Name, size)
	}
	return nil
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

// slide returns the number of places that a window takes along an axis.
func (q *query) slide(w Window, input int64) int64 {
	switch {
	case below(1, w.Kernel, w.Stride, w.Dilation):
		q.errorAlways("requires its kernel, stride and dilation to be positive")
		return ir.Dynamic
	case below(0, w.Before, w.After):
		q.errorSinceV1("requires padding that is not negative, got %s", Shape{w.Before, w.After})
	}
	switch travel := w.Travel(input); {
	case anyDynamic(input, w.Kernel, w.Stride, w.Dilation, w.Before, w.After):
		return ir.Dynamic
	case travel < 0:
		q.errorAlways("the window does not fit the padded input: it is %d too long for size %d", -travel, input)
	case travel%w.Stride != 0:
		q.errorSinceV1("the stride does not divide the size of the input: over size %d the window moves by %d, in steps of %d", input, travel, w.Stride)
	}
	return w.OutputSize(input)
}
