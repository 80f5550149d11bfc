// Package scalar is the arithmetic of one element, for every element type.
// Folds and the interpreter both compute through it, so they cannot disagree.
//
// An element is its bit pattern in the low bits of a uint64; the rest are zero.
package scalar

// Type says how to read the bits of an element.
type Type struct {
	Width    int     // in bits, at most 64
	Unsigned bool    // for integers whose type says so; signless ones read as signed
	Format   *Format // nil for integers
}

// IsFloat reports whether t is a floating-point type.
func (t Type) IsFloat() bool { return t.Format != nil }

// Size returns the number of bytes that hold one element.
func (t Type) Size() int { return (t.Width + 7) / 8 }

// Wrap keeps the bits of x that fit in t.
func (t Type) Wrap(x uint64) uint64 { return x & (^uint64(0) >> (64 - t.Width)) }

// Signed reads x as a two's complement number.
func (t Type) Signed(x uint64) int64 { return int64(x<<(64-t.Width)) >> (64 - t.Width) }

// Int reads x as the number that t makes it: unsigned types and booleans are never negative.
func (t Type) Int(x uint64) int64 {
	if t.Unsigned || t.Width == 1 {
		return int64(x)
	}
	return t.Signed(x)
}

// FromInt returns the element for n, wrapping around if it does not fit.
func (t Type) FromInt(n int64) uint64 { return t.Wrap(uint64(n)) }

// Float reads x as a float. Every format fits a float64 exactly.
func (t Type) Float(x uint64) float64 { return t.Format.Decode(x) }

// FromFloat returns the element nearest to f, ties to even.
func (t Type) FromFloat(f float64) uint64 { return t.Format.Encode(f) }

// MinSigned returns the least two's complement number of t's width.
func (t Type) MinSigned() int64 { return -1 << (t.Width - 1) }

// MaxSigned returns the greatest two's complement number of t's width.
func (t Type) MaxSigned() int64 { return ^t.MinSigned() }

// MaxUnsigned returns the element with every bit set.
func (t Type) MaxUnsigned() uint64 { return t.Wrap(^uint64(0)) }

// Lowest returns the element that none is below: minus infinity, if t has it.
func (t Type) Lowest() uint64 {
	switch {
	case t.IsFloat():
		return t.Wrap(t.Highest() | t.Format.SignBit())
	case t.Unsigned || t.Width == 1:
		return 0
	default:
		return t.FromInt(t.MinSigned())
	}
}

// Highest returns the element that none is above: infinity, if t has it.
func (t Type) Highest() uint64 {
	switch {
	case t.IsFloat():
		return t.Format.Largest() + FromBool(t.Format.HasInfinity())
	case t.Unsigned || t.Width == 1:
		return t.MaxUnsigned()
	default:
		return uint64(t.MaxSigned())
	}
}

// One returns the element for the number 1.
func (t Type) One() uint64 {
	if t.IsFloat() {
		return t.FromFloat(1)
	}
	return 1
}

// Holds reports whether n is one of the numbers of the integer type t.
func (t Type) Holds(n int64) bool { return t.Int(t.FromInt(n)) == n }
