package precise

import "math"

// log takes a positive, finite number. With a fraction f near 1, it sums 2 atanh((f-1)/(f+1)).
func log(x pair) pair {
	fraction, exponent := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		exponent--
	}
	x = x.scaled(-exponent)
	ratio := x.minus(one).over(x.plus(one))
	atanh := series(ratio, ratio.times(ratio), func(n float64) (float64, float64) { return 2*n - 1, 2*n + 1 })
	return ln2.times(of(float64(exponent))).plus(atanh.scaled(1))
}

func logTo(x float64, logOfBase pair) float64 {
	if !isOrdinary(x) || x < 0 {
		return math.Log(x)
	}
	return log(of(x)).over(logOfBase).hi
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logTo(x, one) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logTo(x, ln2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logTo(x, ln10) }

// Log1p returns the natural logarithm of 1 + x.
func Log1p(x float64) float64 {
	switch {
	case !isOrdinary(x) || x <= -1:
		return math.Log1p(x)
	case isTiny(x):
		return x - x*x/2
	default:
		return log(sum(1, x)).hi
	}
}

// logOfRoot returns log(x + √(x² + offset)), for an offset of 1 or -1.
func logOfRoot(x, offset float64) float64 {
	if x > 0x1p40 { // the offset vanishes, and the square may overflow
		return log(of(x)).plus(ln2).hi
	}
	return log(product(x, x).plus(of(offset)).sqrt().plus(of(x))).hi
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if !isOrdinary(x) || isTiny(x) {
		return x
	}
	return math.Copysign(logOfRoot(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if !isOrdinary(x) || x < 1 {
		return math.Acosh(x)
	}
	return logOfRoot(x, -1)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch {
	case isTiny(x):
		return x
	case math.Abs(x) < 1:
		return log(sum(1, x).over(sum(1, -x))).hi / 2
	default:
		return math.Atanh(x)
	}
}
