package spirv

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Arithmetic. Integers have no sign of their own: a prefix S or U says how they are read.
var (
	IAdd       = uniform("IAdd", 2, integers, ir.Commutative)
	ISub       = uniform("ISub", 2, integers, 0)
	IMul       = uniform("IMul", 2, integers, ir.Commutative)
	SDiv       = uniform("SDiv", 2, integers, 0)
	UDiv       = uniform("UDiv", 2, integers, 0)
	UMod       = uniform("UMod", 2, integers, 0)
	SNegate    = uniform("SNegate", 1, integers, 0)
	BitwiseAnd = uniform("BitwiseAnd", 2, integers, ir.Commutative)
	BitwiseOr  = uniform("BitwiseOr", 2, integers, ir.Commutative)
	BitwiseXor = uniform("BitwiseXor", 2, integers, ir.Commutative)
	FAdd       = uniform("FAdd", 2, floats, ir.Commutative)
	FSub       = uniform("FSub", 2, floats, 0)
	FMul       = uniform("FMul", 2, floats, ir.Commutative)
	FDiv       = uniform("FDiv", 2, floats, 0)
	FRem       = uniform("FRem", 2, floats, 0)
	FNegate    = uniform("FNegate", 1, floats, 0)

	Not      = unary("Not", integers)
	BitCount = unary("BitCount", integers)

	ShiftLeftLogical     = shift("ShiftLeftLogical")
	ShiftRightLogical    = shift("ShiftRightLogical")
	ShiftRightArithmetic = shift("ShiftRightArithmetic")

	IAddCarry    = widening("IAddCarry")
	ISubBorrow   = widening("ISubBorrow")
	SMulExtended = widening("SMulExtended")
	UMulExtended = widening("UMulExtended")
)

// The instructions that give booleans.
var (
	LogicalAnd      = test("LogicalAnd", 2, booleans)
	LogicalOr       = test("LogicalOr", 2, booleans)
	LogicalEqual    = test("LogicalEqual", 2, booleans)
	LogicalNotEqual = test("LogicalNotEqual", 2, booleans)
	LogicalNot      = test("LogicalNot", 1, booleans)

	IEqual            = test("IEqual", 2, integers)
	INotEqual         = test("INotEqual", 2, integers)
	SLessThan         = test("SLessThan", 2, integers)
	SLessThanEqual    = test("SLessThanEqual", 2, integers)
	SGreaterThan      = test("SGreaterThan", 2, integers)
	SGreaterThanEqual = test("SGreaterThanEqual", 2, integers)
	ULessThan         = test("ULessThan", 2, integers)
	ULessThanEqual    = test("ULessThanEqual", 2, integers)
	UGreaterThan      = test("UGreaterThan", 2, integers)
	UGreaterThanEqual = test("UGreaterThanEqual", 2, integers)

	FOrdEqual              = test("FOrdEqual", 2, floats)
	FOrdNotEqual           = test("FOrdNotEqual", 2, floats)
	FOrdLessThan           = test("FOrdLessThan", 2, floats)
	FOrdLessThanEqual      = test("FOrdLessThanEqual", 2, floats)
	FOrdGreaterThan        = test("FOrdGreaterThan", 2, floats)
	FOrdGreaterThanEqual   = test("FOrdGreaterThanEqual", 2, floats)
	FUnordEqual            = test("FUnordEqual", 2, floats)
	FUnordNotEqual         = test("FUnordNotEqual", 2, floats)
	FUnordLessThan         = test("FUnordLessThan", 2, floats)
	FUnordLessThanEqual    = test("FUnordLessThanEqual", 2, floats)
	FUnordGreaterThan      = test("FUnordGreaterThan", 2, floats)
	FUnordGreaterThanEqual = test("FUnordGreaterThanEqual", 2, floats)
	Ordered                = needing(Kernel, test("Ordered", 2, floats))
	Unordered              = needing(Kernel, test("Unordered", 2, floats))
	IsNan                  = test("IsNan", 1, floats)
	IsInf                  = test("IsInf", 1, floats)
	IsNormal               = needing(Kernel, test("IsNormal", 1, floats))
	IsFinite               = needing(Kernel, test("IsFinite", 1, floats))
)

// The conversions.
var (
	SConvert    = conversion("SConvert", integers, integers, verifyResized)
	UConvert    = conversion("UConvert", integers, integers, verifyResized)
	FConvert    = conversion("FConvert", anyFloats, anyFloats, verifyResized)
	ConvertSToF = conversion("ConvertSToF", integers, anyFloats, ir.SameShape.Check)
	ConvertUToF = conversion("ConvertUToF", integers, anyFloats, ir.SameShape.Check)
	ConvertFToS = conversion("ConvertFToS", anyFloats, integers, ir.SameShape.Check)
	ConvertFToU = conversion("ConvertFToU", anyFloats, integers, ir.SameShape.Check)
	Bitcast     = conversion("Bitcast", registers, registers, verifyBitcast)
)

// RoundingMode is the attribute that an FConvert may have under the name RoundingModeName.
var RoundingMode = syntax.DefineEnum("spirv."+RoundingModeName,
	"valid SPIR-V FPRoundingMode", "RTE", "RTZ", "RTP", "RTN")

// RoundingModeName is the name under which an FConvert holds its RoundingMode.
const RoundingModeName = "fp_rounding_mode"

// Select is its second operand where its first is true, and its third elsewhere.
var Select = ir.Define(ir.OpDef{
	Name: "spirv.Select",
	Operands: []ir.Slot{{Name: "condition", Type: booleans}, {Name: "true_value", Type: registers},
		{Name: "false_value", Type: registers}},
	Results: result(registers),
	Traits:  ir.Pure,
	Syntax:  selectSyntax,
	Verify:  verifySelect,
})

// neededCapability holds the instructions that not every target has. It is complete once the package is initialized.
var neededCapability = map[*ir.OpDef]string{}

func needing(capability string, def *ir.OpDef) *ir.OpDef {
	neededCapability[def] = capability
	return def
}

func pure(name string, count int, from, to *ir.TypeConstraint, form ir.Syntax, verify func(*ir.Op) error) ir.OpDef {
	return ir.OpDef{
		Name:     "spirv." + name,
		Operands: operands(count, from),
		Results:  result(to),
		Traits:   ir.Pure,
		Syntax:   form,
		Verify:   verify,
	}
}

func uniform(name string, count int, t *ir.TypeConstraint, traits ir.Trait) *ir.OpDef {
	def := pure(name, count, t, t, syntax.SameType, ir.IdenticalTypes.Check)
	def.Traits |= traits
	return ir.Define(def)
}

// unary is uniform for the instructions that put their attributes last.
func unary(name string, t *ir.TypeConstraint) *ir.OpDef {
	return ir.Define(pure(name, 1, t, t, unarySyntax, ir.IdenticalTypes.Check))
}

func shift(name string) *ir.OpDef {
	return ir.Define(pure(name, 2, integers, integers, shiftSyntax, verifyShift))
}

// widening defines an instruction that gives a Pair: the result, and what does not fit in it.
func widening(name string) *ir.OpDef {
	return ir.Define(pure(name, 2, integers, structs, wideningSyntax, verifyWidening))
}

func test(name string, count int, t *ir.TypeConstraint) *ir.OpDef {
	return ir.Define(pure(name, count, t, booleans, testSyntax, verifyTest))
}

func conversion(name string, from, to *ir.TypeConstraint, verify func(*ir.Op) error) *ir.OpDef {
	return ir.Define(pure(name, 1, from, to, syntax.Cast, verify))
}

func verifyShift(op *ir.Op) error {
	if op.Operand(0).Type() != op.Type() {
		return op.Errorf("failed to verify that all of {operand1, result} have same type")
	}
	return ir.SameShape.Check(op)
}

func verifyWidening(op *ir.Op) error {
	if t := op.Operand(0).Type(); op.Operand(1).Type() != t || op.Type() != Pair(t) {
		return op.Errorf("expected all operand types and struct member types are the same")
	}
	return nil
}

func verifyTest(op *ir.Op) error {
	if op.Operand(0).Type() != op.Operand(op.NumOperands()-1).Type() {
		return op.Errorf("requires all operands to have the same type")
	}
	return ir.SameShape.Check(op)
}

func verifyResized(op *ir.Op) error {
	if from, to := op.Operand(0).Type(), op.Type(); from.Elem().Width() == to.Elem().Width() {
		return op.Errorf("expected the different bit widths for operand type and result type, but provided '%s' and '%s'", from, to)
	}
	return ir.SameShape.Check(op)
}

func verifyBitcast(op *ir.Op) error {
	bits := func(t *ir.Type) int64 { return t.NumElements() * int64(t.Elem().Width()) }
	switch from, to := op.Operand(0).Type(), op.Type(); {
	case from == to:
		return op.Failf("result type must be different from operand type")
	case bits(from) != bits(to):
		return op.Errorf("mismatch in result type bitwidth %d and operand type bitwidth %d", bits(to), bits(from))
	default:
		return nil
	}
}

func verifySelect(op *ir.Op) error {
	switch condition, t := op.Operand(0).Type(), op.Type(); {
	case op.Operand(1).Type() != t || op.Operand(2).Type() != t:
		return op.Errorf("failed to verify that all of {true_value, false_value, result} have same type")
	case condition.IsVector() && !t.IsVector():
		return op.Errorf("result expected to be of vector type when condition is of vector type")
	case condition.IsVector() && condition.Dim(0) != t.Dim(0):
		return op.Errorf("result should have the same number of elements as the condition when condition is of vector type")
	default:
		return nil
	}
}
