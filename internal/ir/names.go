package ir

import (
	"fmt"

	"tosa-opt/internal/support/hextext"
)

// IsNameStart reports whether a bare identifier can begin with c.
func IsNameStart(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

// IsNamePart reports whether a bare identifier can go on with c.
func IsNamePart(c byte) bool { return IsNameStart(c) || c >= '0' && c <= '9' || c == '.' || c == '$' }

// ValueName spells any text with the characters that the name of a value may have.
func ValueName(text string) string {
	var name []byte
	for _, c := range []byte(text) {
		switch {
		case IsNamePart(c) || c == '-':
			name = append(name, c)
		case c == ' ':
			name = append(name, '_')
		default:
			name = fmt.Appendf(name, "%X", c)
		}
	}
	// A name that begins with a digit would be read as a number.
	if len(name) > 0 && '0' <= name[0] && name[0] <= '9' {
		return "_" + string(name)
	}
	return string(name)
}

// AppendName appends a name bare if it is an identifier, and otherwise quoted.
func AppendName(buf []byte, name string) []byte {
	bare := name != "" && IsNameStart(name[0])
	for i := 1; bare && i < len(name); i++ {
		bare = IsNamePart(name[i])
	}
	if bare {
		return append(buf, name...)
	}
	return AppendQuoted(buf, name)
}

// AppendQuoted appends a string literal. Bytes outside printable ASCII become hex escapes.
func AppendQuoted(buf []byte, s string) []byte {
	buf = append(buf, '"')
	for _, c := range []byte(s) {
		switch {
		case c == '\\':
			buf = append(buf, `\\`...)
		case c < ' ' || c > '~' || c == '"':
			buf = hextext.Append(append(buf, '\\'), []byte{c})
		default:
			buf = append(buf, c)
		}
	}
	return append(buf, '"')
}
