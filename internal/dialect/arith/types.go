package arith

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// The types that arithmetic takes: an element, or a vector or tensor of such elements.
var (
	IntegerLike    = like("signless-integer-like", IsSignlessOrIndex)
	FloatLike      = like("floating-point-like", (*ir.Type).IsFloat)
	BoolLike       = like("bool-like", func(t *ir.Type) bool { return t == ir.I1 })
	fixedWidthLike = like("signless-fixed-width-integer-like", (*ir.Type).IsSignless)
)

// The casts that change no bits also take memrefs.
var (
	indexCastable = ofElements("signless-integer-like or memref of signless-integer", IsSignlessOrIndex)
	bitcastable   = ofElements("signless-integer-or-float-like or memref of signless-integer or float",
		func(t *ir.Type) bool { return t.IsSignless() || t.IsFloat() })
)

// UniformRules hold for an operation that is written with one type for its operands and its result.
var UniformRules = []*ir.Rule{ir.SameType, {Name: "inferred-type", Check: func(op *ir.Op) error {
	if inferred := op.Operand(0).Type(); inferred != op.Type() {
		return op.Errorf("inferred type(s) '%s' are incompatible with return type(s) of operation '%s'",
			inferred, op.Type()).
			Notef(diag.NoPos, "the result must have the very type of the first operand")
	}
	return nil
}}}

// IsSignlessOrIndex reports whether t is an integer type that arithmetic takes.
func IsSignlessOrIndex(t *ir.Type) bool { return t.IsSignless() || t == ir.Index }

func like(summary string, element func(*ir.Type) bool) *ir.TypeConstraint {
	return &ir.TypeConstraint{
		Summary: summary, Holds: func(t *ir.Type) bool { return t.Kind() != ir.MemRefType && element(t.Elem()) },
	}
}

func ofElements(summary string, element func(*ir.Type) bool) *ir.TypeConstraint {
	return &ir.TypeConstraint{Summary: summary, Holds: func(t *ir.Type) bool { return element(t.Elem()) }}
}
