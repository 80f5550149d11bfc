package flatbuffer

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// elementType is a type of the format.
type elementType struct {
	typ *ir.Type // index for the sizes of a shape
	// width is the number of bits that an element takes in the data of a constant.
	width int
}

// unknownPacking is the width of the 6-bit floats, whose packing no schema or specification states.
const unknownPacking = 0

// The numbers of some types since 1.0.
const (
	int8Type    = 3
	float32Type = 7
	// lastTypeOf10 is followed by the types that 1.1 added.
	lastTypeOf10 = 12
)

// elementTypes lists the types of 1.0 and 1.1 by their numbers.
var elementTypes = sync.OnceValue(func() []elementType {
	float := func(name string) *ir.Type {
		return ir.FloatOf(scalar.Formats[slices.IndexFunc(scalar.Formats, func(f *scalar.Format) bool {
			return f.Name == name
		})])
	}
	return []elementType{
		{}, {ir.I1, 8}, {ir.I4, 4}, int8Type: {ir.I8, 8}, {ir.I16, 16}, {ir.I32, 32}, {ir.I48, 48},
		float32Type: {ir.F32, 32}, {ir.F16, 16}, {ir.BF16, 16}, {ir.Index, 64},
		{float("f8E4M3FN"), 8}, lastTypeOf10: {float("f8E5M2"), 8},
		{float("f6E2M3FN"), unknownPacking}, {float("f6E3M2FN"), unknownPacking},
		{float("f4E2M1FN"), 4}, {float("f8E8M0FNU"), 8},
		{ir.I64, 64}, {tosa.MXInt8, 8},
	}
})

// elementTypes080 is elementTypes for 0.80, which stores a bf16 as the f32 of the same value.
func elementTypes080() []elementType {
	return []elementType{
		{}, {ir.I1, 8}, {ir.Integer(8, ir.Unsigned), 8}, {ir.I4, 4}, {ir.I8, 8},
		{ir.I16, 16}, {ir.I32, 32}, {ir.I48, 48},
		{ir.F32, 32}, {ir.Integer(16, ir.Unsigned), 16}, {ir.F16, 16}, {ir.BF16, 32}, {ir.Index, 48},
	}
}

// numberOfType returns the number under which elements of type t are written.
// Signs and quantization parameters have no place in it.
func numberOfType(t *ir.Type) (uint32, error) {
	stored := t.Storage()
	if tosa.IsBlockScaled(t.Elem()) || t.Elem() == tosa.MXInt8 {
		stored = t.Elem()
	} else if stored.IsUnsigned() {
		stored = ir.Integer(stored.Width(), ir.Signless)
	}
	n := slices.IndexFunc(elementTypes(), func(e elementType) bool { return e.typ == stored })
	if n < 0 || stored == ir.Index {
		return 0, fmt.Errorf("the format has no elements of type '%s'", t.Elem())
	}
	return uint32(n), nil
}

// checkConstants returns why there can be no constant of the type, or nil.
func (e elementType) checkConstants() error {
	switch {
	case e.width == unknownPacking:
		return errors.New("the format does not say how the elements of a 6-bit constant are packed")
	case !e.typ.IsNumber():
		return fmt.Errorf("tosa-opt cannot hold the elements of a constant of type '%s'", e.typ)
	default:
		return nil
	}
}

// dataSize returns the bytes that some elements take, without padding. It saturates far above the size of any file.
func (e elementType) dataSize(count int64) int64 {
	const most = 1 << 52
	return (min(count, most)*int64(e.width) + 7) / 8
}

// unpack returns the constant of type t whose elements are stored in data. It keeps the slice where it can.
func (e elementType) unpack(t *ir.Type, data []byte) *ir.Attr {
	size := e.width / 8
	switch {
	case e.width == e.typ.Scalar().Width && size > 0:
		return ir.Dense(t, data)
	case size == 0:
		return ir.DenseOf(t, func(i int) uint64 { return uint64(data[i/2] >> (i % 2 * e.width)) })
	}
	stored := scalar.Type{Width: e.width}
	return ir.DenseOf(t, func(i int) uint64 {
		switch bits := littleEndian(data[i*size : (i+1)*size]); e.typ {
		case ir.I1:
			return scalar.FromBool(bits != 0)
		case ir.BF16:
			return bits >> (e.width - ir.BF16.Width())
		default:
			return uint64(stored.Signed(bits))
		}
	})
}

// pack returns the data for count elements.
func (e elementType) pack(count int, element func(i int) uint64) []byte {
	data := make([]byte, e.dataSize(int64(count)))
	for i := range count {
		bits := element(i)
		for bit := 0; bit < e.width; bit += 8 {
			at := i*e.width + bit
			data[at/8] |= byte(bits>>bit) << (at % 8)
		}
	}
	return data
}

// packConstant returns the data of a constant. It is the constant's own where that is laid out alike.
func (e elementType) packConstant(values *ir.Attr) ([]byte, error) {
	elements := values.Elements()
	switch {
	case elements != nil && !elements.IsSplat() && e.width%8 == 0:
		return elements.Bytes(), nil
	case elements != nil:
		return e.pack(elements.Len(), elements.Bits), nil
	case values.Is(ir.SparseAttr) && values.Members()[0].Elements() != nil && values.Members()[1].Elements() != nil:
		set := sparseElements(values)
		return e.pack(int(values.Type().NumElements()), func(i int) uint64 { return set[int64(i)] }), nil
	default:
		return nil, errors.New("the input does not hold the values of its constant")
	}
}

// sparseElements returns the elements that a sparse constant names, by their place in row-major order.
func sparseElements(sparse *ir.Attr) map[int64]uint64 {
	indices := sparse.Members()[0].Elements()
	values := sparse.Members()[1].Elements()
	shape := sparse.Type().Shape()
	set := map[int64]uint64{}
	for i := range values.Len() {
		var place int64
		for axis, size := range shape {
			place = place*size + indices.Int(i*len(shape)+axis)
		}
		set[place] = values.Bits(i)
	}
	return set
}
