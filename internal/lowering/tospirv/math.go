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
	math.Atanh:     direct(spirv.CLAtanh, spirv.GLAtanh),
	math.Ceil:      direct(spirv.CLCeil, spirv.GLCeil),
	math.Cos:       direct(spirv.CLCos, spirv.GLCos),
	math.Cosh:      direct(spirv.CLCosh, spirv.GLCosh),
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
	math.IsInf:     direct(spirv.IsInf),
	math.IsNaN:     direct(spirv.IsNan),

	math.AbsI:  elementwise(readings{signed}, spirv.CLSAbs, spirv.GLSAbs).orOnBools(identity),
	math.Ctlz:  recipe(leadingZeros).orOnBools(direct(spirv.LogicalNot)),
	math.Cttz:  recipe(trailingZeros).orOnBools(direct(spirv.LogicalNot)),
	math.CtPop: recipe(population).orOnBools(identity),
	math.IPowI: recipe(integerToInteger).orOnBools(alwaysTrue),

	math.Atan2:    unlessOffered(spirv.CLAtan2, angle),
	math.Erf:      unlessOffered(spirv.CLErf, widened(emitter.erf)),
	math.Exp2:     unlessOffered(spirv.GLExp2, ofOperand(emitter.powerOfTwo)),
	math.IsFinite: unlessOffered(spirv.IsFinite, ofOperand(emitter.isFinite)),
	math.PowF:     unlessOffered(spirv.CLPow, shaderPower),
	math.Round:    unlessOffered(spirv.CLRound, ofOperand(emitter.roundHalfAway)),

	math.Cbrt:     widened(emitter.cubeRoot),
	math.ClampF:   clamp,
	math.CopySign: func(e emitter) error { return e.yield(e.copySign(e.operand(0), e.operand(1))) },
	math.Erfc:     widened(emitter.erfc),
	math.ExpM1:    exactOr(widened(emitter.expMinusOne), ofOperand(emitter.shortExpMinusOne)),
	math.FPowI:    widened(emitter.floatToInteger),
	math.IsNormal: ofOperand(emitter.isNormal),
	math.Log1p:    exactOr(widened(emitter.logOfOnePlus), ofOperand(emitter.shortLogOfOnePlus)),
	math.Log2:     logarithm(gomath.Log2E),
	math.Log10:    logarithm(gomath.Log10E),
	math.Sincos:   sineAndCosine,
	math.Trunc:    ofOperand(emitter.roundTowardZero),
})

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

// exactOr chooses between the right expansion and that of mlir-opt.
func exactOr(exact, short recipe) recipe {
	return func(e emitter) error {
		if e.exactEdges {
			return exact(e)
		}
		return short(e)
	}
}

func sineAndCosine(e emitter) error {
	x := e.operand(0)
	return e.yield(e.apply(e.choose(spirv.CLSin, spirv.GLSin), x), e.apply(e.choose(spirv.CLCos, spirv.GLCos), x))
}

// angle finds atan2 in the first octant, where the quotient cannot overflow, and mirrors it into its own.
func angle(e emitter) error {
	y, x := e.operand(0), e.operand(1)
	height, width, zero := e.abs(y), e.abs(x), e.float(e.typ, 0)
	isSteep := e.less(width, height)
	slope := e.div(e.pick(isSteep, width, height), e.pick(isSteep, height, width))
	// Neither two infinities nor two zeros have a quotient.
	slope = e.pick(e.equal(width, height), e.pick(e.equal(width, zero), zero, e.float(e.typ, 1)), slope)
	turn := e.apply(spirv.GLAtan, slope)
	turn = e.pick(isSteep, e.sub(e.float(e.typ, gomath.Pi/2), turn), turn)
	turn = e.pick(e.hasSignBit(x), e.sub(e.float(e.typ, gomath.Pi), turn), turn)
	return e.yield(e.copySign(turn, y))
}

func (e emitter) isFinite(x *ir.Value) *ir.Value {
	return e.not(e.or(e.test(spirv.IsNan, x), e.test(spirv.IsInf, x)))
}

// isNormal takes its bound from the type before conversion, since what holds an emulated float reaches further.
func (e emitter) isNormal(x *ir.Value) *ir.Value {
	smallest := e.float(x.Type(), e.op.Operand(0).Type().Scalar().Format.SmallestNormal())
	return e.and(e.test(spirv.FOrdGreaterThanEqual, e.abs(x), smallest), e.not(e.test(spirv.IsInf, x)))
}
