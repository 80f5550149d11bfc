package arith

import (
	"math"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

var (
	mirrored = [...]IntPredicate{EQ: EQ, NE: NE, SLT: SGT, SLE: SGE, SGT: SLT, SGE: SLE, ULT: UGT, ULE: UGE, UGT: ULT, UGE: ULE}
	inverses = [...]IntPredicate{EQ: NE, NE: EQ, SLT: SGE, SLE: SGT, SGT: SLE, SGE: SLT, ULT: UGE, ULE: UGT, UGT: ULE, UGE: ULT}
)

// Inverse returns the predicate that holds where p does not.
func (p IntPredicate) Inverse() IntPredicate { return inverses[p] }

// outcome returns what a predicate gives, as an element, for two numbers.
func (p FloatPredicate) outcome(a, b float64) uint64 {
	t := ir.F64.Scalar()
	bits, _ := scalar.CmpF[p](scalar.Same(t), t.FromFloat(a), t.FromFloat(b), 0)
	return bits
}

func compareWithItself(op *ir.Op) rewrite.Folded {
	if op.Operand(0) != op.Operand(1) {
		return rewrite.NoFold
	}
	onEqual, _ := Kernel(op)(scalar.Same(ir.I64.Scalar()), 0, 0, 0)
	return rewrite.ToConstant(Filled(op.Type(), onEqual))
}

// testBoolean folds b != 0, ext(b) != 0 and b == 1 to the boolean b.
func testBoolean(op *ir.Op) rewrite.Folded {
	x, p := op.Operand(0), IntPredicateOf(op)
	nonZero := p == NE && holds(isZero, op.Operand(1))
	if nonZero && (inputOf(x, ExtSI) != nil || inputOf(x, ExtUI) != nil) {
		x = x.Op().Operand(0)
	}
	return rewrite.ToValueIf(x.Type() == op.Type() && (nonZero || p == EQ && holds(isOne, op.Operand(1))), x)
}

func constantToTheRight(op *ir.Op) rewrite.Folded {
	lhs, rhs := op.Operand(0), op.Operand(1)
	if lhs.Constant() == nil || rhs.Constant() != nil {
		return rewrite.NoFold
	}
	op.SetAttr(0, ir.Int(ir.I64, int64(mirrored[IntPredicateOf(op)])))
	op.SetOperand(0, rhs)
	op.SetOperand(1, lhs)
	return rewrite.InPlace
}

// compareFloats folds a comparison of single floats that are both known, or of which one is NaN.
func compareFloats(op *ir.Op) rewrite.Folded {
	if op.Type() != ir.I1 {
		return rewrite.NoFold
	}
	if holds(isNaN, op.Operand(0)) || holds(isNaN, op.Operand(1)) {
		return rewrite.ToConstant(ir.Number(ir.I1, FloatPredicateOf(op).outcome(math.NaN(), 0)))
	}
	return evaluate(op)
}

// selectKnown folds a choice between equals, on a constant, or of true and false.
func selectKnown(op *ir.Op) rewrite.Folded {
	condition, onTrue, onFalse := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case onTrue == onFalse || holds(isOne, condition):
		return rewrite.ToValue(onTrue)
	case holds(isZero, condition):
		return rewrite.ToValue(onFalse)
	default:
		return rewrite.ToValueIf(onTrue.Constant() == ir.True && onFalse.Constant() == ir.False, condition)
	}
}

// selectOnEquality folds x == y ? x : y to y, and x != y ? x : y to x.
func selectOnEquality(op *ir.Op) rewrite.Folded {
	condition, onTrue, onFalse := op.Operand(0), op.Operand(1), op.Operand(2)
	if partnerOf(onTrue, condition, CmpI) != onFalse {
		return rewrite.NoFold
	}
	p := IntPredicateOf(condition.Op())
	if p == EQ {
		return rewrite.ToValue(onFalse)
	}
	return rewrite.ToValueIf(p == NE, onTrue)
}

// invertComparison rewrites not(cmpi) to the inverse cmpi.
func invertComparison(rw *rewrite.Rewriter, op *ir.Op) bool {
	test, ok := op.Operand(0).DefinedBy(CmpI)
	if !ok || op.Operand(1).Constant() != ir.True {
		return false
	}
	rw.Replace(op, NewCmpI(&rw.Builder, IntPredicateOf(test).Inverse(), test.Operand(0), test.Operand(1)))
	return true
}

// compareUnextended rewrites ext(x) == ext(y) to x == y, and likewise !=.
func compareUnextended(extension *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		x, y, ok := unextended(op, extension)
		if p := IntPredicateOf(op); ok && (p == EQ || p == NE) {
			rw.Replace(op, NewCmpI(&rw.Builder, p, x, y))
			return true
		}
		return false
	}
}

// compareAsIntegers rewrites cmpf(sitofp(x), c) to a cmpi of x, or to a constant; likewise for uitofp.
func compareAsIntegers(rw *rewrite.Rewriter, op *ir.Op) bool {
	x, unsigned := inputOf(op.Operand(0), SIToFP), false
	if x == nil {
		x, unsigned = inputOf(op.Operand(0), UIToFP), true
	}
	bound, p := op.Operand(1).Constant(), FloatPredicateOf(op)
	if x == nil || !x.Type().IsNumber() || !bound.Is(ir.FloatAttr) || p == AlwaysFalse || p == AlwaysTrue {
		return false
	}
	least, beyond := -math.Ldexp(1, widthOf(x)-1), math.Ldexp(1, widthOf(x)-1)
	if unsigned {
		least, beyond = 0, 2*beyond
	}
	c, format := bound.Float(), bound.Type().Scalar().Format
	if magnitude := math.Abs(c); widthOf(x) > format.FractionBits+1 && magnitude >= 2/format.Epsilon() &&
		(magnitude < 2*beyond || math.IsInf(c, 0) && format.Decode(format.Largest()) < beyond) {
		return false // rounding x could change the outcome
	}
	below, above := p.outcome(0, 1), p.outcome(1, 0)
	switch b := &rw.Builder; {
	case c > beyond-1 || p == ORD || p == UNO || below == above && c != math.Trunc(c):
		rw.Replace(op, NewBool(b, below != 0))
	case c < least:
		rw.Replace(op, NewBool(b, above != 0))
	default:
		whole, _ := scalar.Cast(scalar.Types{In: ir.F64.Scalar(), Out: scalar.Type{Width: 64, Unsigned: unsigned}}, math.Float64bits(math.Trunc(c)), 0, 0)
		q := predicateFor(below != 0, p.outcome(math.Trunc(c), c) != 0, above != 0, unsigned)
		rw.Replace(op, NewCmpI(b, q, x, NewInt(b, x.Type(), int64(whole))))
	}
	return true
}

// predicateFor returns the predicate with the given outcomes for less, equal and greater, which must not all agree.
func predicateFor(less, equal, greater, unsigned bool) IntPredicate {
	p := SLT
	if unsigned {
		p = ULT
	}
	switch {
	case less == greater && equal:
		return EQ
	case less == greater:
		return NE
	case equal:
		p += SLE - SLT
	}
	if greater {
		return mirrored[p]
	}
	return p
}

// skipSelect rewrites a select whose operand i is a select on the same condition, to take the operand i of that.
func skipSelect(i int) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		if inputOf(op.Operand(i), Select) != op.Operand(0) {
			return false
		}
		operands := op.Operands().Values()
		operands[i] = operands[i].Op().Operand(i)
		rw.Replace(op, rw.Value(Select, op.Type(), operands...))
		return true
	}
}

// swapChoices rewrites select(not c, x, y) to select(c, y, x).
func swapChoices(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition := Complemented(op.Operand(0))
	if condition == nil || condition.Type() != ir.I1 {
		return false
	}
	rw.Replace(op, NewSelect(&rw.Builder, condition, op.Operand(2), op.Operand(1)))
	return true
}

// selectAsNot rewrites select(c, false, true) to not c.
func selectAsNot(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Operand(1).Constant() != ir.False || op.Operand(2).Constant() != ir.True {
		return false
	}
	rw.Replace(op, NewNot(&rw.Builder, op.Operand(0)))
	return true
}

// selectAsExtension rewrites select(c, 1, 0) to extui(c), and select(c, 0, 1) to extui(not c).
func selectAsExtension(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition, onTrue, onFalse := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case !op.Type().IsInteger() || op.Type() == ir.I1:
		return false
	case holds(isZero, onTrue) && holds(isOne, onFalse):
		condition = NewNot(&rw.Builder, condition)
	case !holds(isOne, onTrue) || !holds(isZero, onFalse):
		return false
	}
	rw.Replace(op, rw.Value(ExtUI, op.Type(), condition))
	return true
}

// NewNot returns the opposite of an i1.
func NewNot(b *ir.Builder, v *ir.Value) *ir.Value { return New(b, XOrI, v, NewBool(b, true)) }
