package parser

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// This file has the methods of ir.Reader that read single tokens.
var _ syntax.Parser = (*parser)(nil)

func (s *scanner) At(token string) bool {
	return s.peek() == token[0] && (len(token) == 1 && !ir.IsNameStart(token[0]) || s.atLong(token))
}

func (s *scanner) atLong(token string) bool {
	return strings.HasPrefix(s.text[s.pos:], token) &&
		(!ir.IsNameStart(token[0]) || !ir.IsNamePart(s.byteAt(s.pos+len(token))))
}

func (s *scanner) Accept(token string) bool {
	if !s.At(token) {
		return false
	}
	s.advance(s.pos + len(token))
	return true
}

func (s *scanner) Expect(token string) {
	if !s.Accept(token) {
		s.failHere("expected '%s'", token)
	}
}

func (s *scanner) List(open, end string, item func()) {
	s.Expect(open)
	if s.Accept(end) {
		return
	}
	for more := true; more; more = s.Accept(",") {
		item()
	}
	if !s.Accept(end) {
		s.failHere("expected ',' or '%s'", end)
	}
}

func (s *scanner) PeekKeyword() string { return s.text[s.pos:s.identEnd(s.pos)] }

func (s *scanner) Keyword() string {
	end := s.identEnd(s.pos)
	if end == s.pos {
		s.failHere("expected valid keyword")
	}
	return s.take(end)
}

func (s *scanner) Quoted() string {
	if s.peek() != '"' {
		s.failHere("expected string")
	}
	return s.unquote(s.Pos(), s.take(s.stringEnd(s.pos)))
}

func (s *scanner) SymbolName() string {
	if s.peek() != '@' {
		s.failHere("expected valid '@'-identifier for symbol name")
	}
	return s.name(s.Pos(), s.take(s.symbolEnd(s.pos))[1:])
}

func (p *parser) Builder() *ir.Builder { return &p.detached }
