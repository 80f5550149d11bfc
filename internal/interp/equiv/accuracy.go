package equiv

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// accuracy is how far a float may be from the expected one: a share of its own size, and
// of the typical size in its tensor, which counts as at least floor. An element that is
// small because its terms cancel has the error of those terms.
type accuracy struct{ share, floor float64 }

func (a accuracy) toleranceFor(expected *interp.Tensor) interp.Tolerance {
	return interp.Tolerance{Absolute: a.share * max(typicalSize(expected), a.floor), Relative: a.share}
}

// toleranceOf returns the relative error that suits the coarsest float that a function computes in.
// Floats of 8 bits or fewer only store results, and so add none.
func toleranceOf(function *ir.Op) (tolerance float64) {
	for op := range function.Nested() {
		for _, t := range append(op.ResultTypes(), op.Operands().Types()...) {
			switch elem := t.Scalar(); {
			case !elem.IsFloat() || elem.Width <= 8:
			case elem.Width < 32:
				tolerance = max(tolerance, 8*elem.Format.Epsilon())
			default:
				tolerance = max(tolerance, 1024*elem.Format.Epsilon())
			}
		}
	}
	return tolerance
}

// typicalSize returns the median magnitude of the finite elements.
func typicalSize(t *interp.Tensor) float64 {
	const mostSamples = 1024
	var sizes []float64
	for i := 0; i < t.Len(); i += 1 + t.Len()/mostSamples {
		if size := math.Abs(t.Number(i)); size <= math.MaxFloat64 {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	if len(sizes) == 0 {
		return 0
	}
	return sizes[(len(sizes)-1)/2]
}

// sumsInAnyOrder reports whether TOSA leaves it open in which order op adds, and whether it multiplies by its padding.
func sumsInAnyOrder(op *ir.Op) bool {
	switch op.Def {
	case tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D, tosa.MatMul, tosa.AvgPool2D, tosa.FFT2D, tosa.RFFT2D:
		return true
	default:
		return op.Def == tosa.Resize && tosa.ResizeOp{Op: op}.Mode() == tosa.Bilinear
	}
}

// sums describes the float sums of one run whose order is open. Their error
// follows their greatest terms, however small the result in which it shows.
type sums struct {
	greatest float64
	// overflow is set if one met NaN, infinity or numbers near it. Then no result is wrong.
	overflow *interp.Fault
}

// sumShare is the part of the greatest sum that the tolerance is taken of: 16 units in the last place of an f32.
const sumShare = 1.0 / 64

// sumsOf runs a function once more, on arguments for which it has a result.
func sumsOf(f interp.Function, args []*interp.Tensor, limits interp.Limits) (found sums) {
	machine := interp.NewMachine(f.Module, limits)
	machine.OnResults = func(op *ir.Op, results []*interp.Tensor) {
		for _, t := range results {
			if sumsInAnyOrder(op) && t.Elem.IsFloat() {
				found.add(op, t)
			}
		}
	}
	_, _ = machine.Call(f.Op, args)
	return found
}

func (s *sums) add(op *ir.Op, t *interp.Tensor) {
	nearInfinity := math.Pow(t.Elem.Float(t.Elem.Format.Largest()), 7.0/8)
	for i := 0; i < t.Len() && s.overflow == nil; i++ {
		if size := math.Abs(t.Elem.Float(t.At(i))); size <= nearInfinity {
			s.greatest = max(s.greatest, size)
		} else {
			s.overflow = &interp.Fault{Kind: interp.Unpredictable, Diagnostic: op.Errorf("is unpredictable: its sum is not finite, or nearly so")}
		}
	}
}
