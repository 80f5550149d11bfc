package retype

import (
	"errors"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// toSignless drops the signedness of integer types, in signatures too. The bits of every value stay.
var toSignless = &passes.Pass{
	Name:           "tosa-convert-integer-type-to-signless",
	Class:          "TosaConvertIntegerTypeToSignless",
	InterpretsTOSA: true,
	Summary:        "Make signed and unsigned integer tensors signless",
	Anchor:         passes.OnFunction,
	New: passes.Plain(func(function *ir.Op, _ *passes.Context) error {
		return retyping{element: signless, adapt: adaptToSignless, boundaries: true}.apply(function)
	}),
}

func signless(t *ir.Type) *ir.Type {
	if !t.IsInteger() {
		return t
	}
	return ir.Integer(t.Width(), ir.Signless)
}

func adaptToSignless(op *ir.Op) error {
	unsignedInput := op.NumOperands() > 0 && op.Operand(0).Type().Elem().IsUnsigned()
	unsignedResult := op.NumResults() > 0 && op.Type().Elem().IsUnsigned()
	switch {
	case op.Def == tosa.Rescale:
		rescale := tosa.RescaleOp{Op: op}
		op.SetNamed("input_unsigned", ir.Bool(unsignedInput || rescale.InputUnsigned()))
		op.SetNamed("output_unsigned", ir.Bool(unsignedResult || rescale.OutputUnsigned()))
	case op.Def == tosa.Cast && onlyKeepsLowBits(op.Operand(0).Type().Elem(), op.Type().Elem()):
	case (unsignedInput || unsignedResult) && !tosa.NumericsOf(op).IgnoresSigns:
		return errors.New("a signless tensor is read as signed, which would change the values here; " +
			"tosa.rescale with input_unsigned or output_unsigned converts unsigned values")
	}
	for slot := range op.Def.Attrs {
		if a := op.Attr(slot); a != nil && a.Type() != nil && signless(a.Type().Elem()) != a.Type().Elem() {
			op.SetAttr(slot, a.Reinterpreted(signless(a.Type().Elem())))
		}
	}
	return nil
}

func onlyKeepsLowBits(from, to *ir.Type) bool {
	return from.IsInteger() && to.IsInteger() && (from.Width() >= to.Width() || !from.IsUnsigned())
}
