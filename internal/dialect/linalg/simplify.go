package linalg

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/layout"
	"tosa-opt/internal/rewrite"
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
			{Root: Generic, Label: "EraseIdentityLinalgOp", Apply: eraseIdentity},
			{Root: Transpose, Label: "FoldTransposeWithTranspose", Apply: mergeTransposes},
			{Root: Copy, Label: "FoldFillWithCopy", Apply: fillInstead},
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

// dimOfResult asks the init of a result for its size.
func dimOfResult(rw *rewrite.Rewriter, op *ir.Op) bool {
	result := op.Operand(0)
	if result.Op() == nil || !IsStructured(result.Op()) {
		return false
	}
	rw.SetOperand(op, 0, Structured{result.Op()}.Inits()[result.Index()].Value())
	return true
}

// eraseIdentity rewrites an operation that only yields elements from the same places to the operands that they come from.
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
		if v.Op() != nil || v.Block() != op.Body() || !tensor.CanCast(op.Operand(v.Index()).Type(), op.Result(i).Type()) {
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

// filledWith returns the Fill that defines v, if its value has the type of the elements.
func filledWith(v *ir.Value) (value, init *ir.Value, ok bool) {
	fill, ok := v.DefinedBy(Fill)
	if !ok || fill.Operand(0).Type() != v.Type().Elem() {
		return nil, nil, false
	}
	return fill.Operand(0), fill.Operand(1), true
}

// fillInstead rewrites a copy or a transposition of a fill to a fill.
func fillInstead(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _, ok := filledWith(op.Operand(0))
	if !ok || value.Type() != op.Type().Elem() {
		return false
	}
	rw.Replace(op, NewFill(&rw.Builder, value, op.Operand(1)))
	return true
}

// extractOfFill rewrites extract(fill(e)) to e.
func extractOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _, ok := filledWith(op.Operand(0))
	if !ok {
		return false
	}
	rw.Replace(op, value)
	return true
}

// reshapeOfFill rewrites reshape(fill(e, x)) to fill(e, reshape(x)).
func reshapeOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, init, ok := filledWith(op.Operand(0))
	if !ok {
		return false
	}
	reshape := tensor.ReshapeOp{Op: op}
	rw.Replace(op, NewFill(&rw.Builder, value, reshape.Regroup(&rw.Builder, init, reshape.Groups())))
	return true
}

// padOfFill rewrites pad(fill(e), e) of a static shape to a larger fill.
func padOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _, ok := filledWith(op.Operand(0))
	if !ok || value != (tensor.PadOp{Op: op}).Padding() || !op.Type().IsStatic() {
		return false
	}
	rw.Replace(op, NewFill(&rw.Builder, value, tensor.NewEmpty(&rw.Builder, op.Type())))
	return true
}
