package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// tokenStream feeds participle. Sizes and bodies depend on what came before them.
type tokenStream struct {
	scanner
	previous, beforeThat lexer.Token
	count                int
	// inDialect is set in the body of a dialect's type or attribute.
	// Braces there can hold a number for each channel, so they are one token.
	inDialect bool
}

func (t *tokenStream) Next() (lexer.Token, error) {
	token := lexer.Token{Type: lexer.EOF, Pos: lexer.Position{Offset: t.pos}}
	t.count++
	if t.count > maxTokens {
		t.Failf(t.Pos(), "a type or an attribute has more than %d tokens; a list of numbers can be a dense<...> of any length", maxTokens)
	}
	if !t.atEnd() {
		var end int
		token.Type, end = t.classify()
		token.Value = t.take(end)
	}
	t.previous, t.beforeThat = token, t.previous
	return token, nil
}

func (t *tokenStream) classify() (lexer.TokenType, int) {
	if _, shaped := shapedKinds[t.beforeThat.Value]; shaped && t.previous.Value == "<" {
		if end := t.dimsEnd(t.pos); end > t.pos {
			return syntax.DimsToken, end
		}
	}
	switch c := t.peek(); {
	case c == '<' && (t.previous.Type == syntax.HashToken || t.previous.Type == syntax.BangToken ||
		hasLiteralBody(t.previous.Value)),
		c == '(' && t.previous.Value == "loc", c == '{' && t.inDialect:
		return syntax.BodyToken, t.bracketsEnd(t.pos)
	case c == 'x' && t.inDialect && t.previous.Type == syntax.IntToken:
		return syntax.PunctToken, t.pos + 1
	case ir.IsNameStart(c):
		return syntax.IdentToken, t.identEnd(t.pos)
	case isDigit(c):
		end, isFloat := t.numberEnd(t.pos)
		if isFloat {
			return syntax.FloatToken, end
		}
		return syntax.IntToken, end
	case c == '"':
		return syntax.StringToken, t.stringEnd(t.pos)
	case c == '@':
		return syntax.SymbolToken, t.symbolEnd(t.pos)
	case c == '#':
		return syntax.HashToken, t.suffixEnd(t.pos)
	case c == '!':
		return syntax.BangToken, t.suffixEnd(t.pos)
	case c == '-' && t.byteAt(t.pos+1) == '>', c == ':' && t.byteAt(t.pos+1) == ':':
		return syntax.PunctToken, t.pos + 2
	default:
		return syntax.PunctToken, t.pos + 1
	}
}
