package scalar

import "math"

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
	Rsqrt      = then(Sqrt, Reciprocal)
	Cbrt       = unary(math.Cbrt)
	Reciprocal = unary(func(a float64) float64 { return 1 / a })
	PowF       = binary(math.Pow)
	Exp        = unary(math.Exp)
	Exp2       = unary(math.Exp2)
	ExpM1      = unary(math.Expm1)
	Log        = unary(log)
	Log2       = unary(math.Log2)
	Log10      = unary(func(a float64) float64 { return log(a) * (1 / math.Ln10) })
	Log1p      = unary(math.Log1p)
	Erf        = unary(math.Erf)
	Erfc       = unary(math.Erfc)
	Sigmoid    = then(then(expOfNegated, plusOne), Reciprocal)

	Sin   = unary(math.Sin)
	Cos   = unary(math.Cos)
	Tan   = unary(math.Tan)
	Asin  = unary(math.Asin)
	Acos  = unary(math.Acos)
	Atan  = unary(math.Atan)
	Atan2 = binary(math.Atan2)
	Sinh  = unary(math.Sinh)
	Cosh  = unary(math.Cosh)
	Tanh  = unary(math.Tanh)
	Asinh = unary(math.Asinh)
	Acosh = unary(math.Acosh)
	Atanh = unary(math.Atanh)

	IsNaN    = classify(func(_ *Format, a float64) bool { return math.IsNaN(a) })
	IsInf    = classify(func(_ *Format, a float64) bool { return math.IsInf(a, 0) })
	IsFinite = classify(func(_ *Format, a float64) bool { return isFinite(a) })
	IsNormal = classify(func(f *Format, a float64) bool { return isFinite(a) && math.Abs(a) >= f.SmallestNormal() })
)

// The first two steps of Sigmoid.
var (
	expOfNegated = unary(func(a float64) float64 { return math.Exp(-a) })
	plusOne      = unary(func(a float64) float64 { return 1 + a })
)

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
		return t.Out.result(math.Pow(t.In.Float(a), float64(exponent.Signed(b)))), Defined
	}
}

// ClampF keeps a between b and c. A NaN stays one.
func ClampF(t Types, a, b, c uint64) (uint64, Undefined) {
	return t.Out.result(min(max(t.In.Float(a), t.In.Float(b)), t.In.Float(c))), Defined
}

// log scales a subnormal number first, since math.Log is wrong for those on amd64.
func log(a float64) float64 {
	if a > 0 && a < 0x1p-1022 {
		return math.Log(a*0x1p54) - 54*math.Ln2
	}
	return math.Log(a)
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
