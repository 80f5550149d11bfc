// Package rounding says how far each float that an operation computes may be from the interpreter's.
// It follows the precision rules of the TOSA specification, and treats other dialects alike.
package rounding

import (
	"math"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Allowance holds the greatest error of each element of a tensor.
type Allowance []float64

// Any is the allowance of an element that may be anything, as a sum is that can overflow in some order.
var Any = math.Inf(1)

// IsInexact reports whether an operation may give other floats than the interpreter does.
func IsInexact(op *ir.Op) bool { return ruleOf(op) != nil && trace.IsLayer(op) }

// Allow returns the allowance of a result of an inexact operation. It uses a machine that is not running.
func Allow(spare *interp.Machine, s *interp.Step, index int, result *interp.Tensor) Allowance {
	e := &estimate{Step: s, spare: spare, index: index, result: result, errors: make(Allowance, result.Len())}
	if result.Elem.IsFloat() {
		ruleOf(s.Op)(e)
	}
	return e.errors
}

// Admits reports whether a tensor with as many elements can stand for the one that has the allowance.
func (a Allowance) Admits(computed, other *interp.Tensor) bool {
	for i, allowed := range a {
		if computed.At(i) != other.At(i) && SignedDistance(computed, other, i) > allowed {
			return false
		}
	}
	return true
}

// Distance returns how far apart element i of two tensors is. From NaN to a number it is infinite.
func Distance(a, b *interp.Tensor, i int) float64 {
	if a.Elem.SameNumber(a.At(i), b.At(i)) {
		return 0
	}
	distance := math.Abs(a.Number(i) - b.Number(i))
	switch {
	case math.IsNaN(distance):
		return Any
	case !a.Elem.IsFloat():
		return max(distance, 1) // a float64 cannot tell large integers apart
	default:
		return distance
	}
}

// SignedDistance is Distance, except that it puts -0 and +0 the least distance apart.
func SignedDistance(a, b *interp.Tensor, i int) float64 {
	if a.At(i) != b.At(i) && a.Number(i) == 0 && b.Number(i) == 0 {
		return math.SmallestNonzeroFloat64
	}
	return Distance(a, b, i)
}

// Shake returns a tensor in which each element is off by its allowance. Shakes 0 and 1 go up and down
// throughout; the later ones choose for each element, and each odd one mirrors the one before.
// The salt tells the tensors of one run apart.
func (a Allowance) Shake(t *interp.Tensor, shake int, salt uint64) *interp.Tensor {
	shaken := interp.NewTensor(t.Elem, t.Shape...)
	for i, allowed := range a {
		sign := directionOf(shake, salt, uint64(i))
		switch allowed {
		case 0:
			shaken.Set(i, t.At(i))
		case Any:
			shaken.Set(i, t.Elem.FromFloat(sign*wildValue(t.Elem, shake/2)))
		default:
			shaken.Set(i, t.Elem.FromFloat(t.Elem.Float(t.At(i))+sign*allowed))
		}
	}
	return shaken
}

// directionOf returns 1 or -1, for the way in which a shake moves an element.
func directionOf(shake int, salt, element uint64) float64 {
	flipped := shake >= 2 && mix(salt<<40^uint64(shake/2)<<32^element)&1 == 1
	if mirrored := shake%2 == 1; flipped != mirrored {
		return -1
	}
	return 1
}

// wildValue returns what stands for "anything" in one pair of shakes.
func wildValue(t scalar.Type, pair int) float64 {
	values := [...]float64{math.Inf(1), t.Float(t.Format.Largest()), math.NaN(), 1, 0}
	return values[pair%len(values)]
}

// mix is the finalizer of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}
