package arith

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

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
