// Package precise has the elementary functions of a float64, each within one ulp over its whole range.
// Those of Go's math overflow early and lose up to half their bits, and differ between processors.
//
// It computes on pairs of floats, to about 70 bits, and rounds once. Zeros, infinities and NaNs are as in C.
package precise

import "math"

// pair is the number hi + lo, where hi is the float nearest to it.
type pair struct{ hi, lo float64 }

// Go's constants are exact to 60 digits, so each difference is the part that the float lacks.
var (
	one    = pair{hi: 1}
	ln2    = pair{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10   = pair{0x1.26bb1bbb55516p+1, math.Ln10 - 0x1.26bb1bbb55516p+1}
	sqrtPi = pair{0x1.c5bf891b4ef6bp+0, math.SqrtPi - 0x1.c5bf891b4ef6bp+0}
)

func of(x float64) pair { return pair{hi: x} }

// sum is exact.
func sum(a, b float64) pair {
	hi := a + b
	share := hi - a
	return pair{hi, (a - (hi - share)) + (b - share)}
}

// product is exact. The conversion keeps the compiler from fusing it with a later sum.
func product(a, b float64) pair {
	hi := float64(a * b)
	return pair{hi, math.FMA(a, b, -hi)}
}

func (a pair) negated() pair { return pair{-a.hi, -a.lo} }

// scaled multiplies by a power of two.
func (a pair) scaled(exponent int) pair {
	return pair{math.Ldexp(a.hi, exponent), math.Ldexp(a.lo, exponent)}
}

func (a pair) plus(b pair) pair {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+(a.lo+b.lo))
}

func (a pair) minus(b pair) pair { return a.plus(b.negated()) }

func (a pair) times(b pair) pair {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a pair) over(b pair) pair {
	quotient := a.hi / b.hi
	return sum(quotient, a.minus(b.times(of(quotient))).hi/b.hi)
}

func (a pair) sqrt() pair {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return a
	}
	return sum(root, a.minus(product(root, root)).hi/(2*root))
}

// series adds up terms until they stop counting. Term n is the one before it times x × ratio(n), a fraction.
func series(first, x pair, ratio func(n float64) (numerator, denominator float64)) pair {
	const negligible = 0x1p-75
	total, term := first, first
	for n := 1.0; math.Abs(term.hi) > negligible*math.Abs(total.hi); n++ {
		numerator, denominator := ratio(n)
		term = term.times(x).times(of(numerator)).over(of(denominator))
		total = total.plus(term)
	}
	return total
}

// isOrdinary is false for zeros, infinities and NaNs, for which Go's math is exact.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// isTiny reports whether x³ vanishes beside x.
func isTiny(x float64) bool { return math.Abs(x) < 0x1p-28 }

// Rsqrt returns 1/√x.
func Rsqrt(x float64) float64 {
	if !isOrdinary(x) || x < 0 {
		return 1 / math.Sqrt(x)
	}
	_, exponent := math.Frexp(x)
	half := exponent / 2
	return one.over(of(x).scaled(-2 * half).sqrt()).scaled(-half).hi
}
