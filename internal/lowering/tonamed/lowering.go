package tonamed

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// lowering is the state of lowering one operation, all of whose tensors have ranks.
type lowering struct {
	emit.Emitter
	converter *rewrite.Converter
	op        *ir.Op
	// result is the type of the result, as arith computes on it.
	result *ir.Type
}

// yielding completes a lowering that returns what stands for the result, or the reason why nothing can.
func yielding(lower func(lowering) (*ir.Value, error)) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		if err := emit.RequireArithmetic(op); err != nil {
			return err
		}
		l := lowering{emit.On(&c.Builder), c, op, emit.Storage(op.Type())}
		v, err := lower(l)
		if err == nil {
			c.Replace(op, l.CastTo(v, op.Type().WithElem(v.Type().Elem())))
		}
		return err
	}
}
