package ir

import (
	"encoding/binary"
	"sync"

	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/hextext"
)

// hexThreshold is the most elements that a constant spells as a list.
const hexThreshold = 100

// Elements are the numbers of a constant, in row-major order. Those read as hex
// stay a slice of the input until something asks for one.
type Elements struct {
	typ    *Type
	scalar *scalar.Type
	data   []byte
	splat  bool
	*encoding
}

// encoding is what the data of some weights is yet to be made from. All other constants share decoded.
type encoding struct {
	hex        string         // upper case, without 0x; empty if the elements were not read that way
	transposed *transposition // what the elements are, if they are still to be moved
	decodeOnce sync.Once
}

var decoded = new(encoding)

func encoded(t *Type, hex string, transposed *transposition) *Elements {
	return &Elements{typ: t, scalar: &t.Storage().scalar, encoding: &encoding{hex: hex, transposed: transposed}}
}

// Elements returns the numbers of a dense constant, or of a resource whose blob
// is in the file. For anything else, a nil attribute included, it returns nil.
func (a *Attr) Elements() *Elements {
	switch {
	case a.Is(DenseAttr):
		return a.elements
	case a.Is(ResourceAttr):
		return a.resource.elementsAs(a.typ)
	default:
		return nil
	}
}

// SplatValue returns the one number of a splat constant, or a itself if it is a
// number. For anything else, a nil attribute included, it returns nil.
func (a *Attr) SplatValue() *Attr {
	switch {
	case a.Is(IntegerAttr) || a.Is(FloatAttr):
		return a
	case a.Is(DenseAttr) && a.elements.splat:
		return Number(a.typ.Storage(), a.elements.Bits(0))
	default:
		return nil
	}
}

// Type returns the static shaped type of the constant.
func (e *Elements) Type() *Type { return e.typ }

// Len returns the number of elements. For a splat it can exceed any memory.
func (e *Elements) Len() int { return int(e.typ.NumElements()) }

// IsSplat reports whether one stored element stands for all.
func (e *Elements) IsSplat() bool { return e.splat }

// Bytes returns the stored elements: little-endian, each in whole bytes, and only
// one for a splat. They are shared: do not change them.
func (e *Elements) Bytes() []byte {
	switch {
	case e.hex != "":
		e.decodeOnce.Do(func() { e.data = hextext.Decode(e.hex) })
	case e.transposed != nil:
		e.decodeOnce.Do(func() { e.data = e.transposed.bytes() })
	}
	return e.data
}

// Bits returns element i as package scalar holds it.
func (e *Elements) Bits(i int) uint64 {
	if e.splat {
		i = 0
	}
	switch data, size := e.Bytes(), e.scalar.Size(); size {
	case 4:
		return e.scalar.Wrap(uint64(binary.LittleEndian.Uint32(data[4*i:])))
	case 8:
		return e.scalar.Wrap(binary.LittleEndian.Uint64(data[8*i:]))
	default:
		var word [8]byte
		copy(word[:], data[i*size:(i+1)*size])
		return e.scalar.Wrap(binary.LittleEndian.Uint64(word[:]))
	}
}

// Int returns element i of an integer constant; see scalar.Type.Int.
func (e *Elements) Int(i int) int64 { return e.scalar.Int(e.Bits(i)) }

// Float returns element i of a float constant.
func (e *Elements) Float(i int) float64 { return e.scalar.Float(e.Bits(i)) }

// Ints returns all elements of a small integer constant, in a new slice.
func (e *Elements) Ints() []int64 {
	values := make([]int64, e.Len())
	for i := range values {
		values[i] = e.Int(i)
	}
	return values
}

// IsSpelledAsHex reports whether the text of the constant is hex, where that is allowed.
func (e *Elements) IsSpelledAsHex() bool { return !e.splat && e.Len() > hexThreshold }

// SourceHex returns the digits to print between `"0x` and `"`, if they can be taken from the input as they are.
func (e *Elements) SourceHex() (string, bool) { return e.hex, e.hex != "" && e.Len() > hexThreshold }

func (e *Elements) appendLiteral(buf []byte, longestList int) []byte {
	switch {
	case e.splat:
		return e.scalar.AppendText(buf, e.Bits(0))
	case e.Len() == 0:
		return buf
	case e.Len() <= longestList:
		return e.AppendList(buf)
	case e.hex != "":
		return append(append(append(buf, `"0x`...), e.hex...), '"')
	case e.transposed != nil:
		return append(e.transposed.appendHex(append(buf, `"0x`...)), '"')
	case e.scalar.Width == 1:
		return append(hextext.Append(append(buf, `"0x`...), PackBits(e.data)), '"')
	default:
		return append(hextext.Append(append(buf, `"0x`...), e.data), '"')
	}
}

// AppendList appends every element, in nested brackets.
func (e *Elements) AppendList(buf []byte) []byte {
	return AppendNested(buf, e.typ.shape, func(buf []byte, i int) []byte { return e.scalar.AppendText(buf, e.Bits(i)) })
}

// AppendNested appends the items of a row-major array in nested brackets.
func AppendNested(buf []byte, shape []int64, item func(buf []byte, i int) []byte) []byte {
	buf, _ = appendNested(buf, shape, 0, item)
	return buf
}

// appendNested also returns the index of the next item.
func appendNested(buf []byte, shape []int64, next int, item func(buf []byte, i int) []byte) ([]byte, int) {
	if len(shape) == 0 {
		return item(buf, next), next + 1
	}
	buf = append(buf, '[')
	for i := range int(shape[0]) {
		buf, next = appendNested(appendComma(buf, i), shape[1:], next, item)
	}
	return append(buf, ']'), next
}

// PackBits turns a byte per boolean into the bit per boolean that hex literals and bytecode use.
func PackBits(booleans []byte) []byte {
	packed := make([]byte, (len(booleans)+7)/8)
	for i, b := range booleans {
		packed[i/8] |= b << (i % 8)
	}
	return packed
}

func unpackBits(packed []byte, count int) []byte {
	booleans := make([]byte, count)
	for i := range booleans {
		booleans[i] = packed[i/8] >> (i % 8) & 1
	}
	return booleans
}
