// Package simplify holds the folds and canonicalization patterns of TOSA. They are those
// of mlir-opt 22 and 23, less the cases in which it changes a value; docs/differences.md lists those.
package simplify

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

var folds = map[*ir.OpDef]rewrite.Fold{
	tosa.Abs:           foldAbs,
	tosa.Add:           foldAdd,
	tosa.Cast:          foldCast,
	tosa.Concat:        foldConcat,
	tosa.Equal:         foldEqual,
	tosa.Greater:       foldComparison(scalar.Greater),
	tosa.GreaterEqual:  foldComparison(scalar.Greater | scalar.Equal),
	tosa.IntDiv:        foldIntDiv,
	tosa.Mul:           foldMul,
	tosa.Negate:        foldNegate,
	tosa.Pad:           foldPad,
	tosa.Reciprocal:    foldReciprocal,
	tosa.ReduceAll:     foldUnitAxis,
	tosa.ReduceAny:     foldUnitAxis,
	tosa.ReduceMax:     foldUnitAxis,
	tosa.ReduceMin:     foldUnitAxis,
	tosa.ReduceProduct: foldUnitAxis,
	tosa.ReduceSum:     foldUnitAxis,
	tosa.Reshape:       foldReshape,
	tosa.Resize:        foldResize,
	tosa.Reverse:       foldReverse,
	tosa.Select:        foldSelect,
	tosa.Slice:         foldSlice,
	tosa.Sub:           foldSub,
	tosa.Tile:          foldTile,
	tosa.Transpose:     foldTranspose,
}

// Patterns are the canonicalization patterns of TOSA.
var Patterns = append([]rewrite.Pattern{
	{Root: tosa.Clamp, Label: "ClampIsNoOp", Apply: dropFullRangeClamp},
	{Root: tosa.Clamp, Label: "ClampClampOptimization", Apply: mergeClamps},
	{Root: tosa.Concat, Label: "ConcatOptimization", Apply: dropSingleConcat},
	{Root: tosa.Conv2D, Label: "FoldPadToTensorOp", Apply: absorbPadInConvolution},
	{Root: tosa.DepthwiseConv2D, Label: "FoldPadToTensorOp", Apply: absorbPadInConvolution},
	{Root: tosa.MaxPool2D, Label: "MaxPool2dIsNoOp", Apply: dropOnePixelMaxPool},
	{Root: tosa.MaxPool2D, Label: "FoldPadToTensorOp", Apply: absorbPadInMaxPool},
	{Root: tosa.Select, Apply: swapNegatedSelect},
	{Root: tosa.Slice, Label: "ConcatSliceOptimization", Apply: sliceConcatInput},
	{Root: tosa.Slice, Label: "PadSliceOptimization", Apply: trimSlicedPad},
	{Root: tosa.Slice, Label: "SliceDynamicSizeCanonicalization", Apply: spellSliceSizes},
	{Root: tosa.Transpose, Label: "ConsolidateTransposeOptimization", Apply: mergeTransposes},
	{Root: tosa.Transpose, Label: "TransposeIsReshape", Apply: transposeToReshape},
}, onlySince23(PatternsOf23())...)

func init() {
	for def := range tosa.Operators(tosa.Locating) {
		folds[def] = foldIndexOfOnly
	}
	rewrite.Register(rewrite.Rules{
		Dialect: tosa.Const.Dialect, Folds: folds, Patterns: Patterns, Materialize: materialize,
	})
}

func materialize(b *ir.Builder, a *ir.Attr, t *ir.Type) *ir.Value {
	switch {
	case tosa.IsShapeType(t) && a.Is(ir.DenseAttr):
		return tosa.NewConstant(b, a, t)
	case a.IsElements() && t.IsStatic() && slices.Equal(a.Type().Shape(), t.Shape()):
		return tosa.NewConstant(b, a, t)
	default:
		return nil
	}
}
