package emit

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// Storage returns t with the signless integers that arith computes on, in place of unsigned or quantized elements.
func Storage(t *ir.Type) *ir.Type {
	elem := t.Storage()
	if elem.IsInteger() && !elem.IsSignless() {
		elem = ir.Integer(elem.Width(), ir.Signless)
	}
	return t.WithElem(elem)
}

// IsUnsigned reports whether the stored elements of t are never negative, as booleans are not.
func IsUnsigned(t *ir.Type) bool { return t.Storage().IsUnsigned() || t.Storage() == ir.I1 }

// Range returns the least and the greatest number that an integer type holds, read as signed or unsigned.
func Range(elem *ir.Type, unsigned bool) (least, greatest int64) {
	if unsigned {
		return 0, int64(elem.Scalar().MaxUnsigned())
	}
	return elem.Scalar().MinSigned(), elem.Scalar().MaxSigned()
}

// ZeroPoint returns the number that a zero point stands for among elements of t, if it is a constant.
func ZeroPoint(v *ir.Value, t *ir.Type) (int64, bool) {
	n, known := tosa.ScalarValue(v)
	if IsUnsigned(t) {
		n = int64(t.Scalar().FromInt(n))
	}
	return n, known
}

// Lowest returns the stored element of t that none is below. For floats that is minus infinity.
func Lowest(t *ir.Type) *ir.Attr { return ir.Number(Storage(t.Elem()), t.Scalar().Lowest()) }

// Zero returns the stored element of t whose bits are all clear.
func Zero(t *ir.Type) *ir.Attr { return ir.Number(Storage(t.Elem()), 0) }

// Movable returns t with elements that can be moved one by one. Block-scaled ones cannot, but their numbers can.
func Movable(t *ir.Type) *ir.Type {
	if tosa.IsBlockScaled(t.Elem()) {
		return Storage(t)
	}
	return t
}

// MovableValue returns v with its Movable type.
func MovableValue(c *rewrite.Converter, v *ir.Value) *ir.Value {
	if Movable(v.Type()) != v.Type() {
		return c.Converted(v)
	}
	return v
}
