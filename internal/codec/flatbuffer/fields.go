package flatbuffer

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// field is one field of the table that holds an operator's attributes.
type field struct {
	name string // of the attribute in the dialect
	kind *fieldKind
}

// fieldKind says how a field and an attribute stand for each other.
type fieldKind struct {
	// read returns the attribute, or nil for none.
	read func(o *operatorReader, f fieldAt) *ir.Attr
	// write is nil for the kinds that only 0.80 has.
	write func(w *writer, a *ir.Attr) (member, error)
	// optional says that an operator means something without the field.
	optional bool
}

// fieldAt is a field of a table in the file.
type fieldAt struct {
	table
	index int
	name  string
}

var (
	int32Kind = &fieldKind{
		read:  func(_ *operatorReader, f fieldAt) *ir.Attr { return ir.Int(ir.I32, f.signed(f.index)) },
		write: func(_ *writer, a *ir.Attr) (member, error) { return word(uint32(a.Int())), nil },
	}
	sizesKind  = arrayKind(64)
	int32sKind = arrayKind(32)

	boolKind = &fieldKind{
		read:  func(_ *operatorReader, f fieldAt) *ir.Attr { return ir.Bool(f.flag(f.index)) },
		write: writeFlag,
	}
	// flagKind is a boolean whose attribute is left out when it is false.
	flagKind = &fieldKind{read: readFlag, write: writeFlag, optional: true}

	stringKind = &fieldKind{
		read:  readString,
		write: func(_ *writer, a *ir.Attr) (member, error) { return linked(text(a.Str())), nil },
	}
	bytesKind = &fieldKind{
		read:  readString,
		write: func(_ *writer, a *ir.Attr) (member, error) { return linked(blob{data: []byte(a.Str())}), nil },
	}

	typeKind = &fieldKind{
		read: func(o *operatorReader, f fieldAt) *ir.Attr { return ir.TypeOf(o.elementType(f.table, f.index).typ) },
		write: func(w *writer, a *ir.Attr) (member, error) {
			n, err := w.typeNumber(a.Type())
			return word(n), err
		},
	}
	// elementKind is one element of the type of the operator's input, laid out as in a constant.
	elementKind = &fieldKind{read: readElement, write: func(_ *writer, a *ir.Attr) (member, error) {
		return linked(padded(ir.AppendElement(nil, a.Type(), a.Bits()))), nil
	}}

	nanModeKind      = enumKind(tosa.NaNMode, 1, true)
	resizeModeKind   = enumKind(tosa.ResizeMode, 1, false)
	roundingModeKind = enumKind(tosa.RoundingMode, 1, false)
	blockSizeKind    = &fieldKind{read: readBlockSize, write: func(_ *writer, a *ir.Attr) (member, error) {
		if a == tosa.BlockSize1 {
			return word(1), nil
		}
		return word(tosa.BlockLength), nil
	}}

	// regionKind is the name of a body. The operator's reader and writer see to it.
	regionKind = &fieldKind{}
)

func readString(_ *operatorReader, f fieldAt) *ir.Attr { return ir.String(f.text(f.index)) }

func readFlag(_ *operatorReader, f fieldAt) *ir.Attr {
	if f.flag(f.index) {
		return ir.True
	}
	return nil
}

func writeFlag(_ *writer, a *ir.Attr) (member, error) { return boolean(a == ir.True), nil }

// arrayKind is a list of int32, which the dialect holds as integers of some width.
func arrayKind(width int) *fieldKind {
	return &fieldKind{
		read: func(_ *operatorReader, f fieldAt) *ir.Attr {
			return ir.Array(ir.Integer(width, ir.Signless), f.int32s(f.index))
		},
		write: func(_ *writer, a *ir.Attr) (member, error) {
			narrow, err := narrowed(a.Ints())
			return linked(narrow), err
		},
	}
}

func narrowed(numbers []int64) (int32List, error) {
	narrow := make(int32List, len(numbers))
	for i, n := range numbers {
		narrow[i] = int32(n)
		if int64(narrow[i]) != n {
			return nil, fmt.Errorf("%d does not fit in the 32 bits that the format has for it", n)
		}
	}
	return narrow, nil
}

// enumKind numbers the cases of an enumeration in their order, from first. Zero is a field that was never set.
func enumKind(enum *ir.Enum, first uint32, optional bool) *fieldKind {
	return &fieldKind{
		optional: optional,
		read: func(_ *operatorReader, f fieldAt) *ir.Attr {
			n := f.word(f.index)
			if n == 0 && optional {
				return nil
			}
			if n-first >= uint32(len(enum.Cases)) {
				f.failf("%s has the unknown value %d", f.name, n)
			}
			return enum.Case(enum.Cases[n-first])
		},
		write: func(_ *writer, a *ir.Attr) (member, error) {
			return word(first + uint32(slices.IndexFunc(enum.Cases, func(name string) bool {
				return enum.Case(name) == a
			}))), nil
		},
	}
}

func readElement(o *operatorReader, f fieldAt) *ir.Attr {
	elem := o.inputElement()
	return ir.Number(elem, f.packedNumber(elem))
}

// packedNumber returns the bits of a number that is stored as a list of bytes.
func (f fieldAt) packedNumber(t *ir.Type) uint64 {
	data, size := f.file.bytes(f.vector(f.index, 1)), t.Scalar().Size()
	if len(data) < size || len(data) > dataAlignment {
		f.failf("%s has %d bytes, which is not one number of type '%s'", f.name, len(data), t)
	}
	return littleEndian(data[:size])
}

// readBlockSize reads an enumeration whose cases have their sizes for numbers.
func readBlockSize(_ *operatorReader, f fieldAt) *ir.Attr {
	n := f.word(f.index)
	if n == 1 {
		return tosa.BlockSize1
	}
	if n != tosa.BlockLength {
		f.failf("%s has the unknown value %d", f.name, n)
	}
	return tosa.BlockSize32
}
