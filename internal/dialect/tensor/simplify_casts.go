package tensor

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// Refines reports whether ranked type t says all that ranked type other does.
func Refines(t, other *ir.Type) bool {
	return t.HasRank() && other.HasRank() && t.Elem() == other.Elem() && slices.Equal(t.Params(), other.Params()) &&
		ir.RefinesSizes(t.Shape(), other.Shape())
}

// Uncast returns the source of the Cast that defines v, if that only forgets sizes; otherwise v and false.
func Uncast(v *ir.Value) (*ir.Value, bool) {
	if cast, ok := v.DefinedBy(Cast); ok && Refines(cast.Operand(0).Type(), v.Type()) {
		return cast.Operand(0), true
	}
	return v, false
}

// ReplaceWithCast replaces the result of op by v, which may know more or less of its shape.
func ReplaceWithCast(rw *rewrite.Rewriter, op *ir.Op, v *ir.Value) {
	rw.Replace(op, CastTo(&rw.Builder, op.Type(), v))
}

// overlay returns shape, with the size from known in place of each that is dynamic.
func overlay(shape, known []int64) []int64 {
	shape = slices.Clone(shape)
	for axis, size := range known {
		if shape[axis] == ir.Dynamic {
			shape[axis] = size
		}
	}
	return shape
}

// pinnedTo returns sizes, with each that shape knows made static.
func (sizes Sizes) pinnedTo(shape []int64) Sizes {
	sizes = slices.Clone(sizes)
	for axis, size := range shape {
		if size != ir.Dynamic {
			sizes[axis] = Static(size)
		}
	}
	return sizes
}

// folded returns sizes with each constant of at least least made static, and whether there was one.
func (sizes Sizes) folded(least int64) (_ Sizes, changed bool) {
	sizes = slices.Clone(sizes)
	for i, size := range sizes {
		if static := size.Folded(); static != size && static.N >= least {
			sizes[i], changed = static, true
		}
	}
	return sizes, changed
}

func hasConstant(operands ir.Uses) bool {
	for i := range operands {
		if operands[i].Value().Constant() != nil {
			return true
		}
	}
	return false
}

// mergeCasts rewrites cast(cast(x)) to cast(x), unless the type between them asserts a size that neither end has.
func mergeCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(Cast)
	if !ok {
		return false
	}
	source, between, result := inner.Operand(0).Type(), inner.Type(), op.Type()
	if !CanCast(source, result) || between.HasRank() && !source.HasRank() && !result.HasRank() {
		return false
	}
	for axis, size := range between.Shape() {
		asserts := func(t *ir.Type) bool { return t.HasRank() && t.Dim(axis) == size }
		if size != ir.Dynamic && !asserts(source) && !asserts(result) {
			return false
		}
	}
	rw.Replace(op, NewCast(&rw.Builder, result, inner.Operand(0)))
	return true
}

// mergeBitcasts rewrites bitcast(bitcast(x)) to bitcast(x).
func mergeBitcasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(Bitcast)
	if !ok || !ir.CompatibleShapes(inner.Operand(0).Type(), op.Type()) {
		return false
	}
	rw.Replace(op, rw.Value(Bitcast, op.Type(), inner.Operand(0)))
	return true
}

// readThroughCast rewrites dim(cast(x)) to dim(x), and extract(cast(x)) to extract(x).
func readThroughCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast, ok := op.Operand(0).DefinedBy(Cast)
	if !ok || !op.Def.Operands[0].Type.Holds(cast.Operand(0).Type()) {
		return false
	}
	operands := op.Operands().Values()
	operands[0] = cast.Operand(0)
	rw.Replace(op, rw.Value(op.Def, op.Type(), operands...))
	return true
}

// insertIntoCast rewrites insert(e, cast(x)) to cast(insert(e, x)).
func insertIntoCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	dest, ok := Uncast(op.Operand(1))
	if !ok {
		return false
	}
	ReplaceWithCast(rw, op, NewInsert(&rw.Builder, op.Operand(0), dest, op.Operands()[2:].Values()...))
	return true
}

// castIntoEmpty rewrites a cast that adds sizes to an empty tensor to an empty tensor that has them.
func castIntoEmpty(rw *rewrite.Rewriter, op *ir.Op) bool {
	empty, ok := op.Operand(0).DefinedBy(Empty)
	if !ok || !Refines(op.Type(), empty.Type()) {
		return false
	}
	rw.Replace(op, NewEmpty(&rw.Builder, op.Type(), DeclaredSizes(empty).pinnedTo(op.Type().Shape()).Values()...))
	return true
}

// sharpenDeclaredSizes moves the constant sizes of an Empty or a Generate into its type.
func sharpenDeclaredSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !hasConstant(op.Operands()) {
		return false
	}
	sizes, changed := DeclaredSizes(op).folded(0)
	if changed {
		sharper := rw.Value(op.Def, op.Type().WithShape(sizes.Shape()), sizes.Values()...)
		for i, region := range op.Regions() {
			sharper.Op().Region(i).Insert(0, region.TakeBlocks()...)
		}
		ReplaceWithCast(rw, op, sharper)
	}
	return changed
}

// concatOfOne rewrites concat(x) to x.
func concatOfOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumOperands() != 1 {
		return false
	}
	ReplaceWithCast(rw, op, op.Operand(0))
	return true
}

// sharpenConcatInputs casts each input to the sizes that the others have across the axis.
func sharpenConcatInputs(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	axis := ConcatOp{op}.Axis()
	shape, _ := concatShape(op.Operands().Types(), axis)
	for i, input := range op.Operands().Values() {
		shape[axis] = input.Type().Dim(axis)
		if !slices.Equal(shape, input.Type().Shape()) {
			rw.SetOperand(op, i, NewCast(&rw.Builder, input.Type().WithShape(shape), input))
			changed = true
		}
	}
	return changed
}

// sharpenConcat gives a concatenation the sizes that its inputs imply.
func sharpenConcat(rw *rewrite.Rewriter, op *ir.Op) bool {
	shape, _ := concatShape(op.Operands().Types(), ConcatOp{op}.Axis())
	t := op.Type().WithShape(overlay(shape, op.Type().Shape()))
	if t == op.Type() {
		return false
	}
	ReplaceWithCast(rw, op, rw.ValueWith(Concat, t, op.Operands().Values(), ir.With("dim", op.Named("dim"))))
	return true
}
