package tosa

import (
	"slices"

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

func unary(name string, t *ir.TypeConstraint, operand string, types []Row, since int) *ir.OpDef {
	return pure(name, ir.OpDef{Operands: ir.Slots(t, operand), Results: output(t)},
		Operator{Since: since, Family: Elementwise, shape: broadcastShape, Types: typed("AA", types...)})
}

func binary(name string, t *ir.TypeConstraint, types []Row, traits ir.Trait, attrs ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(t, "input1", "input2"),
		Attrs:    attrs,
		Results:  output(t),
		Traits:   traits,
	}, Operator{Family: Elementwise | Broadcasting, shape: broadcastShape, Types: typed("AAA", types...)})
}

func comparison(name string, traits ir.Trait) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(anyTensor, "input1", "input2"),
		Results:  output(boolTensor),
		Traits:   traits,
	}, Operator{
		Family: Elementwise | Broadcasting | Comparing, shape: broadcastShape,
		Types: typed("AAB", Row{ProInt, "i32,i1"}, Row{ProFP, "f16,i1 f32,i1"}, Row{ExtInt64, "i64,i1"}, Row{ExtBF16, "bf16,i1"}),
	})
}

// DataOperands returns the operands of an elementwise operation, Mul, Cast, Rescale or Table
// that broadcast to its result: all but shifts, zero points, multipliers and tables.
func DataOperands(op *ir.Op) ir.Uses {
	return op.Operands()[:op.NumOperands()-operators.Get(op.Def).Parameters]
}

// RoundsShift reports whether an ArithmeticRightShift rounds to nearest.
func RoundsShift(op *ir.Op) bool { return op.Attr(0).Bool() }

// broadcastShape takes an operand without a rank to have that of the others, and sizes that are all unknown.
func broadcastShape(q *query) Shape {
	var sizes Shape
	operands, unranked := DataOperands(q.Op), false
	for i := range operands {
		own := q.Shape(operands[i].Value())
		if own == nil {
			unranked = true
			continue
		}
		if sizes == nil {
			sizes = own
			continue
		}
		if slices.Equal(own, sizes) {
			continue
		}
		joined, ok := broadcastWith(slices.Clone(sizes), own)
		if !ok {
			q.fail("shape %s does not broadcast to %s", own, sizes)
			return nil
		}
		if len(own) != len(sizes) {
			q.forbid("operands don't have matching ranks: their shapes are %s and %s", sizes, own)
		}
		sizes = joined
	}
	if unranked && q.rigor.spares(q.Op) {
		return nil
	}
	for axis := 0; unranked && axis < len(sizes); axis++ {
		sizes[axis] = unlessBroadcast(sizes[axis])
	}
	return sizes
}

// Clamp limits each element to a range.
var Clamp = pure("clamp", ir.OpDef{
	Operands: ir.Slots(anyTensor, "input"),
	Attrs:    []ir.AttrSlot{{Name: "min_val", Kind: anyNumberAttr}, {Name: "max_val", Kind: anyNumberAttr}, nanModeAttr},
	Results:  output(anyTensor),
}, Operator{Family: Elementwise, shape: broadcastShape, Types: typed("AA", int8s, floats, int16s, bf16s)})

// ClampOp is a view of a Clamp.
type ClampOp struct{ *ir.Op }

// Input returns the tensor to limit.
func (c ClampOp) Input() *ir.Value { return c.Operand(0) }

// Min returns the lower bound.
func (c ClampOp) Min() *ir.Attr { return c.Attr(0) }

// Max returns the upper bound.
func (c ClampOp) Max() *ir.Attr { return c.Attr(1) }

// Mul multiplies. For i32 it then shifts right, with rounding.
var Mul = pure("mul", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1", "input2"), ir.Slot{Name: "shift", Type: scalarI8Tensor}),
	Results:  output(anyTensor),
}, Operator{
	Family: Broadcasting, Parameters: 1, shape: mulShape,
	Types: typed("AAB",
		Row{ProInt, "i8,i32 i16,i32"}, Row{AllProfiles, "i32,i32"}, Row{ProFP, "f16,f16 f32,f32"},
		Row{ExtInt64, "i64,i64"}, Row{ExtBF16, "bf16,bf16"}),
})

// MulOp is a view of a Mul.
type MulOp struct{ *ir.Op }

// LHS returns the first factor.
func (m MulOp) LHS() *ir.Value { return m.Operand(0) }

// RHS returns the second factor.
func (m MulOp) RHS() *ir.Value { return m.Operand(1) }

// Shift returns the number of bits by which an i32 product is shifted right.
func (m MulOp) Shift() *ir.Value { return m.Operand(2) }

func mulShape(q *query) Shape {
	const shiftOperand, maxShift = 2, 63
	switch shift, _ := q.integer(shiftOperand); {
	case shift != 0 && q.typeOf(0).Elem() != ir.I32:
		q.forbid("requires shift = 0 for all input data types that are not int32_t, but got: %d", shift)
	case shift < 0 || shift > maxShift:
		q.fail("requires 0 <= shift && shift <= %d, but got: %d", maxShift, shift)
	}
	return broadcastShape(q)
}

// Negate is output_zp - (input1 - input1_zp).
var Negate = pure("negate", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1"), ir.Slots(zeroPointTensor, "input1_zp", "output_zp")...),
	Results:  output(anyTensor),
}, Operator{Family: Elementwise, Parameters: 2, shape: negateShape, Types: typed("AAAA", ints, floats, int64s, bf16s)})

// NegateOp is a view of a Negate.
type NegateOp struct{ *ir.Op }

// Input returns the tensor to negate.
func (n NegateOp) Input() *ir.Value { return n.Operand(0) }

// InputZP returns the zero point of the input.
func (n NegateOp) InputZP() *ir.Value { return n.Operand(1) }

// OutputZP returns the zero point of the result.
func (n NegateOp) OutputZP() *ir.Value { return n.Operand(2) }

func negateShape(q *query) Shape {
	q.zeroPoints(1)
	return q.input()
}

// Select takes each element from its second operand where its first is true, and else from its third.
var Select = pure("select", ir.OpDef{
	Operands: append(ir.Slots(boolTensor, "input1"), ir.Slots(anyTensor, "input2", "input3")...),
	Results:  output(anyTensor),
}, Operator{
	Family: Elementwise | Broadcasting, shape: broadcastShape,
	Types: typed("AAA", booleans, ints, floats, int64s, bf16s),
})

// SelectOp is a view of a Select.
type SelectOp struct{ *ir.Op }

// Condition returns the tensor that chooses.
func (s SelectOp) Condition() *ir.Value { return s.Operand(0) }

// OnTrue returns what a true element chooses.
func (s SelectOp) OnTrue() *ir.Value { return s.Operand(1) }

// OnFalse returns what a false element chooses.
func (s SelectOp) OnFalse() *ir.Value { return s.Operand(2) }

// Table looks each element up in its second operand; for i16 it interpolates.
var Table = pure("table", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: anyTensor}, {Name: "table", Type: tensor1D}},
	Results:  output(anyTensor),
}, Operator{Parameters: 1, shape: tableShape, Types: typed("AAB", Row{ProInt, "i8,i8"}, Row{ExtInt16, "i16,i32"})})

// TableOp is a view of a Table.
type TableOp struct{ *ir.Op }

// Input returns the tensor to look up.
func (t TableOp) Input() *ir.Value { return t.Operand(0) }

// Table returns the entries: 256 for i8, and 513 for i16.
func (t TableOp) Table() *ir.Value { return t.Operand(1) }

// TableEntries returns how many entries a Table needs for its input.
func TableEntries(input *ir.Type) int64 {
	const direct, interpolated = 256, 513
	if isByte(input.Storage()) {
		return direct
	}
	return interpolated
}

func tableShape(q *query) Shape {
	if wanted, got := TableEntries(q.typeOf(0)), q.ranked(1, 1)[0]; !ir.CompatibleDims(wanted, got) {
		q.fail("requires table size of %d, got %d", wanted, got)
	}
	return q.input()
}
