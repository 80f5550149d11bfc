package memref

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{
		Dialect:     "memref",
		Materialize: arith.Materialize,
		Folds:       map[*ir.OpDef]rewrite.Fold{Cast: rewrite.SameTypeCast, Dim: foldDim},
		Patterns: []rewrite.Pattern{
			{Root: Alloc, Label: "SimplifyDeadAlloc", Apply: eraseUnread},
			{Root: Alloca, Label: "SimplifyDeadAlloc", Apply: eraseUnread},
		},
	})
}

func foldDim(op *ir.Op) rewrite.Folded {
	axis, ok := tensor.ConstantAxis(op)
	if !ok {
		return rewrite.NoFold
	}
	if size := op.Operand(0).Type().Dim(axis); size != ir.Dynamic {
		return rewrite.ToConstant(ir.Int(ir.Index, size))
	}
	if def := op.Operand(0).Op(); def != nil && (def.Def == Alloc || def.Def == Alloca) {
		return rewrite.ToValue(tensor.MixedSizes(def.Type().Shape(), def.OperandSegment(0))[axis].Value)
	}
	return rewrite.NoFold
}

// eraseUnread erases a buffer that is only written and freed, with all that does so.
func eraseUnread(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := op.Result(0)
	for use := range buffer.Uses() {
		if user := use.Owner(); user.Def != Dealloc && (user.Def != Store || user.Operand(0) == buffer) {
			return false
		}
	}
	for use := range buffer.Uses() {
		rw.Erase(use.Owner())
	}
	rw.Erase(op)
	return true
}
