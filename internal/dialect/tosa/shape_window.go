package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

func convolutionShape(q *query) Shape {
	const weightOperand, biasOperand, firstZeroPoint = 1, 2, 3
	c := Convolution{q.Op}
	rank := len(c.Stride()) + 2
	sizes, weight, last := q.ranked(0, rank), q.ranked(weightOperand, rank), rank-1
	taken, channels := weight[last], weight[0]
	if c.IsDepthwise() {
		taken, channels = weight[last-1], productOf(FirstStatic(sizes[last], weight[last-1]), weight[last])
	}
	if !ir.CompatibleDims(sizes[last], taken) {
		q.fail("has an input of %d channels, but weights for %d", sizes[last], taken)
	}
	bias := unlessBroadcast(q.ranked(biasOperand, 1)[0])
	if !ir.CompatibleDims(bias, channels) {
		q.fail("bias channels expected to be equal to output channels (%d) or 1, got %d", channels, bias)
	}
	q.zeroPoints(firstZeroPoint)
	for i := range c.Stride() {
		w := c.Window(i)
		if w.Kernel = weight[c.kernelAxis(i)]; c.IsTransposed() {
			sizes[i+1] = q.spread(w, sizes[i+1])
		} else {
			sizes[i+1] = q.slide(w, sizes[i+1])
		}
	}
	sizes[last] = FirstStatic(channels, bias)
	return sizes
}

// below reports whether any of the numbers is known to be under a bound.
func below(least int64, numbers ...int64) bool {
	return slices.ContainsFunc(numbers, func(n int64) bool { return n != ir.Dynamic && n < least })
}

func anyDynamic(numbers ...int64) bool { return slices.Contains(numbers, ir.Dynamic) }

const inexactStride = "the stride does not divide the size of the input"

// slide returns the number of places that a window takes along an axis.
func (q *query) slide(w Window, input int64) int64 {
	switch {
	case below(1, w.Kernel, w.Stride, w.Dilation):
		q.fail("requires its kernel, stride and dilation to be positive")
		return ir.Dynamic
	case below(0, w.Before, w.After):
		q.forbid("requires padding that is not negative, got %s", Shape{w.Before, w.After})
	}
	switch travel := w.Travel(input); {
	case anyDynamic(input, w.Kernel, w.Stride, w.Before, w.After):
		return ir.Dynamic
	case travel < 0:
		q.fail("the window does not fit the padded input: it is %d too long for size %d", -travel, input)
	case travel%w.Stride != 0:
		q.forbid(inexactStride+": over size %d the window moves by %d, in steps of %d", input, travel, w.Stride)
	}
	return w.OutputSize(input)
}

// spread returns the size that a TransposeConv2D gives an axis.
func (q *query) spread(w Window, input int64) int64 {
	size := w.TransposedOutputSize(input)
	switch {
	case w.Stride < 1:
		q.fail("requires its stride to be positive")
	case w.Kernel != ir.Dynamic && min(w.Before, w.After) <= -w.Kernel:
		q.fail("the padding crops more than the kernel: it is %s, for a kernel of %d", Shape{w.Before, w.After}, w.Kernel)
	case below(1, size):
		q.fail("the padding crops the whole result: it is %s, for size %d", Shape{w.Before, w.After}, input)
	}
	return size
}

// Windows returns how the kernel moves down and across. Of an adaptive pool, any number may be ir.Dynamic.
func (p Pool) Windows(known Knowledge) (windows [2]Window) {
	if !p.IsAdaptive() {
		return [2]Window{p.Window(0), p.Window(1)}
	}
	kernelOperand, strideOperand, padOperand := p.WindowOperands()
	kernel, stride, pad := known.Numbers(kernelOperand), known.Numbers(strideOperand), known.Numbers(padOperand)
	for i := range windows {
		windows[i] = Window{Kernel: kernel[i], Stride: stride[i], Dilation: 1, Before: pad[2*i], After: pad[2*i+1]}
	}
	return windows
}

func poolShape(q *query) Shape {
	sizes := q.ranked(0, ImageRank)
	for i, w := range (Pool{q.Op}).Windows(q) {
		sizes[i+1] = q.slide(w, sizes[i+1])
		if w.Kernel != ir.Dynamic && max(w.Before, w.After) >= w.Kernel {
			q.forbid("requires padding of less than the kernel's %d, got %s", w.Kernel, Shape{w.Before, w.After})
		}
	}
	return sizes
}

func averageShape(q *query) Shape {
	q.zeroPoints(1)
	return poolShape(q)
}
