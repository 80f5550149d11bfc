package tospirv

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// memRef gives a pointer to an array that spans its bytes. Unlike in a register, emulated numbers are packed there.
func (tc *typeConverter) memRef(t *ir.Type) *ir.Type {
	params := t.Params()
	if !t.HasRank() || len(params) == 0 || !spirv.StorageClass.Kind.Holds(params[len(params)-1]) {
		return nil
	}
	storage, layout, source := params[len(params)-1].Body(), params[:len(params)-1], t.Elem()
	if source == ir.I1 {
		source = ir.I8
	}
	elem := tc.element(source, storage)
	if elem == nil || elem.Elem() == ir.I1 ||
		source.IsVector() && (source.Elem() == ir.Index || isSubByte(source.Elem())) {
		return nil
	}
	stride := int64(0)
	if spirv.IsLaidOut(storage) {
		stride = tc.bitsOf(elem) / 8
	}
	contents := elem
	if t.IsStatic() {
		bits := ir.NumElements([]int64{span(t, layout), tc.bitsOf(source)})
		count := (bits-1)/tc.bitsOf(elem) + 1
		if bits == 0 || !isArrayLength(count) {
			return nil
		}
		contents = spirv.Array(elem, count, stride)
	} else if !tc.Has(spirv.Kernel) {
		contents = spirv.RuntimeArray(elem, stride)
	}
	if !tc.Has(spirv.Kernel) {
		contents = spirv.Block(contents, storage)
	}
	return spirv.Pointer(contents, storage)
}

func (tc *typeConverter) bitsOf(t *ir.Type) int64 {
	if t.Kind() == ir.ComplexType {
		return 2 * tc.bitsOf(t.Component())
	}
	return t.NumElements() * int64(tc.stored(t.Elem()).Width())
}

// span returns how many elements a static memref reaches over, or 0 if its layout does not say.
func span(t *ir.Type, layout []*ir.Attr) int64 {
	if len(layout) == 0 {
		return t.NumElements()
	}
	numbers := stridesAndOffset(layout[0])
	if len(numbers) != t.Rank()+1 || slices.ContainsFunc(numbers, func(n int64) bool {
		return n < 0 || n > math.MaxUint32
	}) {
		return 0
	}
	longest := int64(1)
	for axis, size := range t.Shape() {
		longest = max(longest, min(ir.NumElements([]int64{size, numbers[axis]}), math.MaxInt64/2))
	}
	return numbers[t.Rank()] + longest
}

// stridesAndOffset reads a strided layout, or an affine map that is one. For any other it returns nil.
func stridesAndOffset(layout *ir.Attr) []int64 {
	if !layout.Is(ir.AffineMapAttr) {
		return layout.Ints()
	}
	m := layout.AffineMap()
	if len(m.Results) != 1 || m.NumSymbols > 0 || !m.Results[0].IsLinear() {
		return nil
	}
	point := make([]int64, m.NumDims)
	offset, _ := m.Results[0].Eval(point, nil)
	var strides []int64
	for axis := range point {
		point[axis] = 1
		next, _ := m.Results[0].Eval(point, nil)
		strides, point[axis] = append(strides, next-offset), 0
	}
	return append(strides, offset)
}
