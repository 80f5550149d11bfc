package tospirv

import (
	"fmt"
	"math"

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
