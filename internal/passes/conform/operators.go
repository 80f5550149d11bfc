package conform

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// respellOperators rewrites the operators, and the choices of types, that TOSA 1.0 lacks but can express.
func respellOperators(module *ir.Op) {
	var b ir.Builder
	for _, op := range slices.Collect(module.Nested()) {
		b.StandAt(op)
		switch op.Def {
		case tosa.Add, tosa.Sub, tosa.Mul, tosa.Abs, tosa.Maximum, tosa.Minimum, tosa.ReduceSum,
			tosa.Equal, tosa.Greater, tosa.GreaterEqual:
			computeIn32Bits(&b, op)
		case tosa.Clamp:
			splitWideClamp(&b, tosa.ClampOp{Op: op})
		case tosa.Cast:
			splitCast(&b, op)
		case tosa.Tile:
			spellMultiples(&b, tosa.TileOp{Op: op})
		case tosa.ArgMin:
			reverseOrder(&b, op)
		}
	}
}

func isShortInteger(t *ir.Type) bool {
	s := t.Scalar()
	return !s.IsFloat() && (s.Width == ir.I8.Width() || s.Width == ir.I16.Width())
}

// computeIn32Bits widens the operands of an operator that TOSA has only for i32. A product of signed integers
// may keep its operands.
func computeIn32Bits(b *ir.Builder, op *ir.Op) {
	operands := tosa.DataOperands(op).Values()
	keepsOperands := op.Def == tosa.Mul && !slices.ContainsFunc(operands, isUnsigned)
	for i, v := range operands {
		if isShortInteger(v.Type()) && !keepsOperands {
			op.SetOperand(i, tosa.NewCast(b, v, ir.I32))
		}
	}
	if t := op.Type(); isShortInteger(t) {
		adaptResult(b, op, t.WithElem(ir.I32), func(v *ir.Value) *ir.Value { return tosa.NewCast(b, v, t.Elem()) })
	}
}

func splitWideClamp(b *ir.Builder, clamp tosa.ClampOp) {
	if t := clamp.Type(); t.Storage() == ir.I32 && t.HasRank() && clamp.Min().Type() == ir.I32 {
		clamp.Result(0).ReplaceUses(limited(b, clamp.Input(), clamp.Min().Bits(), clamp.Max().Bits()))
		clamp.Erase()
	}
}

// splitCast goes by way of a type that holds every input, where TOSA 1.0 has no direct cast.
func splitCast(b *ir.Builder, op *ir.Op) {
	input := op.Operand(0)
	from, to := input.Type().Storage(), op.Type().Storage()
	isHalf := func(t *ir.Type) bool { return t == ir.F16 || t == ir.BF16 }
	isByteFloat := func(t *ir.Type) bool { return t.IsFloat() && t.Width() == ir.I8.Width() }
	switch {
	case from == to:
	case from == ir.I1 && isHalf(to):
		op.SetOperand(0, tosa.NewCast(b, input, ir.I8))
	case isHalf(from) && (isHalf(to) || to == ir.I1),
		isByteFloat(from) && !isHalf(to) && to != ir.F32,
		isByteFloat(to) && isShortInteger(from) && !tosa.CastsUnsigned(op):
		op.SetOperand(0, tosa.NewCast(b, input, ir.F32))
	}
}

// spellMultiples replaces each -1 by the multiple that the types give.
func spellMultiples(b *ir.Builder, tile tosa.TileOp) {
	multiples, known := tosa.ShapeValues(tile.Multiples())
	from, to := tile.Input().Type(), tile.Type()
	if !known || !slices.Contains(multiples, tosa.InferredSize) || !from.IsStatic() || !to.IsStatic() ||
		from.NumElements() == 0 {
		return
	}
	for axis := range multiples {
		multiples[axis] = to.Dim(axis) / from.Dim(axis)
	}
	tile.SetOperand(1, tosa.NewConstShape(b, multiples))
}

// reverseOrder rewrites an argmin to the argmax of numbers in the opposite order.
func reverseOrder(b *ir.Builder, op *ir.Op) {
	input := op.Operand(0)
	if t := input.Type(); t.Scalar().IsFloat() {
		zero := tosa.NewScalar(b, t, 0)
		op.SetOperand(0, b.Value(tosa.Negate, t, input, zero, zero))
	} else {
		op.SetOperand(0, b.Value(tosa.BitwiseNot, t, input))
	}
	op.Redefine(tosa.ArgMax)
}
