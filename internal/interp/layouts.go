package interp

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/scalar"
)

// stridesOf returns those that the layout of a ranked buffer's type gives, and then its offset.
// Any may be ir.Dynamic. It returns nil for a type without a layout.
func (s *Step) stridesOf(t *ir.Type) []int64 {
	at := slices.IndexFunc(t.Params(), func(a *ir.Attr) bool { return a.Is(ir.StridedAttr) || a.Is(ir.AffineMapAttr) })
	if at < 0 {
		return nil
	}
	layout := t.Params()[at]
	numbers := layout.Ints()
	if layout.Is(ir.AffineMapAttr) {
		if layout.AffineMap().IsIdentity() {
			return nil
		}
		numbers = factorsOf(layout.AffineMap())
	}
	if len(numbers) != t.Rank()+1 {
		s.Unsupportedf("strides do not describe the layout of '%s'", t)
	}
	return numbers
}

// factorsOf returns those of the dimensions of a linear map, and then its constant. Any that changes with
// the symbols is ir.Dynamic. For another map it returns nil.
func factorsOf(m *affine.Map) []int64 {
	if len(m.Results) != 1 || !m.Results[0].IsLinear() {
		return nil
	}
	factorsAt := func(symbol int64) (factors []int64) {
		point, symbols := make([]int64, m.NumDims), slices.Repeat([]int64{symbol}, m.NumSymbols)
		constant, _ := m.Results[0].Eval(point, symbols)
		for axis := range point {
			point[axis] = 1
			next, _ := m.Results[0].Eval(point, symbols)
			point[axis] = 0
			factors = append(factors, next-constant)
		}
		return append(factors, constant)
	}
	factors := factorsAt(1)
	for i, other := range factorsAt(2) {
		if other != factors[i] {
			factors[i] = ir.Dynamic
		}
	}
	return factors
}

// LayoutFor returns one that a new buffer of some type and shape can have. Where the type leaves a
// choice, an axis follows on all that the later ones reach.
func (s *Step) LayoutFor(t *ir.Type, shape []int) Layout {
	layout, declared := RowMajor(shape), s.stridesOf(t)
	if declared == nil || len(shape) != t.Rank() {
		return layout
	}
	extent := 1
	for axis, size := range slices.Backward(shape) {
		layout.Strides[axis] = extent
		if declared[axis] != ir.Dynamic {
			layout.Strides[axis] = int(declared[axis])
		}
		extent += max(size-1, 0) * max(layout.Strides[axis], -layout.Strides[axis])
	}
	least, _ := layout.reach()
	layout.Offset = -int(least)
	if offset := declared[len(shape)]; offset != ir.Dynamic {
		layout.Offset = int(offset)
	}
	return layout
}

// BufferElem returns the arithmetic of the elements of a buffer's type.
func (s *Step) BufferElem(t *ir.Type) scalar.Type {
	if !t.Storage().IsNumber() {
		s.Unsupportedf("the interpreter has no values of type '%s'", t)
	}
	return t.Scalar()
}

// bindBuffer is bind for a buffer. Compiled code believes the strides and the offset in a type, so they must be true.
func (s *Step) bindBuffer(v *ir.Value, slot int, t *Tensor) {
	static := v.Type()
	if t.MemRef == nil || static.Kind() != ir.MemRefType || t.Elem.Width != s.BufferElem(static).Width {
		s.Unsupportedf("it gives another kind of value for one of type '%s'", static)
	}
	if !t.Fits(static) {
		s.Undefinedf("shape %s does not fit type '%s'", List(t.Shape), static)
	}
	if static.HasRank() && !slices.Contains(t.Shape, 0) && !s.hasLayoutOf(static, t.MemRef.Layout) {
		s.Undefinedf("strides %s and offset %d do not fit type '%s'", List(t.MemRef.Strides), t.MemRef.Offset, static)
	}
	s.frame.set(slot, t)
}

func (s *Step) hasLayoutOf(t *ir.Type, layout Layout) bool {
	declared := s.stridesOf(t)
	if declared == nil {
		declared = append(Convert[int64](RowMajor(layout.Shape).Strides), 0)
	}
	for axis, size := range layout.Shape {
		if size > 1 && !ir.CompatibleDims(declared[axis], int64(layout.Strides[axis])) {
			return false
		}
	}
	return ir.CompatibleDims(declared[t.Rank()], int64(layout.Offset))
}
