package scf

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// longRun is the number of Ifs in a row from which all are joined at once. Fewer are joined
// two at a time as in mlir-opt, which gives its very output but takes quadratic time.
const longRun = 32

// joinNeighbours makes one If of those in a row, on the same condition or on opposite ones.
func joinNeighbours(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Prev() == nil || op.Prev().Def != If {
		return false
	}
	run := []IfOp{{op.Prev()}}
	for next := op; next != nil && next.Def == If &&
		sameOrOpposite(run[0].Condition(), next.Operand(0)); next = next.Next() {
		run = append(run, IfOp{next})
	}
	switch {
	case len(run) == 1:
		return false
	case len(run) < longRun:
		run = run[:2]
	}
	joinRun(rw, run)
	return true
}

func sameOrOpposite(a, b *ir.Value) bool {
	return a == b || arith.Complemented(a) == b || arith.Complemented(b) == a
}

func joinRun(rw *rewrite.Rewriter, run []IfOp) {
	var types []*ir.Type
	var branches [2][]*ir.Block
	for _, member := range run {
		same := member.Condition() == run[0].Condition()
		types = append(types, member.ResultTypes()...)
		branches[0], branches[1] = append(branches[0], member.branch(same)), append(branches[1], member.branch(!same))
	}
	joined := remake(rw, run[0].Op, types)
	for side, blocks := range branches {
		joinBranches(rw, joined.Region(side), run, blocks)
	}
	results := joined.Results()
	for _, member := range run {
		rw.Replace(member.Op, results[:member.NumResults()]...)
		results = results[member.NumResults():]
	}
}

// joinBranches moves one branch of each If, which may be nil, to the end of the region that holds the first.
// The region then yields the values of all, and a branch uses those in place of the results of earlier Ifs.
func joinBranches(rw *rewrite.Rewriter, region *ir.Region, run []IfOp, branches []*ir.Block) {
	var yielded []*ir.Value
	inside := ir.Mapping{}
	for i, branch := range branches {
		if branch == nil {
			continue
		}
		if i > 0 {
			for _, use := range usesWithin(branch, func(v *ir.Value) bool { return inside[v] != nil }) {
				rw.SetOperand(use.Owner(), use.Index(), inside[use.Value()])
			}
		}
		for j, v := range branch.Last().Operands().Values() {
			inside[run[i].Result(j)], yielded = v, append(yielded, v)
		}
		if i == 0 {
			continue
		}
		if region.Entry() == nil {
			rw.NewBlock(region)
		} else {
			rw.Erase(region.Entry().Last())
		}
		rw.InlineBlock(branch, ir.AtEnd(region.Entry()))
	}
	if region.Entry() != nil {
		region.Entry().Last().SetOperands(yielded...)
	}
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
	joined := NewIf(&rw.Builder, arith.New(&rw.Builder, arith.AndI, outer.Condition(), inner.Condition()),
		op.ResultTypes()...)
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
