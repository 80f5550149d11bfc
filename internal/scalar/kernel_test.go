package scalar

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// drawBits favours the ends of the range, where overflow begins.
func drawBits(random *rand.Rand, t Type) uint64 {
	if random.IntN(2) == 0 {
		return t.Wrap(random.Uint64())
	}
	return t.Wrap(random.Uint64N(2)<<(t.Width-1) + random.Uint64N(5) - 2)
}

func TestIntegerKernelsAgreeWithExactArithmetic(t *testing.T) {
	floorDiv := func(z, a, b *big.Int) *big.Int {
		if b.Sign() < 0 {
			return z.Div(new(big.Int).Neg(a), new(big.Int).Neg(b))
		}
		return z.Div(a, b)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{4, 8, 32, 48, 64} {
		elem := Type{Width: width}
		for name, c := range map[string]struct {
			kernel Kernel
			exact  func(z, a, b *big.Int) *big.Int
		}{
			"Add": {Add, (*big.Int).Add}, "Sub": {Sub, (*big.Int).Sub}, "DivSI": {DivSI, (*big.Int).Quo},
			"RemSI": {RemSI, (*big.Int).Rem}, "FloorDivSI": {FloorDivSI, floorDiv},
			"CeilDivSI": {CeilDivSI, func(z, a, b *big.Int) *big.Int {
				return z.Neg(floorDiv(z, new(big.Int).Neg(a), b))
			}},
			"Abs":       {Abs, func(z, a, _ *big.Int) *big.Int { return z.Abs(a) }},
			"MulHighSI": {MulHighSI, func(z, a, b *big.Int) *big.Int { return z.Rsh(z.Mul(a, b), uint(width)) }},
		} {
			for range 500 {
				a, b := drawBits(random, elem), max(drawBits(random, elem), 1)
				want := c.exact(new(big.Int), big.NewInt(elem.Signed(a)), big.NewInt(elem.Signed(b)))
				fits := want.IsInt64() && elem.Holds(want.Int64())
				if got, why := c.kernel(Same(elem), a, b, 0); fits != (why == Defined) ||
					fits && elem.Signed(got) != want.Int64() {
					t.Fatalf("%s of %#x and %#x in %d bits is %#x (%s), want %s", name, a, b, width, got, why, want)
				}
			}
		}
	}
}

func TestEdges(t *testing.T) {
	i8, i16, i32, i64 := Type{Width: 8}, Type{Width: 16}, Type{Width: 32}, Type{Width: 64}
	f32, f64 := Type{Width: 32, Format: F32}, Type{Width: 64, Format: F64}
	float := f32.FromFloat
	ramp := Lookup(func(i int) int64 { return int64(3 * i) })
	for name, c := range map[string]struct {
		kernel  Kernel
		types   Types
		a, b, c uint64
		want    uint64
		why     Undefined
	}{
		"a wide integer rounds once": {SIToFP, Types{i64, f32}, 1<<60 + 1<<36 + 1,
			0, 0, float(1<<60 + 1<<37), Defined},
		"a fused product rounds once": {FMA, Same(f32), float(1 + 0x1p-12), float(1 + 0x1p-12),
			float(0x1p-80), float(1 + 0x1p-11 + 0x1p-23), Defined},
		"the log of a subnormal":         {Log, Same(f64), 1, 0, 0, f64.FromFloat(-1074 * math.Ln2), Defined},
		"zeros are ordered":              {MaximumF, Same(f32), f32.Format.SignBit(), 0, 0, 0, Defined},
		"a cast saturates at 2^63":       {Cast, Types{f32, i64}, float(0x1p63), 0, 0, math.MaxInt64, Defined},
		"fptosi does not":                {FPToSI, Types{f32, i8}, float(128), 0, 0, 127, FloatOutOfRange},
		"NaN is no integer":              {Cast, Types{f32, i8}, F32.NaN(), 0, 0, 0, NaNToInteger},
		"a narrow negation saturates":    {Negate, Same(i8), 0x80, 0, 0, 127, Defined},
		"a wide one overflows":           {Negate, Same(i32), 1 << 31, 0, 0, 1 << 31, Overflow},
		"a shift by the width":           {ShRUI, Same(i8), 1, 8, 0, 0, ShiftOutOfRange},
		"a product widens":               {Mul, Types{i8, i32}, 100, i8.FromInt(-100), 0, i32.FromInt(-10000), Defined},
		"a table interpolates":           {ramp, Types{i16, i32}, 64, 0, 0, 3*256<<7 + 3*64, Defined},
		"TOSA has no negative base":      {Pow, Same(f32), float(-2), float(2), 0, float(4), PowerOutOfDomain},
		"a shift by one less":            {ShRUI, Same(i8), 128, 7, 0, 1, Defined},
		"a rounding shift by the width":  {ShRRounding, Same(i8), 0, 8, 0, 0, ShiftOutOfRange},
		"and by one less":                {ShRRounding, Same(i8), 64, 7, 0, 1, Defined},
		"a product shifted by 63":        {Mul, Same(i32), 1 << 31, 1 << 31, 63, 1, Defined},
		"and by 64":                      {Mul, Same(i32), 1, 1, 64, 0, ShiftOutOfRange},
		"only an i32 is shifted":         {Mul, Types{i16, i32}, 1, 1, 1, 0, ShiftOutOfRange},
		"a shifted product overflows":    {Mul, Same(i32), 1 << 30, 4, 1, 1 << 31, Overflow},
		"a scaling by 63":                {ApplyScale(i32, false), Same(i32), 1, 1, 63, 0, Defined},
		"a scaling by 64":                {ApplyScale(i32, false), Same(i32), 0, 1, 64, 0, ShiftOutOfRange},
		"a scaling by 0":                 {ApplyScale(i32, false), Same(i32), 7, 3, 0, 21, Defined},
		"which cannot round twice":       {ApplyScale(i32, true), Same(i32), 7, 3, 0, 21, ShiftOutOfRange},
		"as one by 1 can":                {ApplyScale(i32, true), Same(i32), 7, 3, 1, 11, Defined},
		"the least i64 has no negation":  {Negate, Same(i64), 1 << 63, 0, 0, 1 << 63, Overflow},
		"a sum that just carries":        {AddCarry, Same(i8), 255, 1, 0, 1, Defined},
		"a sum with nothing":             {AddCarry, Same(i8), 255, 0, 0, 0, Defined},
		"zero to a positive power":       {Pow, Same(f32), 0, float(0.5), 0, 0, Defined},
		"zero to the power of zero":      {Pow, Same(f32), 0, 0, 0, float(1), PowerOutOfDomain},
		"an infinite exponent":           {Pow, Same(f32), float(0.5), f32.Highest(), 0, 0, PowerOutOfDomain},
		"an infinite base":               {Pow, Same(f32), f32.Highest(), 0, 0, float(1), PowerOutOfDomain},
		"0 to a negative exponent":       {IPowI, Same(i8), 0, 0xFF, 0, 0, DivisionByZero},
		"1 to a negative exponent":       {IPowI, Same(i8), 1, 0xFF, 0, 1, Defined},
		"2 to a negative exponent":       {IPowI, Same(i8), 2, 0xFF, 0, 0, Defined},
		"2 to the exponent 0":            {IPowI, Same(i8), 2, 0, 0, 1, Defined},
		"-1 to a negative, odd exponent": {IPowI, Same(i8), 0xFF, i8.FromInt(-3), 0, 0xFF, Defined},
	} {
		if got, why := c.kernel(c.types, c.a, c.b, c.c); got != c.want || why != c.why {
			t.Errorf("%s: got %#x (%s), want %#x (%s)", name, got, why, c.want, c.why)
		}
	}
}
