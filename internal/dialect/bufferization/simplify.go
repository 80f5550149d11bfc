package bufferization

import (
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{
		Folds: map[*ir.OpDef]rewrite.Fold{ToBuffer: foldToBuffer, ToTensor: foldToTensor},
		Patterns: []rewrite.Pattern{
			{Root: memref.Dim, Label: "DimOfCastOp", Apply: askSource(ToBuffer, tensor.Dim)},
			{Root: memref.Load, Label: "LoadOfToBuffer", Apply: askSource(ToBuffer, tensor.Extract)},
			{Root: tensor.Dim, Label: "DimOfToTensorFolder", Apply: askSource(ToTensor, memref.Dim)},
		},
	})
}

func foldToBuffer(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(ToTensor); ok {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.NoFold
}

// foldToTensor undoes a ToBuffer only right after it, where nothing can have written the buffer.
func foldToTensor(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(ToBuffer); ok && inner.Next() == op {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.NoFold
}

// askSource returns the pattern that puts a question to the other side of a crossing, as another operation.
func askSource(crossing, question *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		def, ok := op.Operand(0).DefinedBy(crossing)
		if !ok || !question.Operands[0].Type.Holds(def.Operand(0).Type()) ||
			op.Def == memref.Load && !isOnlyRead(def.Result(0)) {
			return false
		}
		operands := op.Operands().Values()
		operands[0] = def.Operand(0)
		rw.Replace(op, rw.Value(question, op.Type(), operands...))
		return true
	}
}

// isOnlyRead reports whether a buffer keeps the elements that it starts with.
func isOnlyRead(buffer *ir.Value) bool {
	for use := range buffer.Uses() {
		if user := use.Owner(); !user.Has(ir.ReadOnly) && user.Def != memref.Dim {
			return false
		}
	}
	return true
}
