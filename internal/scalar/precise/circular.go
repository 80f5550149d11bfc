package precise

import (
	"math"
	"math/big"
	"sync"
)

// turnBits is enough to find the greatest float's distance from a multiple of π/2.
const turnBits = 1280

// quarterTurn is π/2 × 2^turnBits, from π/2 = 1 + 1/3 + (1×2)/(3×5) + ...
var quarterTurn = sync.OnceValue(func() *big.Int {
	total, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), turnBits)
	for n := int64(1); term.Sign() > 0; n++ {
		total.Add(total, term)
		term.Quo(term.Mul(term, big.NewInt(n)), big.NewInt(2*n+1))
	}
	return total
})

// reduce splits a finite x >= 0 into quarter turns, modulo 4, and a rest within an eighth of a turn of zero.
func reduce(x float64) (quarters uint, rest pair) {
	if x < math.Pi/4 {
		return 0, of(x)
	}
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), turnBits).Int(nil)
	eighth := new(big.Int).Rsh(quarterTurn(), 1)
	count, remainder := new(big.Int).QuoRem(fixed.Add(fixed, eighth), quarterTurn(), new(big.Int))
	exact := new(big.Float).SetInt(remainder.Sub(remainder, eighth))
	rest.hi, _ = exact.SetMantExp(exact, -turnBits).Float64()
	rest.lo, _ = exact.Sub(exact, big.NewFloat(rest.hi)).Float64()
	return count.Bit(1)<<1 | count.Bit(0), rest
}

func sinCos(x float64) (sin, cos pair) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return of(math.NaN()), of(math.NaN())
	}
	quarters, rest := reduce(math.Abs(x))
	sin = series(rest, rest.times(rest), func(n float64) (float64, float64) { return -1, 2 * n * (2*n + 1) })
	cos = one.minus(sin.times(sin)).sqrt()
	for range quarters {
		sin, cos = cos, sin.negated()
	}
	if math.Signbit(x) {
		sin = sin.negated()
	}
	return sin, cos
}

// Sin returns the sine.
func Sin(x float64) float64 {
	sin, _ := sinCos(x)
	return sin.hi
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	_, cos := sinCos(x)
	return cos.hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if isTiny(x) {
		return x
	}
	sin, cos := sinCos(x)
	return sin.over(cos).hi
}

// angle corrects Go's angle of a point with y >= 0 by what remains when the point is turned back.
func angle(y, x pair) float64 {
	guess := math.Atan2(y.hi, x.hi)
	sin, cos := sinCos(guess)
	return guess + y.times(cos).minus(x.times(sin)).hi/math.FMA(x.hi, cos.hi, y.hi*sin.hi)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	switch {
	case !isOrdinary(x) || !isOrdinary(y):
		return math.Atan2(y, x)
	case x > 0 && isTiny(y/x):
		return y / x
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(of(math.Abs(y)).scaled(-exponent), of(x).scaled(-exponent)), y)
}

// Atan returns the arctangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns √(1 - x²), which is NaN beyond ±1.
func otherLeg(x float64) pair { return sum(1, x).times(sum(1, -x)).sqrt() }

// Asin returns the arcsine.
func Asin(x float64) float64 {
	if isTiny(x) {
		return x
	}
	return math.Copysign(angle(of(math.Abs(x)), otherLeg(x)), x)
}

// Acos returns the arccosine.
func Acos(x float64) float64 { return angle(otherLeg(x), of(x)) }
