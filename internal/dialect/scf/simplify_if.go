package scf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// branch returns the block that runs when the condition has a value, or nil.
func (op IfOp) branch(condition bool) *ir.Block {
	if condition {
		return op.Then()
	}
	return op.Else()
}

// yielded returns what each branch gives for result i.
func (op IfOp) yielded(i int) (onTrue, onFalse *ir.Value) {
	return op.Then().Last().Operand(i), op.Else().Last().Operand(i)
}

// swapBranches folds `if not c {A} else {B}` to `if c {B} else {A}`.
func swapBranches(op *ir.Op) rewrite.Folded {
	condition := arith.Complemented(op.Operand(0))
	if condition == nil || (IfOp{op}).Else() == nil {
		return rewrite.NoFold
	}
	op.SetOperand(0, condition)
	then, otherwise := op.Region(0).TakeBlocks(), op.Region(1).TakeBlocks()
	op.Region(0).Insert(0, otherwise...)
	op.Region(1).Insert(0, then...)
	return rewrite.InPlace
}

func takeKnownBranch(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition := op.Operand(0).Constant()
	if !condition.Is(ir.IntegerAttr) {
		return false
	}
	if block := (IfOp{op}).branch(condition.Bool()); block != nil {
		replaceWithBlock(rw, op, block)
	} else {
		rw.Erase(op)
	}
	return true
}

func dropEmptyElse(rw *rewrite.Rewriter, op *ir.Op) bool {
	otherwise := IfOp{op}.Else()
	if op.NumResults() > 0 || otherwise == nil || !isEmpty(otherwise) {
		return false
	}
	rw.Erase(otherwise.Last())
	op.Region(1).TakeBlocks()
	rw.Changed(op)
	return true
}

// assumeCondition uses true for the condition inside the first branch, and false inside the second.
func assumeCondition(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition := op.Operand(0)
	if condition.Constant() != nil || condition.HasOneUse() {
		return false
	}
	changed := false
	for _, value := range []bool{false, true} {
		var constant *ir.Value
		for _, use := range usesWithin(IfOp{op}.branch(value), func(v *ir.Value) bool { return v == condition }) {
			if constant == nil {
				constant, changed = arith.NewBool(&rw.Builder, value), true
			}
			rw.SetOperand(use.Owner(), use.Index(), constant)
		}
	}
	return changed
}

// usesWithin walks the block, which may be nil, and not the uses, since many Ifs can share a condition.
func usesWithin(block *ir.Block, wanted func(*ir.Value) bool) (uses []*ir.Use) {
	if block == nil {
		return nil
	}
	for op := range block.Ops() {
		for i := range op.NumOperands() {
			if wanted(op.Operand(i)) {
				uses = append(uses, &op.Operands()[i])
			}
		}
		for _, region := range op.Regions() {
			for _, inner := range region.Blocks() {
				uses = append(uses, usesWithin(inner, wanted)...)
			}
		}
	}
	return uses
}

// selectOutside turns each result for which both branches yield a value from outside into a select.
func selectOutside(rw *rewrite.Rewriter, op *ir.Op) bool {
	var kept []int
	for i := range op.NumResults() {
		if onTrue, onFalse := (IfOp{op}).yielded(i); onTrue.Block().Parent() == op || onFalse.Block().Parent() == op {
			kept = append(kept, i)
		}
	}
	if len(kept) == op.NumResults() {
		return false
	}
	results, rest := op.Results(), IfOp{remake(rw, op, pick(op.ResultTypes(), kept))}
	rw.MoveTo(ir.Before(rest.Op))
	for i := range results {
		place, isKept := slices.BinarySearch(kept, i)
		switch onTrue, onFalse := rest.yielded(i); {
		case isKept:
			results[i] = rest.Result(place)
		case onTrue == onFalse:
			results[i] = onTrue
		default:
			results[i] = arith.NewSelect(&rw.Builder, rest.Condition(), onTrue, onFalse)
		}
	}
	for _, yield := range []*ir.Op{rest.Then().Last(), rest.Else().Last()} {
		rw.SetOperands(yield, pick(yield.Operands().Values(), kept)...)
	}
	rw.Replace(op, results...)
	return true
}

// resultsFromCondition replaces a result that is true in one branch and false in the other.
func resultsFromCondition(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for i, result := range op.Results() {
		switch onTrue, onFalse := (IfOp{op}).yielded(i); {
		case !result.IsUsed():
			continue
		case onTrue.Constant() == ir.True && onFalse.Constant() == ir.False:
			rw.ReplaceUses(result, op.Operand(0))
		case onTrue.Constant() == ir.False && onFalse.Constant() == ir.True:
			rw.ReplaceUses(result, arith.NewNot(&rw.Builder, op.Operand(0)))
		default:
			continue
		}
		changed = true
	}
	return changed
}
