package scalar

import "math/bits"

// Scale is a factor in fixed point, Multiplier / 2^Shift, as quantized operators apply it.
type Scale struct {
	Multiplier int64
	Shift      uint8
	// Narrow marks a 16-bit multiplier, which takes any 48-bit value whose result fits 32 bits.
	Narrow bool
	// DoubleRound rounds as if the product were first rounded at bit 31.
	DoubleRound bool
}

// Reciprocal32 returns the scale that divides by count, which must be positive.
func Reciprocal32(count int64) Scale {
	size := bits.Len64(uint64(count - 1))
	return Scale{Multiplier: (1<<30 + 1) << size / count, Shift: uint8(30 + size)}
}

// Check reports what makes the scale undefined for every value.
func (s Scale) Check() Undefined {
	if s.Multiplier < 0 {
		return NegativeMultiplier
	}
	return ScaleShiftOutOfRange.when(s.Shift < 2 || s.Shift > 62)
}

// Apply multiplies n by a scale that has passed Check, and rounds to nearest.
func (s Scale) Apply(n int64) (int64, Undefined) {
	shift := s.Shift & 63
	half := int64(uint64(1) << shift >> 1)
	product := n*s.Multiplier + half
	if s.DoubleRound && shift > 31 {
		product += (n>>63 | 1) << 30
	}
	product >>= shift
	switch {
	case !s.Narrow && uint64(n+half) >= uint64(2*half):
		return product, TooLargeToScale
	case product != int64(int32(product)):
		return product, Overflow
	}
	return product, Defined
}

// ApplyScale returns the kernel of tosa.apply_scale, whose operands are a value, a
// multiplier of the given type and a shift. The operation also stands for scaling by
// 16 bits and for a product with a shift, so it takes any multiplier and any shift below 64.
// Only such a product has a shift of 0, and it never rounds twice.
func ApplyScale(multiplier Type, doubleRound bool) Kernel {
	return func(t Types, a, b, c uint64) (uint64, Undefined) {
		scale := Scale{Multiplier: multiplier.Signed(b), Shift: uint8(c), Narrow: true, DoubleRound: doubleRound}
		n, _ := scale.Apply(t.In.Signed(a))
		return t.Out.FromInt(n), ShiftOutOfRange.when(c > 63 || c == 0 && doubleRound)
	}
}
