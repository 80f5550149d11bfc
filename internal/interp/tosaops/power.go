package tosaops

import (
	"sync/atomic"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

func init() { interp.Define(tosa.Pow, interp.Single(power)) }

// power goes on from a negative base, as every back end does, since TensorFlow exports GELU with pow(x, 3).
func power(s *step) *tensor {
	var negative atomic.Bool
	kernel := func(t scalar.Types, a, b, _ uint64) (uint64, scalar.Undefined) {
		result, why := scalar.Pow(t, a, b, 0)
		if base := t.In.Float(a); base < 0 {
			_, why = scalar.Pow(t, t.In.FromFloat(-base), b, 0)
			if !negative.Load() { // a store for each element would have the cores fight over the flag
				negative.Store(true)
			}
		}
		return result, why
	}
	result := operator{tosa.Pow, floats, kernel, nil}.apply(s)
	if negative.Load() {
		s.Tolerate("has a negative base, which TOSA calls unpredictable: the run goes on with the IEEE 754 value")
	}
	return result
}
