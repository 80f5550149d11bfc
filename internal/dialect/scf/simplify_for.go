package scf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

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
	if sum, ok := loop.Upper().DefinedBy(arith.AddI); ok && sum.Operand(0) == loop.Lower() &&
		!loop.IsUnsigned() && arith.HasFlag(sum, "nsw") {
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
		if !ok || !op.Result(i).HasOneUse() || !forgetsSizes(cast) ||
			shapeSource(yield.Operand(i)) != loop.Carried()[i] {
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
	return from != to && from.HasRank() && to.HasRank() && ir.RefinesSizes(from.Shape(), to.Shape())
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
