package scalar

import "math"

// The elementwise operators of TOSA that take integers and floats alike. Their integers have
// the sign that the type says, and must not overflow. The remaining operators are
// Cast, Select, Compare, the shifts and the bitwise and float kernels.
var (
	Add = byKind(addExactly, AddF)
	Sub = byKind(subtractExactly, SubF)
	Abs = byKind(absExactly, AbsF)
	// Mul takes the shift as its third operand. Without one, integers wrap around.
	Mul = byKind(multiplyAndShift, MulF)
	// Negate takes the zero points of its input and its output as second and third operand.
	Negate = byKind(negateAround, NegF)
	// Maximum and Minimum propagate NaN; MaximumNumber and MinimumNumber ignore it.
	Maximum       = byKind(choose(Greater), MaximumF)
	Minimum       = byKind(choose(Less), MinimumF)
	MaximumNumber = byKind(choose(Greater), MaxNumF)
	MinimumNumber = byKind(choose(Less), MinNumF)
	// Clamp keeps a between b and c and propagates NaN; ClampNumber turns NaN into b.
	Clamp       = byKind(clampInteger, ClampF)
	ClampNumber = byKind(clampInteger, clampNumber)
)

func addExactly(t Types, a, b, _ uint64) (uint64, Undefined) {
	sum := t.Out.Wrap(a + b)
	return sum, Overflow.when(t.In.Order(sum, a) != t.In.Order(b, 0))
}

func subtractExactly(t Types, a, b, _ uint64) (uint64, Undefined) {
	difference := t.Out.Wrap(a - b)
	return difference, Overflow.when(t.In.Order(a, difference) != t.In.Order(b, 0))
}

func absExactly(t Types, a, _, _ uint64) (uint64, Undefined) {
	if t.In.Order(a, 0) == Less {
		return subtractExactly(t, 0, a, 0)
	}
	return a, Defined
}

func multiplyAndShift(t Types, a, b, shift uint64) (uint64, Undefined) {
	product := t.In.Int(a) * t.In.Int(b)
	if shift == 0 {
		return t.Out.FromInt(product), Defined
	}
	if shift > 63 || t.In.Width != 32 {
		return 0, ShiftOutOfRange
	}
	product = shiftRounding(product, shift)
	return t.Out.FromInt(product), Overflow.when(!t.Out.Holds(product))
}

// shiftRounding divides by 2^shift, for a shift of at least 1; a half rounds up.
func shiftRounding(n int64, shift uint64) int64 { return n>>shift + n>>(shift-1)&1 }

// negateAround saturates the types that are narrower than TOSA's 32-bit accumulator.
func negateAround(t Types, a, inputZero, outputZero uint64) (uint64, Undefined) {
	n := t.In.Int(inputZero) - t.In.Int(a) + t.Out.Int(outputZero)
	if t.In.Width >= 32 {
		return t.Out.FromInt(n), Overflow.when(!t.Out.Holds(n) || n == math.MinInt64)
	}
	return t.Out.FromInt(min(max(n, t.Out.Int(t.Out.Lowest())), int64(t.Out.Highest()))), Defined
}

func choose(wanted Order) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return Select(t, FromBool(t.In.Order(a, b) == wanted), a, b)
	}
}

func clampInteger(t Types, a, low, high uint64) (uint64, Undefined) {
	if t.In.Unsigned {
		return min(max(a, low), high), Defined
	}
	return t.Out.FromInt(min(max(t.In.Int(a), t.In.Int(low)), t.In.Int(high))), Defined
}

func clampNumber(t Types, a, low, high uint64) (uint64, Undefined) {
	a, _ = MaxNumF(t, a, low, 0)
	return MinNumF(t, a, high, 0)
}

// IntDiv is tosa.intdiv, which truncates towards zero.
func IntDiv(t Types, a, b, _ uint64) (uint64, Undefined) {
	if t.In.Unsigned {
		return DivUI(t, a, b, 0)
	}
	return DivSI(t, a, b, 0)
}

// ShRRounding is ShRSI with the result rounded to nearest; a half rounds up.
func ShRRounding(t Types, a, b, _ uint64) (uint64, Undefined) {
	if b == 0 {
		return a, Defined
	}
	return t.Out.FromInt(shiftRounding(t.In.Signed(a), b)), ShiftOutOfRange.when(b >= uint64(t.In.Width))
}

// Pow is tosa.pow: PowF, on the smaller domain that TOSA defines.
func Pow(t Types, a, b, _ uint64) (uint64, Undefined) {
	base, exponent := t.In.Float(a), t.In.Float(b)
	defined := isFinite(base) && isFinite(exponent) && (base > 0 || base == 0 && exponent > 0)
	power, _ := PowF(t, a, b, 0)
	return power, PowerOutOfDomain.when(!defined)
}

// Lookup returns the kernel of tosa.table, given the entries of the table. An 8-bit input
// picks one of 256; a 16-bit input interpolates between two of 513, with 7 bits of fraction.
func Lookup(entry func(i int) int64) Kernel {
	const fractionBits = 7
	return func(t Types, a, _, _ uint64) (uint64, Undefined) {
		position := int(t.In.Signed(a) - t.In.MinSigned())
		if t.In.Width <= 8 {
			return t.Out.FromInt(entry(position)), Defined
		}
		base := entry(position >> fractionBits)
		slope := entry(position>>fractionBits+1) - base
		value := base<<fractionBits + slope*int64(position&(1<<fractionBits-1))
		return t.Out.FromInt(value), SteepTable.when(slope != int64(int16(slope)))
	}
}
