package parser

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// scanner is the one lexer: the operation reader calls it token by token, and
// participle through tokenStream. Between calls, pos is at the start of a token.
type scanner struct {
	text string // the source up to the end of what is being read
	pos  int
}

// bailout carries an error from where it is found up to Parse.
type bailout struct{ failure error }

// errorOf returns the error in what recover gave, or nil if there was no panic. Any other panic goes on.
func errorOf(recovered any) error {
	raised, isOurs := recovered.(bailout)
	if !isOurs && recovered != nil {
		panic(recovered)
	}
	return raised.failure
}

func (s *scanner) Pos() diag.Pos { return diag.At(s.pos) }

func (s *scanner) Failf(pos diag.Pos, format string, args ...any) {
	panic(bailout{diag.Errorf(pos, format, args...)})
}

// failHere reports an unexpected token. Where something is missing at the end of
// a line, it points there, and not at the next line.
func (s *scanner) failHere(format string, args ...any) {
	before := strings.TrimRight(s.text[:s.pos], " \t")
	if before != "" && (s.atEnd() || strings.HasSuffix(before, "\n")) {
		for before != "" {
			lineStart := strings.LastIndexByte(before, '\n') + 1
			code, _, _ := strings.Cut(before[lineStart:], "//")
			code = strings.TrimRight(code, " \t\r")
			if code != "" {
				failAtToken(diag.At(lineStart+len(code)), format, args...)
			}
			before = before[:max(lineStart-1, 0)]
		}
	}
	failAtToken(s.Pos(), format, args...)
}

// Expectedf implements ir.Reader.
func (s *scanner) Expectedf(pos diag.Pos, format string, args ...any) {
	failAtToken(pos, "expected "+format, args...)
}

func failAtToken(pos diag.Pos, format string, args ...any) {
	panic(bailout{diag.Errorf(pos, format, args...).OfKind(diag.UnexpectedToken)})
}

func (s *scanner) atEnd() bool { return s.pos >= len(s.text) }

// byteAt returns 0 past the end.
func (s *scanner) byteAt(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) peek() byte { return s.byteAt(s.pos) }

// advance moves to the first token at or after i.
func (s *scanner) advance(i int) {
	// Nearly every token follows the last at once, or after one space.
	if s.byteAt(i) == ' ' {
		i++
	}
	if c := s.byteAt(i); c <= ' ' || c == '/' {
		i = s.skipSpace(i)
	}
	s.pos = i
}

// take returns the text up to end, and moves past it.
func (s *scanner) take(end int) string {
	taken := s.text[s.pos:end]
	s.advance(end)
	return taken
}

func (s *scanner) skipSpace(i int) int {
	for i < len(s.text) {
		switch c := s.text[i]; {
		case isSpace(c):
			i++
		case c == '/' && s.byteAt(i+1) == '/':
			i = s.lineEnd(i)
		default:
			return i
		}
	}
	return i
}

func (s *scanner) lineEnd(i int) int {
	if length := strings.IndexAny(s.text[i:], "\n\r"); length >= 0 {
		return i + length
	}
	return len(s.text)
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isDigit(c byte) bool { return c-'0' < 10 }

func isHexDigit(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 6 }

// isSuffixPart reports whether c can stand in the name after %, ^, # or !.
func isSuffixPart(c byte) bool { return ir.IsNamePart(c) || c == '-' }

func (s *scanner) runEnd(i int, member func(byte) bool) int {
	for i < len(s.text) && member(s.text[i]) {
		i++
	}
	return i
}

// identEnd returns i if no bare identifier starts there.
func (s *scanner) identEnd(i int) int {
	if !ir.IsNameStart(s.byteAt(i)) {
		return i
	}
	return s.runEnd(i+1, ir.IsNamePart)
}

// suffixEnd returns the end of the name whose sigil is at i.
func (s *scanner) suffixEnd(i int) int {
	end := s.optionalSuffixEnd(i)
	if end == i+1 {
		s.Expectedf(diag.At(i), "a name after '%c'", s.text[i])
	}
	return end
}

// optionalSuffixEnd is suffixEnd for looking ahead, where the sigil may stand alone.
func (s *scanner) optionalSuffixEnd(i int) int {
	if isDigit(s.byteAt(i + 1)) {
		return s.runEnd(i+1, isDigit)
	}
	end := s.runEnd(i+1, isSuffixPart)
	if s.text[end-1] == '-' && s.byteAt(end) == '>' {
		end--
	}
	return end
}

// numberEnd returns the end of the unsigned number at i, and whether it is a float.
func (s *scanner) numberEnd(i int) (end int, isFloat bool) {
	if s.byteAt(i) == '0' && s.byteAt(i+1) == 'x' && isHexDigit(s.byteAt(i+2)) {
		return s.runEnd(i+2, isHexDigit), false
	}
	end = s.runEnd(i, isDigit)
	if end == i || s.byteAt(end) != '.' {
		return end, false
	}
	end = s.runEnd(end+1, isDigit)
	if s.byteAt(end)|0x20 == 'e' {
		digits := end + 1
		if c := s.byteAt(digits); c == '+' || c == '-' {
			digits++
		}
		if isDigit(s.byteAt(digits)) {
			end = s.runEnd(digits, isDigit)
		}
	}
	return end, true
}

// stringEnd returns the end of the string literal at i.
func (s *scanner) stringEnd(i int) int {
	for j := i + 1; j < len(s.text) && s.text[j] != '\n'; j++ {
		switch s.text[j] {
		case '"':
			return j + 1
		case '\\':
			j++
		}
	}
	s.Failf(diag.At(i), `expected '"' in string literal`)
	return 0
}

// symbolEnd returns the end of the @name at i.
func (s *scanner) symbolEnd(i int) int {
	if s.byteAt(i+1) == '"' {
		return s.stringEnd(i + 1)
	}
	end := s.identEnd(i + 1)
	if end == i+1 {
		s.Failf(diag.At(i+1), "@ identifier expected to start with letter or '_'")
	}
	return end
}

// dimsEnd returns the end of the sizes at i, each with its x, or i if there are none.
func (s *scanner) dimsEnd(i int) int {
	for {
		j := s.skipSpace(i)
		switch c := s.byteAt(j); {
		case isDigit(c):
			j = s.runEnd(j, isDigit)
		case c == '?' || c == '*':
			j++
		case c == '[':
			j = s.bracketsEnd(j)
		default:
			return i
		}
		j = s.skipSpace(j)
		if s.byteAt(j) != 'x' {
			s.Expectedf(diag.At(j), "'x' in dimension list")
		}
		i = j + 1
	}
}

var mattersInBrackets = [256]bool{
	'<': true, '(': true, '[': true, '{': true, '>': true, ')': true, ']': true, '}': true, '"': true, '/': true,
}

// bracketsEnd returns the end of the bracket that opens at i.
func (s *scanner) bracketsEnd(i int) int {
	const openers, closers = "<([{", ">)]}"
	var room [16]byte
	open := room[:0]
	bodyDepth := 0 // the length of open inside the body of a dialect's type or attribute, where MLIR sees no comments
	for j := i; j < len(s.text); j++ {
		if !mattersInBrackets[s.text[j]] {
			continue
		}
		switch c := s.text[j]; c {
		case '<', '(', '[', '{':
			if c == '<' && j > i && s.byteAt(j+1) == '=' {
				continue
			}
			open = append(open, closers[strings.IndexByte(openers, c)])
			if c == '<' && bodyDepth == 0 && s.opensDialectBody(j) {
				bodyDepth = len(open)
			}
			if len(open) > MaxNesting {
				s.Failf(diag.At(j), "brackets are nested more than %d deep", MaxNesting)
			}
		case '>', ')', ']', '}':
			if c == '>' && (s.text[j-1] == '-' || open[len(open)-1] == ')' && s.byteAt(s.skipSpace(j+1)) == '=') {
				continue
			}
			if want := open[len(open)-1]; c != want {
				s.Expectedf(diag.At(j), "'%c', found '%c'", want, c)
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				return j + 1
			}
			if len(open) < bodyDepth {
				bodyDepth = 0
			}
		case '"':
			j = s.stringEnd(j) - 1
		case '/':
			if bodyDepth == 0 {
				j = max(j, s.skipSpace(j)-1)
			}
		}
	}
	s.Failf(diag.At(i), "unbalanced '%c': it is never closed", s.text[i])
	return 0
}

// opensDialectBody reports whether the angle at i follows `#name` or `!name`.
func (s *scanner) opensDialectBody(i int) bool {
	name := i
	for name > 0 && isSuffixPart(s.text[name-1]) {
		name--
	}
	return 0 < name && name < i && (s.text[name-1] == '#' || s.text[name-1] == '!')
}
