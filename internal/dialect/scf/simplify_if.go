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
	if condition.Constant() != nil {
		return false
	}
	changed := false
	for _, value := range []bool{false, true} {
		var constant *ir.Value
		for _, use := range usesWithin(condition, IfOp{op}.branch(value)) {
			if constant == nil {
				constant, changed = arith.NewBool(&rw.Builder, value), true
			}
			rw.SetOperand(use.Owner(), use.Index(), constant)
		}
	}
	return changed
}

// usesWithin walks the block, which may be nil, and not the uses, since many Ifs can share a condition.
func usesWithin(v *ir.Value, block *ir.Block) (uses []*ir.Use) {
	if block == nil {
		return nil
	}
	for op := range block.Ops() {
		for i := range op.NumOperands() {
			if op.Operand(i) == v {
				uses = append(uses, &op.Operands()[i])
			}
		}
		for _, region := range op.Regions() {
			for _, inner := range region.Blocks() {
				uses = append(uses, usesWithin(v, inner)...)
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
		switch onTrue, onFalse := rest.yielded(i); {
		case slices.Contains(kept, i):
			results[i] = rest.Result(slices.Index(kept, i))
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

// joinNeighbours makes one If of two in a row, on the same condition or on opposite ones.
func joinNeighbours(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Prev() == nil || op.Prev().Def != If {
		return false
	}
	first, second := IfOp{op.Prev()}, IfOp{op}
	same := first.Condition() == second.Condition()
	if !same && !areOpposite(first.Condition(), second.Condition()) {
		return false
	}
	tails := []*ir.Block{second.branch(same), second.branch(!same)}
	for i, result := range first.Results() {
		onTrue, onFalse := first.yielded(i)
		for side, v := range []*ir.Value{onTrue, onFalse} {
			for _, use := range usesWithin(result, tails[side]) {
				rw.SetOperand(use.Owner(), use.Index(), v)
			}
		}
	}
	joined := remake(rw, first.Op, append(first.ResultTypes(), second.ResultTypes()...))
	for side, tail := range tails {
		appendBranch(rw, joined.Region(side), tail)
	}
	rw.Replace(first.Op, joined.Results()[:first.NumResults()]...)
	rw.Replace(op, joined.Results()[first.NumResults():]...)
	return true
}

func areOpposite(a, b *ir.Value) bool {
	return arith.Complemented(a) == b || arith.Complemented(b) == a
}

// appendBranch moves a branch, which may be nil, to the end of a region, which then yields the values of both.
func appendBranch(rw *rewrite.Rewriter, region *ir.Region, tail *ir.Block) {
	if tail == nil {
		return
	}
	if region.Entry() == nil {
		rw.NewBlock(region)
	} else {
		yield := region.Entry().Last()
		tail.Last().SetOperands(append(yield.Operands().Values(), tail.Last().Operands().Values()...)...)
		rw.Erase(yield)
	}
	rw.InlineBlock(tail, ir.AtEnd(region.Entry()))
}

// joinNested rewrites `if a { if b {A} }` to `if a and b {A}`. A result of
// the inner If must be what the outer one gives if either condition fails.
func joinNested(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := IfOp{op}
	inner := IfOp{outer.Then().First()}
	if inner.Def != If || inner.Next() != outer.Then().Last() || !isEmpty(outer.Else()) || !isEmpty(inner.Else()) {
		return false
	}
	yields, selected := outer.Then().Last().Operands().Values(), []int(nil)
	for i, v := range yields {
		_, otherwise := outer.yielded(i)
		if v.Op() != inner.Op {
			selected = append(selected, i)
		} else if onTrue, onFalse := inner.yielded(v.Index()); onFalse == otherwise {
			yields[i] = onTrue
		} else {
			return false
		}
	}
	joined := NewIf(&rw.Builder, arith.New(&rw.Builder, arith.AndI, outer.Condition(), inner.Condition()), op.ResultTypes()...)
	results := joined.Results()
	rw.MoveTo(ir.Before(joined.Op))
	for _, i := range selected {
		onTrue, onFalse := outer.yielded(i)
		results[i] = arith.NewSelect(&rw.Builder, outer.Condition(), onTrue, onFalse)
	}
	joined.Region(0).Insert(0, inner.Region(0).TakeBlocks()...)
	rw.SetOperands(joined.Then().Last(), yields...)
	if len(results) > 0 {
		joined.Region(1).Insert(0, outer.Region(1).TakeBlocks()...)
	}
	rw.Replace(op, results...)
	return true
}
