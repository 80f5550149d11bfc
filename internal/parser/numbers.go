package parser

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
)

// numberSpan moves to the digits of the number that is next, and returns their end.
func (s *scanner) numberSpan() int {
	if s.peek() == '-' {
		s.advance(s.pos + 1)
	}
	end, _ := s.numberEnd(s.pos)
	if end == s.pos {
		s.failHere("expected integer or floating point literal")
	}
	return end
}

// number reads a number with its sign.
func (s *scanner) number() string {
	start := s.pos
	end := s.numberSpan()
	digits, text := s.pos, s.text[start:end]
	s.advance(end)
	if digits > start+1 {
		return "-" + s.text[digits:end]
	}
	return text
}

func (s *scanner) Int() int64 {
	if c := s.peek(); c != '-' && !isDigit(c) {
		s.failHere("expected integer value")
	}
	return s.int64Of(s.Pos(), s.number())
}

func (s *scanner) int64Of(pos diag.Pos, number string) int64 {
	return int64(s.intBits(pos, number, ir.Index))
}

func (s *scanner) Float() float64 {
	pos, number := s.Pos(), s.number()
	if !strings.ContainsAny(number, ".x") {
		number += ".0"
	}
	return scalar.F64.Decode(s.floatBits(pos, number, ir.F64))
}

// buildNumber returns the attribute for a number. The type is nil if none was written.
func (s *scanner) buildNumber(pos diag.Pos, number string, t *ir.Type) *ir.Attr {
	switch {
	case t == nil && strings.Contains(number, "."):
		t = ir.F64
	case t == nil:
		t = ir.I64
	case !t.IsIntOrIndex() && !t.IsFloat():
		s.Failf(pos, "number literal not valid for specified type '%s'", t)
	case !t.IsNumber() && !t.IsFloat() && strings.Contains(number, "."):
		s.Failf(pos, "floating point value not valid for specified type")
	case !t.IsNumber():
		return ir.Verbatim(number, t)
	}
	return ir.Number(t, s.numberBits(pos, number, t))
}

func (s *scanner) numberBits(pos diag.Pos, number string, t *ir.Type) uint64 {
	if t.IsFloat() {
		return s.floatBits(pos, number, t)
	}
	return s.intBits(pos, number, t)
}

// magnitude reads the digits of an integer, decimal or hex.
func magnitude(digits string) (uint64, error) {
	if rest, isHex := strings.CutPrefix(digits, "0x"); isHex {
		return strconv.ParseUint(rest, 16, 64)
	}
	return strconv.ParseUint(digits, 10, 64)
}

// intBits checks that a number fits: a signless type takes both its signed and its unsigned range.
func (s *scanner) intBits(pos diag.Pos, number string, t *ir.Type) uint64 {
	digits, negative := strings.CutPrefix(number, "-")
	n, err := magnitude(digits)
	arithmetic := t.Scalar()
	limit := arithmetic.MaxUnsigned()
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		s.Expectedf(pos, "integer elements, but parsed floating-point")
	case negative && t.IsUnsigned():
		s.Failf(pos, "negative integer literal not valid for unsigned integer type")
	case negative:
		limit = limit/2 + 1
	case t.Signedness() == ir.Signed || t == ir.Index:
		limit /= 2
	}
	if err != nil || n > limit {
		s.Failf(pos, "integer constant out of range for type '%s'", t)
	}
	if negative {
		n = -n
	}
	return arithmetic.Wrap(n)
}

// floatBits reads a decimal float, through float64 as MLIR does, or a bit pattern in hex.
func (s *scanner) floatBits(pos diag.Pos, number string, t *ir.Type) uint64 {
	if strings.Contains(number, ".") {
		x, _ := strconv.ParseFloat(number, 64) // what is out of range becomes infinity
		return t.Scalar().FromFloat(x)
	}
	pattern, err := magnitude(number)
	switch {
	case !strings.Contains(number, "x"):
		panic(bailout{diag.Errorf(pos, "unexpected decimal integer literal for a floating point value").
			Notef(diag.NoPos, "add a trailing dot to make the literal a float")})
	case number[0] == '-':
		s.Failf(pos, "hexadecimal float literal should not have a leading minus")
	case err != nil || pattern > t.Scalar().MaxUnsigned():
		s.Failf(pos, "hexadecimal float constant out of range for type")
	}
	return pattern
}

// name returns the text of an identifier or of a string literal.
func (s *scanner) name(pos diag.Pos, token string) string {
	if token[0] == '"' {
		return s.unquote(pos, token)
	}
	return token
}

var escapes = map[byte]byte{'"': '"', '\\': '\\', 'n': '\n', 't': '\t'}

func (s *scanner) unquote(pos diag.Pos, literal string) string {
	text := literal[1 : len(literal)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			out = append(out, text[i])
		} else if c, ok := escapes[text[i+1]]; ok {
			out, i = append(out, c), i+1
		} else if code, err := hex.DecodeString(text[i+1 : min(i+3, len(text))]); err == nil {
			out, i = append(out, code...), i+2
		} else {
			s.Failf(pos, "unknown escape in string literal")
		}
	}
	return string(out)
}
