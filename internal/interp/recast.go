package interp

import "tosa-opt/internal/ir"

// Junk stands in for bits that are unspecified. Zeros would hide a program's reliance on them.
const Junk = 0x5A5A5A5A5A5A5A5A

// Recast returns the value that stands for t, of type from, in a program that has given it
// type to. Numbers of one width keep their bits. The bits that a wider integer adds are
// unspecified, unless it is an index. Elements keep their order, whatever the shapes.
func Recast(t *Tensor, from, to *ir.Type) (*Tensor, bool) {
	elem, ok := ElemOf(to)
	if !ok || elem.IsFloat() != t.Elem.IsFloat() && elem.Width != t.Elem.Width {
		return nil, false
	}
	if shape := Convert[int](to.Shape()); to.IsStatic() && !t.Fits(to) || to.IsNumber() {
		if Count(shape) != t.Len() {
			return nil, false
		}
		t = t.Reshaped(shape...)
	} else if to.Kind() == ir.DialectType && from.IsShaped() {
		t = t.Reshaped(t.Len())
	}
	if elem.Width == t.Elem.Width && (elem.Format == t.Elem.Format || !elem.IsFloat() || !t.Elem.IsFloat()) {
		return t.As(elem), t.Fits(to)
	}
	recast := t.Converted(elem)
	if !elem.IsFloat() && to.Elem() != ir.Index && from.Elem() != ir.Index && t.Elem.Width > 1 {
		for i := range t.Len() {
			recast.Set(i, recast.At(i)^elem.Wrap(Junk&^t.Elem.MaxUnsigned()))
		}
	}
	return recast, t.Fits(to)
}
