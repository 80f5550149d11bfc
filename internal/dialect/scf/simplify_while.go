package scf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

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
			if again.Def != arith.CmpI || test.Operand(side) != loop.Forwarded()[i].Value() ||
				test.Operand(1-side) != again.Operand(1-side) {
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
	rw.SetOperands(loop.Before().Last(), append([]*ir.Value{loop.Test()}, args...)...)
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

// moveIfDown moves what a While does under its own test, just before it decides, to the start of its second region.
func moveIfDown(rw *rewrite.Rewriter, op *ir.Op) bool {
	before, after := WhileOp{op}.Before(), WhileOp{op}.After()
	condition := before.Last()
	guard := IfOp{condition.Prev()}
	if guard.Op == nil || guard.Def != If || guard.Condition() != condition.Operand(0) || !isEmpty(guard.Else()) {
		return false
	}
	forwarded, types := WhileOp{op}.Forwarded().Values(), op.ResultTypes()
	operands, passed := condition.Operands().Values(), ir.Mapping{}
	for inner := range guard.Nested() {
		for i, v := range inner.Operands().Values() {
			if v.Block() != before || inner.Block() == guard.Else() {
				continue
			}
			if passed[v] == nil {
				operands, types = append(operands, v), append(types, v.Type())
				passed[v] = after.AddArg(v.Type(), op.Loc)
			}
			rw.SetOperand(inner, i, passed[v])
		}
	}
	rw.SetOperands(condition, operands...)
	for i, v := range forwarded {
		if v.Op() == guard.Op {
			onTrue, onFalse := guard.yielded(v.Index())
			rw.ReplaceUses(v, onFalse)
			rw.ReplaceUses(after.Arg(i), onTrue)
		}
	}
	moved := remake(rw, op, types)
	rw.Erase(guard.Then().Last())
	rw.InlineBlock(guard.Then(), ir.AtStart(after))
	rw.Erase(guard.Op)
	rw.Replace(op, moved.Results()[:op.NumResults()]...)
	return true
}
