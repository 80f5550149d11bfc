package linalg

import (
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/rewrite"
)

// withOperands returns a copy of a structured operation on tensors, with operands of other types.
func withOperands(rw *rewrite.Rewriter, op *ir.Op, operands []*ir.Value) *ir.Op {
	body := rw.NewRegion()
	rw.CloneRegion(op.Region(0), body, ir.Mapping{})
	types := ir.TypesOf(operands[len(operands)-op.NumResults():])
	return rw.Create(op.Def, ir.OperationState{
		Operands: operands, Types: types, Attrs: op.NamedAttrs(), Regions: []*ir.Region{body},
	})
}

// replaceWithCasts replaces the results of op by values, which may know more or less of their shapes.
func replaceWithCasts(rw *rewrite.Rewriter, op *ir.Op, values []*ir.Value) {
	for i, v := range values {
		values[i] = tensor.CastTo(&rw.Builder, op.Result(i).Type(), v)
	}
	rw.Replace(op, values...)
}

func anyOperand(op *ir.Op, holds func(*ir.Value) bool) bool {
	for i := range op.NumOperands() {
		if holds(op.Operand(i)) {
			return true
		}
	}
	return false
}

// sharpenOperands casts each operand to the sizes that the others give to its loops.
func sharpenOperands(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumResults() == 0 || !anyOperand(op, func(v *ir.Value) bool {
		return slices.Contains(v.Type().Shape(), ir.Dynamic)
	}) {
		return false
	}
	nest := Structured{op}.Nest()
	if slices.ContainsFunc(nest.Maps, func(m *ir.Attr) bool { return !isProjection(m) }) {
		return false
	}
	operands, changed := op.Operands().Values(), false
	extents, _ := staticExtents(nest, operands)
	for i, operand := range operands {
		shape := slices.Clone(shapeOf(operand.Type()))
		for axis, index := range nest.Maps[i].AffineMap().Results {
			if shape[axis] == ir.Dynamic {
				shape[axis] = extents[index.Position]
			}
		}
		if !slices.Equal(shape, shapeOf(operand.Type())) {
			operands[i], changed = tensor.NewCast(&rw.Builder, operand.Type().WithShape(shape), operand), true
		}
	}
	if changed {
		replaceWithCasts(rw, op, withOperands(rw, op, operands).Results())
	}
	return changed
}

// staticExtents returns the first static size that the operands give to each loop, and whether the
// others agree with it.
func staticExtents(nest Nest, operands []*ir.Value) (extents []int64, agree bool) {
	extents, agree = slices.Repeat([]int64{ir.Dynamic}, len(nest.Iterators)), true
	for i, m := range nest.Maps {
		for axis, index := range m.AffineMap().Results {
			switch size := operands[i].Type().Dim(axis); {
			case index.Kind != affine.Dimension:
			case extents[index.Position] == ir.Dynamic:
				extents[index.Position] = size
			default:
				agree = agree && ir.CompatibleDims(extents[index.Position], size)
			}
		}
	}
	return extents, agree
}

// absorbOperandCasts looks through the casts that make operands forget sizes. Sizes that
// disagree stay hidden: they belong to a branch that never runs, which must still verify.
func absorbOperandCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !anyOperand(op, forgetsSizes) {
		return false
	}
	operands := op.Operands().Values()
	for i, operand := range operands {
		operands[i], _ = tensor.Uncast(operand)
	}
	_, agree := staticExtents(Structured{op}.Nest(), operands)
	if agree {
		replaceWithCasts(rw, op, withOperands(rw, op, operands).Results())
	}
	return agree
}

func forgetsSizes(v *ir.Value) bool {
	_, ok := tensor.Uncast(v)
	return ok
}

// absorbResultCast moves a cast that adds sizes to a result onto its init. The two must
// be in one block, since a cast in a branch says nothing of the other ways.
func absorbResultCast(rw *rewrite.Rewriter, cast *ir.Op) bool {
	result := cast.Operand(0)
	op := result.Op()
	if op == nil || op.Block() != cast.Block() || !IsStructured(op) || !tensor.Refines(cast.Type(), result.Type()) {
		return false
	}
	rw.MoveTo(ir.Before(op))
	rw.Loc = op.Loc
	operands, init := op.Operands().Values(), Structured{op}.NumInputs()+result.Index()
	operands[init] = tensor.NewCast(&rw.Builder, cast.Type(), operands[init])
	sharper := withOperands(rw, op, operands)
	replaceWithCasts(rw, op, sharper.Results())
	rw.Replace(cast, sharper.Result(result.Index()))
	return true
}
