package vector

import "tosa-opt/internal/ir"

// Broadcast repeats a scalar, or a vector along the dimensions that it lacks or has once.
var Broadcast = ir.Define(ir.OpDef{
	Name:     "vector.broadcast",
	Operands: []ir.Slot{{Name: "source"}},
	Results:  []ir.Slot{aVector},
	Traits:   ir.Pure,
	Syntax:   ir.CastSyntax,
	Verify:   verifyBroadcast,
})

func verifyBroadcast(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	added := result.Rank() - source.Rank()
	switch {
	case source.Elem() != result.Elem():
		return op.Errorf("failed to verify that source operand and result have same element type")
	case source.IsShaped() && !source.IsVector():
		return op.Errorf("source type is not a vector")
	case added < 0:
		return op.Errorf("source rank higher than destination rank")
	}
	for axis, size := range source.Shape() {
		if wanted := result.Dim(added + axis); size != 1 && size != wanted {
			return op.Errorf("dimension mismatch (%d vs. %d)", size, wanted)
		}
	}
	return nil
}
