package precise

import "math"

// tailStart is where the series gives way to the continued fraction; beyond tailEnd the tail is below every float.
const tailStart, tailEnd = 2, 28

// central is erf, as e^(-x²) × 2/√π × (x + 2x³/3 + 4x⁵/15 + ...), whose terms do not cancel.
func central(x float64) pair {
	square := product(x, x)
	terms := series(of(2), square, func(n float64) (float64, float64) { return 2, 2*n + 1 })
	fraction, exponent := math.Frexp(x) // so that the product of a subnormal keeps its bits
	return expTimes(square.negated(), terms.over(sqrtPi)).times(of(fraction)).scaled(exponent)
}

// tail is erfc, as e^(-x²)/√π / (x + (1/2)/(x + (2/2)/(x + ...))).
func tail(x float64) pair {
	x = min(x, tailEnd)
	fraction := of(x)
	for n := 12 + math.Ceil(400/(x*x)); n > 0; n-- {
		fraction = of(n / 2).over(fraction).plus(of(x))
	}
	return expTimes(product(x, -x), one.over(fraction.times(sqrtPi)))
}

// Erf returns the error function.
func Erf(x float64) float64 {
	if math.Abs(x) >= tailStart {
		return math.Copysign(one.minus(tail(math.Abs(x))).hi, x)
	}
	return math.Copysign(central(x).hi, x)
}

// Erfc returns 1 - Erf(x).
func Erfc(x float64) float64 {
	switch {
	case x >= tailStart:
		return tail(x).hi
	case x <= -tailStart:
		return of(2).minus(tail(-x)).hi
	default:
		return one.minus(central(x)).hi
	}
}
