package spirv

import (
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Constant is a scalar, a vector, or an array, whose value is written as a flat tensor.
var Constant = ir.Define(ir.OpDef{
	Name:       "spirv.Constant",
	Attrs:      []ir.AttrSlot{{Name: "value"}},
	Results:    result(anyType),
	Traits:     ir.Pure | ir.Constant,
	Syntax:     &syntax.Irregular{Read: parseConstant, Write: printConstant, Spells: []string{"value"}},
	ResultName: constantName,
	Verify:     verifyConstant,
})

// NewConstant returns a constant of type t.
func NewConstant(b *ir.Builder, value *ir.Attr, t *ir.Type) *ir.Value {
	return b.ValueWith(Constant, t, nil, ir.With("value", value))
}

func parseConstant(r ir.Reader, s *ir.ParseState) {
	value := r.Attr()
	if value.Is(ir.ListAttr) {
		r.Expectedf(s.Pos, "a number or elements") // the operation then stays text
	}
	t := value.Type()
	if t == nil || t.IsTensor() {
		r.Expect(":")
		t = r.Type()
	}
	s.Set("value", value)
	s.Types = append(s.Types, t)
}

func printConstant(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Attr(op.Attr(0))
	if op.Attr(0).Type() != op.Type() {
		w.Text(" : ")
		w.Type(op.Type())
	}
}

// constantName gives names such as %true, %cst1_i32, %cst_f32 and %cst_vec_4xf32.
func constantName(v *ir.Value) string {
	switch value, t := v.Constant(), v.Type(); {
	case t == ir.I1:
		return value.String()
	case value.Is(ir.IntegerAttr):
		return "cst" + strconv.FormatInt(value.Int(), 10) + "_" + t.String()
	case t.IsFloat():
		return "cst_" + t.String()
	case t.IsVector():
		return "cst_vec_" + strconv.FormatInt(t.NumElements(), 10) + "x" + t.Elem().String()
	default:
		return "cst"
	}
}

func verifyConstant(op *ir.Op) error {
	value, t := op.Attr(0), op.Type()
	if !value.Is(ir.IntegerAttr) && !value.Is(ir.FloatAttr) && !value.Is(ir.DenseAttr) {
		return op.Errorf("cannot have attribute: %s", value)
	}
	elem, count, isArray := ArrayOf(t)
	switch have := value.Type(); {
	case have == t:
		return nil
	case !isArray || !have.IsShaped():
		return op.Errorf("result type ('%s') does not match value type ('%s')", t, have)
	case have.Elem() != elem:
		return op.Errorf("result element type ('%s') does not match value element type ('%s')", elem, have.Elem())
	case have.NumElements() != count:
		return op.Errorf("result number of elements (%d) does not match value number of elements (%d)",
			count, have.NumElements())
	default:
		return nil
	}
}
