package simd

import (
	"math"

	"tosa-opt/internal/scalar"
)

// Op stands for a scalar.Kernel. Its data operands must all have the type of the first.
type Op func(scalar.Types) Kernel

// For returns the kernel for some types. A nil Op has the zero Kernel.
func (op Op) For(types scalar.Types) Kernel {
	if op == nil {
		return Kernel{}
	}
	return op(types)
}

// Each of these stands for the kernel of its name in package scalar. Since a row with a NaN
// is declined, one that propagates NaN also stands for the one that ignores it.
var (
	AddI  = integer(add, unsigned)
	SubI  = integer(subtract, unsigned)
	MulI  = integer(multiply, unsigned)
	AndI  = integer(and, unsigned)
	OrI   = integer(or, unsigned)
	XOrI  = integer(xor, unsigned)
	ShLI  = integer(shiftLeft, unsigned)
	ShRUI = integer(shiftRight, unsigned)
	ShRSI = integer(shiftRightSigned, signed)
	MaxSI = integer(maximum, signed)
	MinSI = integer(minimum, signed)
	MaxUI = integer(maximum, unsigned)
	MinUI = integer(minimum, unsigned)
	ExtSI = resizing(extend, signed)
	ExtUI = resizing(extend, unsigned)

	AddF     = float(addFloats)
	SubF     = float(subtractFloats)
	MulF     = float(multiplyFloats)
	DivF     = float(divideFloats)
	NegF     = float(negateFloat)
	AbsF     = float(absFloat)
	FMA      = float(fuseFloats)
	MaximumF = float(maximumFloat)
	MinimumF = float(minimumFloat)

	Add     = either(onlySigned(integer(addExactly, signed)), AddF)
	Sub     = either(onlySigned(integer(subtractExactly, signed)), SubF)
	Mul     = either(resizing(multiplyUnshifted, byType), MulF)
	Maximum = either(integer(maximum, byType), MaximumF)
	Minimum = either(integer(minimum, byType), MinimumF)
	Clamp   = either(integer(clamp, byType), float(clampFloat))
)

// reading says whether the top bit of an integer counts as negative.
type reading uint8

const (
	unsigned reading = iota
	signed
	byType
)

func (r reading) sign(t scalar.Type) uint64 {
	if r == unsigned || r == byType && t.Lowest() == 0 {
		return 0
	}
	return 1 << (t.Width - 1)
}

func newKernel(c code, r reading, t scalar.Types) Kernel {
	sign := r.sign(t.In)
	return Kernel{
		code: c, mask: t.Out.MaxUnsigned(), sign: sign, bias: sign ^ 1<<63, longestShift: uint64(t.In.Width - 1),
	}
}

// where returns the operation that has a loop for the types that meet a condition.
func where(c code, r reading, condition func(in, out scalar.Type) bool) Op {
	return func(t scalar.Types) Kernel {
		if !condition(t.In, t.Out) {
			return Kernel{}
		}
		return newKernel(c, r, t)
	}
}

func integer(c code, r reading) Op {
	return where(c, r, func(in, out scalar.Type) bool { return !in.IsFloat() && in == out })
}

func resizing(c code, r reading) Op {
	return where(c, r, func(in, out scalar.Type) bool { return !in.IsFloat() && !out.IsFloat() })
}

func float(c code) Op {
	return where(c, signed, func(in, out scalar.Type) bool { return in.Format == scalar.F32 && in == out })
}

func onlySigned(op Op) Op {
	return func(t scalar.Types) Kernel {
		if byType.sign(t.In) == 0 {
			return Kernel{}
		}
		return op(t)
	}
}

func either(onIntegers, onFloats Op) Op {
	return func(t scalar.Types) Kernel {
		if t.In.IsFloat() {
			return onFloats(t)
		}
		return onIntegers(t)
	}
}

// Select stands for scalar.Select, which moves elements of any type.
func Select(scalar.Types) Kernel { return Kernel{code: choose} }

// SIToFP stands for scalar.SIToFP.
func SIToFP(t scalar.Types) Kernel {
	if t.In.Width > 32 || t.Out.Format != scalar.F32 {
		return Kernel{}
	}
	return newKernel(toFloat, signed, t)
}

// Cast stands for scalar.Cast.
func Cast(t scalar.Types) (k Kernel) {
	switch in, out := t.In, t.Out; {
	case out.Width == 1:
	case in.Format == scalar.F32 && !out.IsFloat() && out.Width <= 32:
		k = newKernel(toInteger, signed, t)
		k.saturateTo(out)
	case in.IsFloat():
	case !out.IsFloat():
		k = newKernel(extend, byType, t)
	case out.Format == scalar.F32 && in.Width <= 32 && in.Highest() <= math.MaxInt32:
		k = newKernel(toFloat, byType, t)
	}
	return k
}

func (k *Kernel) saturateTo(t scalar.Type) { k.low, k.high = t.Int(t.Lowest()), t.Int(t.Highest()) }

// Comparing returns the Op for a kernel that compares, such as one of scalar.CmpI.
// It learns the predicate by asking the kernel.
func Comparing(kernel scalar.Kernel) Op {
	return func(t scalar.Types) Kernel {
		answer := func(a, b uint64) uint64 {
			bit, _ := kernel(t, a, b, 0)
			return bit
		}
		k, one := newKernel(compare, unsigned, t), t.In.One()
		switch {
		case t.Out.Width != 1 || t.In.Width == 1 || t.In.IsFloat() && t.In.Format != scalar.F32:
			return Kernel{}
		case t.In.IsFloat():
			k.code = compareFloats
		case answer(t.In.MaxUnsigned(), 0) != answer(one, 0):
			k = newKernel(compare, signed, t)
		}
		k.ifEqual = answer(0, 0)
		k.ifLess, k.ifGreater = answer(0, one)^k.ifEqual, answer(one, 0)^k.ifEqual
		return k
	}
}

// Rescale returns the kernel of tosa.rescale. Its operands are a value, and the multiplier, of at most
// 32 bits, and the shift of a scalar.Scale that has passed Check.
func Rescale(t scalar.Types, inputZero, outputZero int64, doubleRound bool) Kernel {
	fits := func(n int64) bool { return n == int64(int32(n)) }
	// The loop multiplies 32 bits by 32. What it scales is at most 2^30 and a little, so a small zero point
	// cannot overflow.
	if t.In.Width > 32 || t.Out.Width > 32 ||
		outputZero != int64(int16(outputZero)) && outputZero != int64(uint16(outputZero)) ||
		!fits(t.In.Int(t.In.Lowest())-inputZero) || !fits(t.In.Int(t.In.Highest())-inputZero) {
		return Kernel{}
	}
	k := newKernel(rescale, byType, t)
	k.inputZero, k.outputZero, k.secondRounding = inputZero, outputZero, int64(scalar.FromBool(doubleRound))<<30
	k.saturateTo(t.Out)
	return k
}
