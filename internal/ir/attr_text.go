package ir

import (
	"fmt"
	"strings"
)

// Style lets a printer spell some attributes its own way: maps and locations as
// aliases, and constants elided or without a copy.
type Style interface {
	// Restyle appends a stylable attribute, or reports false to get its usual text.
	Restyle(buf []byte, a *Attr) ([]byte, bool)
}

// identityStyle spells interning keys. It names constants and locations by address, so that no key holds them.
type identityStyle struct{}

func (identityStyle) Restyle(buf []byte, a *Attr) ([]byte, bool) {
	if a.text == "" {
		return fmt.Appendf(buf, "at<%p>", a), true
	}
	return append(buf, a.text...), true
}

// isStylable reports whether a Style is asked about a itself.
func (a *Attr) isStylable() bool {
	switch a.kind {
	case AffineMapAttr, AffineSetAttr, LocationAttr, ResourceAttr, SparseAttr:
		return true
	default:
		return a.kind == DenseAttr && !a.elements.splat
	}
}

// IsStyled reports whether a is stylable or holds an attribute that is.
func (a *Attr) IsStyled() bool { return a.styled }

// TextSize returns the length of the text of a, weights aside.
func (a *Attr) TextSize() int { return len(a.text) + int(a.hiddenSize) }

func (a *Attr) String() string {
	if a.styled || a.text == "" {
		return string(a.Append(nil, nil))
	}
	return a.text
}

// Append appends the text of a. The style may be nil.
func (a *Attr) Append(buf []byte, style Style) []byte {
	if !a.styled && a.text != "" {
		return append(buf, a.text...)
	}
	if style != nil && a.isStylable() {
		if restyled, ok := style.Restyle(buf, a); ok {
			return restyled
		}
	}
	return a.spell(buf, style)
}

// AppendBrief is Append without the type of a number, where reading would assume that type.
func (a *Attr) AppendBrief(buf []byte, style Style) []byte {
	if a.kind == IntegerAttr && a.typ.text == "i64" ||
		a.kind == FloatAttr && a.typ.text == "f64" && !strings.HasPrefix(a.text, "0x") {
		return append(buf, a.text[:len(a.text)-len(" : i64")]...)
	}
	return a.Append(buf, style)
}

func (a *Attr) spell(buf []byte, style Style) []byte {
	switch a.kind {
	case UnitAttr:
		return append(buf, "unit"...)
	case TypeAttr:
		return a.typ.Append(buf, style)
	case SymbolAttr:
		buf = AppendName(append(buf, '@'), a.str)
		for _, inner := range a.members {
			buf = append(append(buf, "::"...), inner.text...)
		}
		return buf
	case ListAttr:
		buf = append(buf, '[')
		for i, item := range a.members {
			buf = item.AppendBrief(appendComma(buf, i), style)
		}
		return append(buf, ']')
	case DictAttr:
		return appendDict(buf, a.entries, style)
	case DenseArrayAttr:
		return appendArray(buf, a.typ, a.ints)
	case AffineMapAttr:
		return append(a.affine.AppendMap(append(buf, "affine_map<"...)), '>')
	case AffineSetAttr:
		return append(a.affine.AppendSet(append(buf, "affine_set<"...)), '>')
	case StridedAttr:
		return a.spellStrided(buf)
	case LocationAttr:
		return append(a.AppendPlace(append(buf, "loc("...), style), ')')
	case VerbatimAttr:
		if a.StoredElements() != nil {
			return append(buf, a.str...)
		}
	case IntegerAttr:
		if a.typ.Width() == 1 && a.typ.IsSignless() {
			return a.typ.scalar.AppendText(buf, a.bits)
		}
	default:
	}
	buf = a.spellLiteral(buf)
	if a.typ == nil {
		return buf
	}
	return a.typ.Append(append(buf, " : "...), style)
}

// spellLiteral spells the attributes that can be followed by a type, without it.
func (a *Attr) spellLiteral(buf []byte) []byte {
	switch a.kind {
	case IntegerAttr, FloatAttr:
		if a.typ.Width() == 1 {
			if a.typ.signedness == Signed {
				return fmt.Append(buf, -int64(a.bits))
			}
			return fmt.Append(buf, a.bits)
		}
		return a.typ.scalar.AppendText(buf, a.bits)
	case StringAttr:
		return AppendQuoted(buf, a.str)
	case DenseAttr, SparseAttr:
		return a.AppendElements(buf, hexThreshold)
	case ResourceAttr:
		return append(AppendName(append(buf, "dense_resource<"...), a.resource.Name), '>')
	case DialectAttr:
		return append(append(buf, '#'), a.str...)
	default:
		return append(buf, a.str...)
	}
}

// AppendElements appends a DenseAttr or a SparseAttr without its type. More than longestList values are spelled in hex.
func (a *Attr) AppendElements(buf []byte, longestList int) []byte {
	if a.kind == DenseAttr {
		return append(a.elements.appendLiteral(append(buf, "dense<"...), longestList), '>')
	}
	buf = append(buf, "sparse<"...)
	if indices, values := a.members[0].elements, a.members[1].elements; indices.Len() > 0 {
		buf = values.appendLiteral(append(indices.appendLiteral(buf, indices.Len()), ", "...), longestList)
	}
	return append(buf, '>')
}

func (a *Attr) spellStrided(buf []byte) []byte {
	strides, offset := a.ints[:len(a.ints)-1], a.ints[len(a.ints)-1]
	buf = append(buf, "strided<["+JoinSizes(strides, ", ")+"]"...)
	if offset != 0 {
		buf = AppendSize(append(buf, ", offset: "...), offset)
	}
	return append(buf, '>')
}

func appendDict(buf []byte, entries []NamedAttr, style Style) []byte {
	buf = append(buf, '{')
	for i, entry := range entries {
		buf = entry.Append(appendComma(buf, i), style)
	}
	return append(buf, '}')
}

func appendArray(buf []byte, elem *Type, values []int64) []byte {
	buf = append(append(buf, "array<"...), elem.text...)
	separator := ": "
	for _, value := range values {
		buf = elem.scalar.AppendText(append(buf, separator...), elem.scalar.FromInt(value))
		separator = ", "
	}
	return append(buf, '>')
}

// Append appends `name = value`, or the name alone for a unit attribute.
func (e NamedAttr) Append(buf []byte, style Style) []byte {
	buf = AppendName(buf, e.Name)
	if e.Value.kind == UnitAttr {
		return buf
	}
	return e.Value.Append(append(buf, " = "...), style)
}
