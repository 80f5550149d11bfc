package tensor

import (
	"math"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// coversAll reports whether the slice is the whole of a static tensor.
func (s SliceOp) coversAll() bool {
	if t := s.Whole().Type(); t != s.Slice().Type() || !t.IsStatic() {
		return false
	}
	box := s.Box()
	return box.Offsets.AllAre(0) && box.Strides.AllAre(1)
}

// sameBox returns the slice operation that defines v, if it has the box and the slice type of s.
func (s SliceOp) sameBox(v *ir.Value, def *ir.OpDef) (SliceOp, bool) {
	op, ok := v.DefinedBy(def)
	other := SliceOp{op}
	if !ok || other.Slice().Type() != s.Slice().Type() {
		return other, false
	}
	for which := range sliceLists {
		if s.Attr(which) != op.Attr(which) {
			return other, false
		}
	}
	return other, slices.Equal(s.dynamicBounds().Values(), other.dynamicBounds().Values())
}

func (s SliceOp) dynamicBounds() ir.Uses { return s.Operands()[tensorSlots(s.Def):] }

// sliceAxes returns the axis of the whole tensor that each axis of the slice runs along.
func (s SliceOp) sliceAxes() []int {
	axes, _ := keptAxes(s.Attr(sizesList).Ints(), s.Slice().Type().Shape())
	return axes
}

// boxFor returns the box of s, with the sizes that a sharper type of its slice knows.
func (s SliceOp) boxFor(slice *ir.Type) Box {
	box := s.Box()
	for i, axis := range s.sliceAxes() {
		if size := slice.Dim(i); size != ir.Dynamic {
			box.Sizes[axis] = Static(size)
		}
	}
	return box
}

func foldExtractSlice(op *ir.Op) rewrite.Folded {
	s := SliceOp{op}
	if elements := denseOf(s.Whole()); elements != nil && elements.IsSplat() && op.Type().IsStatic() {
		return rewrite.ToConstant(ir.Splat(op.Type(), elements.Bits(0)))
	}
	if s.coversAll() {
		return rewrite.ToValue(s.Whole())
	}
	if insert, ok := s.sameBox(s.Whole(), InsertSlice); ok {
		return rewrite.ToValue(insert.Slice())
	}
	return rewrite.NoFold
}

func foldInsertSlice(op *ir.Op) rewrite.Folded {
	s := SliceOp{op}
	if s.coversAll() {
		return rewrite.ToValue(s.Slice())
	}
	if overwritten, ok := s.sameBox(s.Whole(), InsertSlice); ok {
		op.SetOperand(1, overwritten.Whole())
		return rewrite.InPlace
	}
	if extract, ok := s.sameBox(s.Slice(), ExtractSlice); ok && extract.Whole() == s.Whole() {
		return rewrite.ToValue(s.Whole())
	}
	insertsNothing := slices.Contains(op.Attr(sizesList).Ints(), 0)
	return rewrite.ToValueIf(insertsNothing, s.Whole())
}

// sharpenBox makes the constants of one list of a slice static.
func sharpenBox(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := SliceOp{op}
	if !hasConstant(s.dynamicBounds()) {
		return false
	}
	box, changed := s.Box().withOneListFolded()
	if !changed || box.CheckBounds(s.Whole().Type()) != nil {
		return false
	}
	var shape []int64
	for _, axis := range s.sliceAxes() {
		shape = append(shape, box.Sizes[axis].N)
	}
	if b, t := &rw.Builder, s.Slice().Type().WithShape(shape); op.Def == ExtractSlice {
		ReplaceWithCast(rw, op, NewExtractSlice(b, t, s.Whole(), box))
	} else {
		rw.Replace(op, NewInsertSlice(b, CastTo(b, t, s.Slice()), s.Whole(), box))
	}
	return true
}

// withOneListFolded makes the constants static in the first list that has any, and reports whether one has.
func (box Box) withOneListFolded() (Box, bool) {
	if offsets, changed := box.Offsets.folded(0); changed {
		return Box{offsets, box.Sizes, box.Strides}, true
	}
	if sizes, changed := box.Sizes.folded(0); changed {
		return Box{box.Offsets, sizes, box.Strides}, true
	}
	strides, changed := box.Strides.folded(math.MinInt64)
	return Box{box.Offsets, box.Sizes, strides}, changed
}

// castIntoSlice rewrites a cast that adds sizes to an extracted slice to a slice that has them.
func castIntoSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	def, ok := op.Operand(0).DefinedBy(ExtractSlice)
	if !ok || !Refines(op.Type(), def.Type()) {
		return false
	}
	whole, box := SliceOp{def}.Whole(), SliceOp{def}.boxFor(op.Type())
	if box.CheckBounds(whole.Type()) != nil {
		return false
	}
	rw.Replace(op, NewExtractSlice(&rw.Builder, op.Type(), whole, box))
	return true
}

// extractSliceOfCast rewrites extract_slice(cast(x)) to extract_slice(x).
func extractSliceOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := SliceOp{op}
	whole, ok := Uncast(s.Whole())
	if !ok || hasConstant(s.dynamicBounds()) || s.Box().CheckBounds(whole.Type()) != nil {
		return false
	}
	rw.Replace(op, NewExtractSlice(&rw.Builder, op.Type(), whole, s.Box()))
	return true
}

// insertSliceOfCast rewrites insert_slice(cast(x), cast(y)) to cast(insert_slice(x, y)), with either cast or both.
func insertSliceOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := SliceOp{op}
	slice, sliceWasCast := Uncast(s.Slice())
	whole, wholeWasCast := Uncast(s.Whole())
	if !sliceWasCast && !wholeWasCast || hasConstant(s.dynamicBounds()) {
		return false
	}
	box := s.boxFor(slice.Type())
	if box.CheckBounds(whole.Type()) != nil {
		return false
	}
	ReplaceWithCast(rw, op, NewInsertSlice(&rw.Builder, slice, whole, box))
	return true
}
