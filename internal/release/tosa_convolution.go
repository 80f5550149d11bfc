package release

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// convolutionAccumulator returns the type that a convolution summed in before it said so.
func convolutionAccumulator(f *form) *ir.Attr {
	switch input := f.typeAt(0).Storage(); {
	case input.IsInteger() && input.Width() == ir.I16.Width():
		return ir.TypeOf(ir.I48)
	case input == ir.F16 && f.typeAt(result).Elem() == ir.F32:
		return ir.TypeOf(ir.F32)
	default:
		return poolAccumulator(f)
	}
}

// poolAccumulator is convolutionAccumulator for tosa.avg_pool2d.
func poolAccumulator(f *form) *ir.Attr {
	switch input := f.typeAt(0).Storage(); {
	case !input.IsFloat():
		return ir.TypeOf(ir.I32)
	case input == ir.F16 || input.Width() < ir.F16.Width():
		return ir.TypeOf(ir.F16)
	default:
		return ir.TypeOf(ir.F32)
	}
}

// imageAxes is the number of axes that a window moves along. They follow the batch.
const imageAxes = 2

// transposedWindow is the geometry of a tosa.transpose_conv2d, in the spelling of any release.
type transposedWindow struct {
	padding []int64 // before and after each axis
	// full is the size of the output without padding, and size the size that it is said to have. Both may be dynamic.
	full, size [imageAxes]int64
}

func intsOf(a *ir.Attr) []int64 {
	values, ok := listInts(a)
	if !ok {
		values, _ = arrayInts(a)
	}
	return slices.Clone(values)
}

func transposedWindowOf(f *form) (w transposedWindow, ok bool) {
	stride, outShape := intsOf(f.attr("stride")), intsOf(f.attr("out_shape"))
	w.padding = intsOf(f.attr("out_pad"))
	if len(stride) != imageAxes || len(w.padding) != 2*imageAxes {
		return w, false
	}
	for i := range imageAxes {
		w.full[i] = tosa.Window{Kernel: tosa.DimOf(f.typeAt(1), i+1), Stride: stride[i]}.TransposedOutputSize(tosa.DimOf(f.typeAt(0), i+1))
		w.size[i] = tosa.DimOf(f.typeAt(result), i+1)
		if w.size[i] == ir.Dynamic && len(outShape) > i+1 && outShape[i+1] > 0 {
			w.size[i] = outShape[i+1]
		}
	}
	return w, true
}

// growth returns by how much the output exceeds its full size along an axis, if that is known.
func (w transposedWindow) growth(i int) (int64, bool) {
	return w.size[i] - w.full[i], w.size[i] != ir.Dynamic && w.full[i] != ir.Dynamic
}

// What one unit of out_pad adds to the size of the output: first the one, and later the other.
const cropping, growing = -1, 1

// fittedPadding returns the padding with as much behind each axis as gives the output its size.
func (w transposedWindow) fittedPadding(unit int64) []int64 {
	for i := range imageAxes {
		if growth, known := w.growth(i); known {
			w.padding[2*i+1] = growth*unit - w.padding[2*i]
		}
	}
	return w.padding
}

// fourSidedOutputPadding: a transposed convolution had a dilation, and cropped only the top and the left.
var fourSidedOutputPadding = change{
	ops: []string{transposeConv},
	spelled: func(f *form) era {
		sides := len(intsOf(f.attr("out_pad")))
		return eraOf(sides == imageAxes || sides > imageAxes && f.attr("dilation").Is(ir.ListAttr), sides > imageAxes)
	},
	upgrade: func(f *form) error {
		if slices.ContainsFunc(intsOf(f.attr("dilation")), func(n int64) bool { return n != 1 }) {
			return errors.New("a transposed convolution no longer has a dilation")
		}
		if crop := intsOf(f.attr("out_pad")); len(crop) == imageAxes {
			f.set("out_pad", intList(ir.I64, crop[0], 0, crop[1], 0))
			if w, ok := transposedWindowOf(f); ok {
				f.set("out_pad", intList(ir.I64, w.fittedPadding(cropping)...))
			}
		}
		f.take("dilation")
		return nil
	},
	downgrade: func(f *form) error {
		w, ok := transposedWindowOf(f)
		for i := range imageAxes {
			if !ok || w.size[i] == ir.Dynamic && w.padding[2*i+1] != 0 {
				return errors.New("only a static result can have padding at the bottom or the right")
			}
		}
		f.set("out_pad", intList(ir.I64, w.padding[0], w.padding[2]))
		f.set("dilation", intList(ir.I64, 1, 1))
		return nil
	},
}

// outputPaddingGrows: a positive out_pad cropped the output. The sign turned a few weeks
// before the lists became arrays, and only the sizes tell the files of those weeks apart.
var outputPaddingGrows = change{
	ops: []string{transposeConv},
	spelled: func(f *form) era {
		w, ok := transposedWindowOf(f)
		if !ok || f.target != 0 {
			return eraOf(false, ok)
		}
		for i := range imageAxes {
			if growth, known := w.growth(i); known && growth != 0 && growth == w.padding[2*i]+w.padding[2*i+1] {
				return either
			}
		}
		return eraOf(f.attr("out_pad").Is(ir.ListAttr), false)
	},
	upgrade:   infallible(negateOutputPadding),
	downgrade: infallible(negateOutputPadding),
}

func negateOutputPadding(f *form) {
	padding := intsOf(f.attr("out_pad"))
	for i := range padding {
		padding[i] = -padding[i]
	}
	f.set("out_pad", intList(ir.I64, padding...))
}

// outputShapeRemoved: out_shape gave the size of the output, whatever the padding behind it said.
var outputShapeRemoved = change{
	ops: []string{transposeConv},
	spelled: func(f *form) era {
		return eraOf(f.attr("out_shape") != nil && len(f.operands) == convolutionZeroPoints.inputs && f.target == 0, true)
	},
	upgrade: infallible(func(f *form) {
		if w, ok := transposedWindowOf(f); ok {
			f.set("out_pad", ir.Array(ir.I64, w.fittedPadding(growing)))
		}
		f.take("out_shape")
	}),
	downgrade: infallible(func(f *form) {
		sizes := make([]int64, imageAxes+2)
		for axis := range sizes {
			sizes[axis] = max(tosa.DimOf(f.typeAt(result), axis), tosa.InferredSize)
		}
		f.set("out_shape", ir.Array(ir.I64, sizes))
	}),
}
