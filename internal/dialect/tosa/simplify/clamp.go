package simplify

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// dropFullRangeClamp removes a clamp to the whole range of its type, unless it turns NaN into a number.
func dropFullRangeClamp(rw *rewrite.Rewriter, op *ir.Op) bool {
	clamp, elem := tosa.ClampOp{Op: op}, op.Type().Elem()
	if !hasBoundsOf(clamp, elem) || elem.IsFloat() && tosa.IgnoresNaN(op) {
		return false
	}
	return clamp.Min().Bits() == elem.Scalar().Lowest() &&
		clamp.Max().Bits() == elem.Scalar().Highest() && replaceByInput(rw, op)
}

// mergeClamps rewrites two clamps whose ranges overlap to one clamp to the overlap. A NaN that only
// the outer one replaces would get the wrong lower bound, so that pair stays.
func mergeClamps(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := tosa.ClampOp{Op: op}
	def, ok := outer.Input().DefinedBy(tosa.Clamp)
	if !ok || tosa.IgnoresNaN(op) && !tosa.IgnoresNaN(def) {
		return false
	}
	inner, bound := tosa.ClampOp{Op: def}, outer.Min().Type()
	if !hasBoundsOf(outer, bound) || !hasBoundsOf(inner, bound) ||
		!isLess(outer.Min(), inner.Max()) || !isLess(inner.Min(), outer.Max()) {
		return false
	}
	low, high := outer.Min(), outer.Max()
	if isLess(low, inner.Min()) {
		low = inner.Min()
	}
	if isLess(inner.Max(), high) {
		high = inner.Max()
	}
	rw.Replace(op, rw.ValueWith(tosa.Clamp, op.Type(), []*ir.Value{inner.Input()},
		ir.With("min_val", low), ir.With("max_val", high), ir.With("nan_mode", tosa.NaNModeOf(def))))
	return true
}

func hasBoundsOf(clamp tosa.ClampOp, t *ir.Type) bool {
	return clamp.Min().Type() == t && clamp.Max().Type() == t
}

func isLess(a, b *ir.Attr) bool { return a.Type().Scalar().Order(a.Bits(), b.Bits()) == scalar.Less }
