package tokernels

import (
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Inference stops at a cast that forgets sizes. Control flow keeps such casts, since its types must match.
var bypassCasts = &passes.Pass{
	Name: "tosa-bypass-casts", Anchor: passes.OnAny, PerFunction: true,
	Summary: "Give operators the static tensors behind a tensor.cast",
	New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		for op := range root.Nested() {
			if !tosa.Is(op) || op.Has(ir.Terminator) || len(op.Regions()) > 0 {
				continue
			}
			for i := range op.NumOperands() {
				if cast, ok := op.Operand(i).DefinedBy(tensor.Cast); ok && cast.Operand(0).Type().IsStatic() {
					op.SetOperand(i, cast.Operand(0))
				}
			}
		}
		return nil
	}),
}
