package ir

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/heap"
	"tosa-opt/internal/support/hextext"
	"tosa-opt/internal/support/intern"
	"tosa-opt/internal/support/layout"
)

// Splat returns the constant of static type t whose elements all have the given bits.
func Splat(t *Type, bits uint64) *Attr {
	if t.NumElements() == 0 {
		return Dense(t, nil)
	}
	var room [8]byte
	return smallDense(t, AppendElement(room[:0], t, bits), true)
}

// DenseOf returns the constant of static type t whose element i has the bits element(i).
func DenseOf(t *Type, element func(i int) uint64) *Attr {
	count := int(t.NumElements())
	var room [72]byte
	if size := count*t.Scalar().Size() + 8; size > len(room) {
		return Dense(t, appendElements(make([]byte, 0, size), t, element))
	}
	data, splat := collapseSplat(t, appendElements(room[:0], t, element))
	return smallDense(t, data, splat)
}

func appendElements(data []byte, t *Type, element func(i int) uint64) []byte {
	for i := range int(t.NumElements()) {
		data = AppendElement(data, t, element(i))
	}
	return data
}

// collapseSplat returns the first element alone if all are equal.
func collapseSplat(t *Type, data []byte) (stored []byte, splat bool) {
	size := t.Scalar().Size()
	// All elements are equal if the data equals itself shifted by one.
	if len(data) > 0 && bytes.Equal(data[size:], data[:len(data)-size]) {
		return data[:size], true
	}
	return data, false
}

// DenseInts returns the constant of static type t with the given elements.
func DenseInts(t *Type, values []int64) *Attr {
	return DenseOf(t, func(i int) uint64 { return uint64(values[i]) })
}

// AppendElement appends one element of shaped type t, as Elements.Bytes lays it out.
func AppendElement(data []byte, t *Type, bits uint64) []byte {
	s := t.Scalar()
	return binary.LittleEndian.AppendUint64(data, s.Wrap(bits))[:len(data)+s.Size()]
}

// Dense returns the constant of static type t that holds data, laid out as
// Elements.Bytes says. It keeps the slice.
func Dense(t *Type, data []byte) *Attr {
	data, splat := collapseSplat(t, data)
	if !splat && t.NumElements() > hexThreshold {
		return internWeights(&Elements{typ: t, scalar: &t.Storage().scalar, data: data, encoding: decoded})
	}
	return smallDense(t, data, splat)
}

// DenseCopy is Dense for data that the caller goes on to change.
func DenseCopy(t *Type, data []byte) *Attr {
	if t.NumElements() > hexThreshold {
		data = slices.Clone(data)
	}
	return Dense(t, data)
}

// smallDense copies the data.
func smallDense(t *Type, data []byte, splat bool) *Attr {
	var room [192]byte
	key := append(appendAddress(room[:0], t), data...)
	return &smallConstants.Add(key, func(made *smallConstant, key string) {
		made.elements = Elements{
			typ: t, scalar: &t.Storage().scalar, splat: splat,
			data: hextext.BytesOf(key[addressSize:]), encoding: decoded,
		}
		made.attr = Attr{
			kind: DenseAttr, typ: t, elements: &made.elements, styled: !splat || t.styled, attrParts: noParts,
		}
		made.attr.hiddenSize = uint32(len(t.text) + 4*len(key))
	}).attr
}

// DenseHex returns the constant of static type t that upper-case hex digits spell.
// A large one keeps the digits, and decodes nothing.
func DenseHex(t *Type, digits string) (*Attr, error) {
	s, count, size := t.Scalar(), t.NumElements(), int64(len(digits)/2)
	stride := 2 * s.Size()
	switch {
	case s.Width == 1 && (digits == "00" || digits == "FF"):
		return Splat(t, scalar.FromBool(digits == "FF")), nil
	case s.Width == 1 && len(digits)%2 == 0 && size == (count+7)/8:
		return Dense(t, unpackBits(hextext.Decode(digits), int(count))), nil
	case s.Width == 1 && len(digits)%2 == 0 && (size == count || digits == "01") &&
		areBooleans(hextext.Decode(digits)): // after LLVM 22, each has a byte
		return Dense(t, maskPadding(t, hextext.Decode(digits))), nil
	case s.Width > 1 && len(digits) == stride && count > 0:
		return Dense(t, maskPadding(t, hextext.Decode(digits))), nil
	case s.Width == 1 || len(digits)%stride != 0 || int64(len(digits)/stride) != count:
		return nil, errors.New("elements hex data size is invalid for provided type: '" + t.String() + "'")
	case count <= hexThreshold || s.Width%8 != 0:
		return Dense(t, maskPadding(t, hextext.Decode(digits))), nil
	case digits[stride:] == digits[:len(digits)-stride]:
		return Dense(t, hextext.Decode(digits[:stride])), nil
	default:
		return internWeights(encoded(t, digits, nil)), nil
	}
}

func areBooleans(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b > 1 && b != 0xFF })
}

// maskPadding clears the bits above each element, so that equal constants have equal bytes.
func maskPadding(t *Type, data []byte) []byte {
	s := t.Scalar()
	for last := s.Size() - 1; s.Width%8 != 0 && last < len(data); last += s.Size() {
		data[last] &= 1<<(s.Width%8) - 1
	}
	return data
}

// smallConstant keeps no text, since most are folded away or printed once.
type smallConstant struct {
	attr     Attr
	elements Elements
}

var smallConstants intern.Table[smallConstant]

const addressSize = 8

// appendAddress names something interned in a key.
func appendAddress[T Type | Attr](key []byte, interned *T) []byte {
	return binary.LittleEndian.AppendUint64(key, uint64(uintptr(unsafe.Pointer(interned))))
}

// Reshaped returns the dense constant of static type t that has the same elements in the same order.
func (e *Elements) Reshaped(t *Type) *Attr {
	switch {
	case e.splat:
		return Splat(t, e.Bits(0))
	case e.transposed != nil || e.isVariedHex():
		return internWeights(encoded(t, e.hex, e.transposed))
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
		return internWeights(encoded(t, "", &transposition{e, cloned(perms)}))
	default:
		return Dense(t, layout.TransposeBytes(e.Bytes(), e.scalar.Size(), e.typ.shape, perms))
	}
}

// isVariedHex reports whether e is weights that are still digits, and that are not all the same, as those of a
// resource can be.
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

// TypeFirst returns the constant `dense<type : elements>`, which is how MLIR writes one of a dialect's type.
// The dense constant stored has its shape and its Storage. Only the dialect knows what those numbers stand for,
// so the result has no Elements.
func TypeFirst(t *Type, stored *Attr) *Attr {
	elements := stored.elements
	item := func(buf []byte, i int) []byte {
		return append(append(elements.scalar.AppendText(buf, elements.Bits(i)), " : "...), t.Storage().text...)
	}
	text := append(t.Append([]byte("dense<"), nil), " : "...)
	if elements.splat {
		text = item(text, 0)
	} else {
		text = AppendNested(text, t.shape, item)
	}
	parts := &attrParts{str: string(append(text, '>')), members: []*Attr{stored}}
	return internAttr(Attr{kind: VerbatimAttr, typ: t, attrParts: parts})
}

// StoredElements returns the dense constant under one that TypeFirst has made, and otherwise nil.
func (a *Attr) StoredElements() *Attr {
	if !a.Is(VerbatimAttr) || len(a.members) == 0 {
		return nil
	}
	return a.members[0]
}
