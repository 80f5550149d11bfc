package scalar

import (
	"math"
	"math/big"
	"sync"
)

// The elementary functions in hundreds of bits, by other methods than those under test.

const referenceBits = 256

type number = *big.Float

func exactly(x float64) number { return new(big.Float).SetPrec(referenceBits).SetFloat64(x) }
func add(a, b number) number   { return new(big.Float).Add(a, b) }
func sub(a, b number) number   { return new(big.Float).Sub(a, b) }
func mul(a, b number) number   { return new(big.Float).Mul(a, b) }
func quo(a, b number) number   { return new(big.Float).Quo(a, b) }
func neg(a number) number      { return new(big.Float).Neg(a) }
func root(a number) number     { return new(big.Float).Sqrt(a) }

func timesTwoTo(a number, n int) number { return new(big.Float).SetMantExp(a, n) }

// roomy gives x the bits that a sum with 1 needs to keep all of it.
func roomy(x number) number {
	return new(big.Float).SetPrec(referenceBits + uint(max(0, -x.MantExp(nil)))).Set(x)
}

// powerSeries sums first × x^n / (step(1) × ... × step(n)) / divisor(n).
func powerSeries(first, x number, step, divisor func(n float64) float64) number {
	total, power := first, first
	for n := 1.0; power.Sign() != 0 && power.MantExp(nil) > total.MantExp(nil)-int(first.Prec()); n++ {
		power = quo(mul(power, x), big.NewFloat(step(n)))
		total = add(total, quo(power, big.NewFloat(divisor(n))))
	}
	return total
}

func unit(float64) float64  { return 1 }
func odd(n float64) float64 { return 2*n + 1 }

var bigOne = exactly(1)

var bigPi = sync.OnceValue(func() number {
	atanOfInverse := func(n float64) number {
		x := quo(bigOne, exactly(n).SetPrec(1600))
		return powerSeries(x, neg(mul(x, x)), unit, odd)
	}
	return sub(timesTwoTo(atanOfInverse(5), 4), timesTwoTo(atanOfInverse(239), 2))
})

// bigExpM1 doubles its way up from a small argument.
func bigExpM1(x number) number {
	halvings := max(0, x.MantExp(nil)+8)
	x = timesTwoTo(x, -halvings)
	y := powerSeries(x, x, func(n float64) float64 { return n + 1 }, unit)
	for range halvings {
		y = mul(y, add(y, exactly(2)))
	}
	return y
}

func bigExp(x number) number {
	switch {
	case x.Sign() < 0:
		return quo(bigOne, bigExp(neg(x)))
	case x.Cmp(exactly(5000)) > 0:
		return timesTwoTo(bigOne, 5000) // as good as any number that no format holds
	default:
		return add(bigExpM1(x), bigOne)
	}
}

// bigLog takes Newton's steps.
func bigLog(x number) number {
	if excess := sub(x, bigOne); excess.Sign() == 0 || excess.MantExp(nil) < -8 {
		excess.SetPrec(referenceBits)
		return powerSeries(excess, neg(excess), unit, func(n float64) float64 { return n + 1 })
	}
	fraction := new(big.Float)
	exponent := x.MantExp(fraction)
	near, _ := fraction.Float64()
	y := exactly(math.Log(near) + float64(exponent)*math.Ln2)
	for range 3 {
		y = add(y, sub(quo(x, bigExp(y)), bigOne)).SetPrec(referenceBits)
	}
	return y
}

func bigSin(x number) number {
	turn := timesTwoTo(bigPi(), 1)
	turns, _ := quo(x, turn).Int(nil)
	x = sub(x, mul(turn, new(big.Float).SetInt(turns))).SetPrec(referenceBits)
	return powerSeries(x, neg(mul(x, x)), func(n float64) float64 { return 2 * n * (2*n + 1) }, unit)
}

func bigCos(x number) number { return bigSin(add(x, timesTwoTo(bigPi(), -1))) }

func bigAtan(x number) number {
	const halvings = 4
	for range halvings {
		x = quo(x, add(bigOne, root(add(bigOne, mul(x, x)))))
	}
	return timesTwoTo(powerSeries(x, neg(mul(x, x)), unit, odd), halvings)
}

func bigAtan2(y, x number) number {
	angle := bigAtan(quo(y, x))
	if x.Sign() < 0 {
		return add(angle, mul(bigPi(), exactly(float64(y.Sign()))))
	}
	return angle
}

func bigAsin(x number) number {
	return timesTwoTo(bigAtan(quo(x, add(bigOne, root(sub(bigOne, mul(x, x)))))), 1)
}

func bigSinh(x number) number { return timesTwoTo(sub(bigExp(roomy(x)), bigExp(neg(roomy(x)))), -1) }
func bigCosh(x number) number { return timesTwoTo(add(bigExp(x), bigExp(neg(x))), -1) }

func bigAsinh(x number) number {
	if x.Sign() < 0 {
		return neg(bigAsinh(neg(x)))
	}
	return bigLog(add(roomy(x), root(add(mul(roomy(x), x), bigOne))))
}

// bigErf sums an alternating series, in enough bits for its terms to cancel and for 1 - erf to remain.
func bigErf(x number) number {
	near, _ := x.Float64()
	if math.Abs(near) > 28 {
		return exactly(float64(x.Sign()))
	}
	x = new(big.Float).SetPrec(referenceBits + uint(3*near*near)).Set(x)
	terms := powerSeries(x, neg(mul(x, x)), func(n float64) float64 { return n }, odd)
	return quo(timesTwoTo(terms, 1), root(bigPi()))
}

func bigPow(x, y number) number {
	magnitude := bigExp(mul(y, bigLog(new(big.Float).Abs(x))))
	if x.Sign() < 0 && !timesTwoTo(y, -1).IsInt() {
		return neg(magnitude)
	}
	return magnitude
}
