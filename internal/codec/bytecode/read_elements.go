package bytecode

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/hextext"
)

// numberAttr reads a type, and a byte, one signed number or a list of words, as its width asks.
func (r *reader) numberAttr(c *cursor, isFloat bool) *ir.Attr {
	t := r.typ(c)
	switch {
	case isFloat && !t.IsFloat() || !isFloat && !t.IsIntOrIndex():
		c.failf("'%s' is not the type for this kind of number", t)
	case t.IsNumber() && t.Width() <= 8:
		return ir.Number(t, uint64(c.byte()))
	case t.IsNumber():
		return ir.Number(t, uint64(c.signed()))
	case t.Width() == 0:
		return ir.Verbatim(string(appendElement(nil, t, c.bytes(1))), t)
	}
	r.spend(c, elementSize(t)*digitsPerByte)
	var data []byte
	for range c.count() {
		data = binary.LittleEndian.AppendUint64(data, uint64(c.signed()))
	}
	return ir.Verbatim(string(appendElement(nil, t, data)), t)
}

// digitsPerByte bounds the text of an element.
const digitsPerByte = 8

// elementSize returns the bytes that an element takes in a constant, or 0 if no constant holds its bytes.
func elementSize(t *ir.Type) int {
	if t.Kind() == ir.ComplexType {
		return 2 * elementSize(t.Component())
	}
	return (t.Width() + 7) / 8
}

// appendElement spells the little-endian bytes of an element that is carried as text.
func appendElement(buf []byte, t *ir.Type, data []byte) []byte {
	if t.Kind() == ir.ComplexType {
		buf = appendElement(append(buf, '('), t.Component(), data[:len(data)/2])
		return append(appendElement(append(buf, ','), t.Component(), data[len(data)/2:]), ')')
	}
	if t.IsNumber() {
		return t.Scalar().AppendText(buf, t.Scalar().Wrap(word(data)))
	}
	bigEndian := slices.Clone(data)
	slices.Reverse(bigEndian)
	n, modulus := new(big.Int).SetBytes(bigEndian), new(big.Int).Lsh(big.NewInt(1), uint(t.Width()))
	n.Mod(n, modulus)
	if t.IsFloat() {
		return fmt.Appendf(buf, "0x%0*X", t.Width()/4, n)
	}
	if !t.IsUnsigned() && t.Width() > 0 && n.Bit(t.Width()-1) == 1 {
		n.Sub(n, modulus)
	}
	return n.Append(buf, 10)
}

func word(data []byte) uint64 {
	var padded [8]byte
	copy(padded[:], data)
	return binary.LittleEndian.Uint64(padded[:])
}

func (r *reader) denseArray(c *cursor) *ir.Attr {
	elem, count, data := r.typ(c), c.count(), c.blob()
	size := elementSize(elem)
	if !ir.IsArrayElement(elem) || len(data) != count*size {
		c.failf("%d bytes are no array of %d elements of type '%s'", len(data), count, elem)
	}
	if !elem.IsNumber() {
		var numbers []string
		for element := range slices.Chunk(data, size) {
			numbers = append(numbers, string(appendElement(nil, elem, element)))
		}
		return ir.WideArray(elem, numbers)
	}
	values := make([]int64, 0, count)
	for element := range slices.Chunk(data, size) {
		values = append(values, elem.Scalar().Int(elem.Scalar().Wrap(word(element))))
	}
	return ir.Array(elem, values)
}

func (r *reader) staticType(c *cursor) *ir.Type {
	t := r.memberType(c)
	if !t.IsStatic() {
		c.failf("a constant must have a static shape, not '%s'", t)
	}
	return t
}

// refuseElements names the layer of the constant, since an offset says nothing to whoever exported the model.
func (r *reader) refuseElements(c *cursor, size int, t *ir.Type) {
	var layer string
	// The location is forgotten first, in case it holds this very constant.
	if place := r.opLocation; place.file != nil {
		r.opLocation = cursor{}
		if name := trace.LayerName(&ir.Op{Loc: ir.Loc{Attr: r.attr(&place)}}); name != "" {
			layer = fmt.Sprintf(", in layer %q", diag.ShortName(name))
		}
	}
	c.failf("%d bytes are not the elements of '%s'%s", size, t, layer)
}

// dense reads a constant that holds all its elements or only one. Booleans take a bit each.
func (r *reader) dense(c *cursor) *ir.Attr {
	t, data := r.staticType(c), c.blob()
	elem, count := t.Storage(), t.NumElements()
	size := elementSize(elem)
	switch {
	case count == 0 && len(data) <= size && elem.IsNumber():
		return ir.Dense(t, nil)
	case elem.Width() == 1:
		a, err := ir.DenseHex(t, string(hextext.Append(nil, data)))
		if err != nil {
			r.refuseElements(c, len(data), t)
		}
		return a
	case size == 0 || len(data) != size && (len(data)%size != 0 || int64(len(data)/size) != count):
		r.refuseElements(c, len(data), t)
	case !elem.IsNumber():
		return r.denseText(t, data)
	case elem.Width()%8 != 0:
		data = slices.Clone(data)
		for last := size - 1; last < len(data); last += size {
			data[last] &= 1<<(elem.Width()%8) - 1
		}
	}
	if t.Elem() != elem && !quant.Is(t) {
		return ir.TypeFirst(t, ir.Dense(t.WithElem(elem), data))
	}
	return ir.Dense(t, data)
}

// denseText spells a constant of complex or wide numbers as MLIR prints it.
func (r *reader) denseText(t *ir.Type, data []byte) *ir.Attr {
	const mostListed = 100
	text, size := []byte("dense<"), elementSize(t.Elem())
	switch {
	case t.NumElements() == 0:
	case len(data) == size:
		text = appendElement(text, t.Elem(), data)
	case t.NumElements() > mostListed:
		text = append(hextext.Append(append(text, `"0x`...), data), '"')
	default:
		text = ir.AppendNested(text, t.Shape(), func(buf []byte, i int) []byte {
			return appendElement(buf, t.Elem(), data[i*size:(i+1)*size])
		})
	}
	return ir.Verbatim(string(text)+">", t)
}

func (r *reader) denseStrings(c *cursor) *ir.Attr {
	t, isSplat, text := r.staticType(c), c.number() != 0, []byte("dense<")
	element := func(buf []byte, _ int) []byte { return ir.AppendQuoted(buf, r.keptString(c)) }
	if t.Storage().IsNumber() && t.Elem().Kind() != ir.DialectType {
		c.failf("strings are not the elements of '%s'", t)
	}
	if isSplat {
		text = element(text, 0)
	} else if c.bounded(uint64(t.NumElements())) > 0 {
		r.spendOnList(c, t, 0)
		text = ir.AppendNested(text, t.Shape(), element)
	}
	return ir.Verbatim(string(text)+">", t)
}

// spendOnList accounts for spelling every element of a type, each in size bytes and its brackets.
func (r *reader) spendOnList(c *cursor, t *ir.Type, size int) {
	if t.NumElements() == 0 {
		c.failf("expected at least one element in '%s'", t)
	}
	r.spend(c, int(min(t.NumElements(), int64(textAllowance(len(r.file)))))*(size+2*t.Rank()+2))
}

func (r *reader) sparse(c *cursor) *ir.Attr {
	t, indices, values := r.staticType(c), r.attrOf(c, ir.DenseAttr, "indices"), r.attr(c)
	if !values.IsElements() || values.Type().Elem() != t.Elem() {
		c.failf("expected values of type '%s'", t.Elem())
	}
	if indices.Type().NumElements() == 0 {
		return parse(c, "sparse<> : "+t.String())
	}
	const longestIndex = 20
	r.spendOnList(c, indices.Type(), longestIndex)
	literal := values.String()
	literal = literal[len("dense<") : len(literal)-len("> : "+values.Type().String())]
	r.spend(c, len(literal))
	return parse(c, fmt.Sprintf("sparse<%s, %s> : %s", indices.Elements().AppendList(nil), literal, t))
}
