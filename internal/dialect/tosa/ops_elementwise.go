package tosa

import (
	"tosa-opt/internal/ir"
)

// The operations on one tensor, element by element.
var (
	Abs        = unary("abs", anyTensor, "input1", onNumbers, always)
	BitwiseNot = unary("bitwise_not", anyTensor, "input1", onBits, always)
	Ceil       = unary("ceil", anyTensor, "input1", onReals, always)
	Clz        = unary("clz", anyTensor, "input1", []Row{int32s, int64s}, always)
	Cos        = unary("cos", floatTensor, "input1", onReals, 19)
	Erf        = unary("erf", anyTensor, "input", onReals, 17)
	Exp        = unary("exp", anyTensor, "input1", onReals, always)
	Floor      = unary("floor", anyTensor, "input1", onReals, always)
	Log        = unary("log", anyTensor, "input1", onReals, always)
	LogicalNot = unary("logical_not", boolTensor, "input1", onBooleans, always)
	Reciprocal = unary("reciprocal", anyTensor, "input1", onReals, always)
	Rsqrt      = unary("rsqrt", anyTensor, "input1", onReals, always)
	Sigmoid    = unary("sigmoid", anyTensor, "input", onReals, always)
	Sin        = unary("sin", floatTensor, "input1", onReals, 19)
	Tanh       = unary("tanh", anyTensor, "input", onReals, always)
)

// The operations on two tensors, element by element. A dimension of size 1 is broadcast.
var (
	Add                  = binary("add", anyTensor, onSums, ir.Commutative)
	ArithmeticRightShift = binary("arithmetic_right_shift", anyTensor, onBits, 0, boolAttr("round"))
	BitwiseAnd           = binary("bitwise_and", anyTensor, onBits, ir.Commutative)
	BitwiseOr            = binary("bitwise_or", anyTensor, onBits, ir.Commutative)
	BitwiseXor           = binary("bitwise_xor", anyTensor, onBits, ir.Commutative)
	IntDiv               = binary("intdiv", wideIntTensor, []Row{counters, int64s}, 0)
	LogicalAnd           = binary("logical_and", boolTensor, onBooleans, ir.Commutative)
	LogicalLeftShift     = binary("logical_left_shift", anyTensor, onShifted, 0)
	LogicalOr            = binary("logical_or", boolTensor, onBooleans, ir.Commutative)
	LogicalRightShift    = binary("logical_right_shift", anyTensor, onShifted, 0)
	LogicalXor           = binary("logical_xor", boolTensor, onBooleans, ir.Commutative)
	Maximum              = binary("maximum", anyTensor, onNumbers, ir.Commutative, nanModeAttr)
	Minimum              = binary("minimum", anyTensor, onNumbers, ir.Commutative, nanModeAttr)
	Pow                  = binary("pow", anyTensor, onReals, 0)
	Sub                  = binary("sub", anyTensor, onSums, 0)

	Equal        = comparison("equal", ir.Commutative)
	Greater      = comparison("greater", 0)
	GreaterEqual = comparison("greater_equal", 0)
)

var (
	onSums    = []Row{counters, floats, int64s, bf16s}
	onShifted = []Row{{AllProfiles, ints.Choices}, int64s}
)

// always is the Since of an operator that every release has.
const always = 0

func unary(name string, t *ir.TypeConstraint, operand string, types []Row, since int) *ir.OpDef {
	return pure(name, ir.OpDef{Operands: ir.Slots(t, operand), Results: output(t), Rules: unaryRules},
		Operator{Since: since, Family: Elementwise, shape: broadcastShape, Types: typed("AA", types...)})
}

func binary(name string, t *ir.TypeConstraint, types []Row, traits ir.Trait, attrs ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(t, "input1", "input2"),
		Attrs:    attrs,
		Results:  output(t),
		Traits:   traits,
		Rules:    binaryRules,
	}, Operator{Family: Elementwise | Broadcasting, shape: broadcastShape, Types: typed("AAA", types...)})
}

func comparison(name string, traits ir.Trait) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(anyTensor, "input1", "input2"),
		Results:  output(boolTensor),
		Traits:   traits,
		Rules:    comparisonRules,
	}, Operator{
		Family: Elementwise | Broadcasting | Comparing, shape: broadcastShape,
		Types: typed("AAB", Row{ProInt, "i32,i1"}, Row{ProFP, "f16,i1 f32,i1"}, Row{ExtInt64, "i64,i1"}, Row{ExtBF16, "bf16,i1"}),
	})
}

// Clamp limits each element to a range.
var Clamp = pure("clamp", ir.OpDef{
	Operands: ir.Slots(anyTensor, "input"),
	Attrs:    []ir.AttrSlot{{Name: "min_val", Kind: anyNumberAttr}, {Name: "max_val", Kind: anyNumberAttr}, nanModeAttr},
	Results:  output(anyTensor),
	Rules:    clampRules,
}, Operator{Family: Elementwise, shape: broadcastShape, Types: typed("AA", int8s, floats, int16s, bf16s)})

// Mul multiplies. For i32 it then shifts right, with rounding.
var Mul = pure("mul", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1", "input2"), ir.Slot{Name: "shift", Type: scalarI8Tensor}),
	Results:  output(anyTensor),
	Rules:    mulRules,
}, Operator{
	Family: Broadcasting, Parameters: 1, shape: mulShape,
	Types: typed("AAB",
		Row{ProInt, "i8,i32 i16,i32"}, Row{AllProfiles, "i32,i32"}, Row{ProFP, "f16,f16 f32,f32"},
		Row{ExtInt64, "i64,i64"}, Row{ExtBF16, "bf16,bf16"}),
})

// Negate is output_zp - (input1 - input1_zp).
var Negate = pure("negate", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1"), ir.Slots(zeroPointTensor, "input1_zp", "output_zp")...),
	Results:  output(anyTensor),
	Rules:    negateRules,
}, Operator{Family: Elementwise, Parameters: 2, shape: negateShape, Types: typed("AAAA", ints, floats, int64s, bf16s)})

// Select takes each element from its second operand where its first is true, and else from its third.
var Select = pure("select", ir.OpDef{
	Operands: append(ir.Slots(boolTensor, "input1"), ir.Slots(anyTensor, "input2", "input3")...),
	Results:  output(anyTensor),
	Rules:    selectRules,
}, Operator{
	Family: Elementwise | Broadcasting, shape: broadcastShape,
	Types: typed("AAA", booleans, ints, floats, int64s, bf16s),
})

// Table looks each element up in its second operand; for i16 it interpolates.
var Table = pure("table", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: anyTensor}, {Name: "table", Type: tensor1D}},
	Results:  output(anyTensor),
	Rules:    tableRules,
}, Operator{Parameters: 1, shape: tableShape, Types: typed("AAB", Row{ProInt, "i8,i8"}, Row{ExtInt16, "i16,i32"})})

// DataOperands returns the operands of an elementwise operation, Mul, Cast, Rescale or Table
// that broadcast to its result: all but shifts, zero points, multipliers and tables.
func DataOperands(op *ir.Op) ir.Uses {
	return op.Operands()[:op.NumOperands()-operators.Get(op.Def).Parameters]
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
