package ir

import (
	"unsafe"

	"tosa-opt/internal/layout"
)

// Reshaped returns the dense constant of static type t that has the same elements in the same order.
func (e *Elements) Reshaped(t *Type) *Attr {
	return e.moved(t, func(data []byte, _ int) []byte { return data })
}

// Transposed returns the dense constant whose axis i is axis perms[i] of e.
func (e *Elements) Transposed(perms []int64) *Attr {
	return e.moved(e.typ.WithShape(layout.Permute(e.typ.shape, perms)), func(data []byte, size int) []byte {
		return layout.TransposeBytes(data, size, e.typ.shape, perms)
	})
}

// moved rearranges elements of size bytes each. Weights that were read as hex
// are moved as their digits, which saves both decoding and encoding them.
func (e *Elements) moved(t *Type, move func(data []byte, size int) []byte) *Attr {
	if e.splat {
		return Splat(t, e.Bits(0))
	}
	if digits, ok := e.SourceHex(); ok && e.scalar.Width%8 == 0 {
		text := move(BytesOf(digits), 2*e.scalar.Size())
		if made, err := DenseHex(t, unsafe.String(unsafe.SliceData(text), len(text))); err == nil {
			return made
		}
	}
	return Dense(t, move(e.Bytes(), e.scalar.Size()))
}
