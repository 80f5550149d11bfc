package simplify

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// isPlain reports whether t holds integers or floats that stand for themselves, as quantized ones do not.
func isPlain(t *ir.Type) bool { return t.Elem().IsNumber() }

// splatOf returns the stored element of a constant whose elements are all the same.
// Older releases let a constant be written in another width than that of its result.
func splatOf(v *ir.Value) (bits uint64, ok bool) {
	if a := v.Constant(); a.Is(ir.DenseAttr) && a.Elements().IsSplat() &&
		a.Type().Scalar().Width == v.Type().Scalar().Width {
		return a.Elements().Bits(0), true
	}
	return 0, false
}

// isAll reports whether v is a constant in which every element is n. Both zeros of a float are 0.
func isAll(v *ir.Value, n int64) bool {
	bits, ok := splatOf(v)
	if !ok {
		return false
	}
	s := v.Constant().Type().Scalar()
	if s.IsFloat() {
		return s.Float(bits) == float64(n)
	}
	return s.Int(bits) == n
}

// isFloatWithSign reports whether v is a splat of a float whose sign bit is as given.
func isFloatWithSign(v *ir.Value, negative bool) bool {
	bits, ok := splatOf(v)
	s := v.Type().Scalar()
	return ok && s.IsFloat() && math.Signbit(s.Float(bits)) == negative
}

// hasAllSizes is isAll for a shape operand.
func hasAllSizes(shape *ir.Value, n int64) bool {
	sizes := tosa.ShapeElements(shape)
	return sizes != nil && sizes.IsSplat() && sizes.Int(0) == n
}

// sizesOf returns a shape operand, in a new slice, if it is a constant with count sizes.
func sizesOf(shape *ir.Value, count int) ([]int64, bool) {
	sizes, ok := tosa.ShapeValues(shape)
	return sizes, ok && len(sizes) == count
}

// toSplat says that every element of the result is the same. A constant needs a static shape.
func toSplat(op *ir.Op, bits uint64) rewrite.Folded {
	if !op.Type().IsStatic() || !isPlain(op.Type()) {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(ir.Splat(op.Type(), bits))
}

// toInputIf says that the result is the first operand, if the condition holds.
func toInputIf(op *ir.Op, condition bool) rewrite.Folded {
	return rewrite.ToValueIf(condition, op.Operand(0))
}

// replaceByInput is toInputIf for a pattern.
func replaceByInput(rw *rewrite.Rewriter, op *ir.Op) bool {
	input := op.Operand(0)
	if input.Type() != op.Type() {
		return false
	}
	rw.Replace(op, input)
	return true
}
