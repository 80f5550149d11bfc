// Package npy reads NumPy's .npy and .npz files, and writes the former. It does not use npyio, whose
// reader panics on a malformed header, and whose writer takes its shape from a Go type.
package npy

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

// stored returns the type that NumPy holds elements of t in. It has no bf16, fp8, i4 or i48.
func stored(t scalar.Type) scalar.Type {
	switch {
	case t.Format == scalar.F16, t.Format == scalar.F64, t.Width == 1:
		return t
	case t.IsFloat():
		return scalar.Type{Width: 32, Format: scalar.F32}
	}
	for _, width := range []int{8, 16, 32} {
		if t.Width <= width {
			return scalar.Type{Width: width, Unsigned: t.Unsigned}
		}
	}
	return scalar.Type{Width: 64, Unsigned: t.Unsigned}
}

// dtype returns NumPy's code for a stored type, without the byte order.
func dtype(t scalar.Type) string {
	kind := "i"
	switch {
	case t.IsFloat():
		kind = "f"
	case t.Width == 1:
		kind = "b"
	case t.Unsigned:
		kind = "u"
	}
	return fmt.Sprint(kind, t.Size())
}

// nameOf returns what NumPy's users call a stored type.
func nameOf(t scalar.Type) string {
	switch {
	case t.IsFloat() && stored(t) != t:
		return t.Format.Name
	case t.IsFloat():
		return fmt.Sprint("float", t.Width)
	case t.Width == 1:
		return "bool"
	case t.Unsigned:
		return fmt.Sprint("uint", t.Width)
	default:
		return fmt.Sprint("int", t.Width)
	}
}

// Wanted says what an array is read as.
type Wanted struct {
	Elem scalar.Type
	// MayBeUnsigned lets a signless integer take the bits of an unsigned one of its width.
	MayBeUnsigned bool
	MaxBytes      int64
}

// Read returns an array of a file; see File.array for the name. A float of any width is rounded to the wanted
// elements, and must be within their range. An integer must fit them.
func (f *File) Read(name string, wanted Wanted) (*interp.Tensor, error) {
	r, err := f.array(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	array, err := decode(r, wanted)
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a .npy file: %w", err)
	}
	elem := wanted.Elem
	if array.Elem.IsFloat() != elem.IsFloat() {
		return nil, fmt.Errorf("it holds %s, but %s is needed", nameOf(array.Elem), nameOf(stored(elem)))
	}
	converted := array.Converted(elem)
	if elem == array.Elem || wanted.MayBeUnsigned && array.Elem == (scalar.Type{Width: elem.Width, Unsigned: true}) {
		return converted, nil
	}
	for i := range array.Len() {
		if !survives(array, converted, i) {
			return nil, fmt.Errorf("element %s is %s, which does not fit %s",
				array.Position(i), array.Readable(i), nameOf(elem))
		}
	}
	return converted, nil
}

func survives(array, converted *interp.Tensor, i int) bool {
	if array.Elem.IsFloat() {
		return converted.Elem.Format.InRange(array.Number(i))
	}
	return converted.Int(i) == array.Int(i) && isNegative(converted, i) == isNegative(array, i)
}

// isNegative tells -1 from the greatest uint64, which Int does not.
func isNegative(t *interp.Tensor, i int) bool { return t.Elem.Order(t.At(i), 0) == scalar.Less }

func decode(r io.Reader, wanted Wanted) (*interp.Tensor, error) {
	header, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	elem, ok := typeOf(strings.TrimLeft(header.dtype, "<>|="), wanted.Elem)
	if !ok {
		return nil, fmt.Errorf("dtype '%s' is not an integer, a float or a boolean, nor the bytes of %s",
			header.dtype, nameOf(wanted.Elem))
	}
	count, maxBytes := int64(interp.Count(header.shape)), wanted.MaxBytes
	if count > maxBytes/int64(elem.Size()) {
		return nil, fmt.Errorf("shape %s does not fit the %d bytes of --max-memory",
			interp.List(header.shape), maxBytes)
	}
	var data bytes.Buffer // it grows with what the file holds, not with what its header claims
	if _, err := io.CopyN(&data, r, count*int64(elem.Size())); err != nil {
		return nil, fmt.Errorf("its elements end early: %w", err)
	}
	t := interp.FromBytes(elem, header.shape, data.Bytes())
	if strings.HasPrefix(header.dtype, ">") {
		for element := range slices.Chunk(t.Bytes(), elem.Size()) {
			slices.Reverse(element)
		}
	}
	// An archive checks its sum only at the end.
	if _, err := io.Copy(io.Discard, r); err != nil {
		return nil, err
	}
	if err := t.ClearSpareBits(); err != nil {
		return nil, err
	}
	if header.columnMajor {
		t = fromColumnMajor(t)
	}
	return t, nil
}

// typeOf returns the type for NumPy's code. The types that ml_dtypes adds are saved as plain bytes, except for one.
func typeOf(code string, wanted scalar.Type) (scalar.Type, bool) {
	if code == fmt.Sprint("V", wanted.Size()) {
		return wanted, stored(wanted) != wanted
	}
	if code == "f1" {
		return scalar.Type{Width: 8, Format: scalar.F8E5M2}, true
	}
	types := []scalar.Type{{Width: 1}, {Width: 16, Format: scalar.F16},
		{Width: 32, Format: scalar.F32}, {Width: 64, Format: scalar.F64}}
	for width := 8; width <= 64; width *= 2 {
		types = append(types, scalar.Type{Width: width}, scalar.Type{Width: width, Unsigned: true})
	}
	if i := slices.IndexFunc(types, func(t scalar.Type) bool { return dtype(t) == code }); i >= 0 {
		return types[i], true
	}
	return scalar.Type{}, false
}

func fromColumnMajor(t *interp.Tensor) *interp.Tensor {
	layout, stride := interp.Layout{Shape: t.Shape}, 1
	for _, size := range t.Shape {
		layout.Strides, stride = append(layout.Strides, stride), stride*size
	}
	ordered := interp.NewTensor(t.Elem, t.Shape...)
	for i := range t.Len() {
		ordered.Set(i, t.At(layout.Position(i)))
	}
	return ordered
}

// Write writes t in version 1.0 of the format.
func Write(w io.Writer, t *interp.Tensor) error {
	const start, lengthSize, alignment = magic + "\x01\x00", 2, 64
	t = t.Converted(stored(t.Elem))
	var shape string
	for _, size := range t.Shape {
		shape += fmt.Sprint(size, ",")
	}
	header := fmt.Sprintf("{'descr': '<%s', 'fortran_order': False, 'shape': (%s), }", dtype(t.Elem), shape)
	header += strings.Repeat(" ", alignment-1-(len(start)+lengthSize+len(header))%alignment) + "\n"
	_, err := w.Write(slices.Concat(binary.LittleEndian.AppendUint16([]byte(start), uint16(len(header))),
		[]byte(header), t.Bytes()))
	return err
}
