package bufferization

import (
	"slices"

	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{
		Folds: map[*ir.OpDef]rewrite.Fold{ToBuffer: foldToBuffer, ToTensor: foldToTensor},
		Patterns: []rewrite.Pattern{
			{Root: memref.Dim, Label: "DimOfCastOp", Apply: readSource(ToBuffer, tensor.Dim)},
			{Root: memref.Load, Label: "LoadOfToBuffer", Apply: readSource(ToBuffer, tensor.Extract)},
			{Root: tensor.Dim, Label: "DimOfToTensorFolder", Apply: readSource(ToTensor, memref.Dim)},
		},
	})
}

// foldToBuffer undoes a ToTensor if the buffer still holds the tensor.
func foldToBuffer(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(ToTensor); ok && nothingWritesBetween(inner, op) {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.NoFold
}

// nothingWritesBetween reports whether last follows first in its block, with only reads between them.
// It gives up after a few operations, so that folding takes linear time.
func nothingWritesBetween(first, last *ir.Op) bool {
	const longestSearch = 64
	op := first.Next()
	for range longestSearch {
		if op == nil || op == last || !op.IsPure() && !op.Has(ir.ReadOnly) {
			break
		}
		op = op.Next()
	}
	return op == last
}

// foldToTensor undoes a ToBuffer only right after it, where nothing can have written the buffer.
func foldToTensor(op *ir.Op) rewrite.Folded {
	if inner, ok := op.Operand(0).DefinedBy(ToBuffer); ok && inner.Next() == op {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.NoFold
}

// readSource returns the pattern that replaces a dim or a load of the result of a crossing by the same read of
// its source.
func readSource(crossing, read *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		def, ok := op.Operand(0).DefinedBy(crossing)
		if !ok || !read.Operands[0].Type.Holds(def.Operand(0).Type()) ||
			op.Def == memref.Load && !isOnlyRead(def.Result(0)) {
			return false
		}
		operands := op.Operands().Values()
		operands[0] = def.Operand(0)
		rw.Replace(op, rw.Value(read, op.Type(), operands...))
		return true
	}
}

// isOnlyRead reports whether a buffer keeps the elements that it starts with.
func isOnlyRead(buffer *ir.Value) bool {
	for use := range buffer.Uses() {
		user := use.Owner()
		// A buffer among the results may be a view, through which a store can reach this one.
		mayAlias := slices.ContainsFunc(user.ResultTypes(), memref.AnyRank.Holds)
		if mayAlias || !user.Has(ir.ReadOnly) && user.Def != memref.Dim {
			return false
		}
	}
	return true
}
