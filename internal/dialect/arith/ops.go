// Package arith defines the arith dialect: constants, and the arithmetic, comparisons
// and casts of integers and floats, alone or element by element.
package arith

import "tosa-opt/internal/ir"

var (
	overflowAttrs = []ir.AttrSlot{{Name: overflowName, Kind: overflow.kind, Default: overflow.none}}
	exactAttrs    = []ir.AttrSlot{ir.Flag(exactName)}
	// FastMathAttrs are the attributes of most operations on floats.
	FastMathAttrs = []ir.AttrSlot{{Name: fastMathName, Kind: fastMath.kind, Default: fastMath.none}}
)

// The binary operations on integers. A suffix SI or UI says how they read the top bit.
var (
	AddI       = integerOp("addi", ir.Commutative, overflowAttrs)
	SubI       = integerOp("subi", 0, overflowAttrs)
	MulI       = integerOp("muli", ir.Commutative, overflowAttrs)
	DivSI      = integerOp("divsi", 0, exactAttrs)
	DivUI      = integerOp("divui", 0, exactAttrs)
	CeilDivSI  = integerOp("ceildivsi", 0, nil)
	CeilDivUI  = integerOp("ceildivui", 0, nil)
	FloorDivSI = integerOp("floordivsi", 0, nil)
	RemSI      = integerOp("remsi", 0, nil)
	RemUI      = integerOp("remui", 0, nil)
	AndI       = integerOp("andi", ir.Commutative|ir.Idempotent, nil)
	OrI        = integerOp("ori", ir.Commutative|ir.Idempotent, nil)
	XOrI       = integerOp("xori", ir.Commutative, nil)
	ShLI       = integerOp("shli", 0, overflowAttrs)
	ShRSI      = integerOp("shrsi", 0, exactAttrs)
	ShRUI      = integerOp("shrui", 0, exactAttrs)
	MaxSI      = integerOp("maxsi", ir.Commutative, nil)
	MaxUI      = integerOp("maxui", ir.Commutative, nil)
	MinSI      = integerOp("minsi", ir.Commutative, nil)
	MinUI      = integerOp("minui", ir.Commutative, nil)
)

// The operations on floats. Given a NaN, MaximumF and MinimumF return it; MaxNumF and MinNumF, the other operand.
var (
	NegF     = ir.Define(Uniform("arith.negf", FloatLike, FastMathAttrs, "operand"))
	AddF     = roundingOp("addf", ir.Commutative)
	SubF     = roundingOp("subf", 0)
	MulF     = roundingOp("mulf", ir.Commutative)
	DivF     = roundingOp("divf", 0)
	RemF     = floatOp("remf", 0)
	MaximumF = floatOp("maximumf", ir.Commutative)
	MinimumF = floatOp("minimumf", ir.Commutative)
	MaxNumF  = floatOp("maxnumf", ir.Commutative)
	MinNumF  = floatOp("minnumf", ir.Commutative)
)

// FlushDenormals turns a subnormal number into the zero with its sign.
var FlushDenormals = ir.Define(Uniform("arith.flush_denormals", FloatLike, FastMathAttrs, "operand"))

// The operations that also give what does not fit in the first result.
var (
	AddUIExtended = extendedOp("addui_extended", "sum",
		ir.Slot{Name: "overflow", Type: BoolLike}, carrySyntax, verifyCarry)
	SubUIExtended = extendedOp("subui_extended", "diff",
		ir.Slot{Name: "borrow", Type: BoolLike}, borrowSyntax, verifyCarry)
	MulSIExtended = extendedOp("mulsi_extended", "low", ir.Slot{Name: "high", Type: IntegerLike},
		UniformSyntax, ir.IdenticalTypes.Check)
	MulUIExtended = extendedOp("mului_extended", "low", ir.Slot{Name: "high", Type: IntegerLike},
		UniformSyntax, ir.IdenticalTypes.Check)
)

var (
	carrySyntax  = WithFlags("operands", "type($sum, operands) `,` type($overflow)")
	borrowSyntax = WithFlags("operands", "type($diff, operands) `,` type($borrow)")
)

// Select is its second operand where its first is true, and its third elsewhere.
var Select = ir.Define(ir.OpDef{
	Name:     "arith.select",
	Operands: []ir.Slot{{Name: "condition", Type: BoolLike}, {Name: "true_value"}, {Name: "false_value"}},
	Results:  []ir.Slot{{Name: "result"}},
	Traits:   ir.Pure,
	Syntax:   WithFlags("operands", "select-types($condition, $true_value, $false_value, $result)", selectTypes),
	Verify:   verifySelect,
})

// NewSelect returns onTrue where the condition holds, and onFalse elsewhere.
func NewSelect(b *ir.Builder, condition, onTrue, onFalse *ir.Value) *ir.Value {
	return b.Value(Select, onTrue.Type(), condition, onTrue, onFalse)
}

// NewNot returns the opposite of an i1.
func NewNot(b *ir.Builder, v *ir.Value) *ir.Value { return New(b, XOrI, v, NewBool(b, true)) }

// New makes an operation whose result has the type of its first operand.
func New(b *ir.Builder, def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return b.Value(def, operands[0].Type(), operands...)
}

// Uniform describes a pure operation whose operands and result have one type.
func Uniform(name string, t *ir.TypeConstraint, attrs []ir.AttrSlot, operands ...string) ir.OpDef {
	return ir.OpDef{
		Name:     name,
		Operands: ir.Slots(t, operands...),
		Attrs:    attrs,
		Results:  ir.Slots(t, "result"),
		Traits:   ir.Pure,
		Syntax:   UniformSyntax,
		Rules:    UniformRules,
	}
}

func integerOp(name string, traits ir.Trait, attrs []ir.AttrSlot) *ir.OpDef {
	def := Uniform("arith."+name, IntegerLike, attrs, "lhs", "rhs")
	def.Traits |= traits
	return ir.Define(def)
}

func floatOp(name string, traits ir.Trait) *ir.OpDef {
	def := Uniform("arith."+name, FloatLike, FastMathAttrs, "lhs", "rhs")
	def.Traits |= traits
	return ir.Define(def)
}

// roundingOp is floatOp for an operation that may name a rounding mode.
func roundingOp(name string, traits ir.Trait) *ir.OpDef {
	def := Uniform("arith."+name, FloatLike, []ir.AttrSlot{FastMathAttrs[0], roundingAttr}, "lhs", "rhs")
	def.Traits |= traits
	return ir.Define(def)
}

func extendedOp(name, first string, second ir.Slot, form ir.Syntax, verify func(*ir.Op) error) *ir.OpDef {
	def := Uniform("arith."+name, IntegerLike, nil, "lhs", "rhs")
	def.Results = []ir.Slot{{Name: first, Type: IntegerLike}, second}
	if first != "diff" {
		def.Traits |= ir.Commutative
	}
	def.Syntax, def.ResultName, def.Rules, def.Verify = form, ir.SlotName, nil, verify
	return ir.Define(def)
}

func verifyCarry(op *ir.Op) error {
	if t := op.Type(); op.Operand(0).Type() != t || op.Operand(1).Type() != t {
		return op.Errorf("failed to verify that all of {lhs, rhs, %s} have same type", op.Def.Results[0].Name)
	}
	if !ir.CompatibleShapes(op.Type(), op.Result(1).Type()) {
		return op.Errorf("all non-scalar operands/results must have the same shape and base type")
	}
	return nil
}

func verifySelect(op *ir.Op) error {
	if t := op.Type(); op.Operand(1).Type() != t || op.Operand(2).Type() != t {
		return op.Errorf("failed to verify that all of {true_value, false_value, result} have same type")
	}
	if condition := op.Operand(0).Type(); condition != ir.I1 && condition != op.Type().WithElem(ir.I1) {
		return op.Errorf("failed to verify that condition is signless i1 or has matching shape")
	}
	return nil
}
