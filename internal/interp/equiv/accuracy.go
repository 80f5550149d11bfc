package equiv

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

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

// typicalSize returns the median magnitude of the finite elements, but at least 1. An
// element that is small because its terms cancel has the error of those terms.
func typicalSize(t *interp.Tensor) float64 {
	const mostSamples = 1024
	var sizes []float64
	for i := 0; i < t.Len(); i += 1 + t.Len()/mostSamples {
		if size := math.Abs(t.Number(i)); size <= math.MaxFloat64 {
			sizes = append(sizes, size)
		}
	}
	if slices.Sort(sizes); len(sizes) == 0 {
		return 1
	}
	return max(sizes[(len(sizes)-1)/2], 1)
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

// losesAllAccuracy returns the fault of an input on which such a sum meets NaN, infinity or numbers
// near it, or nil. Then its value depends on the order, and no result is wrong.
func losesAllAccuracy(f interp.Function, args []*interp.Tensor, limits interp.Limits) (fault *interp.Fault) {
	machine := interp.NewMachine(f.Module, limits)
	machine.OnResults = func(op *ir.Op, results []*interp.Tensor) {
		if fault == nil && sumsInAnyOrder(op) && slices.ContainsFunc(results, nearsOverflow) {
			fault = &interp.Fault{Kind: interp.Unpredictable, Diagnostic: op.Errorf("is unpredictable: its sum is not finite, or nearly so")}
		}
	}
	_, _ = machine.Call(f.Op, args) // it has run to its end before
	return fault
}

// nearsOverflow reports whether any float is NaN, or has an exponent in the top eighth of the positive ones.
func nearsOverflow(t *interp.Tensor) bool {
	if !t.Elem.IsFloat() {
		return false
	}
	limit := math.Pow(t.Elem.Float(t.Elem.Format.Largest()), 7.0/8)
	for i := range t.Len() {
		if x := t.Elem.Float(t.At(i)); math.IsNaN(x) || math.Abs(x) > limit {
			return true
		}
	}
	return false
}
