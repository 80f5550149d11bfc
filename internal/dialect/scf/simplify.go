package scf

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	patterns := []rewrite.Pattern{
		{Root: If, Label: "CombineIfs", Apply: joinNeighbours},
		{Root: If, Label: "CombineNestedIfs", Apply: joinNested},
		{Root: If, Label: "ConditionPropagation", Apply: assumeCondition},
		{Root: If, Label: "ConvertTrivialIfToSelect", Apply: selectOutside},
		{Root: If, Label: "RemoveEmptyElseBranch", Apply: dropEmptyElse},
		{Root: If, Label: "RemoveStaticCondition", Apply: takeKnownBranch},
		{Root: If, Label: "ReplaceIfYieldWithConditionOrValue", Apply: resultsFromCondition},
		{Root: For, Label: "SimplifyTrivialLoops", Apply: unwrapLoop},
		{Root: For, Label: "ForOpTensorCastFolder", Apply: carryUncast},
		{Root: While, Label: "WhileConditionTruth", Apply: assumeTest},
		{Root: While, Label: "WhileCmpCond", Apply: assumeComparison},
		{Root: While, Label: "WhileOpAlignBeforeArgs", Apply: alignForwarded},
		{Root: While, Label: "WhileMoveIfDown", Apply: moveIfDown},
		{Root: IndexSwitch, Label: "FoldConstantCase", Apply: takeKnownCase},
		{Root: ExecuteRegion, Label: "SingleBlockExecuteInliner", Apply: inlineRegion},
	}
	for _, def := range []*ir.OpDef{If, For, While, IndexSwitch, ExecuteRegion} {
		patterns = append(patterns,
			rewrite.Pattern{Root: def, Label: "MakeRegionBranchOpSuccessorInputsDead", Apply: bypassInvariants},
			rewrite.Pattern{Root: def, Label: "RemoveDuplicateSuccessorInputUses", Apply: mergeDuplicates},
			rewrite.Pattern{Root: def, Label: "RemoveDeadRegionBranchOpSuccessorInputs", Apply: dropUnused})
	}
	rewrite.Register(rewrite.Rules{Folds: map[*ir.OpDef]rewrite.Fold{If: swapBranches}, Patterns: patterns})
}

// replaceWithBlock replaces op with the operations of one of its blocks, and its results with what that yields.
func replaceWithBlock(rw *rewrite.Rewriter, op *ir.Op, block *ir.Block, args ...*ir.Value) {
	yield := block.Last()
	rw.InlineBlock(block, ir.Before(op), args...)
	rw.Replace(op, yield.Operands().Values()...)
	rw.Erase(yield)
}

// remake makes an operation like op with other results, and moves the blocks of op into it.
func remake(rw *rewrite.Rewriter, op *ir.Op, types []*ir.Type) *ir.Op {
	regions := make([]*ir.Region, len(op.Regions()))
	for i, region := range op.Regions() {
		regions[i] = rw.NewRegion()
		regions[i].Insert(0, region.TakeBlocks()...)
	}
	return rw.Create(op.Def, ir.OperationState{
		Operands: op.Operands().Values(), Types: types, Attrs: op.NamedAttrs(), Regions: regions,
	})
}

// isEmpty reports whether a block does nothing but end. So does one that is absent.
func isEmpty(block *ir.Block) bool { return block == nil || block.First() == block.Last() }

func takeKnownCase(rw *rewrite.Rewriter, op *ir.Op) bool {
	index, known := arith.IntValue(op.Operand(0))
	if !known {
		return false
	}
	replaceWithBlock(rw, op, ChosenCase(op, index))
	return true
}

func inlineRegion(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.HasAttr(noInlineSlot) || len(op.Region(0).Blocks()) > 1 || op.Body().Last().Def != Yield {
		return false
	}
	replaceWithBlock(rw, op, op.Body())
	return true
}
