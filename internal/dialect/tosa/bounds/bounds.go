// Package bounds works out between which numbers the elements of a TOSA tensor lie.
package bounds

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Range holds every element of a tensor that is not NaN. It is exact for integers of up to 53 bits.
type Range struct{ Low, High float64 }

// OfType returns the range of the stored elements of a type.
func OfType(t *ir.Type) Range {
	s := t.Scalar()
	switch {
	case s.IsFloat() || !t.Storage().IsNumber():
		return Range{math.Inf(-1), math.Inf(1)}
	case s.Unsigned || s.Width == 1:
		return Range{0, float64(s.MaxUnsigned())}
	default:
		return Range{float64(s.MinSigned()), float64(s.MaxSigned())}
	}
}

// Within reports whether all of r lies in another range.
func (r Range) Within(other Range) bool { return other.Low <= r.Low && r.High <= other.High }

// Clamped returns what becomes of r when its numbers are limited to another range.
func (r Range) Clamped(to Range) Range {
	return Range{min(max(r.Low, to.Low), to.High), min(max(r.High, to.Low), to.High)}
}

// Hull returns the least range that holds both.
func (r Range) Hull(other Range) Range { return Range{min(r.Low, other.Low), max(r.High, other.High)} }

// Magnitude returns the greatest absolute value in r.
func (r Range) Magnitude() float64 { return max(-r.Low, r.High) }

// Number returns the value of a number attribute, or of one element, as a range holds it.
func Number(t *ir.Type, bits uint64) float64 {
	switch s := t.Scalar(); {
	case s.IsFloat():
		return s.Float(bits)
	case s.Unsigned:
		return float64(bits)
	default:
		return float64(s.Int(bits))
	}
}

// OfClamp returns the bounds of a clamp.
func OfClamp(clamp tosa.ClampOp) Range {
	return Range{Number(clamp.Min().Type(), clamp.Min().Bits()), Number(clamp.Max().Type(), clamp.Max().Bits())}
}

// Of returns the range of a value. It looks at no more than a few of the operations that compute it.
func Of(v *ir.Value) Range {
	const operations = 32
	left := operations
	var of func(*ir.Value) Range
	of = func(v *ir.Value) Range {
		left--
		if left < 0 {
			return OfType(v.Type())
		}
		return Following(v, of)
	}
	return of(v)
}

// Following returns the range of a value, given those of the operands that it is computed from.
func Following(v *ir.Value, of func(*ir.Value) Range) Range {
	whole, op := OfType(v.Type()), v.Op()
	if op == nil || !v.Type().Storage().IsNumber() {
		return whole
	}
	r, known := chosen(op, of)
	switch {
	case known:
	case v.Type().Scalar().IsFloat():
		r, known = floats(op)
	default:
		r, known = integers(op, of)
	}
	// An integer that leaves its type may wrap around.
	if !known || !r.Within(whole) {
		return whole
	}
	return r
}

// floats handles the operations that compute floats within a fixed range.
func floats(op *ir.Op) (Range, bool) {
	switch op.Def {
	case tosa.Abs, tosa.Exp:
		return Range{0, math.Inf(1)}, true
	case tosa.Sigmoid:
		return Range{0, 1}, true
	case tosa.Tanh:
		return Range{-1, 1}, true
	default:
		return Range{}, false
	}
}

// chosen handles the operations whose elements are taken from constants, operands or bounds.
func chosen(op *ir.Op, of func(*ir.Value) Range) (Range, bool) {
	switch {
	case op.Has(ir.Constant):
		return ofConstant(op.Result(0))
	case tosa.NumericsOf(op).Flow == tosa.Moves:
		return hullOf(tosa.MovedOperands(op), of), true
	case op.Def == tosa.Select:
		return hullOf(op.Operands()[1:].Values(), of), true
	case op.Def == tosa.Clamp && tosa.IgnoresNaN(op):
		return OfClamp(tosa.ClampOp{Op: op}), true
	case op.Def == tosa.Clamp:
		return of(op.Operand(0)).Clamped(OfClamp(tosa.ClampOp{Op: op})), true
	case tosa.IgnoresNaN(op):
		return Range{}, false
	case op.Def == tosa.Maximum:
		a, b := of(op.Operand(0)), of(op.Operand(1))
		return Range{max(a.Low, b.Low), max(a.High, b.High)}, true
	case op.Def == tosa.Minimum:
		a, b := of(op.Operand(0)), of(op.Operand(1))
		return Range{min(a.Low, b.Low), min(a.High, b.High)}, true
	case op.Def == tosa.MaxPool2D, op.Def == tosa.ReduceMax, op.Def == tosa.ReduceMin:
		return of(op.Operand(0)), true
	default:
		return Range{}, false
	}
}

func hullOf(values []*ir.Value, of func(*ir.Value) Range) Range {
	hull := Range{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		hull = hull.Hull(of(v))
	}
	return hull
}

func ofConstant(v *ir.Value) (Range, bool) {
	elements := v.Constant().Elements()
	if elements == nil || elements.Len() == 0 || elements.Type().Scalar() != v.Type().Scalar() {
		return Range{}, false
	}
	count := elements.Len()
	if elements.IsSplat() {
		count = 1
	}
	r := Range{math.Inf(1), math.Inf(-1)}
	for i := range count {
		n := Number(v.Type(), elements.Bits(i))
		r = r.Hull(Range{n, n})
	}
	return r, !math.IsNaN(r.Low)
}

// integers handles the operations that compute integers.
func integers(op *ir.Op, of func(*ir.Value) Range) (Range, bool) {
	switch {
	case tosa.Has(op, tosa.Locating):
		size := tosa.DimOf(op.Operand(0).Type(), tosa.Axis(op))
		return Range{0, float64(size - 1)}, size != ir.Dynamic
	case op.Def == tosa.Cast:
		from := op.Operand(0).Type()
		return of(op.Operand(0)), !from.Scalar().IsFloat() && !tosa.CastsUnsigned(op) && op.Type().Elem() != ir.I1
	case op.Def == tosa.Rescale:
		rescaling, known := RescalingOf(tosa.RescaleOp{Op: op})
		if !known || rescaling.InputUnsigned() || rescaling.OutputUnsigned() || op.Type().Scalar().Unsigned ||
			op.Operand(0).Type().Scalar().Unsigned {
			return Range{}, false
		}
		return rescaling.Unsaturated(of(op.Operand(0))).Clamped(OfType(op.Type())), true
	case op.Def == tosa.Table && op.Type().Scalar().Width == 8:
		return ofConstant(op.Operand(1))
	case op.Def == tosa.ReduceSum:
		size, r := tosa.DimOf(op.Operand(0).Type(), tosa.Axis(op)), of(op.Operand(0))
		return r.Hull(Range{r.Low * float64(size), r.High * float64(size)}), size != ir.Dynamic
	case op.Def == tosa.Abs:
		return Range{0, of(op.Operand(0)).Magnitude()}, true
	case op.Def == tosa.Negate && op.Type().Scalar().Width > 8: // which has no zero points
		r := of(op.Operand(0))
		return Range{-r.High, -r.Low}, true
	case tosa.Has(op, tosa.Broadcasting) && !tosa.Has(op, tosa.Comparing):
		return binary(op, of(op.Operand(0)), of(op.Operand(1)))
	default:
		return Range{}, false
	}
}

func binary(op *ir.Op, a, b Range) (Range, bool) {
	// Beyond this a float64 rounds, and two large numbers could cancel to a wrong small one.
	const exact = 1 << 52
	if op.Def != tosa.BitwiseAnd && max(a.Magnitude(), b.Magnitude()) > exact {
		return Range{}, false
	}
	switch op.Def {
	case tosa.Add:
		return Range{a.Low + b.Low, a.High + b.High}, true
	case tosa.Sub:
		return Range{a.Low - b.High, a.High - b.Low}, true
	case tosa.Mul:
		shift, known := tosa.ScalarValue(tosa.MulOp{Op: op}.Shift())
		corners := []float64{a.Low * b.Low, a.Low * b.High, a.High * b.Low, a.High * b.High}
		return Range{slices.Min(corners), slices.Max(corners)}, known && shift == 0
	case tosa.IntDiv:
		if a.Low >= 0 && b.Low >= 0 {
			return Range{0, a.High}, true
		}
		return Range{-a.Magnitude(), a.Magnitude()}, true
	case tosa.BitwiseAnd:
		if a.Low < 0 {
			a = b
		}
		return Range{0, a.High}, a.Low >= 0
	default:
		return Range{}, false
	}
}
