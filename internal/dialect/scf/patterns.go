package scf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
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
	return rw.Create(op.Def, ir.Parts{Operands: op.Operands().Values(), Types: types, Named: op.NamedAttrs(), Regions: regions})
}

func setOperands(rw *rewrite.Rewriter, op *ir.Op, values []*ir.Value) {
	op.SetOperands(values...)
	rw.Changed(op)
}

// isEmpty reports whether a block does nothing but end. So does one that is absent.
func isEmpty(block *ir.Block) bool { return block == nil || block.First() == block.Last() }

func takeKnownCase(rw *rewrite.Rewriter, op *ir.Op) bool {
	index, known := arith.IntValue(op.Operand(0))
	if known {
		replaceWithBlock(rw, op, ChosenCase(op, index))
	}
	return known
}

func inlineRegion(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.HasAttr(0) || len(op.Region(0).Blocks()) > 1 || op.Body().Last().Def != Yield {
		return false
	}
	replaceWithBlock(rw, op, op.Body())
	return true
}

// unwrapLoop removes a For that runs once or never, or that only yields values from outside.
func unwrapLoop(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := ForOp{op}
	yielded := op.Body().Last().Operands().Values()
	switch trips, known := tripCount(loop); {
	case !known:
		return false
	case trips == 0:
		rw.Replace(op, loop.Inits().Values()...)
	case trips == 1:
		replaceWithBlock(rw, op, op.Body(), append([]*ir.Value{loop.Lower()}, loop.Inits().Values()...)...)
	case isEmpty(op.Body()) && !slices.ContainsFunc(yielded, func(v *ir.Value) bool { return v.Block() == op.Body() }):
		rw.Replace(op, yielded...)
	default:
		return false
	}
	return true
}

func tripCount(loop ForOp) (trips uint64, known bool) {
	distance, known := span(loop)
	if known && distance == 0 {
		return 0, true
	}
	step, stepKnown := arith.IntValue(loop.Step())
	if !known || !stepKnown || step <= 0 {
		return 0, false
	}
	return (distance-1)/uint64(step) + 1, true
}

// span returns how far the upper bound of a loop lies above the lower, if at all.
func span(loop ForOp) (distance uint64, known bool) {
	lower, lowerKnown := arith.IntValue(loop.Lower())
	upper, upperKnown := arith.IntValue(loop.Upper())
	if lowerKnown && upperKnown {
		if loop.IsUnsigned() && uint64(upper) <= uint64(lower) || !loop.IsUnsigned() && upper <= lower {
			return 0, true
		}
		return loop.Lower().Type().Scalar().FromInt(upper - lower), true
	}
	if sum, ok := loop.Upper().DefinedBy(arith.AddI); ok && sum.Operand(0) == loop.Lower() && !loop.IsUnsigned() && arith.HasFlag(sum, "nsw") {
		added, known := arith.IntValue(sum.Operand(1))
		return uint64(max(added, 0)), known
	}
	return 0, loop.Lower() == loop.Upper()
}

// carryUncast makes a For carry a tensor with the sizes that a cast in front of it forgot.
func carryUncast(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop, yield := ForOp{op}, op.Body().Last()
	for i, init := range loop.Inits().Values() {
		cast, ok := init.DefinedBy(tensor.Cast)
		if !ok || !op.Result(i).HasOneUse() || !forgetsSizes(cast) || shapeSource(yield.Operand(i)) != loop.Carried()[i] {
			continue
		}
		exact, loose := cast.Operand(0).Type(), init.Type()
		rw.SetOperand(op, initsSlot+i, tensor.NewCast(&rw.Builder, exact, init))
		rw.MoveTo(ir.Before(yield))
		rw.SetOperand(yield, i, tensor.NewCast(&rw.Builder, exact, yield.Operand(i)))
		for _, v := range []*ir.Value{loop.Carried()[i], op.Result(i)} {
			uses := slices.Collect(v.Uses())
			v.SetType(exact)
			rw.MoveTo(ir.AfterValue(v))
			back := tensor.NewCast(&rw.Builder, loose, v)
			for _, use := range uses {
				rw.SetOperand(use.Owner(), use.Index(), back)
			}
		}
		return true
	}
	return false
}

func forgetsSizes(cast *ir.Op) bool {
	from, to := cast.Operand(0).Type(), cast.Type()
	return from != to && from.HasRank() && to.HasRank() &&
		slices.EqualFunc(from.Shape(), to.Shape(), func(known, kept int64) bool { return kept == known || kept == ir.Dynamic })
}

// shapeSource follows v back through the operations that keep the shape of a tensor.
func shapeSource(v *ir.Value) *ir.Value {
	for op := v.Op(); op != nil; op = v.Op() {
		switch {
		case op.Def == tensor.Cast:
			v = op.Operand(0)
		case op.Def == tensor.Insert || op.Def == tensor.InsertSlice:
			v = op.Operand(1)
		case op.Def == For && shapeSource(op.Body().Last().Operand(v.Index())) == ForOp{op}.Carried()[v.Index()]:
			v = op.Operand(initsSlot + v.Index())
		default:
			return v
		}
	}
	return v
}

// assumeTest uses true for the test of a While where that is forwarded to the second region.
func assumeTest(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := WhileOp{op}
	var truth *ir.Value
	for i, arg := range loop.After().Args() {
		if loop.Forwarded()[i].Value() == loop.Test() && arg.IsUsed() {
			if truth == nil {
				truth = arith.NewBool(&rw.Builder, true)
			}
			rw.ReplaceUses(arg, truth)
		}
	}
	return truth != nil
}

// assumeComparison folds the comparisons in the second region of a While that repeat its test, or invert it.
func assumeComparison(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	loop := WhileOp{op}
	test, ok := loop.Test().DefinedBy(arith.CmpI)
	if !ok {
		return false
	}
	for i, arg := range loop.After().Args() {
		for _, use := range slices.Collect(arg.Uses()) {
			again, side := use.Owner(), use.Index()
			if again.Def != arith.CmpI || test.Operand(side) != loop.Forwarded()[i].Value() || test.Operand(1-side) != again.Operand(1-side) {
				continue
			}
			if p, known := arith.IntPredicateOf(again), arith.IntPredicateOf(test); p == known || p == known.Inverse() {
				rw.Replace(again, arith.NewBool(&rw.Builder, p == known))
				changed = true
			}
		}
	}
	return changed
}

// alignForwarded makes a While that forwards its arguments in another order forward them in their own.
func alignForwarded(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := WhileOp{op}
	args, forwarded := loop.Before().Args(), loop.Forwarded().Values()
	if len(args) != len(forwarded) || slices.Equal(args, forwarded) ||
		slices.ContainsFunc(args, func(arg *ir.Value) bool { return !slices.Contains(forwarded, arg) }) {
		return false
	}
	setOperands(rw, loop.Before().Last(), append([]*ir.Value{loop.Test()}, args...))
	aligned := WhileOp{remake(rw, op, ir.TypesOf(args))}
	old := aligned.Region(1).TakeBlocks()[0]
	after := rw.NewBlock(aligned.Region(1), ir.TypesOf(args)...)
	afterArgs, results := make([]*ir.Value, len(args)), make([]*ir.Value, len(args))
	for i, arg := range forwarded {
		afterArgs[i], results[i] = after.Arg(arg.Index()), aligned.Result(arg.Index())
	}
	rw.InlineBlock(old, ir.AtEnd(after), afterArgs...)
	rw.Replace(op, results...)
	return true
}
