package arith

import "tosa-opt/internal/ir"

// IntPredicate is what a CmpI tests.
type IntPredicate uint8

// The predicates on integers, read as signed (S) or unsigned (U).
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// FloatPredicate is what a CmpF tests.
type FloatPredicate uint8

// The predicates on floats. If an operand is NaN, the ordered ones (O) are false and the unordered ones true.
const (
	AlwaysFalse FloatPredicate = iota
	OEQ
	OGT
	OGE
	OLT
	OLE
	ONE
	ORD
	UnorderedEQ
	UnorderedGT
	UnorderedGE
	UnorderedLT
	UnorderedLE
	UnorderedNE
	UNO
	AlwaysTrue
)

var (
	intPredicates   = newCases(ir.I64, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
	floatPredicates = newCases(ir.I64, "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
		"ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true")
)

var inverses = [...]IntPredicate{
	EQ: NE, NE: EQ, SLT: SGE, SLE: SGT, SGT: SLE, SGE: SLT, ULT: UGE, ULE: UGT, UGT: ULE, UGE: ULT,
}

// Inverse returns the predicate that holds where p does not.
func (p IntPredicate) Inverse() IntPredicate { return inverses[p] }

const predicateSlot = 0

// The comparisons.
var (
	CmpI = comparison("cmpi", IntegerLike, intPredicates)
	CmpF = comparison("cmpf", FloatLike, floatPredicates, FastMathAttrs...)
)

// NewCmpI compares two integers.
func NewCmpI(b *ir.Builder, p IntPredicate, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(CmpI, lhs.Type().WithElem(ir.I1), []*ir.Value{lhs, rhs},
		ir.With("predicate", ir.Int(ir.I64, int64(p))))
}

// NewCmpF compares two floats.
func NewCmpF(b *ir.Builder, p FloatPredicate, lhs, rhs *ir.Value) *ir.Value {
	return b.ValueWith(CmpF, lhs.Type().WithElem(ir.I1), []*ir.Value{lhs, rhs},
		ir.With("predicate", ir.Int(ir.I64, int64(p))))
}

// IntPredicateOf returns the predicate of a CmpI.
func IntPredicateOf(op *ir.Op) IntPredicate { return IntPredicate(op.Attr(predicateSlot).Bits()) }

// FloatPredicateOf returns the predicate of a CmpF.
func FloatPredicateOf(op *ir.Op) FloatPredicate { return FloatPredicate(op.Attr(predicateSlot).Bits()) }

func comparison(name string, t *ir.TypeConstraint, predicates *cases, flags ...ir.AttrSlot) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "arith." + name,
		Operands: []ir.Slot{{Name: "lhs", Type: t}, {Name: "rhs", Type: t}},
		Attrs:    append([]ir.AttrSlot{predicateSlot: {Name: "predicate", Kind: predicates.kind}}, flags...),
		Results:  []ir.Slot{{Name: "result", Type: BoolLike}},
		Traits:   ir.Pure,
		Syntax: WithFlags("case($predicate) `,` operands", "type(operands, bool($result))",
			predicates.directive("case")),
		Verify: VerifyTest,
	})
}

// VerifyTest checks an operation that gives a boolean for each element of its operands.
func VerifyTest(op *ir.Op) error {
	t := op.Operand(0).Type()
	if op.Operand(op.NumOperands()-1).Type() != t {
		return op.Errorf("requires all operands to have the same type")
	}
	if op.Type() != t.WithElem(ir.I1) {
		return op.Errorf("failed to verify that result type has i1 element type and same shape as operands")
	}
	return nil
}
