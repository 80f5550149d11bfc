package scalar

import "math"

// specials says which bit patterns of a format are not finite numbers.
type specials uint8

const (
	ieeeSpecials    specials = iota // the top exponent holds the infinities and the NaNs
	allOnesNaN                      // no infinity; every bit but the sign set is NaN
	negativeZeroNaN                 // no infinity; the pattern of -0 is NaN
	onlyFinite
)

// Format is a binary floating-point format of at most 64 bits.
type Format struct {
	Name         string
	ExponentBits int
	FractionBits int
	bias         int
	specials     specials
	// powerOfTwo marks a format of exponents alone: no sign, no zero and no subnormal numbers.
	powerOfTwo bool
}

// The formats that code names; Formats has them all.
var (
	F16      = &Format{"f16", 5, 10, 15, ieeeSpecials, false}
	BF16     = &Format{"bf16", 8, 7, 127, ieeeSpecials, false}
	F32      = &Format{"f32", 8, 23, 127, ieeeSpecials, false}
	F64      = &Format{"f64", 11, 52, 1023, ieeeSpecials, false}
	F8E5M2   = &Format{"f8E5M2", 5, 2, 15, ieeeSpecials, false}
	F8E4M3FN = &Format{"f8E4M3FN", 4, 3, 7, allOnesNaN, false}
)

// Formats lists every format, under its name in MLIR.
var Formats = []*Format{
	F16, BF16, F32, F64, F8E5M2, F8E4M3FN,
	{"tf32", 8, 10, 127, ieeeSpecials, false},
	{"f8E4M3", 4, 3, 7, ieeeSpecials, false},
	{"f8E3M4", 3, 4, 3, ieeeSpecials, false},
	{"f8E5M2FNUZ", 5, 2, 16, negativeZeroNaN, false},
	{"f8E4M3FNUZ", 4, 3, 8, negativeZeroNaN, false},
	{"f8E4M3B11FNUZ", 4, 3, 11, negativeZeroNaN, false},
	{"f8E8M0FNU", 8, 0, 127, allOnesNaN, true},
	{"f6E2M3FN", 2, 3, 1, onlyFinite, false},
	{"f6E3M2FN", 3, 2, 3, onlyFinite, false},
	{"f4E2M1FN", 2, 1, 1, onlyFinite, false},
}

// Width returns the number of bits in the format.
func (f *Format) Width() int {
	if f.powerOfTwo {
		return f.ExponentBits
	}
	return 1 + f.ExponentBits + f.FractionBits
}

// SignBit returns the pattern with only the sign set.
func (f *Format) SignBit() uint64 { return 1 << (f.ExponentBits + f.FractionBits) }

// HasInfinity reports whether the format can hold an infinity.
func (f *Format) HasInfinity() bool { return f.specials == ieeeSpecials }

// Largest returns the pattern of the greatest finite number.
func (f *Format) Largest() uint64 {
	allOnes := f.SignBit() - 1
	switch f.specials {
	case ieeeSpecials:
		return allOnes - 1<<f.FractionBits
	case allOnesNaN:
		return allOnes - 1
	default:
		return allOnes
	}
}

// SmallestNormal returns the least positive number that has the format's full precision.
func (f *Format) SmallestNormal() float64 { return f.Decode(1 << f.FractionBits) }

// Epsilon returns the distance from 1 to the next number of the format.
func (f *Format) Epsilon() float64 { return math.Ldexp(1, -f.FractionBits) }

// NaN returns the pattern of the quiet NaN, or zero in a format that has none.
func (f *Format) NaN() uint64 {
	switch f.specials {
	case ieeeSpecials:
		return f.Largest() + 1 + 1<<(f.FractionBits-1)
	case onlyFinite:
		return 0
	default:
		return f.Largest() + 1
	}
}

// Decode returns the number that a bit pattern stands for.
func (f *Format) Decode(bits uint64) float64 {
	switch f {
	case F32:
		return float64(math.Float32frombits(uint32(bits)))
	case F64:
		return math.Float64frombits(bits)
	}
	return f.decodeFields(bits)
}

func (f *Format) decodeFields(bits uint64) float64 {
	magnitude, sign := bits&(f.SignBit()-1), 1.0
	if bits&f.SignBit() != 0 {
		sign = -1
	}
	switch {
	case f.HasInfinity() && magnitude == f.Largest()+1:
		return math.Inf(int(sign))
	case magnitude > f.Largest(), f.specials == negativeZeroNaN && bits == f.SignBit():
		return math.Copysign(math.NaN(), sign)
	}
	exponent, fraction := int(magnitude>>f.FractionBits), magnitude&(1<<f.FractionBits-1)
	if exponent == 0 && !f.powerOfTwo {
		exponent = 1
	} else {
		fraction |= 1 << f.FractionBits
	}
	return sign * math.Ldexp(float64(fraction), exponent-f.bias-f.FractionBits)
}

// InRange reports whether Encode does no more to x than round it: the format has its sign and reaches its magnitude.
func (f *Format) InRange(x float64) bool {
	switch {
	case math.IsNaN(x):
		return f.specials != onlyFinite
	case math.IsInf(x, 0):
		return f.HasInfinity()
	case f.powerOfTwo && x <= 0:
		return false
	default:
		return f == F64 || f.roundMagnitude(math.Abs(x)) <= f.Largest()
	}
}

// Encode rounds x to the nearest number of the format, ties to even. What is too
// large becomes infinity; failing that, NaN; failing that, the largest number.
func (f *Format) Encode(x float64) uint64 {
	switch {
	case f == F64:
		return math.Float64bits(x)
	case f == F32 && math.Abs(x) <= math.MaxFloat32:
		return uint64(math.Float32bits(float32(x)))
	}
	return f.encodeFields(x)
}

func (f *Format) encodeFields(x float64) uint64 {
	var sign uint64
	if math.Signbit(x) && !f.powerOfTwo {
		sign = f.SignBit()
	}
	if math.IsNaN(x) || f.powerOfTwo && x < 0 {
		return sign | f.NaN()
	}
	magnitude := f.roundMagnitude(math.Abs(x))
	switch {
	case magnitude == 0 && f.specials == negativeZeroNaN:
		return 0
	case magnitude <= f.Largest():
		return sign | magnitude
	case f.specials == onlyFinite:
		return sign | f.Largest()
	default:
		return sign | (f.Largest() + 1)
	}
}

// roundMagnitude returns the exponent and fraction fields for x >= 0, as if the exponent had no top.
func (f *Format) roundMagnitude(x float64) uint64 {
	if math.IsInf(x, 0) {
		return math.MaxUint64
	}
	if x == 0 {
		return 0
	}
	lowestField := 1
	if f.powerOfTwo {
		lowestField = 0
	}
	_, exponent := math.Frexp(x)
	field := max(exponent-1+f.bias, lowestField)
	// The leading bit of the significand carries into the exponent field.
	significand := int64(math.RoundToEven(math.Ldexp(x, f.FractionBits+f.bias-field)))
	return uint64(max(int64(field-1)<<f.FractionBits+significand, 0))
}
