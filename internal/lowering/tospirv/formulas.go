package tospirv

import (
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// This file holds the small steps from which the expansions of float functions are built.

func (e emitter) add(a, b *ir.Value) *ir.Value { return e.apply(spirv.FAdd, a, b) }
func (e emitter) sub(a, b *ir.Value) *ir.Value { return e.apply(spirv.FSub, a, b) }
func (e emitter) mul(a, b *ir.Value) *ir.Value { return e.apply(spirv.FMul, a, b) }
func (e emitter) div(a, b *ir.Value) *ir.Value { return e.apply(spirv.FDiv, a, b) }
func (e emitter) negate(a *ir.Value) *ir.Value { return e.apply(spirv.FNegate, a) }

func (e emitter) less(a, b *ir.Value) *ir.Value  { return e.test(spirv.FOrdLessThan, a, b) }
func (e emitter) equal(a, b *ir.Value) *ir.Value { return e.test(spirv.FOrdEqual, a, b) }

func (e emitter) and(a, b *ir.Value) *ir.Value { return e.apply(spirv.LogicalAnd, a, b) }
func (e emitter) or(a, b *ir.Value) *ir.Value  { return e.apply(spirv.LogicalOr, a, b) }
func (e emitter) not(a *ir.Value) *ir.Value    { return e.apply(spirv.LogicalNot, a) }

func (e emitter) abs(a *ir.Value) *ir.Value { return e.apply(e.choose(spirv.CLFAbs, spirv.GLFAbs), a) }
func (e emitter) exp(a *ir.Value) *ir.Value { return e.apply(e.choose(spirv.CLExp, spirv.GLExp), a) }
func (e emitter) log(a *ir.Value) *ir.Value { return e.apply(e.choose(spirv.CLLog, spirv.GLLog), a) }

func (e emitter) ceil(a *ir.Value) *ir.Value { return e.apply(e.choose(spirv.CLCeil, spirv.GLCeil), a) }

func (e emitter) floor(a *ir.Value) *ir.Value {
	return e.apply(e.choose(spirv.CLFloor, spirv.GLFloor), a)
}

// pow is undefined on a shader for a negative base, and for a base of zero unless the exponent is positive.
func (e emitter) pow(base, exponent *ir.Value) *ir.Value {
	return e.apply(e.choose(spirv.CLPow, spirv.GLPow), base, exponent)
}

// atMost and atLeast keep a NaN in v.
func (e emitter) atMost(v, bound *ir.Value) *ir.Value  { return e.pick(e.less(bound, v), bound, v) }
func (e emitter) atLeast(v, bound *ir.Value) *ir.Value { return e.pick(e.less(v, bound), bound, v) }

// polynomial takes the coefficient of the highest power first.
func (e emitter) polynomial(x *ir.Value, coefficients []float64) *ir.Value {
	sum := e.float(x.Type(), coefficients[0])
	for _, c := range coefficients[1:] {
		sum = e.add(e.mul(sum, x), e.float(x.Type(), c))
	}
	return sum
}

// asFloat gives v another precision.
func (e emitter) asFloat(v *ir.Value, elem *ir.Type) *ir.Value {
	if v.Type().Elem() == elem {
		return v
	}
	return e.Value(spirv.FConvert, v.Type().WithElem(elem), v)
}

// ofOperand is the recipe for a function of the first operand.
func ofOperand(function func(emitter, *ir.Value) *ir.Value) recipe {
	return func(e emitter) error { return e.yield(function(e, e.operand(0))) }
}

// widened is ofOperand for a function whose steps need the range or the precision of at least an f32.
func widened(function func(emitter, *ir.Value) *ir.Value) recipe {
	return ofOperand(func(e emitter, x *ir.Value) *ir.Value {
		if x.Type().Elem() != ir.F64 {
			x = e.asFloat(x, ir.F32)
		}
		return e.asFloat(function(e, x), e.typ.Elem())
	})
}

// bitsOfSingle returns the bits of v as an f32, since 32 is the one width that every target has integers of.
func (e emitter) bitsOfSingle(v *ir.Value) *ir.Value {
	return e.Value(spirv.Bitcast, v.Type().WithElem(ir.I32), e.asFloat(v, ir.F32))
}

// hasSignBit tells -0 from +0, which no comparison does.
func (e emitter) hasSignBit(v *ir.Value) *ir.Value { return e.isNegative(e.bitsOfSingle(v)) }

func (e emitter) copySign(magnitude, sign *ir.Value) *ir.Value {
	t := magnitude.Type()
	word := ir.Integer(t.Elem().Width(), ir.Signless)
	if e.target.Lacks(word, "") != "" {
		magnitude = e.abs(magnitude)
		return e.pick(e.hasSignBit(sign), e.negate(magnitude), magnitude)
	}
	words, signBit := t.WithElem(word), uint64(1)<<(word.Width()-1)
	signMask, valueMask := e.bits(word, signBit), e.bits(word, signBit-1)
	signMask, valueMask = e.splat(signMask, words), e.splat(valueMask, words)
	magnitude, sign = e.Value(spirv.Bitcast, words, magnitude), e.Value(spirv.Bitcast, words, sign)
	joined := e.apply(spirv.BitwiseOr, e.apply(spirv.BitwiseAnd, magnitude, valueMask),
		e.apply(spirv.BitwiseAnd, sign, signMask))
	return e.Value(spirv.Bitcast, t, joined)
}
