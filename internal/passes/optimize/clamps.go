package optimize

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
)

// limit is a clamp, or a maximum or a minimum with one number.
type limit struct {
	bounds.Range

	input *ir.Value
	// replacesNaN is set if a NaN becomes one of the bounds.
	replacesNaN bool
}

func limitOf(op *ir.Op) (l limit, ok bool) {
	if op == nil || op.Def != tosa.Clamp && op.Def != tosa.Maximum && op.Def != tosa.Minimum ||
		!isComputable(op.Type()) {
		return l, false
	}
	l.replacesNaN = tosa.IgnoresNaN(op) && op.Type().Elem().IsFloat()
	if op.Def == tosa.Clamp {
		clamp, elem := tosa.ClampOp{Op: op}, op.Type().Elem()
		l.Range, l.input = bounds.OfClamp(clamp), clamp.Input()
		return l, l.input.Type() == op.Type() && clamp.Min().Type() == elem && clamp.Max().Type() == elem &&
			l.Low <= l.High
	}
	constant, ok := constantOperand(op)
	bound, isSplat := splatOf(op.Operand(constant))
	l.Range, l.input = bounds.OfType(op.Type()), op.Operand(1-constant)
	if op.Def == tosa.Maximum {
		l.Low = bound
	} else {
		l.High = bound
	}
	return l, ok && isSplat && !math.IsNaN(bound)
}

// dropImpliedBounds removes a limit that its input keeps anyway. A limit may give a zero of either sign.
func (o *optimizer) dropImpliedBounds(op *ir.Op) bool {
	l, ok := limitOf(op)
	return ok && !l.replacesNaN && bounds.Of(l.input).Within(l.Range) && o.forward(op, l.input)
}

// mergeBounds rewrites two limits in a row to one.
func (o *optimizer) mergeBounds(op *ir.Op) bool {
	outer, ok := limitOf(op)
	if !ok {
		return false
	}
	first := outer.input.Op()
	inner, ok := limitOf(first)
	// A clamp can replace NaN only by its lower bound, so the first limit must be the one that does that.
	if !ok || outer.replacesNaN && !inner.replacesNaN || inner.replacesNaN && first.Def == tosa.Minimum {
		return false
	}
	both, t := inner.Clamped(outer.Range), op.Type()
	const widestClamped = 16
	switch {
	case t.Elem().IsFloat() || t.Elem().Width() <= widestClamped:
		mode := tosa.PropagateNaN
		if inner.replacesNaN {
			mode = tosa.IgnoreNaN
		}
		return o.replace(op, o.ValueWith(tosa.Clamp, t, []*ir.Value{inner.input}, ir.With("nan_mode", mode),
			ir.With("min_val", numberAttr(t, both.Low)), ir.With("max_val", numberAttr(t, both.High))))
	case op.Def == first.Def && op.Def != tosa.Clamp: // TOSA has no clamp for wider integers
		bound := both.Low
		if op.Def == tosa.Minimum {
			bound = both.High
		}
		constant := tosa.NewConst(&o.Builder, ir.Splat(t.WithShape(ones(t.Rank())), numberAttr(t, bound).Bits()))
		return o.replace(op, o.Value(op.Def, t, inner.input, constant))
	default:
		return false
	}
}

func numberAttr(t *ir.Type, n float64) *ir.Attr {
	if t.Elem().IsFloat() {
		return ir.Float(t.Elem(), n)
	}
	return ir.Int(t.Elem(), int64(n))
}
