package linalg

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/support/layout"
)

func init() {
	patterns := make([]rewrite.Pattern, 0, 2*len(structuredDefs)+16)
	for _, def := range structuredDefs {
		patterns = append(patterns,
			rewrite.Pattern{Root: def, Label: "InferStaticShapeOfOperands", Apply: sharpenOperands},
			rewrite.Pattern{Root: def, Label: "FoldTensorCastProducerOp", Apply: absorbOperandCasts})
	}
	rewrite.Register(rewrite.Rules{
		Dialect:     "linalg",
		Materialize: arith.Materialize,
		Folds:       map[*ir.OpDef]rewrite.Fold{Index: foldIndex, Transpose: foldTranspose},
		Patterns: append(patterns, []rewrite.Pattern{
			{Root: tensor.Cast, Label: "FoldTensorCastConsumerOp", Apply: absorbResultCast},
			{Root: tensor.Dim, Label: "DimOfDestStyleOp", Apply: dimOfResult},
			{Root: Broadcast, Label: "EraseIdentityLinalgOp", Apply: eraseIdentity},
			{Root: Broadcast, Label: "FoldBroadcasts", Apply: mergeBroadcasts},
			{Root: Generic, Label: "EraseIdentityLinalgOp", Apply: eraseIdentity},
			{Root: Transpose, Label: "FoldTransposeWithTranspose", Apply: mergeTransposes},
			{Root: Transpose, Label: "SwapTransposeWithBroadcast", Apply: transposeBeforeBroadcast},
			{Root: Copy, Label: "EraseSelfCopy", Apply: eraseSelfCopy},
			{Root: Copy, Label: "FoldFillWithCopy", Apply: fillInstead},
			{Root: Copy, Label: "FoldFillWithCopy", Apply: copyOverFill},
			{Root: tensor.Concat, Label: "FoldConcatsOfFill", Apply: concatOfFills, Benefit: 1},
			{Root: tensor.InsertSlice, Label: "FoldInsertPadIntoFill", Apply: insertPadIntoFill, Benefit: 1},
			{Root: Transpose, Label: "FoldFillWithTranspose", Apply: fillInstead},
			{Root: tensor.Extract, Label: "FoldFillWithTensorExtract", Apply: extractOfFill},
			{Root: tensor.CollapseShape, Label: "FoldFillWithTensorReshape", Apply: reshapeOfFill},
			{Root: tensor.ExpandShape, Label: "FoldFillWithTensorReshape", Apply: reshapeOfFill},
			// The tensor dialect's own patterns would otherwise go first.
			{Root: tensor.Pad, Label: "FoldFillWithPad", Apply: padOfFill, Benefit: 1},
		}...),
	})
}

// foldIndex folds the counter of a loop that runs once.
func foldIndex(op *ir.Op) rewrite.Folded {
	parent := op.Parent()
	if parent == nil || !IsStructured(parent) {
		return rewrite.NoFold
	}
	place, ok := Structured{parent}.Nest().Extent(IndexOp{op}.Loop())
	if !ok || parent.Operand(place.Operand).Type().Dim(place.Axis) != 1 {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(ir.Int(ir.Index, 0))
}

func foldTranspose(op *ir.Op) rewrite.Folded {
	if op.NumResults() == 0 || !layout.IsIdentity(Axes(op)) {
		return rewrite.NoFold
	}
	return rewrite.ToValue(op.Operand(0))
}

// mergeTransposes rewrites transpose(transpose(x, p), q) to transpose(x, p∘q).
func mergeTransposes(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(Transpose)
	if !ok {
		return false
	}
	rw.Replace(op, NewTranspose(&rw.Builder, inner.Operand(0), op.Operand(1), layout.Permute(Axes(inner), Axes(op))))
	return true
}

// mergeBroadcasts rewrites broadcast(broadcast(x)) to one that adds the axes of both.
func mergeBroadcasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(Broadcast)
	if !ok {
		return false
	}
	added, kept := slices.Clone(Axes(op)), axesWithout(op.Type().Rank(), Axes(op))
	for _, axis := range Axes(inner) {
		added = append(added, int64(kept[axis]))
	}
	slices.Sort(added)
	rw.Replace(op, newBroadcast(&rw.Builder, inner.Operand(0), op.Operand(1), added))
	return true
}

// transposeBeforeBroadcast rewrites transpose(broadcast(x)) to broadcast(transpose(x)), which moves fewer elements.
func transposeBeforeBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(Broadcast)
	if !ok || !op.Operand(0).HasOneUse() {
		return false
	}
	var permutation, added []int64
	input, kept := inner.Operand(0), axesWithout(op.Type().Rank(), Axes(inner))
	for _, axis := range Axes(op) {
		if i := slices.Index(kept, int(axis)); i >= 0 {
			permutation = append(permutation, int64(i))
		}
	}
	for _, axis := range Axes(inner) {
		added = append(added, int64(slices.Index(Axes(op), axis)))
	}
	init := tensor.NewEmptyOf(&rw.Builder, layout.Permute(tensor.SizesOf(&rw.Builder, input), permutation),
		input.Type().Elem())
	rw.Replace(op, newBroadcast(&rw.Builder, NewTranspose(&rw.Builder, input, init, permutation), op.Operand(1), added))
	return true
}

// dimOfResult asks the init of a result for its size.
func dimOfResult(rw *rewrite.Rewriter, op *ir.Op) bool {
	result := op.Operand(0)
	if result.Op() == nil || !IsStructured(result.Op()) {
		return false
	}
	rw.SetOperand(op, 0, Structured{result.Op()}.Inits()[result.Index()].Value())
	return true
}

// eraseIdentity rewrites an operation that only yields elements from the same places to the operands that
// they come from.
func eraseIdentity(rw *rewrite.Rewriter, op *ir.Op) bool {
	yield := op.Body().Last()
	if yield.Prev() != nil || op.NumResults() == 0 {
		return false
	}
	maps := Structured{op}.Nest().Maps
	if slices.ContainsFunc(maps, func(m *ir.Attr) bool { return m != maps[0] }) || !isPermutation(maps[0]) {
		return false
	}
	sources := yield.Operands().Values()
	for i, v := range sources {
		if v.Op() != nil || v.Block() != op.Body() ||
			!tensor.CanCast(op.Operand(v.Index()).Type(), op.Result(i).Type()) {
			return false
		}
		sources[i] = op.Operand(v.Index())
	}
	replaceWithCasts(rw, op, sources)
	return true
}

func isPermutation(m *ir.Attr) bool {
	return isProjection(m) && len(m.AffineMap().Results) == m.AffineMap().NumDims
}

// isProjection reports whether each result of a map is a different loop.
func isProjection(m *ir.Attr) bool {
	results := m.AffineMap().Results
	for i, result := range results {
		if result.Kind != affine.Dimension || slices.Contains(results[:i], result) {
			return false
		}
	}
	return true
}

// eraseSelfCopy rewrites a copy of a tensor into itself to that tensor.
func eraseSelfCopy(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumResults() == 0 || op.Operand(0) != op.Operand(1) {
		return false
	}
	rw.Replace(op, op.Operand(0))
	return true
}
