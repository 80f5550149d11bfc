package ir

import (
	"strconv"
	"strings"
)

var (
	shapedKeywords  = [...]string{TensorType: "tensor<", VectorType: "vector<", MemRefType: "memref<"}
	integerPrefixes = [...]string{Signless: "i", Signed: "si", Unsigned: "ui"}
)

// IsStyled reports whether t holds an attribute that a Style may spell its own way.
func (t *Type) IsStyled() bool { return t.styled }

func (t *Type) String() string {
	if t.styled {
		return string(t.Append(nil, nil))
	}
	return t.text
}

// Append appends the text of t. The style may be nil.
func (t *Type) Append(buf []byte, style Style) []byte {
	if !t.styled {
		return append(buf, t.text...)
	}
	return t.spell(buf, style)
}

func (t *Type) spell(buf []byte, style Style) []byte {
	switch t.kind {
	case IntegerType:
		return strconv.AppendInt(append(buf, integerPrefixes[t.signedness]...), int64(t.Width()), 10)
	case FloatType:
		if t.scalar.Format == nil {
			return strconv.AppendInt(append(buf, 'f'), int64(t.Width()), 10)
		}
		return append(buf, t.scalar.Format.Name...)
	case IndexType:
		return append(buf, "index"...)
	case NoneType:
		return append(buf, "none"...)
	case ComplexType:
		return append(t.elem.Append(append(buf, "complex<"...), style), '>')
	case TupleType:
		return append(AppendTypes(append(buf, "tuple<"...), t.inputs, style), '>')
	case FunctionType:
		buf = append(AppendTypes(append(buf, '('), t.inputs, style), ") -> "...)
		return AppendResultTypes(buf, t.results, style)
	case DialectType:
		return append(append(buf, '!'), t.name...)
	default:
		buf = t.elem.Append(t.appendDims(buf), style)
		for _, param := range t.params {
			buf = param.AppendBrief(append(buf, ", "...), style)
		}
		return append(buf, '>')
	}
}

func (t *Type) appendDims(buf []byte) []byte {
	buf = append(buf, shapedKeywords[t.kind]...)
	if t.unranked {
		return append(buf, "*x"...)
	}
	for axis, size := range t.shape {
		if t.scalable != nil && t.scalable[axis] {
			buf = append(AppendSize(append(buf, '['), size), "]x"...)
		} else {
			buf = append(AppendSize(buf, size), 'x')
		}
	}
	return buf
}

// AppendSize appends a number, or `?` for Dynamic.
func AppendSize(buf []byte, size int64) []byte {
	if size == Dynamic {
		return append(buf, '?')
	}
	return strconv.AppendInt(buf, size, 10)
}

// JoinSizes spells sizes for a message, as in "2, ?, 4".
func JoinSizes(sizes []int64, separator string) string {
	words := make([]string, len(sizes))
	for i, size := range sizes {
		words[i] = string(AppendSize(nil, size))
	}
	return strings.Join(words, separator)
}

// AppendTypes appends types with commas between them.
func AppendTypes(buf []byte, list []*Type, style Style) []byte {
	for i, t := range list {
		buf = t.Append(appendComma(buf, i), style)
	}
	return buf
}

// AppendResultTypes appends what follows an arrow: one type bare, any other number in parentheses.
func AppendResultTypes(buf []byte, list []*Type, style Style) []byte {
	if len(list) == 1 && list[0].kind != FunctionType {
		return list[0].Append(buf, style)
	}
	return append(AppendTypes(append(buf, '('), list, style), ')')
}

// appendComma separates item i of a list from the one before it.
func appendComma(buf []byte, i int) []byte {
	if i == 0 {
		return buf
	}
	return append(buf, ", "...)
}

// TextSize returns the length of the text of t, weights aside.
func (t *Type) TextSize() int { return len(t.text) }
