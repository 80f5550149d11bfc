package ir

import "tosa-opt/internal/hextext"

// IsNameStart reports whether a bare identifier can begin with c.
func IsNameStart(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

// IsNamePart reports whether a bare identifier can go on with c.
func IsNamePart(c byte) bool { return IsNameStart(c) || c >= '0' && c <= '9' || c == '.' || c == '$' }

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
