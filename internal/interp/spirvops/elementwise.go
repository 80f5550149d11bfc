// Package spirvops gives the SPIR-V dialect its meaning in the interpreter.
//
// Where GLSL leaves a result undefined it is poison, and where it leaves a choice the interpreter takes
// a wrong one. So a conversion that relies on what some drivers do fails its equivalence test.
package spirvops

import (
	"math"
	"math/bits"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

var coreKernels = map[*ir.OpDef]scalar.Kernel{
	spirv.IAdd:                   scalar.AddI,
	spirv.ISub:                   scalar.SubI,
	spirv.IMul:                   scalar.MulI,
	spirv.SDiv:                   scalar.DivSI,
	spirv.UDiv:                   scalar.DivUI,
	spirv.UMod:                   scalar.RemUI,
	spirv.SNegate:                scalar.NegI,
	spirv.BitwiseAnd:             scalar.AndI,
	spirv.BitwiseOr:              scalar.OrI,
	spirv.BitwiseXor:             scalar.XOrI,
	spirv.Not:                    scalar.NotI,
	spirv.BitCount:               scalar.CountOnes,
	spirv.ShiftLeftLogical:       scalar.ShLI,
	spirv.ShiftRightLogical:      scalar.ShRUI,
	spirv.ShiftRightArithmetic:   scalar.ShRSI,
	spirv.FAdd:                   scalar.AddF,
	spirv.FSub:                   scalar.SubF,
	spirv.FMul:                   scalar.MulF,
	spirv.FDiv:                   scalar.DivF,
	spirv.FRem:                   scalar.RemF,
	spirv.FNegate:                scalar.NegF,
	spirv.LogicalAnd:             scalar.AndI,
	spirv.LogicalOr:              scalar.OrI,
	spirv.LogicalNotEqual:        scalar.XOrI,
	spirv.LogicalNot:             scalar.NotI,
	spirv.LogicalEqual:           scalar.CmpI[arith.EQ],
	spirv.IEqual:                 scalar.CmpI[arith.EQ],
	spirv.INotEqual:              scalar.CmpI[arith.NE],
	spirv.SLessThan:              scalar.CmpI[arith.SLT],
	spirv.SLessThanEqual:         scalar.CmpI[arith.SLE],
	spirv.SGreaterThan:           scalar.CmpI[arith.SGT],
	spirv.SGreaterThanEqual:      scalar.CmpI[arith.SGE],
	spirv.ULessThan:              scalar.CmpI[arith.ULT],
	spirv.ULessThanEqual:         scalar.CmpI[arith.ULE],
	spirv.UGreaterThan:           scalar.CmpI[arith.UGT],
	spirv.UGreaterThanEqual:      scalar.CmpI[arith.UGE],
	spirv.FOrdEqual:              scalar.CmpF[arith.OEQ],
	spirv.FOrdNotEqual:           scalar.CmpF[arith.ONE],
	spirv.FOrdLessThan:           scalar.CmpF[arith.OLT],
	spirv.FOrdLessThanEqual:      scalar.CmpF[arith.OLE],
	spirv.FOrdGreaterThan:        scalar.CmpF[arith.OGT],
	spirv.FOrdGreaterThanEqual:   scalar.CmpF[arith.OGE],
	spirv.FUnordEqual:            scalar.CmpF[arith.UnorderedEQ],
	spirv.FUnordNotEqual:         scalar.CmpF[arith.UnorderedNE],
	spirv.FUnordLessThan:         scalar.CmpF[arith.UnorderedLT],
	spirv.FUnordLessThanEqual:    scalar.CmpF[arith.UnorderedLE],
	spirv.FUnordGreaterThan:      scalar.CmpF[arith.UnorderedGT],
	spirv.FUnordGreaterThanEqual: scalar.CmpF[arith.UnorderedGE],
	spirv.Ordered:                scalar.CmpF[arith.ORD],
	spirv.Unordered:              scalar.CmpF[arith.UNO],
	spirv.IsNan:                  scalar.IsNaN,
	spirv.IsInf:                  scalar.IsInf,
	spirv.IsFinite:               scalar.IsFinite,
	spirv.IsNormal:               scalar.IsNormal,
	spirv.SConvert:               scalar.ExtSI,
	spirv.UConvert:               scalar.ExtUI,
	spirv.ConvertSToF:            scalar.SIToFP,
	spirv.ConvertUToF:            scalar.UIToFP,
	spirv.ConvertFToS:            someValue(scalar.FPToSI),
	spirv.ConvertFToU:            someValue(scalar.FPToUI),
}

var extendedKernels = map[*ir.OpDef]scalar.Kernel{
	spirv.GLAcos: scalar.Acos, spirv.CLAcos: scalar.Acos,
	spirv.GLAcosh: scalar.Acosh, spirv.CLAcosh: scalar.Acosh,
	spirv.GLAsin: scalar.Asin, spirv.CLAsin: scalar.Asin,
	spirv.GLAsinh: scalar.Asinh, spirv.CLAsinh: scalar.Asinh,
	spirv.GLAtan: scalar.Atan, spirv.CLAtan: scalar.Atan,
	spirv.GLAtanh: scalar.Atanh, spirv.CLAtanh: scalar.Atanh,
	spirv.GLCeil: scalar.Ceil, spirv.CLCeil: scalar.Ceil,
	spirv.GLCos: scalar.Cos, spirv.CLCos: scalar.Cos,
	spirv.GLCosh: scalar.Cosh, spirv.CLCosh: scalar.Cosh,
	spirv.GLExp: scalar.Exp, spirv.CLExp: scalar.Exp,
	spirv.GLFloor: scalar.Floor, spirv.CLFloor: scalar.Floor,
	spirv.GLLog: scalar.Log, spirv.CLLog: scalar.Log,
	spirv.GLSin: scalar.Sin, spirv.CLSin: scalar.Sin,
	spirv.GLSinh: scalar.Sinh, spirv.CLSinh: scalar.Sinh,
	spirv.GLSqrt: scalar.Sqrt, spirv.CLSqrt: scalar.Sqrt,
	spirv.GLTan: scalar.Tan, spirv.CLTan: scalar.Tan,
	spirv.GLTanh: scalar.Tanh, spirv.CLTanh: scalar.Tanh,
	spirv.GLFAbs: scalar.AbsF, spirv.CLFAbs: scalar.AbsF,
	spirv.GLFma: scalar.FMA, spirv.CLFma: scalar.FMA,
	spirv.GLInverseSqrt: scalar.Rsqrt, spirv.CLRsqrt: scalar.Rsqrt,
	spirv.GLRoundEven: scalar.RoundEven, spirv.CLRint: scalar.RoundEven,
	spirv.GLSAbs: scalar.AbsI, spirv.CLSAbs: scalar.AbsI,
	spirv.GLSMax: scalar.MaxSI, spirv.CLSMax: scalar.MaxSI,
	spirv.GLSMin: scalar.MinSI, spirv.CLSMin: scalar.MinSI,
	spirv.GLUMax: scalar.MaxUI, spirv.CLUMax: scalar.MaxUI,
	spirv.GLUMin: scalar.MinUI, spirv.CLUMin: scalar.MinUI,

	spirv.GLFMax: secondIf(scalar.Less), spirv.CLFMax: ignoringNaN(secondIf(scalar.Less)),
	spirv.GLFMin: secondIf(scalar.Greater), spirv.CLFMin: ignoringNaN(secondIf(scalar.Greater)),
	spirv.GLNMax: ignoringNaN(secondIf(scalar.Less)), spirv.GLNMin: ignoringNaN(secondIf(scalar.Greater)),
	spirv.CLLog2: scalar.Log2, spirv.GLTrunc: scalar.Trunc, spirv.CLTrunc: scalar.Trunc,
	spirv.GLPow: shaderPower, spirv.CLPow: scalar.PowF,

	spirv.GLFindUMsb: highestBit,
	spirv.GLExp2:     scalar.Exp2,
	spirv.CLAtan2:    scalar.Atan2,
	spirv.CLCbrt:     scalar.Cbrt,
	spirv.CLClz:      scalar.CountLeadingZeros,
	spirv.CLCopySign: scalar.CopySign,
	spirv.CLErfc:     scalar.Erfc,
	spirv.CLExp2:     scalar.Exp2,
	spirv.CLLog10:    scalar.Log10,
	spirv.CLErf:      scalar.Erf,
	spirv.CLRound:    scalar.Round,
}

func init() {
	for _, table := range []map[*ir.OpDef]scalar.Kernel{coreKernels, extendedKernels} {
		for def, kernel := range table {
			if isOutside := spirv.OutsideDomain[def]; isOutside != nil {
				kernel = undefinedWhere(isOutside, kernel)
			}
			interp.DefineFormula(def, interp.Formula{Kernel: kernel, Poisons: true})
		}
	}
	interp.DefineFormula(spirv.Select, interp.Formula{Kernel: scalar.Select, Selects: true})
	interp.DefineElementwise(spirv.FConvert, func(op *ir.Op) []interp.Formula {
		if mode := op.Named(spirv.RoundingModeName); mode != nil && mode != spirv.RoundingMode.Case("RTE") {
			return nil
		}
		return []interp.Formula{{Kernel: scalar.ConvertF}}
	})
}

// someValue is for a result that can be any value but spoils nothing else: false and it is false.
// It gives the one that devices do.
func someValue(kernel scalar.Kernel) scalar.Kernel {
	return func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		result, _ := kernel(t, a, b, c)
		return result, scalar.Defined
	}
}

// secondIf is a maximum or a minimum as GLSL defines it. It gives the first of two zeros,
// and the first operand if either is NaN, which is right for no rule about those.
func secondIf(order scalar.Order) scalar.Kernel {
	return func(t scalar.Types, a, b, _ uint64) (uint64, scalar.Undefined) {
		if t.In.Order(a, b) == order {
			return b, scalar.Defined
		}
		return a, scalar.Defined
	}
}

func ignoringNaN(kernel scalar.Kernel) scalar.Kernel {
	return func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		if t.In.Order(a, a) == scalar.Unordered {
			return b, scalar.Defined
		}
		return kernel(t, a, b, c)
	}
}

func undefinedWhere(isOutside func(float64) bool, kernel scalar.Kernel) scalar.Kernel {
	return func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		if isOutside(t.In.Float(a)) {
			return 0, scalar.OutOfDomain
		}
		return kernel(t, a, b, c)
	}
}

// shaderPower has the edges of exp2(y log2(x)), by which GLSL defines the precision of Pow.
func shaderPower(t scalar.Types, base, exponent, _ uint64) (uint64, scalar.Undefined) {
	switch x, y := t.In.Float(base), t.In.Float(exponent); {
	case x < 0 || x == 0 && y <= 0:
		return 0, scalar.OutOfDomain
	case math.IsNaN(y * math.Log2(x)):
		return t.Out.Format.NaN(), scalar.Defined
	default:
		return scalar.PowF(t, base, exponent, 0)
	}
}

// highestBit gives -1 for zero.
func highestBit(t scalar.Types, a, _, _ uint64) (uint64, scalar.Undefined) {
	return t.Out.FromInt(int64(bits.Len64(a) - 1)), scalar.Defined
}
