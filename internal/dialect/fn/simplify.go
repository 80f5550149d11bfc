package fn

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{Patterns: []rewrite.Pattern{{Root: CallIndirect, Apply: callDirectly}}})
}

// callDirectly rewrites call_indirect(constant @f) to call @f.
func callDirectly(rw *rewrite.Rewriter, op *ir.Op) bool {
	callee := op.Operand(0).Constant()
	if !callee.Is(ir.SymbolAttr) {
		return false
	}
	call := rw.Create(Call, ir.OperationState{
		Operands: op.OperandSegment(1).Values(), Types: op.ResultTypes(),
		Attrs: []ir.NamedAttr{ir.With("callee", callee)},
	})
	rw.Replace(op, call.Results()...)
	return true
}
