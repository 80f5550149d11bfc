package inputs

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// A signless integer has no sign of its own.
// The operations around it tell whether its top bit counts as 128 or as -128.

// isReadAsUnsigned reports whether a value is used, and only by operations that read it as unsigned.
func isReadAsUnsigned(v *ir.Value) (isRead bool) {
	for use := range usesAfter(v, keepsBits) {
		switch op := use.Owner(); {
		case op.Def == tosa.Dim || op.Def == tensor.Dim:
		case op.Def == arith.ExtUI, op.Def == arith.UIToFP, op.Def == arith.IndexCastUI,
			op.Def == tosa.Cast && tosa.CastsUnsigned(op),
			op.Def == tosa.Rescale && tosa.RescaleOp{Op: op}.InputUnsigned(),
			op.NumResults() == 1 && op.Type().Scalar().Unsigned && op.Type().Scalar().Width == v.Type().Scalar().Width:
			isRead = true
		default:
			return false
		}
	}
	return isRead
}

// keepsBits is carriedTo without the casts.
func keepsBits(use *ir.Use) *ir.Value {
	if next := carriedTo(use); next != nil && next.Type().Scalar() == use.Value().Type().Scalar() {
		return next
	}
	return nil
}

// isMadeAsSigned reports whether a TOSA operator has computed a value as a signed number.
// Lowered code does not tell, since it ends in a truncation either way.
func isMadeAsSigned(v *ir.Value) bool {
	op := v.Op()
	switch {
	case op == nil || !tosa.Is(op):
		return op == nil && !isReadAsUnsigned(v)
	case op.Def == tosa.Rescale:
		return !tosa.RescaleOp{Op: op}.OutputUnsigned()
	case op.NumOperands() > 0 && op.Operand(0).Type().Scalar().Unsigned:
		return false
	case tosa.NumericsOf(op).Flow == tosa.Moves:
		return isMadeAsSigned(op.Operand(0))
	default:
		return true
	}
}
