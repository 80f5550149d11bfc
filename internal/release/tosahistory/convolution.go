package tosahistory

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// convolutionAccumulator returns the type that a convolution summed in before it said so.
func convolutionAccumulator(f *change.Form) *ir.Attr {
	switch input := f.TypeAt(0).Storage(); {
	case input.IsInteger() && input.Width() == ir.I16.Width():
		return ir.TypeOf(ir.I48)
	case input == ir.F16 && f.TypeAt(change.Result).Elem() == ir.F32:
		return ir.TypeOf(ir.F32)
	default:
		return poolAccumulator(f)
	}
}

// poolAccumulator is convolutionAccumulator for tosa.avg_pool2d.
func poolAccumulator(f *change.Form) *ir.Attr {
	switch input := f.TypeAt(0).Storage(); {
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
	values, ok := change.ListInts(a)
	if !ok {
		values, _ = change.ArrayInts(a)
	}
	return slices.Clone(values)
}

func transposedWindowOf(f *change.Form) (w transposedWindow, ok bool) {
	stride, outShape := intsOf(f.Attr("stride")), intsOf(f.Attr("out_shape"))
	w.padding = intsOf(f.Attr("out_pad"))
	if len(stride) != imageAxes || len(w.padding) != 2*imageAxes {
		return w, false
	}
	for i := range imageAxes {
		w.full[i] = tosa.Window{Kernel: tosa.DimOf(f.TypeAt(1), i+1),
			Stride: stride[i]}.TransposedOutputSize(tosa.DimOf(f.TypeAt(0), i+1))
		w.size[i] = tosa.DimOf(f.TypeAt(change.Result), i+1)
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

// What one unit of out_pad adds to the size of the output: it cropped until LLVM 16, and pads since.
const cropping, growing = -1, 1

// fittedPadding returns the padding with as much after each axis as gives the output its size.
func (w transposedWindow) fittedPadding(unit int64) []int64 {
	for i := range imageAxes {
		if growth, known := w.growth(i); known {
			w.padding[2*i+1] = growth*unit - w.padding[2*i]
		}
	}
	return w.padding
}

// fourSidedOutputPadding: a transposed convolution had a dilation, and cropped only the top and the left.
var fourSidedOutputPadding = change.Change{
	Ops: []string{transposeConv},
	Spelled: func(f *change.Form) change.Era {
		sides := len(intsOf(f.Attr("out_pad")))
		// For a while it had four sides and a dilation.
		// Beside arrays, or in a module that is being written, a dilation is only a stray attribute.
		dilates := f.Attr("dilation").Is(ir.ListAttr) && f.Attr("out_pad").Is(ir.ListAttr) && f.Target == 0
		return change.EraOf(sides == imageAxes || sides > imageAxes && dilates, sides > imageAxes)
	},
	Upgrade: func(f *change.Form) error {
		if slices.ContainsFunc(intsOf(f.Attr("dilation")), func(n int64) bool { return n != 1 }) {
			return errors.New("a transposed convolution no longer has a dilation")
		}
		if crop := intsOf(f.Attr("out_pad")); len(crop) == imageAxes {
			f.Set("out_pad", change.IntList(ir.I64, crop[0], 0, crop[1], 0))
			if w, ok := transposedWindowOf(f); ok {
				f.Set("out_pad", change.IntList(ir.I64, w.fittedPadding(cropping)...))
			}
		}
		f.Take("dilation")
		return nil
	},
	Downgrade: func(f *change.Form) error {
		w, ok := transposedWindowOf(f)
		for i := range imageAxes {
			if _, known := w.growth(i); !ok || !known && w.padding[2*i+1] != 0 {
				return errors.New("only static sizes of the input, the kernel and the result can imply padding at the bottom or the right")
			}
		}
		f.Set("out_pad", change.IntList(ir.I64, w.padding[0], w.padding[2]))
		f.Set("dilation", change.IntList(ir.I64, 1, 1))
		return nil
	},
}

// outputPaddingGrows: a positive out_pad cropped the output. The sign turned a few weeks
// before the lists became arrays, and only the sizes tell the files of those weeks apart.
var outputPaddingGrows = change.Change{
	Ops: []string{transposeConv},
	Spelled: func(f *change.Form) change.Era {
		w, ok := transposedWindowOf(f)
		if !ok || f.Target != 0 {
			return change.EraOf(false, ok)
		}
		for i := range imageAxes {
			if growth, known := w.growth(i); known && growth != 0 && growth == w.padding[2*i]+w.padding[2*i+1] {
				return change.Either
			}
		}
		return change.EraOf(f.Attr("out_pad").Is(ir.ListAttr), false)
	},
	Upgrade:   change.Infallible(negateOutputPadding),
	Downgrade: change.Infallible(negateOutputPadding),
}

func negateOutputPadding(f *change.Form) {
	padding := intsOf(f.Attr("out_pad"))
	for i := range padding {
		padding[i] = -padding[i]
	}
	f.Set("out_pad", change.IntList(ir.I64, padding...))
}

// outputShapeRemoved: out_shape gave the size of the output, whatever the padding after it said.
var outputShapeRemoved = change.Change{
	Ops: []string{transposeConv},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.Attr("out_shape") != nil &&
			len(f.Operands) == convolutionZeroPoints.inputs && f.Target == 0, true)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		if w, ok := transposedWindowOf(f); ok {
			f.Set("out_pad", ir.Array(ir.I64, w.fittedPadding(growing)))
		}
		f.Take("out_shape")
	}),
	Downgrade: change.Infallible(func(f *change.Form) {
		sizes := make([]int64, imageAxes+2)
		for axis := range sizes {
			sizes[axis] = max(tosa.DimOf(f.TypeAt(change.Result), axis), tosa.InferredSize)
		}
		f.Set("out_shape", ir.Array(ir.I64, sizes))
	}),
}
