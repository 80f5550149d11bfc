package scalar

import (
	"math"
	"math/bits"
)

// ExtSI changes the width of a signed integer, in either direction.
func ExtSI(t Types, a, _, _ uint64) (uint64, Undefined) {
	return t.Out.FromInt(t.In.Signed(a)), Defined
}

// ExtUI changes the width of an unsigned integer, in either direction: it also truncates, and casts bits.
func ExtUI(t Types, a, _, _ uint64) (uint64, Undefined) { return t.Out.Wrap(a), Defined }

// ConvertF changes the format of a float, rounding to nearest.
func ConvertF(t Types, a, _, _ uint64) (uint64, Undefined) {
	return t.Out.FromFloat(t.In.Float(a)), Defined
}

// UIToFP gives the float nearest to an unsigned integer.
func UIToFP(t Types, a, _, _ uint64) (uint64, Undefined) {
	return t.Out.FromFloat(t.Out.approximate(a)), Defined
}

// SIToFP gives the float nearest to a signed integer.
func SIToFP(t Types, a, _, _ uint64) (uint64, Undefined) {
	if n := t.In.Signed(a); n < 0 {
		return t.Out.FromFloat(-t.Out.approximate(uint64(-n))), Defined
	}
	return UIToFP(t, a, 0, 0)
}

// approximate returns a float64 that rounds to the same number of t as n does.
func (t Type) approximate(n uint64) float64 {
	const precision = 53
	if surplus := bits.Len64(n) - precision; surplus > 0 && t.Format != F64 {
		n = (n>>surplus | FromBool(n&(1<<surplus-1) != 0)) << surplus
	}
	return float64(n)
}

// FPToSI truncates a float to a signed integer, which must hold it.
func FPToSI(t Types, a, _, _ uint64) (uint64, Undefined) {
	return t.Out.saturate(math.Trunc(t.In.Float(a)), false)
}

// FPToUI truncates a float to an unsigned integer, which must hold it.
func FPToUI(t Types, a, _, _ uint64) (uint64, Undefined) {
	return t.Out.saturate(math.Trunc(t.In.Float(a)), true)
}

// saturate returns the integer nearest to a whole number, and whether that differs from it.
func (t Type) saturate(whole float64, unsigned bool) (uint64, Undefined) {
	least := float64(t.MinSigned())
	beyond := -float64(t.MinSigned())
	greatest := uint64(t.MaxSigned())
	if unsigned {
		least, beyond, greatest = 0, 2*beyond, t.MaxUnsigned()
	}
	switch {
	case math.IsNaN(whole):
		return 0, NaNToInteger
	case whole < least:
		return t.FromInt(int64(least)), FloatOutOfRange
	case whole >= beyond:
		return greatest, FloatOutOfRange
	case unsigned:
		return uint64(whole), Defined
	default:
		return t.FromInt(int64(whole)), Defined
	}
}

// Cast is tosa.cast, between any two types. A float becomes the nearest integer, ties
// to even, and saturates; an integer is truncated; anything but zero is true.
func Cast(t Types, a, _, _ uint64) (uint64, Undefined) {
	unsigned := t.In.Unsigned || t.In.Width == 1
	switch {
	case t.Out.Width == 1:
		return FromBool(t.In.Order(a, 0) != Equal), Defined
	case t.In.IsFloat() && t.Out.IsFloat():
		return ConvertF(t, a, 0, 0)
	case t.In.IsFloat():
		n, why := t.Out.saturate(math.RoundToEven(t.In.Float(a)), t.Out.Unsigned)
		return n, why.when(why == NaNToInteger)
	case t.Out.IsFloat() && unsigned:
		return UIToFP(t, a, 0, 0)
	case t.Out.IsFloat():
		return SIToFP(t, a, 0, 0)
	default:
		return t.Out.FromInt(t.In.Int(a)), Defined
	}
}
