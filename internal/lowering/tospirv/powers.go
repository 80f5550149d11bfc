package tospirv

import (
	"math"
	"math/bits"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

func shaderPower(e emitter) error {
	if e.exactEdges {
		return e.yield(e.exactPower(e.operand(0), e.operand(1)))
	}
	return e.yield(e.signedPower(e.operand(0), e.operand(1)))
}

// signedPower is how mlir-opt extends GLSL's Pow to a negative base: the result
// is then NaN for a fractional exponent, and negative for an odd one.
func (e emitter) signedPower(base, exponent *ir.Value) *ir.Value {
	zero := e.float(e.typ, 0)
	isNegative := e.less(base, zero)
	isFraction := e.test(spirv.FOrdNotEqual, e.apply(spirv.FRem, exponent, e.float(e.typ, 1)), zero)
	magnitude := e.abs(e.pick(e.and(isFraction, isNegative), e.nan(e.typ), base))
	isOdd := e.isOdd(e.Value(spirv.ConvertFToS, e.typ.WithElem(ir.I32), exponent))
	power := e.pow(magnitude, exponent)
	negated := e.negate(power)
	return e.pick(e.and(isNegative, isOdd), negated, power)
}

// exactPower is signedPower for every input.
// It finds the parity without an integer, which could not hold every exponent.
func (e emitter) exactPower(base, exponent *ir.Value) *ir.Value {
	half := e.float(e.typ, 0.5)
	halved := e.mul(e.abs(exponent), half)
	power := e.powerByParity(base, exponent, e.equal(e.sub(halved, e.floor(halved)), half))
	isNegative := e.and(e.less(base, e.float(e.typ, 0)), e.not(e.test(spirv.IsInf, base)))
	isFraction := e.test(spirv.FUnordNotEqual, e.floor(exponent), exponent)
	return e.pick(e.and(isNegative, isFraction), e.nan(e.typ), power)
}

// powerByParity raises the magnitude of a base, and gives an odd power the sign of that.
// GLSL's Pow is exp2(y log2(x)), so it counts only for operands that are finite and not zero.
func (e emitter) powerByParity(base, exponent, isOdd *ir.Value) *ir.Value {
	t := base.Type()
	zero, one, magnitude := e.float(t, 0), e.float(t, 1), e.abs(base)
	isLimit := e.or(e.equal(base, zero), e.or(e.test(spirv.IsInf, base), e.test(spirv.IsInf, exponent)))
	grows := e.apply(spirv.LogicalEqual, e.less(one, magnitude), e.less(zero, exponent))
	limit := e.pick(grows, e.float(t, math.Inf(1)), zero)
	power := e.pick(isLimit, limit, e.pow(magnitude, exponent))
	power = e.pick(e.or(e.test(spirv.IsNan, base), e.test(spirv.IsNan, exponent)), e.nan(t), power)
	power = e.pick(e.or(e.equal(exponent, zero), e.equal(magnitude, one)), one, power)
	return e.pick(isOdd, e.copySign(power, base), power)
}

func (e emitter) nan(t *ir.Type) *ir.Value { return e.bits(t, t.Scalar().Format.NaN()) }

func (e emitter) powerOfTwo(exponent *ir.Value) *ir.Value {
	return e.pow(e.float(exponent.Type(), 2), exponent)
}

// cubeRoot raises to the float nearest to 1/3, and removes the error of that exponent with one step of Newton's method.
func (e emitter) cubeRoot(x *ir.Value) *ir.Value {
	t := x.Type()
	third, magnitude := e.float(t, 1.0/3), e.abs(x)
	root := e.pow(magnitude, third)
	root = e.sub(root, e.mul(e.sub(root, e.div(magnitude, e.mul(root, root))), third))
	isOwnRoot := e.or(e.equal(x, e.float(t, 0)), e.test(spirv.IsInf, x))
	return e.pick(isOwnRoot, x, e.copySign(root, x))
}

// floatToInteger multiplies where the exponent is a small constant, or GLSL has no Pow for the type.
func (e emitter) floatToInteger(base *ir.Value) *ir.Value {
	const mostMultiplied = 8 // each unit of the exponent can cost half an ulp
	if n, ok := e.constantExponent(); ok && 1 <= n && n <= mostMultiplied {
		return e.raiseTo(spirv.FMul, base, n)
	}
	t, exponent := base.Type(), e.read(1, signed)
	if t.Elem() != ir.F64 || e.target.Offers(spirv.CLPow) {
		return e.powerByParity(base, e.Value(spirv.ConvertSToF, t, exponent), e.isOdd(exponent))
	}
	one := e.float(t, 1)
	power := e.raise(spirv.FMul, one, base, e.apply(spirv.GLSAbs, exponent), e.widthOf(1))
	return e.pick(e.isNegative(exponent), e.div(one, power), power)
}

// integerToInteger truncates, so a negative power is 0 unless the base is 1 or -1.
func integerToInteger(e emitter) error {
	if n, ok := e.constantExponent(); ok && n >= 1 {
		return e.yield(e.raiseTo(spirv.IMul, e.operand(0), n))
	}
	base, exponent, one := e.read(0, signed), e.read(1, signed), e.integer(e.typ, 1)
	power := e.raise(spirv.IMul, one, base, exponent, e.widthOf(1)-1)
	isFraction := e.and(e.isNegative(exponent),
		e.test(spirv.INotEqual, e.apply(e.choose(spirv.CLSAbs, spirv.GLSAbs), base), one))
	return e.yield(e.pick(isFraction, e.integer(e.typ, 0), power))
}

func (e emitter) constantExponent() (int64, bool) { return arith.IntValue(e.op.Operand(1)) }

// raiseTo squares and multiplies its way to a positive power.
func (e emitter) raiseTo(multiply *ir.OpDef, base *ir.Value, n int64) *ir.Value {
	power := base
	for bit := bits.Len64(uint64(n)) - 2; bit >= 0; bit-- {
		power = e.apply(multiply, power, power)
		if n>>bit&1 != 0 {
			power = e.apply(multiply, power, base)
		}
	}
	return power
}

// raise is raiseTo for the low bits of an exponent that is not constant.
// It is unrolled, since each lane of a vector has its own exponent.
func (e emitter) raise(multiply *ir.OpDef, one, base, exponent *ir.Value, width int) *ir.Value {
	power, zero := one, e.integer(exponent.Type(), 0)
	for bit := width - 1; bit >= 0; bit-- {
		isSet := e.test(spirv.INotEqual, e.apply(spirv.BitwiseAnd, exponent, e.bits(exponent.Type(), 1<<bit)), zero)
		power = e.apply(multiply, e.apply(multiply, power, power), e.pick(isSet, base, one))
	}
	return power
}
