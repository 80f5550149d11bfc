package scalar

import (
	"math"

	"tosa-opt/internal/scalar/precise"
)

// The float operations of arith and math, under their names there. Each is computed
// as a float64 and rounded once, which for the basic operations is what IEEE 754 asks.
var (
	AddF = binary(func(a, b float64) float64 { return a + b })
	SubF = binary(func(a, b float64) float64 { return a - b })
	MulF = binary(func(a, b float64) float64 { return a * b })
	DivF = binary(func(a, b float64) float64 { return a / b })
	RemF = binary(math.Mod)

	MaximumF = binary(func(a, b float64) float64 { return max(a, b) })
	MinimumF = binary(func(a, b float64) float64 { return min(a, b) })
	MaxNumF  = skippingNaN(MaximumF)
	MinNumF  = skippingNaN(MinimumF)

	NegF     = withSign(func(a, _ uint64) uint64 { return ^a })
	AbsF     = withSign(func(_, _ uint64) uint64 { return 0 })
	CopySign = withSign(func(_, b uint64) uint64 { return b })

	Ceil      = unary(math.Ceil)
	Floor     = unary(math.Floor)
	Trunc     = unary(math.Trunc)
	Round     = unary(math.Round)
	RoundEven = unary(math.RoundToEven)

	Sqrt       = unary(math.Sqrt)
	Rsqrt      = elementary(func(a float64) float64 { return 1 / math.Sqrt(a) }, precise.Rsqrt)
	Cbrt       = elementary(math.Cbrt, precise.Cbrt)
	Reciprocal = unary(func(a float64) float64 { return 1 / a })
	PowF       = elementaryOfTwo(narrowPow, precise.Pow)
	Exp        = elementary(math.Exp, precise.Exp)
	Exp2       = elementary(math.Exp2, precise.Exp2)
	ExpM1      = elementary(math.Expm1, precise.Expm1)
	Log        = elementary(math.Log, precise.Log)
	Log2       = elementary(func(a float64) float64 { return math.Log(a) / math.Ln2 }, precise.Log2)
	Log10      = elementary(math.Log10, precise.Log10)
	Log1p      = elementary(math.Log1p, precise.Log1p)
	Erf        = elementary(math.Erf, precise.Erf)
	Erfc       = elementary(math.Erfc, precise.Erfc)
	Sigmoid    = then(then(then(NegF, Exp), plusOne), Reciprocal)

	Sin   = elementary(math.Sin, precise.Sin)
	Cos   = elementary(math.Cos, precise.Cos)
	Tan   = elementary(math.Tan, precise.Tan)
	Asin  = elementary(math.Asin, precise.Asin)
	Acos  = elementary(math.Acos, precise.Acos)
	Atan  = elementary(math.Atan, precise.Atan)
	Atan2 = elementaryOfTwo(math.Atan2, precise.Atan2)
	Sinh  = elementary(math.Sinh, precise.Sinh)
	Cosh  = elementary(math.Cosh, precise.Cosh)
	Tanh  = elementary(math.Tanh, precise.Tanh)
	Asinh = elementary(math.Asinh, precise.Asinh)
	Acosh = elementary(math.Acosh, precise.Acosh)
	Atanh = elementary(math.Atanh, precise.Atanh)

	IsNaN    = classify(func(_ *Format, a float64) bool { return math.IsNaN(a) })
	IsInf    = classify(func(_ *Format, a float64) bool { return math.IsInf(a, 0) })
	IsFinite = classify(func(_ *Format, a float64) bool { return isFinite(a) })
	IsNormal = classify(func(f *Format, a float64) bool { return isFinite(a) && math.Abs(a) >= f.SmallestNormal() })
)

var plusOne = unary(func(a float64) float64 { return 1 + a })

// FMA gives a*b + c, rounded once.
func FMA(t Types, a, b, c uint64) (uint64, Undefined) {
	x, y, z := t.In.Float(a), t.In.Float(b), t.In.Float(c)
	sum := math.FMA(x, y, z)
	if t.In.Format != F64 && isFinite(sum) {
		// The product is exact. Making an inexact sum odd keeps the second rounding from seeing a false tie.
		product := float64(x * y)
		share := sum - product
		if lost := (product - (sum - share)) + (z - share); lost != 0 && math.Float64bits(sum)&1 == 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
	}
	return t.Out.FromFloat(sum), Defined
}

// FPowI returns the kernel that raises a float to a signed power of the given type.
func FPowI(exponent Type) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return t.Out.result(precise.PowInt(t.In.Float(a), exponent.Signed(b))), Defined
	}
}

// ClampF keeps a between b and c. A NaN stays one.
func ClampF(t Types, a, b, c uint64) (uint64, Undefined) {
	return t.Out.result(min(max(t.In.Float(a), t.In.Float(b)), t.In.Float(c))), Defined
}

// narrowPow is good to an f32. Go's power loses a bit each time that the exponent doubles.
func narrowPow(a, b float64) float64 {
	if math.Abs(b) > 1024 {
		return precise.Pow(a, b)
	}
	return math.Pow(a, b)
}

func isFinite(a float64) bool { return math.Abs(a) <= math.MaxFloat64 }

// result is FromFloat with one NaN for all, so that no result depends on the processor.
func (t Type) result(f float64) uint64 {
	if math.IsNaN(f) {
		return t.Format.NaN()
	}
	return t.Format.Encode(f)
}

func unary(f func(float64) float64) Kernel {
	return func(t Types, a, _, _ uint64) (uint64, Undefined) { return t.Out.result(f(t.In.Float(a))), Defined }
}

func binary(f func(a, b float64) float64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return t.Out.result(f(t.In.Float(a), t.In.Float(b))), Defined
	}
}

// elementary returns the kernel of a function that Go's math computes fast, and package precise exactly.
// The last bits of the fast one depend on the processor, so it serves only where they cannot show.
func elementary(fast, exact func(float64) float64) Kernel {
	return func(t Types, a, _, _ uint64) (uint64, Undefined) {
		x := t.In.Float(a)
		if t.Out.Format != F64 {
			if estimate := fast(x); t.Out.roundsSafely(estimate) {
				return t.Out.result(estimate), Defined
			}
		}
		return t.Out.result(exact(x)), Defined
	}
}

func elementaryOfTwo(fast, exact func(a, b float64) float64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		x, y := t.In.Float(a), t.In.Float(b)
		if t.Out.Format != F64 {
			if estimate := fast(x, y); t.Out.roundsSafely(estimate) {
				return t.Out.result(estimate), Defined
			}
		}
		return t.Out.result(exact(x, y)), Defined
	}
}

// roundsSafely reports whether all numbers that agree with x in 36 bits round to one element of a narrow type.
func (t Type) roundsSafely(x float64) bool {
	const unsure, margin = 1 << 17, 0x1p-36
	// A tie has at most 25 significant bits, so the other 28 of a float64 tell that most numbers are near none.
	if (math.Float64bits(x)+unsure)&(1<<28-1) > 2*unsure {
		return true
	}
	return t.result(x*(1-margin)) == t.result(x*(1+margin))
}

// then chains two unary kernels, for the functions that TOSA defines in steps that each round.
func then(first, second Kernel) Kernel {
	return func(t Types, a, _, _ uint64) (uint64, Undefined) {
		a, _ = first(t, a, 0, 0)
		return second(t, a, 0, 0)
	}
}

func classify(test func(*Format, float64) bool) Kernel {
	return func(t Types, a, _, _ uint64) (uint64, Undefined) {
		return FromBool(test(t.In.Format, t.In.Float(a))), Defined
	}
}

// skippingNaN returns a kernel that gives the other operand where one is NaN.
func skippingNaN(k Kernel) Kernel {
	return func(t Types, a, b, c uint64) (uint64, Undefined) {
		switch {
		case math.IsNaN(t.In.Float(a)):
			return b, Defined
		case math.IsNaN(t.In.Float(b)):
			return a, Defined
		default:
			return k(t, a, b, c)
		}
	}
}

// withSign returns a kernel that gives a the sign bit of another pattern.
func withSign(source func(a, b uint64) uint64) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		format := t.In.Format
		magnitude := a &^ format.SignBit()
		if format.specials == negativeZeroNaN && magnitude == 0 {
			return a, Defined
		}
		return t.Out.Wrap(magnitude | source(a, b)&format.SignBit()), Defined
	}
}
