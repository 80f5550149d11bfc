// Package npy reads and writes tensors as NumPy's .npy files. It does not use npyio, whose
// reader panics on a malformed header, and whose writer takes its shape from a Go type.
package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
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

// Read returns the array in a file as a tensor with the given elements. A float of any width is rounded
// to them, and an integer must fit them. One of their very width keeps its bits, with a warning if that changes it.
func Read(path string, elem scalar.Type, maxBytes int64, warn func(message string)) (*interp.Tensor, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	array, err := decode(bufio.NewReader(file), maxBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a .npy file: %w", err)
	}
	if array.Elem.IsFloat() != elem.IsFloat() {
		return nil, fmt.Errorf("it holds %s, but %s is needed", nameOf(array.Elem), nameOf(stored(elem)))
	}
	converted := array.Converted(elem)
	for i := 0; !elem.IsFloat() && elem != array.Elem && i < array.Len(); i++ {
		switch {
		case converted.Int(i) == array.Int(i) && isNegative(converted, i) == isNegative(array, i):
		case elem.Width == array.Elem.Width:
			warn(fmt.Sprintf("it holds %s, whose bits are read as %s: element %s is %s, and becomes %s",
				nameOf(array.Elem), nameOf(elem), array.Position(i), array.Readable(i), converted.Readable(i)))
			return converted, nil
		default:
			return nil, fmt.Errorf("element %s is %s, which does not fit %s", array.Position(i), array.Readable(i), nameOf(elem))
		}
	}
	return converted, nil
}

// isNegative tells -1 from the greatest uint64, which Int does not.
func isNegative(t *interp.Tensor, i int) bool { return t.Elem.Order(t.At(i), 0) == scalar.Less }

func decode(r io.Reader, maxBytes int64) (*interp.Tensor, error) {
	header, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	elem, ok := typeOf(strings.TrimLeft(header.dtype, "<>|="))
	if !ok {
		return nil, fmt.Errorf("dtype '%s' is not an integer, a float or a boolean", header.dtype)
	}
	count := int64(interp.Count(header.shape))
	if count > maxBytes/int64(elem.Size()) {
		return nil, fmt.Errorf("shape %s does not fit the %d bytes of --max-memory", interp.List(header.shape), maxBytes)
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
	if header.columnMajor {
		t = fromColumnMajor(t)
	}
	return t, nil
}

func typeOf(code string) (scalar.Type, bool) {
	types := []scalar.Type{{Width: 1}, {Width: 16, Format: scalar.F16}, {Width: 32, Format: scalar.F32}, {Width: 64, Format: scalar.F64}}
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
	_, err := w.Write(slices.Concat(binary.LittleEndian.AppendUint16([]byte(start), uint16(len(header))), []byte(header), t.Bytes()))
	return err
}
