package math

import (
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// folding says which constants mlir-opt computes a function of, and we with it.
type folding func(t scalar.Type, operand uint64) bool

func always(scalar.Type, uint64) bool { return true }

// inC holds for the types that a C library has functions for.
func inC(t scalar.Type, _ uint64) bool { return t.Format == scalar.F32 || t.Format == scalar.F64 }

// from is inC for the operands from a bound up, below which the function is NaN.
func from(bound float64) folding {
	return func(t scalar.Type, operand uint64) bool {
		return inC(t, operand) && !math.Signbit(t.Float(operand)-bound)
	}
}

// functions say what each operation computes, or its first result, and when that is folded.
var functions = map[*ir.OpDef]struct {
	kernel scalar.Kernel
	folds  folding
}{
	AbsF: {scalar.AbsF, always}, CopySign: {scalar.CopySign, always},
	Ceil: {scalar.Ceil, always}, Floor: {scalar.Floor, always},
	Round: {scalar.Round, inC}, RoundEven: {scalar.RoundEven, always}, Trunc: {scalar.Trunc, inC},
	IsFinite: {scalar.IsFinite, always}, IsInf: {scalar.IsInf, always},
	IsNaN: {scalar.IsNaN, always}, IsNormal: {scalar.IsNormal, always},

	Sin: {scalar.Sin, inC}, Asin: {scalar.Asin, inC}, Sinh: {scalar.Sinh, inC}, Asinh: {scalar.Asinh, inC},
	Cos: {scalar.Cos, inC}, Acos: {scalar.Acos, inC}, Cosh: {scalar.Cosh, inC}, Acosh: {scalar.Acosh, inC},
	Tan: {scalar.Tan, inC}, Atan: {scalar.Atan, inC}, Tanh: {scalar.Tanh, inC}, Atanh: {scalar.Atanh, inC},
	Atan2: {scalar.Atan2, inC}, Erf: {scalar.Erf, inC}, Erfc: {scalar.Erfc, inC},
	Exp: {scalar.Exp, inC}, Exp2: {scalar.Exp2, inC}, ExpM1: {scalar.ExpM1, inC}, PowF: {scalar.PowF, inC},
	Log: {scalar.Log, from(0)}, Log2: {scalar.Log2, from(0)},
	Log10: {scalar.Log10, from(0)}, Log1p: {scalar.Log1p, from(-1)},
	Sqrt: {scalar.Sqrt, from(0)}, Rsqrt: {scalar.Rsqrt, nil}, Cbrt: {scalar.Cbrt, nil},
	Fma: {scalar.FMA, nil}, ClampF: {scalar.ClampF, nil}, Sincos: {scalar.Sin, nil},

	AbsI: {scalar.AbsI, always}, IPowI: {scalar.IPowI, always},
	Ctlz: {scalar.CountLeadingZeros, always}, Cttz: {scalar.CountTrailingZeros, always},
	CtPop: {scalar.CountOnes, always},
}

// Kernel returns what computes an element of the first result of op, or nil if nothing does.
func Kernel(op *ir.Op) scalar.Kernel {
	if op.Def == FPowI {
		return scalar.FPowI(op.Operand(1).Type().Scalar())
	}
	return functions[op.Def].kernel
}

// SecondKernel is Kernel for the second result, which only Sincos has.
func SecondKernel(op *ir.Op) scalar.Kernel {
	if op.Def == Sincos {
		return scalar.Cos
	}
	return nil
}

func init() {
	folds := make(map[*ir.OpDef]rewrite.Fold, len(functions))
	for def, function := range functions {
		if function.folds != nil {
			folds[def] = foldConstants(function.kernel, function.folds)
		}
	}
	rewrite.Register(rewrite.Rules{Dialect: "math", Folds: folds, Materialize: arith.Materialize})
}

func foldConstants(kernel scalar.Kernel, folds folding) rewrite.Fold {
	limited := func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		if !folds(t.In, a) {
			return 0, scalar.FloatOutOfRange
		}
		return kernel(t, a, b, c)
	}
	return func(op *ir.Op) rewrite.Folded { return rewrite.ToConstant(arith.Evaluate(op, limited, op.Type())) }
}
