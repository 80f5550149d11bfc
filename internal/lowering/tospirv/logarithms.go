package tospirv

import (
	"math"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// A device promises only an absolute precision for Log near 1, and Exp near 0 has no digits left once 1 is
// taken away. So log1p and expm1 use series there.

func (e emitter) shortExpMinusOne(x *ir.Value) *ir.Value {
	return e.sub(e.exp(x), e.float(x.Type(), 1))
}

func (e emitter) shortLogOfOnePlus(x *ir.Value) *ir.Value {
	return e.log(e.add(e.float(x.Type(), 1), x))
}

// seriesTerms is how many terms each series needs to reach an ulp.
var seriesTerms = map[*ir.Type]int{ir.F32: 9, ir.F64: 17}

// series returns the polynomial with the given coefficient for each power of x.
func (e emitter) series(x *ir.Value, coefficient func(power float64) float64) *ir.Value {
	var coefficients []float64
	for power := seriesTerms[x.Type().Elem()] - 1; power >= 0; power-- {
		coefficients = append(coefficients, coefficient(float64(power)))
	}
	return e.polynomial(x, coefficients)
}

func (e emitter) expMinusOne(x *ir.Value) *ir.Value {
	near := e.mul(x, e.series(x, func(power float64) float64 { return 1 / math.Gamma(power+2) }))
	far := e.shortExpMinusOne(x)
	return e.pick(e.less(e.abs(x), e.float(x.Type(), math.Ln2)), near, far)
}

// logOfOnePlus is 2 atanh(s) with s = x / (2 + x), where 1 + x lies between 1/2 and 2.
func (e emitter) logOfOnePlus(x *ir.Value) *ir.Value {
	t := x.Type()
	one, half := e.float(t, 1), e.float(t, 0.5)
	twiceS := e.div(x, e.add(one, e.mul(x, half))) // s itself could underflow
	s := e.mul(twiceS, half)
	near := e.mul(twiceS, e.series(e.mul(s, s), func(power float64) float64 { return 1 / (2*power + 1) }))
	sum := e.add(one, x)
	far := e.withinDomainOfLog(sum, e.log(sum))
	return e.pick(e.and(e.less(half, sum), e.less(x, one)), near, far)
}

// withinDomainOfLog replaces a logarithm of x where GLSL leaves that undefined.
func (e emitter) withinDomainOfLog(x, logarithm *ir.Value) *ir.Value {
	if e.target.Offers(spirv.CLLog) {
		return logarithm
	}
	t := x.Type()
	zero := e.float(t, 0)
	outside := e.pick(e.equal(x, zero), e.float(t, math.Inf(-1)), e.nan(t))
	return e.pick(e.less(zero, x), logarithm, outside)
}

// logarithm is the natural one times a factor.
func logarithm(factor float64) recipe {
	short := func(e emitter, x *ir.Value) *ir.Value {
		scale := e.float(x.Type(), factor)
		return e.mul(e.log(x), scale)
	}
	// The product may miss the whole number that a power of the base must give. So one that is this near is taken.
	exact := func(e emitter, x *ir.Value) *ir.Value {
		const epsilons = 2
		product := short(e, x)
		whole := e.roundHalfEven(product)
		reach := e.mul(e.abs(whole), e.float(x.Type(), epsilons*x.Type().Scalar().Format.Epsilon()))
		return e.withinDomainOfLog(x, e.pick(e.less(e.abs(e.sub(product, whole)), reach), whole, product))
	}
	return exactOr(widened(exact), ofOperand(short))
}
