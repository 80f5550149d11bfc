package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The operations on one tensor, element by element. The number is that of the flatbuffer.
var (
	Abs        = unary("abs", 32, anyTensor, "input1", onNumbers, always, computes(Exact, smooth, bySign))
	BitwiseNot = unary("bitwise_not", 33, anyTensor, "input1", onBits, always, computes(Exact, smooth, signBlind))
	Ceil       = unary("ceil", 34, anyTensor, "input1", onReals, always, computes(Exact, Always, bySign))
	Clz        = unary("clz", 35, anyTensor, "input1", []Row{int32s, int64s},
		always, computes(Exact, Always, signBlind))
	Cos        = unary("cos", 36, floatTensor, "input1", onReals, 19, computes(ThroughZero, smooth, bySign))
	Erf        = unary("erf", 12, anyTensor, "input", onReals, 17, computes(Elementary, smooth, bySign))
	Exp        = unary("exp", 37, anyTensor, "input1", onReals, always, computes(Elementary, smooth, bySign))
	Floor      = unary("floor", 38, anyTensor, "input1", onReals, always, computes(Exact, Always, bySign))
	Log        = unary("log", 39, anyTensor, "input1", onReals, always, computes(ThroughZero, smooth, bySign))
	LogicalNot = unary("logical_not", 40, boolTensor, "input1", onBooleans, always, computes(Exact, smooth, bySign))
	Reciprocal = unary("reciprocal", 42, anyTensor, "input1", onReals, always, computes(Rounded, smooth, bySign))
	Rsqrt      = unary("rsqrt", 43, anyTensor, "input1", onReals, always, computes(Rounded, smooth, bySign))
	Sigmoid    = unary("sigmoid", 13, anyTensor, "input", onReals, always, computes(Elementary, smooth, bySign))
	Sin        = unary("sin", 44, floatTensor, "input1", onReals, 19, computes(ThroughZero, smooth, bySign))
	Tanh       = unary("tanh", 14, anyTensor, "input", onReals, always, computes(ThroughZero, smooth, bySign))
)

// The operations on two tensors, element by element. A dimension of size 1 is broadcast.
var (
	Add                  = binary("add", 15, anyTensor, onSums, ir.Commutative, computes(TwoTermSum, smooth, signBlind))
	ArithmeticRightShift = binary("arithmetic_right_shift", 16, anyTensor, onBits,
		0, computes(Exact, Always, bySign), boolAttr("round"))
	BitwiseAnd = binary("bitwise_and", 17, anyTensor, onBits,
		ir.Commutative, computes(Exact, smooth, signBlind))
	BitwiseOr = binary("bitwise_or", 18, anyTensor, onBits,
		ir.Commutative, computes(Exact, smooth, signBlind))
	BitwiseXor = binary("bitwise_xor", 19, anyTensor, onBits,
		ir.Commutative, computes(Exact, smooth, signBlind))
	IntDiv = binary("intdiv", 20, wideIntTensor, []Row{counters, int64s},
		0, computes(Exact, Always, bySign))
	LogicalAnd = binary("logical_and", 21, boolTensor, onBooleans,
		ir.Commutative, computes(Exact, smooth, bySign))
	LogicalLeftShift = binary("logical_left_shift", 22, anyTensor, onShifted, 0, computes(Exact, smooth, signBlind))
	LogicalOr        = binary("logical_or", 24, boolTensor, onBooleans,
		ir.Commutative, computes(Exact, smooth, bySign))
	LogicalRightShift = binary("logical_right_shift", 23, anyTensor,
		onShifted, 0, computes(Exact, Always, signBlind))
	LogicalXor = binary("logical_xor", 25, boolTensor, onBooleans,
		ir.Commutative, computes(Exact, smooth, bySign))
	Maximum = binary("maximum", 26, anyTensor, onNumbers,
		ir.Commutative, picks(EitherZero, bySign), nanModeAttr)
	Minimum = binary("minimum", 27, anyTensor, onNumbers,
		ir.Commutative, picks(EitherZero, bySign), nanModeAttr)
	Pow = binary("pow", 29, anyTensor, onReals, 0, computes(Elementary, smooth, bySign))
	Sub = binary("sub", 30, anyTensor, onSums, 0, computes(TwoTermSum, smooth, signBlind))

	Equal        = comparison("equal", 46, ir.Commutative, computes(Exact, smooth, signBlind))
	Greater      = comparison("greater", 47, 0, computes(Exact, Always, bySign))
	GreaterEqual = comparison("greater_equal", 48, 0, computes(Exact, Always, bySign))
)

var (
	onSums    = []Row{counters, floats, int64s, bf16s}
	onShifted = []Row{{AllProfiles, ints.Choices}, int64s}
)

func unary(
	name string, number int, t *ir.TypeConstraint, operand string, types []Row, since int, numerics Numerics,
) *ir.OpDef {
	return pure(name, ir.OpDef{Operands: ir.Slots(t, operand), Results: output(t)}, Operator{
		Since:    since,
		Family:   Elementwise,
		Types:    typed("AA", types...),
		shape:    broadcastShape,
		Rules:    unaryRules,
		Numerics: numerics,
		Level:    RankOfAll,
		Wire:     Wire{number, ""},
	})
}

func binary(
	name string, number int, t *ir.TypeConstraint, types []Row, traits ir.Trait, numerics Numerics, attrs ...ir.AttrSlot,
) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(t, "input1", "input2"),
		Attrs:    attrs,
		Results:  output(t),
		Traits:   traits,
	}, Operator{
		Since:    always,
		Family:   Elementwise | Broadcasting,
		Types:    typed("AAA", types...),
		shape:    broadcastShape,
		Rules:    binaryRules,
		Numerics: numerics,
		Level:    RankOfAll,
		Wire:     inSlotOrder(number, attrs),
	})
}

func comparison(name string, number int, traits ir.Trait, numerics Numerics) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(anyTensor, "input1", "input2"),
		Results:  output(boolTensor),
		Traits:   traits,
	}, Operator{
		Since:  always,
		Family: Elementwise | Broadcasting | Comparing,
		Types: typed("AAB",
			Row{ProInt, "i32,i1"}, Row{ProFP, "f16,i1 f32,i1"}, Row{ExtInt64, "i64,i1"}, Row{ExtBF16, "bf16,i1"}),
		shape:    broadcastShape,
		Rules:    comparisonRules,
		Numerics: numerics,
		Level:    RankOfAll,
		Wire:     Wire{number, ""},
	})
}

// DataOperands returns the operands of an elementwise operation, Mul, Cast, Rescale or Table
// that broadcast to its result: all but shifts, zero points, multipliers and tables.
func DataOperands(op *ir.Op) ir.Uses {
	return op.Operands()[:op.NumOperands()-OperatorOf(op.Def).Parameters]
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
			q.errorAlways("shape %s does not broadcast to %s", own, sizes)
			return nil
		}
		if len(own) != len(sizes) {
			q.errorSinceV1("operands don't have matching ranks: their shapes are %s and %s", sizes, own)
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
	Attrs: []ir.AttrSlot{{Name: "min_val", Kind: anyNumberAttr},
		{Name: "max_val", Kind: anyNumberAttr}, nanModeAttr},
	Results: output(anyTensor),
}, Operator{
	Since:    always,
	Family:   Elementwise,
	Types:    typed("AA", int8s, floats, int16s, bf16s),
	shape:    broadcastShape,
	Rules:    clampRules,
	Numerics: picks(EitherZero, bySign),
	Level:    RankOfAll,
	Wire:     Wire{11, "min_val max_val nan_mode"},
})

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
	Since:      always,
	Family:     Broadcasting,
	Parameters: 1,
	Types: typed("AAB",
		Row{ProInt, "i8,i32 i16,i32"}, Row{AllProfiles, "i32,i32"}, Row{ProFP, "f16,f16 f32,f32"},
		Row{ExtInt64, "i64,i64"}, Row{ExtBF16, "bf16,bf16"}).of(0, 1),
	shape:    mulShape,
	Rules:    mulRules,
	Numerics: computes(Rounded, OnIntegers, bySign),
	Level:    RankOfAll,
	Wire:     Wire{28, ""},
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
		q.errorSinceV1("requires shift = 0 for all input data types that are not int32_t, but got: %d", shift)
	case shift < 0 || shift > maxShift:
		q.errorAlways("requires 0 <= shift && shift <= %d, but got: %d", maxShift, shift)
	}
	return broadcastShape(q)
}

// Negate is output_zp - (input1 - input1_zp).
var Negate = pure("negate", ir.OpDef{
	Operands: append(ir.Slots(anyTensor, "input1"), ir.Slots(zeroPointTensor, "input1_zp", "output_zp")...),
	Results:  output(anyTensor),
}, Operator{
	Since:      always,
	Family:     Elementwise,
	Parameters: 2,
	Types:      typed("AAAA", ints, floats, int64s, bf16s),
	shape:      negateShape,
	Rules:      negateRules,
	Numerics:   computes(EitherZero, smooth, bySign),
	Level:      RankOfAll,
	Wire:       Wire{41, ""},
})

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
	Since:    always,
	Family:   Elementwise | Broadcasting,
	Types:    typed("AAA", booleans, ints, floats, int64s, bf16s).of(1, 2),
	shape:    broadcastShape,
	Rules:    selectRules,
	Numerics: picks(Exact, signBlind),
	Level:    RankOfAll,
	Wire:     Wire{45, ""},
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
}, Operator{
	Since:      always,
	Parameters: 1,
	Types:      typed("AAB", Row{ProInt, "i8,i8"}, Row{ExtInt16, "i16,i32"}),
	shape:      tableShape,
	Rules:      tableRules,
	Numerics:   computes(Exact, smooth, bySign),
	Level:      RankOfAll,
	Wire:       Wire{31, ""},
})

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
		q.errorAlways("requires table size of %d, got %d", wanted, got)
	}
	return q.input()
}
