package simplify

import (
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/support/layout"
)

// maxConcatInputs stops the merging of concats that have other users, which can double the inputs at every level.
const maxConcatInputs = 1024

// foldUnitAxis folds an operation along an axis that has one element.
func foldUnitAxis(op *ir.Op) rewrite.Folded { return toInputIf(op, hasUnitAxis(op)) }

func hasUnitAxis(op *ir.Op) bool {
	t := op.Operand(0).Type()
	return t.HasRank() && (t.Rank() == 0 || tosa.DimOf(t, tosa.Axis(op)) == 1)
}

// foldIndexOfOnly folds a search among one element.
func foldIndexOfOnly(op *ir.Op) rewrite.Folded {
	if !op.Operand(0).Type().IsStatic() || !hasUnitAxis(op) || !op.Type().Elem().IsInteger() {
		return rewrite.NoFold
	}
	return toSplat(op, 0)
}

func foldReverse(op *ir.Op) rewrite.Folded {
	if _, ok := splatOf(op.Operand(0)); ok && op.Type().IsStatic() {
		return rewrite.ToConstant(op.Operand(0).Constant())
	}
	return foldUnitAxis(op)
}

func foldPad(op *ir.Op) rewrite.Folded {
	return toInputIf(op, hasAllSizes(tosa.PadOp{Op: op}.Padding(), 0))
}

func foldTile(op *ir.Op) rewrite.Folded {
	return toInputIf(op, hasAllSizes(tosa.TileOp{Op: op}.Multiples(), 1))
}

// foldConcat takes over the inputs of concats along the same axis. The last of a chain
// does so for the whole chain, since each link in turn would copy all the inputs so far.
func foldConcat(op *ir.Op) rewrite.Folded {
	isAlike := func(other *ir.Op) bool {
		return other != nil && other.Def == tosa.Concat && tosa.Axis(other) == tosa.Axis(op)
	}
	if isAlike(op.Result(0).SoleUser()) {
		return rewrite.NoFold
	}
	var inputs []*ir.Value
	var gather func(concat *ir.Op, shared bool)
	count, merged := op.NumOperands(), false
	gather = func(concat *ir.Op, shared bool) {
		for _, v := range concat.Operands().Values() {
			shared := shared || !v.HasOneUse()
			if !isAlike(v.Op()) || shared && count+v.Op().NumOperands()-1 > maxConcatInputs {
				inputs = append(inputs, v)
				continue
			}
			count, merged = count+v.Op().NumOperands()-1, true
			gather(v.Op(), shared)
		}
	}
	gather(op, false)
	if !merged || exceedsListLimit(op, len(inputs)) {
		return rewrite.NoFold
	}
	op.SetOperands(inputs...)
	return rewrite.InPlace
}

// dropSingleConcat replaces a concat of one tensor by that tensor, cast to the result's type.
func dropSingleConcat(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumOperands() != 1 || !tensor.CanCast(op.Operand(0).Type(), op.Type()) {
		return false
	}
	tensor.ReplaceWithCast(rw, op, op.Operand(0))
	return true
}

func foldReshape(op *ir.Op) rewrite.Folded {
	input := tosa.ReshapeOp{Op: op}.Input()
	from, to := input.Type(), op.Type()
	inner, repeated := input.DefinedBy(tosa.Reshape)
	switch constant := input.Constant(); {
	case !from.HasRank() || !to.HasRank():
		return rewrite.NoFold
	case from == to && ir.CountDynamic(from.Shape()) <= 1: // the number of elements settles the shape
		return rewrite.ToValue(input)
	case repeated:
		op.SetOperand(0, tosa.ReshapeOp{Op: inner}.Input())
		return rewrite.InPlace
	case constant.Elements() == nil || !to.IsStatic():
		return rewrite.NoFold
	case constant.Type().Storage() != to.Storage() || constant.Type().NumElements() != to.NumElements():
		return rewrite.NoFold
	case constant.Is(ir.ResourceAttr): // the same blob, so nothing is copied
		return rewrite.ToConstant(constant.Resource().As(to.WithElem(to.Storage())))
	case constant.Type().Elem() != to.Elem():
		return rewrite.NoFold
	case constant.Elements().IsSplat() || input.HasOneUse(): // otherwise the weights would be stored twice
		return rewrite.ToConstant(constant.Elements().Reshaped(to))
	default:
		return rewrite.NoFold
	}
}

func foldTranspose(op *ir.Op) rewrite.Folded {
	transpose := tosa.TransposeOp{Op: op}
	if bits, ok := splatOf(transpose.Input()); ok && op.Type().IsStatic() && isPlain(op.Type()) {
		return toSplat(op, bits)
	}
	return toInputIf(op, layout.IsIdentity(transpose.Perms()))
}

// mergeTransposes rewrites transpose(transpose(x, p), q) to transpose(x, p∘q).
func mergeTransposes(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := tosa.TransposeOp{Op: op}
	def, ok := outer.Input().DefinedBy(tosa.Transpose)
	inner := tosa.TransposeOp{Op: def}
	if !ok || len(inner.Perms()) != len(outer.Perms()) {
		return false
	}
	rw.Replace(op, tosa.NewTranspose(&rw.Builder, op.Type(), inner.Input(),
		layout.Permute(inner.Perms(), outer.Perms())))
	return true
}

// transposeToReshape rewrites a transpose that moves only axes of size 1. One that is next
// to another transpose is left to mergeTransposes, and one that moves nothing to its fold.
func transposeToReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	transpose := tosa.TransposeOp{Op: op}
	input, perms := transpose.Input(), transpose.Perms()
	t := input.Type()
	if t.Rank() != len(perms) || ir.CountDynamic(t.Shape()) > 1 {
		return false
	}
	if layout.IsIdentity(perms) || !keepsElementOrder(t, perms) || touchesTranspose(transpose) {
		return false
	}
	rw.Replace(op, tosa.NewReshape(&rw.Builder, op.Type(), input, layout.Permute(t.Shape(), perms)))
	return true
}

func keepsElementOrder(t *ir.Type, perms []int64) bool {
	var latest int64
	for _, axis := range perms {
		if t.Dim(int(axis)) == 1 {
			continue
		}
		if axis < latest {
			return false
		}
		latest = axis
	}
	return true
}

func touchesTranspose(transpose tosa.TransposeOp) bool {
	for use := range transpose.Result(0).Uses() {
		if use.Owner().Def == tosa.Transpose {
			return true
		}
	}
	_, follows := transpose.Input().DefinedBy(tosa.Transpose)
	return follows
}
