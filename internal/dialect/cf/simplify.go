package cf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func init() {
	rewrite.Register(rewrite.Rules{Patterns: []rewrite.Pattern{
		{Root: Assert, Apply: dropTrueAssertion},
		{Root: Br, Apply: absorbTarget},
		{Root: Br, Apply: skipPassages},
		{Root: CondBr, Label: "SimplifyConstCondBranchPred", Apply: takeKnownEdge},
		{Root: CondBr, Label: "SimplifyPassThroughCondBranch", Apply: skipPassages},
		{Root: CondBr, Label: "SimplifyCondBranchIdenticalSuccessors", Apply: selectOperands},
		{Root: CondBr, Label: "SimplifyCondBranchFromCondBranchOnSameCondition", Apply: repeatDecision},
		{Root: CondBr, Label: "CondBranchTruthPropagation", Apply: assumeCondition},
		{Root: Switch, Apply: dropDefaultCases},
		{Root: Switch, Apply: takeKnownEdge},
		{Root: Switch, Apply: skipPassages},
		{Root: Switch, Apply: repeatDecision},
	}})
}

// take replaces a branch with one of its edges.
func take(rw *rewrite.Rewriter, edge ir.Edge) {
	newBr(&rw.Builder, edge.Target(), edge.Operands().Values()...)
	rw.Erase(edge.Branch)
}

func dropTrueAssertion(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Operand(0).Constant() != ir.True {
		return false
	}
	rw.Erase(op)
	return true
}

// absorbTarget appends to a block the one that only it branches to.
func absorbTarget(rw *rewrite.Rewriter, op *ir.Op) bool {
	block, target, operands := op.Block(), op.Successors()[0], op.Operands().Values()
	if target.NumIncoming() > 1 || target == block || slices.ContainsFunc(operands, func(v *ir.Value) bool {
		return v.Block() == target
	}) {
		return false
	}
	rw.Erase(op)
	rw.InlineBlock(target, ir.AtEnd(block), operands...)
	target.Erase()
	return true
}

// skipPassages sends each edge past a target that does nothing but branch on.
func skipPassages(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for i, target := range op.Successors() {
		if !isPassage(target) {
			continue
		}
		edge, operands := ir.Edge{Branch: op, Index: i}, target.Last().Operands().Values()
		for j, v := range operands {
			if v.Block() == target {
				operands[j] = edge.Operands()[v.Index()].Value()
			}
		}
		edge.SetOperands(operands...)
		op.SetSuccessor(i, target.Successors()[0])
		rw.Changed(op)
		changed = true
	}
	return changed
}

// isPassage reports whether a block is just a branch, which alone uses its arguments and leads into no endless loop.
func isPassage(block *ir.Block) bool {
	for _, arg := range block.Args() {
		for use := range arg.Uses() {
			if use.Owner() != block.First() {
				return false
			}
		}
	}
	seen := map[*ir.Block]bool{}
	for ; block.First().Def == Br && !seen[block]; block = block.Successors()[0] {
		seen[block] = true
	}
	return len(seen) > 0 && !seen[block]
}

func takeKnownEdge(rw *rewrite.Rewriter, op *ir.Op) bool {
	flag := op.Operand(0).Constant()
	if !flag.Is(ir.IntegerAttr) {
		return false
	}
	take(rw, ChosenEdge(op, flag.Bits()))
	return true
}

// selectOperands rewrites a CondBr with one target to a Br. Where the operands
// differ it selects between them, provided that nothing else leads there.
func selectOperands(rw *rewrite.Rewriter, op *ir.Op) bool {
	target := op.Successors()[0]
	onTrue := op.SuccessorOperands(0).Values()
	onFalse := op.SuccessorOperands(1).Values()
	if target != op.Successors()[1] || !slices.Equal(onTrue, onFalse) && target.NumIncoming() > len(op.Successors()) {
		return false
	}
	for i := range onTrue {
		if onTrue[i] != onFalse[i] {
			onTrue[i] = arith.NewSelect(&rw.Builder, op.Operand(0), onTrue[i], onFalse[i])
		}
	}
	newBr(&rw.Builder, target, onTrue...)
	rw.Erase(op)
	return true
}

// repeatDecision takes the edge that is certain after a branch on the same value has led here.
func repeatDecision(rw *rewrite.Rewriter, op *ir.Op) bool {
	switch earlier, ok := op.Block().OnlyIncoming(); {
	case !ok || earlier.Branch.Def != op.Def || earlier.Branch.Operand(0) != op.Operand(0):
		return false
	case op.Def == CondBr:
		take(rw, ir.Edge{Branch: op, Index: earlier.Index})
	case earlier.Index > 0:
		take(rw, ChosenEdge(op, op.Operand(0).Type().Scalar().FromInt(CaseValues(earlier.Branch)[earlier.Index-1])))
	default:
		excluded, values := CaseValues(earlier.Branch), CaseValues(op)
		return dropCases(rw, op, func(e ir.Edge) bool { return slices.Contains(excluded, values[e.Index-1]) })
	}
	return true
}

// assumeCondition uses a constant for the condition in each target that nothing else leads to.
func assumeCondition(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for i, target := range op.Successors() {
		var constant *ir.Value
		if target.NumIncoming() > 1 {
			continue
		}
		for use := range op.Operand(0).Uses() {
			if use.Owner().Block() != target {
				continue
			}
			if constant == nil {
				constant, changed = arith.NewBool(&rw.Builder, i == 0), true
			}
			rw.SetOperand(use.Owner(), use.Index(), constant)
		}
	}
	return changed
}

// dropDefaultCases removes the cases that do what the default does, and a Switch that has no other.
func dropDefaultCases(rw *rewrite.Rewriter, op *ir.Op) bool {
	fallback := ir.Edge{Branch: op}
	if len(op.Successors()) == 1 {
		take(rw, fallback)
		return true
	}
	return dropCases(rw, op, func(e ir.Edge) bool {
		return e.Target() == fallback.Target() && slices.Equal(e.Operands().Values(), fallback.Operands().Values())
	})
}

func dropCases(rw *rewrite.Rewriter, op *ir.Op, needless func(ir.Edge) bool) bool {
	onDefault := ir.Edge{Branch: op}.Operands().Values()
	parts := ir.OperationState{
		Operands: append([]*ir.Value{op.Operand(0)}, onDefault...), Successors: []*ir.Block{op.Successors()[0]},
	}
	var values, sizes []int64
	for i, value := range CaseValues(op) {
		if edge := (ir.Edge{Branch: op, Index: i + 1}); !needless(edge) {
			values, sizes = append(values, value), append(sizes, int64(len(edge.Operands())))
			parts.Operands = append(parts.Operands, edge.Operands().Values()...)
			parts.Successors = append(parts.Successors, edge.Target())
		}
	}
	if len(parts.Successors) == len(op.Successors()) {
		return false
	}
	parts.Attrs = switchAttrs(parts.Operands, len(onDefault), values, sizes)
	rw.Create(Switch, parts)
	rw.Erase(op)
	return true
}
