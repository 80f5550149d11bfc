// Package math defines the math dialect: the functions of a C library, on elements, vectors and tensors.
package math

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The functions of one float.
var (
	AbsF      = onFloats("absf", "operand")
	Acos      = onFloats("acos", "operand")
	Acosh     = onFloats("acosh", "operand")
	Asin      = onFloats("asin", "operand")
	Asinh     = onFloats("asinh", "operand")
	Atan      = onFloats("atan", "operand")
	Atanh     = onFloats("atanh", "operand")
	Cbrt      = onFloats("cbrt", "operand")
	Ceil      = onFloats("ceil", "operand")
	Cos       = onFloats("cos", "operand")
	Cosh      = onFloats("cosh", "operand")
	Erf       = onFloats("erf", "operand")
	Erfc      = onFloats("erfc", "operand")
	Exp       = onFloats("exp", "operand")
	Exp2      = onFloats("exp2", "operand")
	ExpM1     = onFloats("expm1", "operand")
	Floor     = onFloats("floor", "operand")
	Log       = onFloats("log", "operand")
	Log10     = onFloats("log10", "operand")
	Log1p     = onFloats("log1p", "operand")
	Log2      = onFloats("log2", "operand")
	Round     = onFloats("round", "operand")
	RoundEven = onFloats("roundeven", "operand")
	Rsqrt     = onFloats("rsqrt", "operand")
	Sin       = onFloats("sin", "operand")
	Sinh      = onFloats("sinh", "operand")
	Sqrt      = onFloats("sqrt", "operand")
	Tan       = onFloats("tan", "operand")
	Tanh      = onFloats("tanh", "operand")
	Trunc     = onFloats("trunc", "operand")
)

// The functions of several floats.
var (
	Atan2    = onFloats("atan2", "lhs", "rhs")
	CopySign = onFloats("copysign", "lhs", "rhs")
	PowF     = onFloats("powf", "lhs", "rhs")
	Fma      = onFloats("fma", "a", "b", "c")
)

// The functions of integers.
var (
	AbsI  = onIntegers("absi", "operand")
	Ctlz  = onIntegers("ctlz", "operand")
	Cttz  = onIntegers("cttz", "operand")
	CtPop = onIntegers("ctpop", "operand")
	IPowI = onIntegers("ipowi", "lhs", "rhs")
)

// The tests for a class of floats.
var (
	IsFinite = classification("isfinite")
	IsInf    = classification("isinf")
	IsNaN    = classification("isnan")
	IsNormal = classification("isnormal")
)

// ClampF is the float between two bounds that is nearest to a value.
var ClampF = ir.Define(ir.OpDef{
	Name:     "math.clampf",
	Operands: floats("value", "min", "max"),
	Attrs:    arith.FastMathAttrs,
	Results:  floats("result"),
	Traits:   ir.Pure,
	Syntax:   arith.WithFlags("$value `to` ` ` `[` $min `,` $max `]`", "type(results, operands)"),
	Rules:    arith.UniformRules,
})

// Sincos gives the sine and the cosine of a float.
var Sincos = ir.Define(ir.OpDef{
	Name:       "math.sincos",
	Operands:   floats("operand"),
	Attrs:      arith.FastMathAttrs,
	Results:    floats("sin", "cos"),
	Traits:     ir.Pure,
	Syntax:     arith.UniformSyntax,
	ResultName: ir.SlotName,
	Rules:      []*ir.Rule{ir.IdenticalTypes},
})

// FPowI raises a float to an integer power.
var FPowI = ir.Define(ir.OpDef{
	Name:     "math.fpowi",
	Operands: append(floats("lhs"), ir.Slot{Name: "rhs", Type: arith.IntegerLike}),
	Attrs:    arith.FastMathAttrs,
	Results:  floats("result"),
	Traits:   ir.Pure,
	Syntax:   arith.WithFlags("operands", "type($lhs, $result) `,` type($rhs)"),
	Rules:    []*ir.Rule{ir.SameShape},
	Verify: func(op *ir.Op) error {
		if op.Operand(0).Type() != op.Type() {
			return op.Errorf("failed to verify that all of {lhs, result} have same type")
		}
		return nil
	},
})

func floats(names ...string) []ir.Slot { return ir.Slots(arith.FloatLike, names...) }

func onFloats(name string, operands ...string) *ir.OpDef {
	return ir.Define(arith.Uniform("math."+name, arith.FloatLike, arith.FastMathAttrs, operands...))
}

func onIntegers(name string, operands ...string) *ir.OpDef {
	return ir.Define(arith.Uniform("math."+name, arith.IntegerLike, nil, operands...))
}

func classification(name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "math." + name,
		Operands: floats("operand"),
		Attrs:    arith.FastMathAttrs,
		Results:  []ir.Slot{{Name: "result", Type: arith.BoolLike}},
		Traits:   ir.Pure,
		Syntax:   syntax.Form("$operand attr-dict `:` type($operand, bool($result))"),
		Verify:   arith.VerifyTest,
	})
}
