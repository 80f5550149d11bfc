package arith

import (
	"math"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

func widthOf(v *ir.Value) int { return v.Type().Elem().Width() }

// castOnce makes one cast of two of a kind.
func castOnce(op *ir.Op) rewrite.Folded {
	x := inputOf(op.Operand(0), op.Def)
	if x == nil {
		return rewrite.NoFold
	}
	op.SetOperand(0, x)
	return rewrite.InPlace
}

// extendOnce is castOnce for an ExtUI. Only the inner one can promise anything about the new operand.
func extendOnce(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(ExtUI); ok {
		op.SetAttr(flagsSlot, inner.Attr(flagsSlot))
	}
	return castOnce(op)
}

// truncateOnce is castOnce for a TruncI. Its flags then speak of the bits that either dropped, so both must have them.
func truncateOnce(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(TruncI); ok {
		op.SetAttr(flagsSlot, overflow.attr(sharedFlags(op, inner)))
	}
	return castOnce(op)
}

// truncateExtended skips an extension whose new bits a truncation drops.
func truncateExtended(extension *ir.OpDef) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded {
		x := inputOf(op.Operand(0), extension)
		if x == nil || extension == ExtF &&
			!holdsAllOf(op.Operand(0).Type().Scalar().Format, x.Type().Scalar().Format) {
			return rewrite.NoFold
		}
		if widthOf(x) <= widthOf(op.Result(0)) {
			return rewrite.ToValueIf(x.Type() == op.Type(), x)
		}
		op.SetOperand(0, x)
		return rewrite.InPlace
	}
}

// holdsAllOf reports whether every number of one format is also a number of a wider one.
func holdsAllOf(wide, narrow *scalar.Format) bool {
	return wide != nil && narrow != nil && wide.ExponentBits >= narrow.ExponentBits &&
		wide.FractionBits >= narrow.FractionBits
}

// extendBack folds extf(truncf(x)) to x, if both allow their rounding to be contracted away.
func extendBack(op *ir.Op) rewrite.Folded {
	x := inputOf(op.Operand(0), TruncF)
	return rewrite.ToValueIf(x != nil && x.Type() == op.Type() && HasFlag(op, "contract") &&
		HasFlag(op.Operand(0).Op(), "contract"), x)
}

// convertExactly changes the format of a constant that needs no rounding, so that no rounding mode matters.
func convertExactly(op *ir.Op) rewrite.Folded {
	return rewrite.ToConstant(Evaluate(op, func(t scalar.Types, a, _, _ uint64) (uint64, scalar.Undefined) {
		bits, why := scalar.ConvertF(t, a, 0, 0)
		if x, y := t.In.Float(a), t.Out.Float(bits); x != y && (!math.IsNaN(x) || !math.IsNaN(y)) {
			why = scalar.FloatOutOfRange
		}
		return bits, why
	}, op.Type()))
}

// castDirectly rewrites outer(inner(x)) to direct(x), where that is allowed; a nil test allows it always.
func castDirectly(inner, direct *ir.OpDef, allowed func(x *ir.Value, outer *ir.Op) bool) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		x := inputOf(op.Operand(0), inner)
		if x == nil || allowed != nil && !allowed(x, op) {
			return false
		}
		rw.Replace(op, rw.Value(direct, op.Type(), x))
		return true
	}
}

func endsWider(x *ir.Value, outer *ir.Op) bool { return widthOf(x) < widthOf(outer.Result(0)) }

// roundsOnce reports whether an integer on its way through a float to a narrower one is rounded
// at most once: the first float holds it exactly, or else the second overflows.
func roundsOnce(x *ir.Value, outer *ir.Op) bool {
	middle, last := outer.Operand(0).Type().Scalar().Format, outer.Type().Scalar().Format
	if middle == nil || last == nil || RoundingMode(outer) != "" {
		return false
	}
	return widthOf(x) <= middle.FractionBits+1 || last.Decode(last.Largest()) < math.Ldexp(1, middle.FractionBits)
}

// castBack rewrites index_cast(index_cast(x)) to x, unless the type in between drops bits.
func castBack(rw *rewrite.Rewriter, op *ir.Op) bool {
	x := inputOf(op.Operand(0), op.Def)
	if x == nil || x.Type() != op.Type() || widthOf(op.Operand(0)) < widthOf(x) {
		return false
	}
	rw.Replace(op, x)
	return true
}

// unextended returns x and y if the operands of op are extension(x) and extension(y), of one type.
func unextended(op *ir.Op, extension *ir.OpDef) (x, y *ir.Value, ok bool) {
	x, y = inputOf(op.Operand(0), extension), inputOf(op.Operand(1), extension)
	return x, y, x != nil && y != nil && x.Type() == y.Type()
}

// extendAfterwards rewrites ext(x) ∘ ext(y) to ext(x ∘ y), for a bitwise operation.
func extendAfterwards(extension *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		x, y, ok := unextended(op, extension)
		if !ok {
			return false
		}
		rw.Replace(op, rw.Value(extension, op.Type(), New(&rw.Builder, op.Def, x, y)))
		return true
	}
}

// shiftInZeros rewrites trunci(shrsi(x, c)) to trunci(shrui(x, c)) if just the c copies of the sign are dropped.
func shiftInZeros(rw *rewrite.Rewriter, op *ir.Op) bool {
	shift, ok := op.Operand(0).DefinedBy(ShRSI)
	if !ok || op.Attr(flagsSlot) != overflow.none {
		return false
	}
	if by, known := IntValue(shift.Operand(1)); !known || by != int64(widthOf(op.Operand(0))-widthOf(op.Result(0))) {
		return false
	}
	// mlir-opt makes the constant anew, which shows in the order of constants.
	operands := []*ir.Value{shift.Operand(0), NewConstant(&rw.Builder, shift.Operand(1).Constant())}
	rw.Replace(op, rw.Value(TruncI, op.Type(), rw.ValueWith(ShRUI, shift.Type(), operands, flagsOf(shift))))
	return true
}
