package passes

import "tosa-opt/internal/ir"

// IsForeignFunction reports whether op is an unknown operation that passes on functions work on, such as
// IREE's util.func. It uses no value from outside, and TOSA stands in it without a function between the two.
// Such a function has no signature that a pass could read or change.
func IsForeignFunction(op *ir.Op) bool {
	return op.Has(ir.Unregistered) && op.Has(ir.Isolated) && holdsOwnTOSA(op)
}

func holdsOwnTOSA(op *ir.Op) bool {
	for _, inner := range ChildrenOf(op) {
		if inner.Def.Dialect == "tosa" && inner.SymbolName() == "" || !inner.Has(ir.Isolated) && holdsOwnTOSA(inner) {
			return true
		}
	}
	return false
}
