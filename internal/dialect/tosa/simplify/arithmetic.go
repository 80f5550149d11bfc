package simplify

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// foldAdd folds x + 0 and 0 + x. For floats the zero must be negative, since -0.0 + 0.0 is 0.0.
func foldAdd(op *ir.Op) rewrite.Folded {
	lhs, rhs := op.Operand(0), op.Operand(1)
	switch {
	case !isPlain(op.Type()):
		return rewrite.NoFold
	case isNeutral(rhs, 0, lhs, op.Type()) && !isFloatWithSign(rhs, false):
		return rewrite.ToValue(lhs)
	case isNeutral(lhs, 0, rhs, op.Type()) && !isFloatWithSign(lhs, false):
		return rewrite.ToValue(rhs)
	default:
		return foldSplats(op, scalar.Add)
	}
}

func foldSub(op *ir.Op) rewrite.Folded {
	switch lhs, rhs := op.Operand(0), op.Operand(1); {
	case !isPlain(op.Type()):
		return rewrite.NoFold
	case isNeutral(rhs, 0, lhs, op.Type()) && !isFloatWithSign(rhs, true):
		return rewrite.ToValue(lhs)
	default:
		return foldSplats(op, scalar.Sub)
	}
}

func foldIntDiv(op *ir.Op) rewrite.Folded {
	switch lhs, rhs := op.Operand(0), op.Operand(1); {
	case lhs.Type() != rhs.Type():
		return rewrite.NoFold
	case isAll(lhs, 0) && !tosa.IsOf23(op):
		return toSplat(op, 0)
	case isAll(rhs, 1):
		return rewrite.ToValue(lhs)
	case isAll(rhs, 0):
		return rewrite.NoFold
	default:
		return foldSplats(op, scalar.IntDiv)
	}
}

// foldMul folds x × 1, and x × 0 for integers: a float product could be NaN or -0.0.
func foldMul(op *ir.Op) rewrite.Folded {
	mul, result := tosa.MulOp{Op: op}, op.Type()
	shift, ok := shiftOf(mul)
	if !ok || !isPlain(result) {
		return rewrite.NoFold
	}
	for _, pair := range [...][2]*ir.Value{{mul.LHS(), mul.RHS()}, {mul.RHS(), mul.LHS()}} {
		switch factor, other := pair[0], pair[1]; {
		case other.Type() == result && result.Elem().IsInteger() && isAll(factor, 0):
			return toSplat(op, 0)
		case isNeutral(factor, 1<<shift, other, result):
			return rewrite.ToValue(other)
		}
	}
	lhs, lhsOK := splatAs(mul.LHS(), result)
	rhs, rhsOK := splatAs(mul.RHS(), result)
	if !lhsOK || !rhsOK {
		return rewrite.NoFold
	}
	product, undefined := scalar.Mul(scalar.Same(result.Scalar()), lhs, rhs, uint64(shift))
	if undefined != scalar.Defined {
		return rewrite.NoFold
	}
	return toSplat(op, product)
}

// shiftOf returns the shift of a product, if it is known and in range. Only i32 has one.
func shiftOf(mul tosa.MulOp) (shift int64, ok bool) {
	if mul.Type().Elem() != ir.I32 {
		return 0, true
	}
	shift, ok = tosa.ScalarValue(mul.Shift())
	return shift, ok && shift >= 0 && shift < 64
}

// foldNegate folds -(-x). Integers of under 32 bits saturate, so for them -(-128) is not 128.
func foldNegate(op *ir.Op) rewrite.Folded {
	outer := tosa.NegateOp{Op: op}
	def, ok := outer.Input().DefinedBy(tosa.Negate)
	if elem := op.Type().Storage(); !ok || !elem.IsFloat() && elem.Width() < 32 {
		return rewrite.NoFold
	}
	inner := tosa.NegateOp{Op: def}
	if isAll(outer.InputZP(), 0) && isAll(outer.OutputZP(), 0) &&
		isAll(inner.InputZP(), 0) && isAll(inner.OutputZP(), 0) {
		return rewrite.ToValue(inner.Input())
	}
	return rewrite.NoFold
}

func foldAbs(op *ir.Op) rewrite.Folded {
	_, repeated := op.Operand(0).DefinedBy(tosa.Abs)
	return toInputIf(op, repeated)
}

func foldReciprocal(op *ir.Op) rewrite.Folded {
	bits, ok := splatOf(op.Operand(0))
	if !ok || !op.Type().Elem().IsFloat() {
		return rewrite.NoFold
	}
	inverse, _ := scalar.Reciprocal(scalar.Same(op.Type().Scalar()), bits, 0, 0)
	return toSplat(op, inverse)
}

func foldCast(op *ir.Op) rewrite.Folded {
	input := op.Operand(0)
	if input.Type() == op.Type() {
		return rewrite.ToValue(input)
	}
	if bits, ok := splatAs(input, op.Type()); ok && !tosa.CastsUnsigned(op) {
		return toSplat(op, bits)
	}
	return rewrite.NoFold
}

// foldEqual also folds x == x, for integers, which are never NaN.
func foldEqual(op *ir.Op) rewrite.Folded {
	if lhs := op.Operand(0); lhs == op.Operand(1) && lhs.Type().Elem().IsInteger() {
		return toSplat(op, scalar.FromBool(true))
	}
	return foldSplats(op, equal)
}

var equal = scalar.Compare(scalar.Equal)

func foldComparison(wanted scalar.Order) rewrite.Fold {
	kernel := scalar.Compare(wanted)
	return func(op *ir.Op) rewrite.Folded { return foldSplats(op, kernel) }
}

// foldSelect folds a choice that is no choice, where no operand can be broadcast.
func foldSelect(op *ir.Op) rewrite.Folded {
	choice := tosa.SelectOp{Op: op}
	condition, onTrue, onFalse := choice.Condition(), choice.OnTrue(), choice.OnFalse()
	switch t := condition.Type(); {
	case !t.IsStatic() || !hasShape(onTrue, t.Shape()) || !hasShape(onFalse, t.Shape()):
		return rewrite.NoFold
	case onTrue == onFalse || isAll(condition, 1):
		return rewrite.ToValue(onTrue)
	case isAll(condition, 0):
		return rewrite.ToValue(onFalse)
	default:
		return rewrite.NoFold
	}
}

func hasShape(v *ir.Value, shape []int64) bool {
	return v.Type().HasRank() && slices.Equal(v.Type().Shape(), shape)
}

// swapNegatedSelect rewrites select(not(c), a, b) to select(c, b, a).
func swapNegatedSelect(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := tosa.SelectOp{Op: op}
	not, ok := choice.Condition().DefinedBy(tosa.LogicalNot)
	if !ok {
		return false
	}
	rw.SetOperands(op, not.Operand(0), choice.OnFalse(), choice.OnTrue())
	return true
}

// isNeutral reports whether every element of constant is n, and the other operand has the
// result's shape. Equal types do not show that: a dynamic size may be 1, and be broadcast.
func isNeutral(constant *ir.Value, n int64, other *ir.Value, result *ir.Type) bool {
	sizes := constant.Type().Shape()
	if other.Type() != result || !isAll(constant, n) || !result.HasRank() || len(sizes) > result.Rank() {
		return false
	}
	return slices.EqualFunc(sizes, result.Shape()[result.Rank()-len(sizes):], func(size, full int64) bool {
		return size == 1 || size == full
	})
}

// foldSplats computes a binary operation on two splats. An overflow, which TOSA leaves undefined,
// wraps around in LLVM 22 and is left alone since.
func foldSplats(op *ir.Op, kernel scalar.Kernel) rewrite.Folded {
	lhs, lhsOK := splatOf(op.Operand(0))
	rhs, rhsOK := splatOf(op.Operand(1))
	in := op.Operand(0).Type().Scalar()
	if !lhsOK || !rhsOK || op.Operand(1).Type().Scalar() != in {
		return rewrite.NoFold
	}
	bits, why := kernel(scalar.Types{In: in, Out: op.Type().Scalar()}, lhs, rhs, 0)
	if why != scalar.Defined && tosa.IsOf23(op) {
		return rewrite.NoFold
	}
	return toSplat(op, bits)
}

// splatAs returns the element of a splat, cast to the element type of t.
func splatAs(v *ir.Value, t *ir.Type) (uint64, bool) {
	bits, ok := splatOf(v)
	if !ok || !isPlain(v.Type()) || !isPlain(t) {
		return 0, false
	}
	bits, _ = scalar.Cast(scalar.Types{In: v.Type().Scalar(), Out: t.Scalar()}, bits, 0, 0)
	return bits, true
}
