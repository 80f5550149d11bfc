package interp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Tensor is any value at run time: a scalar has rank 0, and a vector or a TOSA shape is
// like a tensor of its size. Only the operation that makes a tensor writes to it.
type Tensor struct {
	Elem  scalar.Type
	Shape []int
	data  []byte // as ir.Elements.Bytes lays them out
	// poison, unless nil, says for each element why it has no value; see Formula.
	poison []*Fault
	// MemRef is set if the value is a buffer, which has no data.
	MemRef *MemRef
	buffer *buffer // nil unless the machine may use the memory again
}

// NewTensor returns a tensor of zeros, outside any limit. Operations use Step.New.
func NewTensor(elem scalar.Type, shape ...int) *Tensor {
	return &Tensor{Elem: elem, Shape: shape, data: make([]byte, Count(shape)*elem.Size())}
}

// FromBytes returns the tensor that holds data, laid out as ir.Elements.Bytes says. It keeps the slice,
// which must not be that of an operand: the machine would not know that its memory is still in use.
func FromBytes(elem scalar.Type, shape []int, data []byte) *Tensor {
	return &Tensor{Elem: elem, Shape: shape, data: data}
}

// Scalar returns a tensor of rank 0.
func Scalar(elem scalar.Type, bits uint64) *Tensor {
	t := NewTensor(elem)
	t.Set(0, elem.Wrap(bits))
	return t
}

// Index returns a scalar of type index.
func Index(n int) *Tensor { return Scalar(ir.Index.Scalar(), uint64(n)) }

// Count returns the number of elements in a shape. It saturates at the greatest int.
func Count(shape []int) int {
	count := int64(1)
	for _, size := range shape {
		count = ir.NumElements([]int64{count, int64(size)})
	}
	return int(count)
}

// Convert returns a list of integers as another type, as sizes are int64 in the IR and int here.
func Convert[To, From int | int64](list []From) []To {
	converted := make([]To, len(list))
	for i, n := range list {
		converted[i] = To(n)
	}
	return converted
}

// Len returns the number of elements.
func (t *Tensor) Len() int { return len(t.data) / t.Elem.Size() }

// Rank returns the number of dimensions.
func (t *Tensor) Rank() int { return len(t.Shape) }

// Bytes returns the elements themselves, laid out as ir.Elements.Bytes says.
func (t *Tensor) Bytes() []byte { return t.data }

// At returns element i, in row-major order, as package scalar holds it.
func (t *Tensor) At(i int) uint64 {
	switch size := t.Elem.Size(); size {
	case 1:
		return uint64(t.data[i])
	case 4:
		return uint64(binary.LittleEndian.Uint32(t.data[4*i:]))
	default:
		var word [8]byte
		copy(word[:], t.data[i*size:(i+1)*size])
		return binary.LittleEndian.Uint64(word[:])
	}
}

// Set writes element i.
func (t *Tensor) Set(i int, bits uint64) {
	switch size := t.Elem.Size(); size {
	case 1:
		t.data[i] = byte(bits)
	case 4:
		binary.LittleEndian.PutUint32(t.data[4*i:], uint32(bits))
	default:
		var word [8]byte
		binary.LittleEndian.PutUint64(word[:], bits)
		copy(t.data[i*size:(i+1)*size], word[:])
	}
}

// Int returns element i of an integer tensor; see scalar.Type.Int.
func (t *Tensor) Int(i int) int { return int(t.Elem.Int(t.At(i))) }

// Ints returns all elements of a small integer tensor.
func (t *Tensor) Ints() []int {
	list := make([]int, t.Len())
	for i := range list {
		list[i] = t.Int(i)
	}
	return list
}

// Number returns element i, whatever its type, as the nearest float64.
func (t *Tensor) Number(i int) float64 {
	bits, _ := scalar.Cast(scalar.Types{In: t.Elem, Out: ir.F64.Scalar()}, t.At(i), 0, 0)
	return scalar.F64.Decode(bits)
}

// Fill sets every element, and returns t.
func (t *Tensor) Fill(bits uint64) *Tensor {
	if len(t.data) > 0 {
		t.Set(0, bits)
		repeat(t.data, t.Elem.Size())
	}
	return t
}

// Reshaped returns the same elements in another shape of the same size.
func (t *Tensor) Reshaped(shape ...int) *Tensor {
	return &Tensor{Elem: t.Elem, Shape: shape, data: t.data, poison: t.poison, buffer: t.buffer}
}

// As returns the same bits as another type of the same width.
func (t *Tensor) As(elem scalar.Type) *Tensor {
	if t.Elem == elem {
		return t
	}
	return &Tensor{Elem: elem, Shape: t.Shape, data: t.data, poison: t.poison, buffer: t.buffer}
}

// Converted returns t with every element converted as tosa.cast does, outside any limit. Operations use Step.Cast.
func (t *Tensor) Converted(elem scalar.Type) *Tensor {
	if t.Elem == elem {
		return t
	}
	converted := NewTensor(elem, t.Shape...)
	for i := range t.Len() {
		bits, _ := scalar.Cast(scalar.Types{In: t.Elem, Out: elem}, t.At(i), 0, 0)
		converted.Set(i, bits)
	}
	return converted
}

// Identical reports whether two tensors have the same shape and bits.
func (t *Tensor) Identical(other *Tensor) bool {
	return slices.Equal(t.Shape, other.Shape) && bytes.Equal(t.data, other.data)
}

// Fits reports whether t has a shape that a value of the given type can have.
func (t *Tensor) Fits(static *ir.Type) bool {
	return !static.HasRank() || slices.EqualFunc(static.Shape(), t.Shape, func(want int64, got int) bool {
		return want == ir.Dynamic || want == int64(got)
	})
}

// ClearSpareBits is for a tensor whose bytes come from a file. In a type that does not fill its bytes,
// the spare bits must be zero, or repeat the sign of an integer. It fails at an element where they are not.
func (t *Tensor) ClearSpareBits() error {
	if t.Elem.Width%8 == 0 {
		return nil
	}
	stored := FromBytes(scalar.Type{Width: 8 * t.Elem.Size()}, t.Shape, t.Bytes())
	for i := range t.Len() {
		bits := stored.At(i)
		if t.Elem.Wrap(bits) != bits && (t.Elem.IsFloat() || !t.Elem.Holds(int64(stored.Int(i)))) {
			return fmt.Errorf("element %s does not fit %s", t.Position(i), Counted(t.Elem.Width, "bit"))
		}
		t.Set(i, t.Elem.Wrap(bits))
	}
	return nil
}
