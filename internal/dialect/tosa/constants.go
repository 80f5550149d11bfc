package tosa

import (
	"encoding/hex"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// ShapeElements returns the sizes of a shape operand if it is a constant, and otherwise nil.
// A shape of rank 0 may hold one element, which means nothing; see ShapeValues.
func ShapeElements(shape *ir.Value) *ir.Elements {
	elements := shape.Constant().Elements()
	if elements == nil || !IsShapeType(shape.Type()) || elements.Len() < ShapeRank(shape.Type()) {
		return nil
	}
	return elements
}

// ShapeValues returns the sizes of a constant shape operand as they are written, in a new slice.
func ShapeValues(shape *ir.Value) ([]int64, bool) {
	if elements := ShapeElements(shape); elements != nil {
		sizes := make([]int64, ShapeRank(shape.Type())) // the constant itself may be a splat of any length
		for i := range sizes {
			sizes[i] = elements.Int(i)
		}
		return sizes, true
	}
	return nil, false
}

// ShapeAttr returns the value of a ConstShape. Dynamic sizes become InferredSize.
func ShapeAttr(sizes []int64) *ir.Attr {
	return ir.DenseOf(ir.Tensor([]int64{int64(len(sizes))}, ir.Index), func(i int) uint64 {
		size := sizes[i]
		if size == ir.Dynamic {
			size = InferredSize
		}
		return uint64(size)
	})
}

// ScalarValue returns the one element of a constant operand, sign-extended: a zero point, a shift or a padding value.
// Of a float it only tells zero from the rest, which read as -1.
func ScalarValue(v *ir.Value) (int64, bool) { return scalarValue(v, false) }

func scalarValue(v *ir.Value, unsigned bool) (int64, bool) {
	elements := v.Constant().Elements()
	if elements == nil || elements.Len() == 0 {
		return 0, false
	}
	return numberOf(elements.Type().Scalar(), elements.Bits(0), unsigned), true
}

func numberOf(s scalar.Type, bits uint64, unsigned bool) int64 {
	switch {
	case s.IsFloat() && s.Float(bits) == 0:
		return 0
	case s.IsFloat():
		return -1
	case unsigned:
		return int64(bits)
	default:
		return s.Signed(bits)
	}
}

// ScalarType returns tensor<1xelem>, the type of a zero point, a shift or a padding value.
func ScalarType(elem *ir.Type) *ir.Type { return ir.Tensor([]int64{1}, elem) }

// NewConstant makes a Const of type t, or a ConstShape if that is a shape.
func NewConstant(b *ir.Builder, values *ir.Attr, t *ir.Type) *ir.Value {
	def := Const
	if IsShapeType(t) {
		def = ConstShape
	}
	return b.ValueWith(def, t, nil, ir.With("values", values))
}

// NewConst makes a Const with the type of its value.
func NewConst(b *ir.Builder, values *ir.Attr) *ir.Value {
	return NewConstant(b, values, values.Type())
}

// NewConstShape makes a ConstShape. Dynamic sizes become InferredSize.
func NewConstShape(b *ir.Builder, sizes []int64) *ir.Value {
	return NewConstant(b, ShapeAttr(sizes), ShapeType(len(sizes)))
}

// NewScalar makes a Const that holds n once, as an integer or a float: a zero point,
// a shift or a padding value. Its element type is the one that t is stored as.
func NewScalar(b *ir.Builder, t *ir.Type, n int64) *ir.Value {
	elem := t.Storage()
	bits := uint64(n)
	if elem.IsFloat() {
		bits = elem.Scalar().FromFloat(float64(n))
	}
	return NewConst(b, ir.Splat(ScalarType(elem), bits))
}

// scaledValues multiplies the elements of a block-scaled constant by their scales.
func scaledValues(elem *ir.Type, narrow *ir.Elements) *ir.Attr {
	scales, unit := ScalesOf(elem), 1.0
	value := narrow.Float
	if BlockValueType(elem) == MXInt8 {
		value, unit = func(i int) float64 { return float64(narrow.Int(i)) }, MXInt8Unit
	}
	return ir.DenseOf(narrow.Type().WithElem(ir.F32), func(i int) uint64 {
		return ir.F32.Scalar().FromFloat(value(i) * unit * scales.Float(i/BlockLength))
	})
}

// StoredValues returns the values of a constant as numbers of its Storage. That changes only block-scaled ones,
// and those of MXInt8, which LLVM 22 writes as strings of hex: one for all bytes, or one for each.
func StoredValues(values *ir.Attr) *ir.Attr {
	if stored := values.StoredElements(); stored != nil {
		if elem := values.Type().Elem(); IsBlockScaled(elem) && hasScaleForEachBlock(values.Type()) {
			return scaledValues(elem, stored.Elements())
		} else if IsBlockScaled(elem) {
			return values
		}
		return stored
	}
	if values == nil || values.Type() == nil || values.Type().Elem() != MXInt8 {
		return values
	}
	if !values.Is(ir.VerbatimAttr) {
		return values.Reinterpreted(ir.I8)
	}
	digits := strings.NewReplacer("dense<", "", `"0x`, "", `"`, "", "[", "",
		"]", "", ", ", "", ">", "").Replace(values.Str())
	if data, err := hex.DecodeString(digits); err == nil &&
		(len(data) == 1 || int64(len(data)) == values.Type().NumElements()) {
		return ir.Dense(values.Type().WithElem(ir.I8), data)
	}
	return values
}
