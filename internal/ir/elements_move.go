package ir

import (
	"tosa-opt/internal/support/heap"
	"tosa-opt/internal/support/hextext"
	"tosa-opt/internal/support/layout"
)

// Reshaped returns the dense constant of static type t that has the same elements in the same order.
func (e *Elements) Reshaped(t *Type) *Attr {
	switch {
	case e.splat:
		return Splat(t, e.Bits(0))
	case e.transposed != nil || e.isVariedHex():
		return internWeights(&Elements{typ: t, scalar: &t.Storage().scalar, hex: e.hex, transposed: e.transposed})
	default:
		return Dense(t, e.Bytes())
	}
}

// Transposed returns the dense constant whose axis i is axis perms[i] of e.
func (e *Elements) Transposed(perms []int64) *Attr {
	switch t := e.typ.WithShape(layout.Permute(e.typ.shape, perms)); {
	case e.splat:
		return Splat(t, e.Bits(0))
	case e.isVariedHex():
		return internWeights(&Elements{typ: t, scalar: e.scalar, transposed: &transposition{e, cloned(perms)}})
	default:
		return Dense(t, layout.TransposeBytes(e.Bytes(), e.scalar.Size(), e.typ.shape, perms))
	}
}

// isVariedHex reports whether e is weights that are still digits, and that are not all the same, as those of a resource can be.
func (e *Elements) isVariedHex() bool {
	digits, ok := e.SourceHex()
	stride := 2 * e.scalar.Size()
	return ok && e.scalar.Width%8 == 0 && digits[stride:] != digits[:len(digits)-stride]
}

// transposition is weights in hex with their axes permuted. The digits are moved only as they are
// printed, which saves decoding them, encoding them and the memory for a copy.
type transposition struct {
	of    *Elements
	perms []int64
}

func (t *transposition) bytes() []byte {
	return layout.TransposeBytes(t.of.Bytes(), t.of.scalar.Size(), t.of.typ.shape, t.perms)
}

func (t *transposition) appendHex(buf []byte) []byte {
	const roomForType = 1 << 10
	if cap(buf)-len(buf) < len(t.of.hex) {
		buf = append(heap.Large[byte](len(buf) + len(t.of.hex) + roomForType)[:0], buf...)
	}
	return layout.AppendTransposed(buf, hextext.BytesOf(t.of.hex), 2*t.of.scalar.Size(), t.of.typ.shape, t.perms)
}

func (t *transposition) byteAt(i int) byte {
	size := t.of.scalar.Size()
	return hextext.Byte(t.of.hex, layout.SourceIndex(i/size, t.of.typ.shape, t.perms)*size+i%size)
}
