package tospirv

import (
	gomath "math"

	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// mathRecipes prefer OpenCL's instructions, which take more types and leave less undefined.
var mathRecipes = onElements(recipes{
	math.AbsF:      direct(spirv.CLFAbs, spirv.GLFAbs),
	math.Acos:      direct(spirv.CLAcos, spirv.GLAcos),
	math.Acosh:     direct(spirv.CLAcosh, spirv.GLAcosh),
	math.Asin:      direct(spirv.CLAsin, spirv.GLAsin),
	math.Asinh:     direct(spirv.CLAsinh, spirv.GLAsinh),
	math.Atan:      direct(spirv.CLAtan, spirv.GLAtan),
	math.Atan2:     direct(spirv.CLAtan2),
	math.Atanh:     direct(spirv.CLAtanh, spirv.GLAtanh),
	math.Ceil:      direct(spirv.CLCeil, spirv.GLCeil),
	math.Cos:       direct(spirv.CLCos, spirv.GLCos),
	math.Cosh:      direct(spirv.CLCosh, spirv.GLCosh),
	math.Erf:       direct(spirv.CLErf),
	math.Exp:       direct(spirv.CLExp, spirv.GLExp),
	math.Floor:     direct(spirv.CLFloor, spirv.GLFloor),
	math.Fma:       direct(spirv.CLFma, spirv.GLFma),
	math.Log:       direct(spirv.CLLog, spirv.GLLog),
	math.RoundEven: direct(spirv.CLRint, spirv.GLRoundEven),
	math.Rsqrt:     direct(spirv.CLRsqrt, spirv.GLInverseSqrt),
	math.Sin:       direct(spirv.CLSin, spirv.GLSin),
	math.Sinh:      direct(spirv.CLSinh, spirv.GLSinh),
	math.Sqrt:      direct(spirv.CLSqrt, spirv.GLSqrt),
	math.Tan:       direct(spirv.CLTan, spirv.GLTan),
	math.Tanh:      direct(spirv.CLTanh, spirv.GLTanh),
	math.IsFinite:  direct(spirv.IsFinite),
	math.IsInf:     direct(spirv.IsInf),
	math.IsNaN:     direct(spirv.IsNan),

	math.AbsI: elementwise(readings{signed}, spirv.CLSAbs, spirv.GLSAbs).orOnBools(identity),
	math.Ctlz: recipe(leadingZeros).orOnBools(direct(spirv.LogicalNot)),

	math.CopySign: func(e emitter) error { return e.yield(e.copySign(e.operand(0), e.operand(1))) },
	math.ExpM1:    expMinusOne,
	math.Log1p:    logOfOnePlus,
	math.Log2:     scaledLog(gomath.Log2E),
	math.Log10:    scaledLog(gomath.Log10E),
	math.PowF:     unlessOffered(spirv.CLPow, signedPower),
	math.Round:    unlessOffered(spirv.CLRound, roundHalfAway),
})

var exactMathRecipes = onElements(recipes{math.PowF: unlessOffered(spirv.CLPow, exactPower)})

// unlessOffered expands an operation on the targets that have no instruction for it.
func unlessOffered(def *ir.OpDef, expansion recipe) recipe {
	single := direct(def)
	return func(e emitter) error {
		if e.target.Offers(def) {
			return single(e)
		}
		return expansion(e)
	}
}

func (e emitter) log(v *ir.Value) *ir.Value { return e.apply(e.choose(spirv.CLLog, spirv.GLLog), v) }

func expMinusOne(e emitter) error {
	return e.yield(e.apply(spirv.FSub, e.apply(e.choose(spirv.CLExp, spirv.GLExp), e.operand(0)), e.float(e.typ, 1)))
}

func logOfOnePlus(e emitter) error {
	return e.yield(e.log(e.apply(spirv.FAdd, e.float(e.typ, 1), e.operand(0))))
}

func scaledLog(factor float64) recipe {
	return func(e emitter) error {
		scale := e.float(e.typ, factor)
		return e.yield(e.apply(spirv.FMul, e.log(e.operand(0)), scale))
	}
}

func (e emitter) copySign(magnitude, sign *ir.Value) *ir.Value {
	word := ir.Integer(e.typ.Elem().Width(), ir.Signless)
	words, signBit := e.typ.WithElem(word), uint64(1)<<(word.Width()-1)
	signMask, valueMask := e.bits(word, signBit), e.bits(word, signBit-1)
	signMask, valueMask = e.splat(signMask, words), e.splat(valueMask, words)
	magnitude, sign = e.Value(spirv.Bitcast, words, magnitude), e.Value(spirv.Bitcast, words, sign)
	joined := e.apply(spirv.BitwiseOr, e.apply(spirv.BitwiseAnd, magnitude, valueMask), e.apply(spirv.BitwiseAnd, sign, signMask))
	return e.Value(spirv.Bitcast, e.typ, joined)
}

// signedPower extends GLSL's Pow, which is undefined for a negative base: the result
// is then NaN for a fractional exponent, and negative for an odd one.
func signedPower(e emitter) error {
	base, exponent := e.operand(0), e.operand(1)
	zero := e.float(e.typ, 0)
	isNegative := e.test(spirv.FOrdLessThan, base, zero)
	isFraction := e.test(spirv.FOrdNotEqual, e.apply(spirv.FRem, exponent, e.float(e.typ, 1)), zero)
	isUndefined := e.apply(spirv.LogicalAnd, isFraction, isNegative)
	magnitude := e.apply(spirv.GLFAbs, e.pick(isUndefined, e.bits(e.typ, e.typ.Scalar().Format.NaN()), base))

	whole := e.Value(spirv.ConvertFToS, e.typ.WithElem(ir.I32), exponent)
	one := e.integer(whole.Type(), 1)
	isOdd := e.test(spirv.IEqual, e.apply(spirv.BitwiseAnd, whole, one), one)

	power := e.apply(spirv.GLPow, magnitude, exponent)
	negated := e.apply(spirv.FNegate, power)
	return e.yield(e.pick(e.apply(spirv.LogicalAnd, isNegative, isOdd), negated, power))
}

// exactPower is signedPower for every input. It finds the parity without an integer, which could not hold
// every exponent, and keeps the powers of zero that GLSL leaves undefined away from the result.
func exactPower(e emitter) error {
	base, exponent := e.operand(0), e.operand(1)
	zero, half, one, infinity := e.float(e.typ, 0), e.float(e.typ, 0.5), e.float(e.typ, 1), e.float(e.typ, gomath.Inf(1))
	magnitude := e.apply(spirv.GLFAbs, base)
	isPole := e.apply(spirv.LogicalAnd, e.test(spirv.FOrdEqual, base, zero), e.test(spirv.FOrdLessThan, exponent, zero))
	power := e.pick(isPole, infinity, e.apply(spirv.GLPow, magnitude, exponent))
	power = e.pick(e.test(spirv.FOrdEqual, exponent, zero), one, power)

	halved := e.apply(spirv.FMul, e.apply(spirv.GLFAbs, exponent), half)
	isOdd := e.test(spirv.FOrdEqual, e.apply(spirv.FSub, halved, e.apply(spirv.GLFloor, halved)), half)
	power = e.pick(isOdd, e.copySign(power, base), power)

	isNegative := e.apply(spirv.LogicalAnd, e.test(spirv.FOrdLessThan, base, zero), e.test(spirv.FOrdLessThan, magnitude, infinity))
	isFraction := e.test(spirv.FUnordNotEqual, e.apply(spirv.GLFloor, exponent), exponent)
	return e.yield(e.pick(e.apply(spirv.LogicalAnd, isNegative, isFraction), e.bits(e.typ, e.typ.Scalar().Format.NaN()), power))
}

// roundHalfAway cannot use GLSL's Round, which may take a tie either way.
func roundHalfAway(e emitter) error {
	zero, one, half := e.float(e.typ, 0), e.float(e.typ, 1), e.float(e.typ, 0.5)
	magnitude := e.apply(spirv.GLFAbs, e.operand(0))
	whole := e.apply(spirv.GLFloor, magnitude)
	goesUp := e.test(spirv.FOrdGreaterThanEqual, e.apply(spirv.FSub, magnitude, whole), half)
	return e.yield(e.copySign(e.apply(spirv.FAdd, whole, e.pick(goesUp, one, zero)), e.operand(0)))
}
