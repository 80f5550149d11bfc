package precise

import "math"

// outOfRange is an exponent whose power, even of 2, is far beyond every float.
const outOfRange = 2000

func bounded(x float64) pair { return of(max(-outOfRange, min(x, outOfRange))) }

// expParts returns e^x as (1 + excess) × 2^exponent.
func expParts(x pair) (excess pair, exponent int) {
	whole := math.Round(x.hi / math.Ln2)
	rest := x.minus(ln2.times(of(whole)))
	return series(rest, rest, func(n float64) (float64, float64) { return 1, n + 1 }), int(whole)
}

// expTimes returns e^x × factor, and rounds last, so that nothing overflows or underflows early.
func expTimes(x, factor pair) pair {
	excess, exponent := expParts(x)
	return one.plus(excess).times(factor).scaled(exponent)
}

// Exp returns e^x.
func Exp(x float64) float64 { return expTimes(bounded(x), one).hi }

// Exp2 returns 2^x.
func Exp2(x float64) float64 { return expTimes(bounded(x).times(ln2), one).hi }

// Expm1 returns e^x - 1.
func Expm1(x float64) float64 {
	switch excess, exponent := expParts(bounded(x)); {
	case x == 0:
		return x
	case exponent == 0:
		return excess.hi
	case exponent < 0:
		return one.plus(excess).scaled(exponent).minus(one).hi
	default:
		return one.plus(excess).minus(one.scaled(-exponent)).scaled(exponent).hi
	}
}

// hyperbolic returns sinh |x| and cosh x, both divided by 2^exponent.
func hyperbolic(x float64) (sinh, cosh pair, exponent int) {
	excess, exponent := expParts(bounded(math.Abs(x)))
	rising := one.plus(excess)
	falling := one.over(rising).scaled(-2 * exponent)
	return rising.minus(falling), rising.plus(falling), exponent - 1
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	if isTiny(x) {
		return x
	}
	sinh, _, exponent := hyperbolic(x)
	return math.Copysign(sinh.scaled(exponent).hi, x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	_, cosh, exponent := hyperbolic(x)
	return cosh.scaled(exponent).hi
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if isTiny(x) {
		return x
	}
	sinh, cosh, _ := hyperbolic(x)
	return math.Copysign(sinh.over(cosh).hi, x)
}

// Pow returns x^y.
func Pow(x, y float64) float64 {
	if !isOrdinary(x) || !isOrdinary(y) || x < 0 && y != math.Trunc(y) {
		return math.Pow(x, y)
	}
	return power(x, of(y), math.Abs(math.Mod(y, 2)) == 1)
}

// PowInt returns x^n, also for an n that no float holds.
func PowInt(x float64, n int64) float64 {
	const lowBits = 1<<32 - 1
	if !isOrdinary(x) {
		return math.Pow(x, float64(max(-1, min(n, 1))*(2-n&1))) // only its sign and its parity count
	}
	return power(x, sum(float64(n&^lowBits), float64(n&lowBits)), n&1 != 0)
}

func power(x float64, y pair, isOdd bool) float64 {
	logarithm := log(of(math.Abs(x)))
	exponent := bounded(logarithm.hi * y.hi)
	if math.Abs(exponent.hi) < outOfRange {
		exponent = logarithm.times(y)
	}
	magnitude := expTimes(exponent, one).hi
	if isOdd {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if !isOrdinary(x) {
		return x
	}
	return math.Copysign(expTimes(log(of(math.Abs(x))).over(of(3)), one).hi, x)
}
