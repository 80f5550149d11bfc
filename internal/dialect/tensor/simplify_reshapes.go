package tensor

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// reshapedConstant returns a constant source in the shape of the result, or nil.
func reshapedConstant(op *ir.Op) *ir.Attr {
	if elements := denseOf(op.Operand(0)); elements != nil && op.Type().IsStatic() &&
		op.Type().NumElements() == int64(elements.Len()) {
		return elements.Reshaped(op.Type())
	}
	return nil
}

func foldReshape(op *ir.Op) rewrite.Folded {
	if constant := reshapedConstant(op); constant != nil {
		return rewrite.ToConstant(constant)
	}
	if inner, ok := op.Operand(0).DefinedBy(Reshape); ok {
		op.SetOperand(0, inner.Operand(0))
		return rewrite.InPlace
	}
	if t := op.Type(); t.HasRank() && (t.Rank() <= 1 || t.IsStatic()) {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.NoFold
}

// foldRegrouping folds a collapse or an expansion that changes nothing, reshapes a constant, or undoes the other.
func foldRegrouping(op *ir.Op) rewrite.Folded {
	source, t := op.Operand(0), op.Type()
	if source.Type() == t {
		return rewrite.ToValue(source)
	}
	if constant := reshapedConstant(op); constant != nil {
		return rewrite.ToConstant(constant)
	}
	inner := source.Op()
	if inner == nil || inner.Def == op.Def || inner.Def != CollapseShape && inner.Def != ExpandShape ||
		inner.Operand(0).Type() != t {
		return rewrite.NoFold
	}
	// Equal types mean equal shapes only where the number of elements fixes each dynamic size.
	ambiguous := func(group []int) bool { return ir.CountDynamic(sizesIn(t.Shape(), group)) > 1 }
	switch {
	case ir.CountDynamic(t.Shape()) <= 1:
	case inner.Attr(groupsSlot) != op.Attr(groupsSlot):
		return rewrite.NoFold
	case op.Def == ExpandShape && slices.ContainsFunc(ReshapeOp{op}.Groups(), ambiguous):
		return rewrite.NoFold
	}
	return rewrite.ToValue(inner.Operand(0))
}

// Regroup makes a collapse or an expansion like r, of another source and with other groups.
func (r ReshapeOp) Regroup(b *ir.Builder, source *ir.Value, groups Groups) *ir.Value {
	if r.Def == ExpandShape {
		return NewExpandShape(b, r.Type(), source, groups, r.OutputSizes())
	}
	return NewCollapseShape(b, source, groups)
}

// mergeRegroupings rewrites two collapses to one, and two expansions to one.
func mergeRegroupings(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(op.Def)
	if !ok {
		return false
	}
	coarse, fine := ReshapeOp{op}.Groups(), ReshapeOp{inner}.Groups()
	if op.Def == ExpandShape {
		coarse, fine = fine, coarse
	}
	if len(coarse) == len(fine) {
		return false
	}
	for i, group := range coarse {
		coarse[i] = slices.Concat(sizesIn(fine, group)...)
	}
	rw.Replace(op, ReshapeOp{op}.Regroup(&rw.Builder, inner.Operand(0), coarse))
	return true
}

// collapseOfExpand rewrites collapse(expand(x)) to one of the two, if the groups of one nest in those of the other.
func collapseOfExpand(rw *rewrite.Rewriter, op *ir.Op) bool {
	def, ok := op.Operand(0).DefinedBy(ExpandShape)
	if !ok || def.Operand(0).Type() == op.Type() {
		return false
	}
	source, split, merged := def.Operand(0), ReshapeOp{def}.Groups(), ReshapeOp{op}.Groups()
	fine, coarse := merged, split
	if len(split) > len(merged) {
		fine, coarse = split, merged
	}
	groups, ok := fine.within(coarse)
	switch {
	case !ok:
		return false
	case len(split) > len(merged):
		ReplaceWithCast(rw, op, NewCollapseShape(&rw.Builder, source, groups))
	case len(split) < len(merged):
		parts, sizes := ReshapeOp{def}.OutputSizes(), Sizes{}
		for _, group := range merged {
			sizes = append(sizes, product(&rw.Builder, sizesIn(parts, group)))
		}
		rw.Replace(op, NewExpandShape(&rw.Builder, op.Type(), source, groups, sizes))
	default:
		ReplaceWithCast(rw, op, source)
	}
	return true
}

func product(b *ir.Builder, factors Sizes) Size {
	var value *ir.Value
	number := int64(1)
	for _, factor := range factors {
		factor = factor.Folded()
		switch {
		case factor.IsStatic():
			number *= factor.N
		case value == nil:
			value = factor.Value
		default:
			value = arith.New(b, arith.MulI, value, factor.Value)
		}
	}
	if value == nil {
		return Static(number)
	}
	if number != 1 {
		value = arith.New(b, arith.MulI, value, arith.NewIndex(b, number))
	}
	return Dynamic(value)
}

// expandOfCollapse rewrites expand(collapse(x)) to one of the two, if the sizes show how the axes of one end make up
// those of the other.
func expandOfCollapse(rw *rewrite.Rewriter, op *ir.Op) bool {
	def, ok := op.Operand(0).DefinedBy(CollapseShape)
	if !ok || def.Operand(0).Type().Rank() == op.Type().Rank() {
		return false
	}
	source := def.Operand(0)
	from := groupedShape{source.Type().Shape(), ReshapeOp{def}.Groups()}
	to := groupedShape{op.Type().Shape(), ReshapeOp{op}.Groups()}
	if len(from.shape) > len(to.shape) {
		groups, ok := from.collapseTo(to)
		if !ok {
			return false
		}
		ReplaceWithCast(rw, op, NewCollapseShape(&rw.Builder, source, groups))
		return true
	}
	groups, ok := to.collapseTo(from)
	if !ok || !slices.Equal(groups.Collapse(to.shape), from.shape) {
		return false
	}
	rw.Replace(op, ReshapeOp{op}.Regroup(&rw.Builder, source, groups))
	return true
}

// collapseOfCast rewrites collapse(cast(x)) to cast(collapse(x)).
func collapseOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, ok := Uncast(op.Operand(0))
	if !ok {
		return false
	}
	if groups := (ReshapeOp{op}).Groups(); slices.Equal(groups.Collapse(source.Type().Shape()), op.Type().Shape()) {
		rw.SetOperand(op, 0, source)
	} else {
		ReplaceWithCast(rw, op, NewCollapseShape(&rw.Builder, source, groups))
	}
	return true
}

// expandOfCast makes the constant sizes of expand(cast(x)) static, along the axes that x knows.
func expandOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	expand := ReshapeOp{op}
	source, ok := Uncast(expand.Source())
	if !ok || !hasConstant(op.Operands()[1:]) {
		return false
	}
	groups, sizes := expand.Groups(), expand.OutputSizes().pinnedTo(op.Type().Shape())
	for axis, group := range groups {
		if source.Type().Dim(axis) != ir.Dynamic {
			folded, _ := sizesIn(sizes, group).folded(0)
			copy(sizes[group[0]:], folded)
		}
	}
	collapsed := source.Type().WithShape(groups.Collapse(sizes.Shape()))
	if len(sizes.Values()) == op.NumOperands()-1 || !CanCast(collapsed, expand.Source().Type()) {
		return false
	}
	sharper := NewCast(&rw.Builder, collapsed, expand.Source())
	ReplaceWithCast(rw, op, NewExpandShape(&rw.Builder, op.Type().WithShape(sizes.Shape()), sharper, groups, sizes))
	return true
}

// regroupElements returns the pattern that makes a Splat or a FromElements in the shape that it is given next.
func regroupElements(maker *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		made, ok := op.Operand(0).DefinedBy(maker)
		if !ok || !made.Type().IsStatic() || !op.Type().IsStatic() ||
			made.Type().NumElements() != op.Type().NumElements() {
			return false
		}
		rw.Replace(op, rw.Value(maker, op.Type(), made.Operands().Values()...))
		return true
	}
}
