package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The operations on one tensor, element by element.
var (
	Abs        = unary("abs", anyTensor, "input1")
	BitwiseNot = unary("bitwise_not", anyTensor, "input1")
	Ceil       = unary("ceil", anyTensor, "input1")
	Clz        = unary("clz", anyTensor, "input1")
	Cos        = unary("cos", floatTensor, "input1")
	Erf        = unary("erf", anyTensor, "input")
	Exp        = unary("exp", anyTensor, "input1")
	Floor      = unary("floor", anyTensor, "input1")
	Log        = unary("log", anyTensor, "input1")
	LogicalNot = unary("logical_not", boolTensor, "input1")
	Reciprocal = unary("reciprocal", anyTensor, "input1")
	Rsqrt      = unary("rsqrt", anyTensor, "input1")
	Sigmoid    = unary("sigmoid", anyTensor, "input")
	Sin        = unary("sin", floatTensor, "input1")
	Tanh       = unary("tanh", anyTensor, "input")
)

// The operations on two tensors, element by element. A dimension of size 1 is broadcast.
var (
	Add                  = binary("add", anyTensor, ir.Commutative)
	ArithmeticRightShift = binary("arithmetic_right_shift", anyTensor, 0, boolAttr("round"))
	BitwiseAnd           = binary("bitwise_and", anyTensor, ir.Commutative)
	BitwiseOr            = binary("bitwise_or", anyTensor, ir.Commutative)
	BitwiseXor           = binary("bitwise_xor", anyTensor, ir.Commutative)
	IntDiv               = binary("intdiv", wideIntTensor, 0)
	LogicalAnd           = binary("logical_and", boolTensor, ir.Commutative)
	LogicalLeftShift     = binary("logical_left_shift", anyTensor, 0)
	LogicalOr            = binary("logical_or", boolTensor, ir.Commutative)
	LogicalRightShift    = binary("logical_right_shift", anyTensor, 0)
	LogicalXor           = binary("logical_xor", boolTensor, ir.Commutative)
	Maximum              = binary("maximum", anyTensor, ir.Commutative, nanModeAttr)
	Minimum              = binary("minimum", anyTensor, ir.Commutative, nanModeAttr)
	Pow                  = binary("pow", anyTensor, 0)
	Sub                  = binary("sub", anyTensor, 0)

	Equal        = comparison("equal", ir.Commutative)
	Greater      = comparison("greater", 0)
	GreaterEqual = comparison("greater_equal", 0)
)

func unary(name string, t *ir.TypeConstraint, operand string) *ir.OpDef {
	return pure(name, ir.OpDef{Operands: ir.Slots(t, operand), Results: output(t), Rules: unaryRules})
}

func binary(name string, t *ir.TypeConstraint, traits ir.Trait, attrs ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(t, "input1", "input2"),
		Attrs:    attrs,
		Results:  output(t),
		Traits:   traits,
		Rules:    binaryRules,
	})
}

func comparison(name string, traits ir.Trait) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(anyTensor, "input1", "input2"),
		Results:  output(boolTensor),
		Traits:   traits,
		Rules:    comparisonRules,
	})
}

// Clamp limits each element to a range.
var Clamp = pure("clamp", ir.OpDef{
	Operands: ir.Slots(anyTensor, "input"),
	Attrs:    []ir.AttrSlot{{Name: "min_val", Kind: anyNumberAttr}, {Name: "max_val", Kind: anyNumberAttr}, nanModeAttr},
	Results:  output(anyTensor),
	Rules:    clampRules,
})

// Mul multiplies. For i32 it then shifts right, with rounding.
var Mul = pure("mul", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1", "input2"), ir.Slot{Name: "shift", Type: scalarI8Tensor}),
	Results:  output(anyTensor),
	Rules:    mulRules,
})

// Negate is output_zp - (input1 - input1_zp).
var Negate = pure("negate", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1"), ir.Slots(zeroPointTensor, "input1_zp", "output_zp")...),
	Results:  output(anyTensor),
	Rules:    negateRules,
})

// Select takes each element from its second operand where its first is true, and else from its third.
var Select = pure("select", ir.OpDef{
	Operands: append(ir.Slots(boolTensor, "input1"), ir.Slots(anyTensor, "input2", "input3")...),
	Results:  output(anyTensor),
	Rules:    selectRules,
})

// Table looks each element up in its second operand; for i16 it interpolates.
var Table = pure("table", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: anyTensor}, {Name: "table", Type: tensor1D}},
	Results:  output(anyTensor),
	Rules:    tableRules,
})

// The families of operations that work element by element.
var (
	Unaries  = []*ir.OpDef{Abs, BitwiseNot, Ceil, Clamp, Clz, Cos, Erf, Exp, Floor, Log, LogicalNot, Reciprocal, Rsqrt, Sigmoid, Sin, Tanh}
	Binaries = []*ir.OpDef{
		Add, ArithmeticRightShift, BitwiseAnd, BitwiseOr, BitwiseXor, IntDiv, LogicalAnd,
		LogicalLeftShift, LogicalOr, LogicalRightShift, LogicalXor, Maximum, Minimum, Pow, Sub,
	}
	Comparisons = []*ir.OpDef{Equal, Greater, GreaterEqual}
	// Elementwise is what MLIR calls an elementwise operator, which Mul, Cast, Rescale and Table are not.
	Elementwise = slices.Concat(Unaries, Binaries, Comparisons, []*ir.OpDef{Negate, Select})
)

// IsElementwise reports whether op is one of Elementwise.
func IsElementwise(op *ir.Op) bool { return Is(op) && slices.Contains(Elementwise, op.Def) }

// DataOperands returns the operands of an elementwise operation, Mul, Cast, Rescale or Table
// that broadcast to its result: all but shifts, zero points, multipliers and tables.
func DataOperands(op *ir.Op) ir.Uses {
	switch op.Def {
	case Mul:
		return op.Operands()[:2]
	case Negate, Rescale, Table:
		return op.Operands()[:1]
	default:
		return op.Operands()
	}
}

// RoundsShift reports whether an ArithmeticRightShift rounds to nearest.
func RoundsShift(op *ir.Op) bool { return op.Attr(0).Bool() }

// ClampOp is a view of a Clamp.
type ClampOp struct{ *ir.Op }

// Input returns the tensor to limit.
func (c ClampOp) Input() *ir.Value { return c.Operand(0) }

// Min returns the lower bound.
func (c ClampOp) Min() *ir.Attr { return c.Attr(0) }

// Max returns the upper bound.
func (c ClampOp) Max() *ir.Attr { return c.Attr(1) }

// MulOp is a view of a Mul.
type MulOp struct{ *ir.Op }

// LHS returns the first factor.
func (m MulOp) LHS() *ir.Value { return m.Operand(0) }

// RHS returns the second factor.
func (m MulOp) RHS() *ir.Value { return m.Operand(1) }

// Shift returns the number of bits by which an i32 product is shifted right.
func (m MulOp) Shift() *ir.Value { return m.Operand(2) }

// NegateOp is a view of a Negate.
type NegateOp struct{ *ir.Op }

// Input returns the tensor to negate.
func (n NegateOp) Input() *ir.Value { return n.Operand(0) }

// InputZP returns the zero point of the input.
func (n NegateOp) InputZP() *ir.Value { return n.Operand(1) }

// OutputZP returns the zero point of the result.
func (n NegateOp) OutputZP() *ir.Value { return n.Operand(2) }

// SelectOp is a view of a Select.
type SelectOp struct{ *ir.Op }

// Condition returns the tensor that chooses.
func (s SelectOp) Condition() *ir.Value { return s.Operand(0) }

// OnTrue returns what a true element chooses.
func (s SelectOp) OnTrue() *ir.Value { return s.Operand(1) }

// OnFalse returns what a false element chooses.
func (s SelectOp) OnFalse() *ir.Value { return s.Operand(2) }

// TableOp is a view of a Table.
type TableOp struct{ *ir.Op }

// Input returns the tensor to look up.
func (t TableOp) Input() *ir.Value { return t.Operand(0) }

// Table returns the entries: 256 for i8, and 513 for i16.
func (t TableOp) Table() *ir.Value { return t.Operand(1) }
