package arith

import (
	"math"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// mirrored holds the predicate that says the same with the operands swapped.
var mirrored = [...]IntPredicate{
	EQ: EQ, NE: NE, SLT: SGT, SLE: SGE, SGT: SLT, SGE: SLE, ULT: UGT, ULE: UGE, UGT: ULT, UGE: ULE,
}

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
	op.SetAttr(predicateSlot, ir.Int(ir.I64, int64(mirrored[IntPredicateOf(op)])))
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
	c := bound.Float()
	if roundingMatters(widthOf(x), beyond, bound.Type().Scalar().Format, c) {
		return false
	}
	below, above := p.outcome(0, 1), p.outcome(1, 0)
	switch b := &rw.Builder; {
	case c > beyond-1 || p == ORD || p == UNO || below == above && c != math.Trunc(c):
		rw.Replace(op, NewBool(b, below != 0))
	case c < least:
		rw.Replace(op, NewBool(b, above != 0))
	default:
		toInteger := scalar.Types{In: ir.F64.Scalar(), Out: scalar.Type{Width: 64, Unsigned: unsigned}}
		whole, _ := scalar.Cast(toInteger, math.Float64bits(math.Trunc(c)), 0, 0)
		q := predicateFor(below != 0, p.outcome(math.Trunc(c), c) != 0, above != 0, unsigned)
		rw.Replace(op, NewCmpI(b, q, x, NewInt(b, x.Type(), int64(whole))))
	}
	return true
}

// roundingMatters reports whether rounding an integer to a format could change how it compares
// with c. The integer has the given width, and is below beyond.
func roundingMatters(width int, beyond float64, format *scalar.Format, c float64) bool {
	switch {
	case width <= format.FractionBits+1: // every such integer is exact
		return false
	case math.IsInf(c, 0):
		return format.Decode(format.Largest()) < beyond
	default:
		return math.Abs(c) >= 2/format.Epsilon() && math.Abs(c) < 2*beyond
	}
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
