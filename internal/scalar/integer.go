package scalar

import "math/bits"

// The integer operations of arith and math, under their names there. They wrap
// around, and take the sign from their name and not from the type.
var (
	AddI Kernel = func(t Types, a, b, _ uint64) (uint64, Undefined) { return t.Out.Wrap(a + b), Defined }
	SubI Kernel = func(t Types, a, b, _ uint64) (uint64, Undefined) { return t.Out.Wrap(a - b), Defined }
	MulI Kernel = func(t Types, a, b, _ uint64) (uint64, Undefined) { return t.Out.Wrap(a * b), Defined }
	AndI Kernel = func(_ Types, a, b, _ uint64) (uint64, Undefined) { return a & b, Defined }
	OrI  Kernel = func(_ Types, a, b, _ uint64) (uint64, Undefined) { return a | b, Defined }
	XOrI Kernel = func(_ Types, a, b, _ uint64) (uint64, Undefined) { return a ^ b, Defined }
	NotI Kernel = func(t Types, a, _, _ uint64) (uint64, Undefined) { return t.Out.Wrap(^a), Defined }
	NegI Kernel = func(t Types, a, _, _ uint64) (uint64, Undefined) { return t.Out.Wrap(-a), Defined }

	MaxUI Kernel = func(_ Types, a, b, _ uint64) (uint64, Undefined) { return max(a, b), Defined }
	MinUI Kernel = func(_ Types, a, b, _ uint64) (uint64, Undefined) { return min(a, b), Defined }
	MaxSI        = signed(func(a, b int64) int64 { return max(a, b) })
	MinSI        = signed(func(a, b int64) int64 { return min(a, b) })
	AbsI         = signed(func(a, _ int64) int64 { return max(a, -a) })

	DivUI      = unsignedDivision(func(a, b uint64) uint64 { return a / b })
	RemUI      = unsignedDivision(func(a, b uint64) uint64 { return a % b })
	CeilDivUI  = unsignedDivision(func(a, b uint64) uint64 { return a/b + FromBool(a%b != 0) })
	DivSI      = signedDivision(Overflow, func(a, b int64) int64 { return a / b })
	RemSI      = signedDivision(Defined, func(a, b int64) int64 { return a % b })
	FloorDivSI = signedDivision(Overflow, func(a, b int64) int64 { return a/b - int64(FromBool(a%b != 0 && a^b < 0)) })
	CeilDivSI  = signedDivision(Overflow, func(a, b int64) int64 { return a/b + int64(FromBool(a%b != 0 && a^b >= 0)) })

	ShLI  = shift(func(_ Type, a, by uint64) uint64 { return a << by })
	ShRUI = shift(func(_ Type, a, by uint64) uint64 { return a >> by })
	ShRSI = shift(func(t Type, a, by uint64) uint64 { return uint64(t.Signed(a) >> by) })

	CountLeadingZeros  = count(func(a uint64, width int) int { return width - bits.Len64(a) })
	CountTrailingZeros = count(func(a uint64, width int) int { return min(bits.TrailingZeros64(a), width) })
	CountOnes          = count(func(a uint64, _ int) int { return bits.OnesCount64(a) })
)

// AddCarry gives the carry out of an unsigned addition.
func AddCarry(t Types, a, b, _ uint64) (uint64, Undefined) {
	return FromBool(t.In.Wrap(a+b) < a), Defined
}

// MulHighUI gives the upper half of an unsigned product of twice the width.
func MulHighUI(t Types, a, b, _ uint64) (uint64, Undefined) {
	high, low := bits.Mul64(a, b)
	return t.In.Wrap(high<<(64-t.In.Width) | low>>t.In.Width), Defined
}

// MulHighSI gives the upper half of a signed product of twice the width.
func MulHighSI(t Types, a, b, _ uint64) (uint64, Undefined) {
	high, _ := MulHighUI(t, a, b, 0)
	return t.In.Wrap(high - b*FromBool(t.In.Signed(a) < 0) - a*FromBool(t.In.Signed(b) < 0)), Defined
}

// IPowI raises a signed integer to a signed power, truncating towards zero.
func IPowI(t Types, a, b, _ uint64) (uint64, Undefined) {
	if base := t.In.Signed(a); t.In.Signed(b) < 0 && base != 1 && base != -1 {
		return 0, DivisionByZero.when(base == 0)
	}
	power := uint64(1)
	for ; b != 0; a, b = a*a, b>>1 {
		if b&1 != 0 {
			power *= a
		}
	}
	return t.Out.Wrap(power), Defined
}

func signed(f func(a, b int64) int64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return t.Out.FromInt(f(t.In.Signed(a), t.In.Signed(b))), Defined
	}
}

func unsignedDivision(f func(a, b uint64) uint64) Kernel {
	return func(_ Types, a, b, _ uint64) (uint64, Undefined) {
		if b == 0 {
			return 0, DivisionByZero
		}
		return f(a, b), Defined
	}
}

// signedDivision returns a kernel that reports the least number divided by -1 as given.
func signedDivision(leastByMinusOne Undefined, f func(a, b int64) int64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		if b == 0 {
			return 0, DivisionByZero
		}
		x, y := t.In.Signed(a), t.In.Signed(b)
		return t.Out.FromInt(f(x, y)), leastByMinusOne.when(y == -1 && x == t.In.MinSigned())
	}
}

func shift(f func(t Type, a, by uint64) uint64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return t.Out.Wrap(f(t.In, a, b)), ShiftOutOfRange.when(b >= uint64(t.In.Width))
	}
}

func count(f func(a uint64, width int) int) Kernel {
	return func(t Types, a, _, _ uint64) (uint64, Undefined) {
		return t.Out.Wrap(uint64(f(a, t.In.Width))), Defined
	}
}
