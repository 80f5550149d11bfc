package tokernels

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Exporters write math.erf and its like on tensors, where TOSA once had no operator.
var wrapElementwise = &passes.Pass{
	Name: "tensor-arithmetic-to-linalg", Anchor: passes.OnAny, PerFunction: true,
	Summary: "Lower arith and math on static tensors to linalg",
	New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		var rw rewrite.Rewriter
		for op := range root.NestedPostOrder() {
			isArithmetic := op.Def.Dialect == arith.AddF.Dialect || op.Def.Dialect == math.Erf.Dialect
			if isArithmetic && op.NumOperands() > 0 && op.NumResults() == 1 &&
				op.Type().IsTensor() && hasStaticTypes(op) {
				rw.StandAt(op)
				rw.Replace(op, onEachElement(emit.On(&rw.Builder), op))
			}
		}
		return nil
	}),
}

func onEachElement(b emit.Emitter, op *ir.Op) *ir.Value {
	return b.Pointwise(op.Operands().Values(), nil, b.Empty(op.Type()), func(args []*ir.Value) *ir.Value {
		return b.ValueWith(op.Def, op.Type().Elem(), args[:op.NumOperands()], op.NamedAttrs()...)
	})
}
