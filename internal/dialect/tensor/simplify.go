package tensor

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{
		Dialect:     "tensor",
		Materialize: arith.Materialize,
		Folds: map[*ir.OpDef]rewrite.Fold{
			Bitcast:       rewrite.SameTypeCast,
			Cast:          rewrite.SameTypeCast,
			CollapseShape: foldRegrouping,
			Dim:           foldDim,
			ExpandShape:   foldRegrouping,
			Extract:       foldExtract,
			ExtractSlice:  foldExtractSlice,
			FromElements:  foldFromElements,
			Gather:        foldGather,
			Insert:        foldInsert,
			InsertSlice:   foldInsertSlice,
			Pad:           foldPad,
			Rank:          foldRank,
			Reshape:       foldReshape,
			Splat:         foldSplat,
		},
		Patterns: []rewrite.Pattern{
			{Root: Bitcast, Label: "ChainedTensorBitcast", Apply: mergeBitcasts},
			{Root: Cast, Label: "ChainedTensorCast", Apply: mergeCasts},
			{Root: Cast, Label: "TensorCastExtractSlice", Apply: castIntoSlice},
			{Root: Cast, Label: "FoldEmptyTensorWithCastOp", Apply: castIntoEmpty},
			{Root: CollapseShape, Label: "ComposeReassociativeReshapeOps", Apply: mergeRegroupings},
			{Root: CollapseShape, Label: "ComposeCollapseOfExpandOp", Apply: collapseOfExpand},
			{Root: CollapseShape, Label: "FoldReshapeWithSplat", Apply: regroupElements(Splat)},
			{Root: CollapseShape, Label: "FoldReshapeWithFromElements", Apply: regroupElements(FromElements)},
			{Root: CollapseShape, Label: "FoldCollapseOfCastOp", Apply: collapseOfCast},
			{Root: Concat, Label: "SingleInputConcatOp", Apply: concatOfOne},
			{Root: Concat, Label: "InferConcatOperandTypes", Apply: sharpenConcatInputs},
			{Root: Concat, Label: "InferConcatResultType", Apply: sharpenConcat},
			{Root: Dim, Label: "DimOfCastOp", Apply: readThroughCast},
			{Root: Dim, Label: "DimOfDestStyleOp", Apply: dimOfInsertion},
			{Root: Dim, Label: "DimOfReshapeOp", Apply: dimOfReshape},
			{Root: Dim, Label: "FoldEmptyTensorWithDimOp", Apply: dimOfEmpty},
			{Root: Empty, Label: "ReplaceEmptyTensorStaticShapeDims", Apply: sharpenDeclaredSizes},
			{Root: ExpandShape, Label: "ComposeReassociativeReshapeOps", Apply: mergeRegroupings},
			{Root: ExpandShape, Label: "ComposeExpandOfCollapseOp", Apply: expandOfCollapse},
			{Root: ExpandShape, Label: "ConvertToStaticExpandShape", Apply: expandOfCast},
			{Root: ExpandShape, Label: "FoldReshapeWithSplat", Apply: regroupElements(Splat)},
			{Root: ExpandShape, Label: "FoldReshapeWithFromElements", Apply: regroupElements(FromElements)},
			{Root: Extract, Label: "ExtractFromTensorCast", Apply: readThroughCast},
			{Root: Extract, Label: "ExtractElementFromIndexCast", Apply: extractOfIndexCast},
			{Root: Extract, Label: "ExtractFromTensorGenerate", Apply: extractOfGenerate},
			{Root: ExtractSlice, Label: "OpWithOffsetSizesAndStridesConstantArgumentFolder", Apply: sharpenBox},
			{Root: ExtractSlice, Label: "ExtractSliceOpCastFolder", Apply: extractSliceOfCast},
			{Root: Generate, Label: "StaticTensorGenerate", Apply: sharpenDeclaredSizes},
			{Root: Insert, Label: "FoldTensorCastProducerOp", Apply: insertIntoCast},
			{Root: InsertSlice, Label: "InsertSliceOpConstantArgumentFolder", Apply: sharpenBox},
			{Root: InsertSlice, Label: "InsertSliceOpCastFolder", Apply: insertSliceOfCast},
			{Root: Pad, Label: "FoldStaticZeroPadding", Apply: dropZeroPad},
			{Root: Pad, Label: "FoldSourceTensorCast", Apply: padOfCast},
			{Root: Pad, Label: "FoldTargetTensorCast", Apply: castIntoPad},
			{Root: Pad, Label: "FoldOrthogonalPaddings", Apply: mergeOrthogonalPads},
			{Root: Pad, Label: "FoldStaticPadding", Apply: sharpenPad},
		},
	})
}
