// Package dot computes sums of products, which is where convolutions and matrix
// products spend their time. It blocks the work for the caches and spreads it over
// the cores, yet adds the terms of each sum in their order, so that floats round as
// they would in the plainest loop.
//
// Sums in f32, and those of 8-bit integers in 32 bits, go to the kernels of package simd if the
// processor has them. The portable loops take any type, and give the same numbers.
package dot

import (
	"math"

	"tosa-opt/internal/interp"
)

// Factor is one side of the products.
type Factor struct {
	interp.View
	// ZeroPoint is taken from each integer.
	ZeroPoint int
}

// Accumulate does sum += a × b at every point of the one shape that the three views have.
// The sum has stride 0 on the axes that are summed over, and no other repeated position.
// It computes in the type of the sum, where integers wrap around.
func Accumulate(s *interp.Step, sum interp.View, a, b Factor) {
	if interp.Count(sum.Shape) > 0 && !accumulateInVectors(s, sum, a, b) {
		accumulatePortably(s, sum, a, b)
	}
}

// AccumulateExactly is Accumulate that reports whether every integer total fitted the type of the sum.
// Each sum must start as one of the elements of start, or as zero if that is nil.
func AccumulateExactly(s *interp.Step, sum interp.View, start *interp.Tensor, a, b Factor) (fits bool) {
	if interp.Count(sum.Shape) > 0 && !sum.Tensor.Elem.IsFloat() && mayOverflow(sum, greatestIn(start), a, b) {
		return accumulatePortably(s, sum, a, b)
	}
	Accumulate(s, sum, a, b)
	return true
}

// mayOverflow reports whether some factors of these types would take an integer sum out of its own.
func mayOverflow(sum interp.View, greatestStart float64, a, b Factor) bool {
	reach := a.magnitude() * b.magnitude()
	for axis, size := range sum.Shape {
		if sum.Strides[axis] == 0 {
			reach *= float64(size)
		}
	}
	elem := sum.Tensor.Elem
	return elem.Lowest() == 0 || reach+greatestStart > float64(elem.MaxSigned())
}

// greatestIn returns the greatest magnitude among the integers of a tensor, which may be nil.
func greatestIn(t *interp.Tensor) (greatest float64) {
	for i := 0; t != nil && i < t.Len(); i++ {
		greatest = max(greatest, math.Abs(float64(t.Int(i))))
	}
	return greatest
}

// magnitude returns the most that an integer of the factor's type can be from the zero point.
func (f Factor) magnitude() float64 {
	elem, zero := f.Tensor.Elem, float64(f.ZeroPoint)
	return max(zero-float64(elem.Int(elem.Lowest())), float64(elem.Highest())-zero)
}
