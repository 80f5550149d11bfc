package interp

import (
	"bytes"
	"strconv"

	"tosa-opt/internal/ir"
)

// Text spells element i.
func (t *Tensor) Text(i int) string { return string(t.Elem.AppendText(nil, t.At(i))) }

// Readable spells element i for a message, where a bit pattern would not do for NaN or infinity.
func (t *Tensor) Readable(i int) string { return t.Elem.Readable(t.At(i)) }

// Position spells the indices of element i, as `[1, 2]`.
func (t *Tensor) Position(i int) string { return List(Indices(t.Shape, i)) }

// List spells sizes or indices, as `[1, 2]`.
func List(numbers []int) string {
	return string(ir.AppendNested(nil, []int64{int64(len(numbers))}, func(buf []byte, i int) []byte {
		return strconv.AppendInt(buf, int64(numbers[i]), 10)
	}))
}

// TypeLike returns the static type that t has as a value of the given one.
func (t *Tensor) TypeLike(static *ir.Type) *ir.Type {
	switch {
	case static.IsShaped():
		return static.WithShape(Convert[int64](t.Shape))
	case t.Rank() > 0:
		return ir.Tensor(Convert[int64](t.Shape), ir.Index)
	default:
		return static
	}
}

// Literal spells t in full, as a constant of the given type.
func (t *Tensor) Literal(static *ir.Type) string {
	static = t.TypeLike(static)
	if !static.IsShaped() {
		return t.Text(0) + " : " + static.String()
	}
	return "dense<" + t.elements() + "> : " + static.String()
}

func (t *Tensor) elements() string {
	size := t.Elem.Size()
	switch {
	case len(t.data) == 0:
		return ""
	case bytes.Equal(t.data[size:], t.data[:len(t.data)-size]):
		return t.Text(0)
	default:
		return string(ir.AppendNested(nil, Convert[int64](t.Shape), func(buf []byte, i int) []byte {
			return t.Elem.AppendText(buf, t.At(i))
		}))
	}
}

// Counted spells a number of things.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
