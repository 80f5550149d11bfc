package tospirv

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// wordBits is the width of an index, and of what holds an emulated number.
const wordBits = 32

// emulation says which types may stand in others when the target lacks them.
type emulation struct {
	narrow bool // numbers of 8 or 16 bits, in 32
	float8 bool // 8-bit floats, as the bits of an i8
}

// typeConverter gives each type the SPIR-V type that holds it on a target. Its methods return nil if none does.
type typeConverter struct {
	*spirv.Target
	emulation
}

func (tc *typeConverter) convert(t *ir.Type) *ir.Type {
	if t == ir.F32 || t.Elem() == ir.F32 && spirv.HasVectorShape(t) {
		return t // as nearly all are
	}
	switch t.Kind() {
	case ir.TensorType:
		return tc.tensor(t)
	case ir.MemRefType:
		return tc.memRef(t)
	case ir.DialectType:
		if !spirv.IsType(t) {
			return nil
		}
		return t
	default:
		return tc.element(t, "")
	}
}

// element converts a number, a vector or a complex number that lives in a storage class, which may be empty.
func (tc *typeConverter) element(t *ir.Type, storage string) *ir.Type {
	switch {
	case t.IsVector():
		return tc.vector(t, storage)
	case t.Kind() == ir.ComplexType:
		if part := t.Component(); tc.scalar(part, storage) == part {
			return ir.Vector([]int64{2}, part)
		}
		return nil
	case tc.stored(t) != t:
		return tc.stored(t)
	default:
		return tc.number(t, storage)
	}
}

// stored replaces the number types that no target has.
func (tc *typeConverter) stored(t *ir.Type) *ir.Type {
	switch {
	case t == ir.Index:
		return ir.I32
	case tc.float8 && t.IsFloat() && t.Width() == 8:
		return ir.I8
	default:
		return t
	}
}

func isSubByte(t *ir.Type) bool { return t.IsInteger() && (t.Width() == 2 || t.Width() == 4) }

func (tc *typeConverter) number(t *ir.Type, storage string) *ir.Type {
	if isSubByte(t) {
		return ir.Integer(wordBits, t.Signedness())
	}
	return tc.scalar(t, storage)
}

func (tc *typeConverter) scalar(t *ir.Type, storage string) *ir.Type {
	switch {
	case !spirv.IsScalar(t):
		return nil
	case tc.Lacks(t, storage) == "":
		return t
	case !tc.narrow || t.Width() > wordBits:
		return nil
	case t.IsFloat():
		return ir.F32
	default:
		return ir.Integer(wordBits, t.Signedness())
	}
}

func (tc *typeConverter) vector(t *ir.Type, storage string) *ir.Type {
	const longestSubByteVector = 4
	switch elem := tc.number(tc.stored(t.Elem()), storage); {
	case elem == nil || t.IsScalable():
		return nil
	case t.Rank() <= 1 && t.NumElements() == 1:
		return elem
	case !spirv.HasVectorShape(t) || isSubByte(t.Elem()) && t.NumElements() > longestSubByteVector:
		return nil
	default:
		return t.WithElem(elem)
	}
}

// tensor gives a flat array.
func (tc *typeConverter) tensor(t *ir.Type) *ir.Type {
	elem := tc.scalar(tc.stored(t.Elem()), "")
	if elem == nil || elem == ir.I1 || !t.IsStatic() || !isArrayLength(t.NumElements()) {
		return nil
	}
	return spirv.Array(elem, t.NumElements(), 0)
}

func isArrayLength(count int64) bool { return count > 0 && count <= math.MaxUint32 }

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
	if elem == nil || elem.Elem() == ir.I1 || source.IsVector() && (source.Elem() == ir.Index || isSubByte(source.Elem())) {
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
	if len(numbers) != t.Rank()+1 || slices.ContainsFunc(numbers, func(n int64) bool { return n < 0 || n > math.MaxUint32 }) {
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
	if len(m.Results) != 1 || m.NumSymbols > 0 || !isLinear(m.Results[0]) {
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

func isLinear(e *ir.AffineExpr) bool {
	return e.LHS == nil || (e.Kind == ir.AffineAdd || e.Kind == ir.AffineMul) && isLinear(e.LHS) && isLinear(e.RHS)
}

// whyNot says why convert returns nil for t.
func (tc *typeConverter) whyNot(t *ir.Type) error {
	if elem := t.Elem(); spirv.IsScalar(elem) && tc.scalar(elem, "") == nil {
		return spirv.Missing("'"+elem.String()+"'", tc.Lacks(elem, ""))
	}
	if t.IsVector() && !spirv.HasVectorShape(t) {
		return fmt.Errorf("SPIR-V has no '%s': its vectors have one dimension, of 2, 3, 4, 8 or 16 elements", t)
	}
	return fmt.Errorf("SPIR-V has no type for '%s'", t)
}
