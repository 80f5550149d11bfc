package arith

import (
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Constant is a number, or a vector or tensor of numbers.
var Constant = ir.Define(ir.OpDef{
	Name:       "arith.constant",
	Attrs:      []ir.AttrSlot{{Name: "value"}},
	Results:    []ir.Slot{{Name: "result"}},
	Traits:     ir.Pure | ir.Constant,
	Syntax:     syntax.Form("attr-dict $value infer($result, $value)"),
	ResultName: constantName,
	Verify:     verifyConstant,
})

// NewConstant returns a constant with the value and type of an attribute.
func NewConstant(b *ir.Builder, value *ir.Attr) *ir.Value {
	return b.ValueWith(Constant, value.Type(), nil, ir.With("value", value))
}

// NewIndex returns a constant of type index.
func NewIndex(b *ir.Builder, n int64) *ir.Value { return NewConstant(b, ir.Int(ir.Index, n)) }

// NewBool returns a constant of type i1.
func NewBool(b *ir.Builder, value bool) *ir.Value { return NewConstant(b, ir.Bool(value)) }

// NewInt returns an integer constant, which is a splat if t is a static shaped type.
func NewInt(b *ir.Builder, t *ir.Type, n int64) *ir.Value {
	return NewConstant(b, Filled(t, uint64(n)))
}

// NewFloat returns the float constant nearest to x, which is a splat if t is a static shaped type.
func NewFloat(b *ir.Builder, t *ir.Type, x float64) *ir.Value {
	return NewConstant(b, Filled(t, t.Scalar().FromFloat(x)))
}

// NewZero returns the zero of an integer, float or static shaped type.
func NewZero(b *ir.Builder, t *ir.Type) *ir.Value { return NewConstant(b, Filled(t, 0)) }

// Filled returns the number, or the splat, of type t with the given bits.
// It returns nil if t has a dynamic shape, or elements that are not computed with.
func Filled(t *ir.Type, bits uint64) *ir.Attr {
	switch {
	case t.IsNumber():
		return ir.Number(t, bits)
	case t.IsStatic() && t.Storage().IsNumber():
		return ir.Splat(t, bits)
	default:
		return nil
	}
}

// IntValue returns the value of v, read as signed, if it is an integer constant or a splat of one.
func IntValue(v *ir.Value) (n int64, ok bool) {
	if a := v.Constant().SplatValue(); a.Is(ir.IntegerAttr) {
		return a.Type().Scalar().Signed(a.Bits()), true
	}
	return 0, false
}

// Materialize makes the Constant for a folded attribute, if there can be one of type t.
func Materialize(b *ir.Builder, a *ir.Attr, t *ir.Type) *ir.Value {
	if a.Type() != t || !isConstantValue(a) || t.IsInteger() && !t.IsSignless() {
		return nil
	}
	return NewConstant(b, a)
}

func isConstantValue(a *ir.Attr) bool {
	return a.Is(ir.IntegerAttr) || a.Is(ir.FloatAttr) || a.Is(ir.VerbatimAttr) || a.IsElements()
}

// constantName gives names such as %c0, %c-1_i32, %true and %cst.
func constantName(v *ir.Value) string {
	switch value, t := v.Constant(), v.Type(); {
	case value == ir.True:
		return "true"
	case value == ir.False:
		return "false"
	case value.Is(ir.VerbatimAttr) && t.IsInteger():
		digits, _, _ := strings.Cut(value.String(), " ")
		return "c" + digits + "_" + t.String()
	case !value.Is(ir.IntegerAttr):
		return "cst"
	case t == ir.Index:
		return "c" + strconv.FormatInt(value.Int(), 10)
	default:
		return "c" + strconv.FormatInt(value.Int(), 10) + "_" + t.String()
	}
}

func verifyConstant(op *ir.Op) error {
	switch value, t := op.Attr(0), op.Type(); {
	case !isConstantValue(value):
		return op.Errorf("value must be an integer, float, or elements attribute")
	case value.Type() != t:
		return op.Errorf("failed to verify that all of {value, result} have same type")
	case t.IsInteger() && !t.IsSignless():
		return op.Errorf("integer return type must be signless")
	case t.IsScalable() && value.SplatValue() == nil:
		return op.Errorf("initializing scalable vectors with elements attribute is not supported unless it's a vector splat")
	default:
		return nil
	}
}
