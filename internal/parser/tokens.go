package parser

import (
	"io"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
)

// The tokens that the grammars name.
const (
	identToken lexer.TokenType = iota + 1
	intToken
	floatToken
	stringToken
	symbolToken // @name
	hashToken   // #name
	bangToken   // !name
	dimsToken   // the `2x?x` of a shaped type
	bodyToken   // a `<...>`, or the `(...)` of a location, that the grammar does not look into
	punctToken
)

// tokenStream feeds participle. Sizes and bodies depend on what came before them.
type tokenStream struct {
	scanner
	previous, beforeThat lexer.Token
	count                int
}

func (t *tokenStream) Next() (lexer.Token, error) {
	token := lexer.Token{Type: lexer.EOF, Pos: lexer.Position{Offset: t.pos}}
	if t.count++; t.count > maxTokens {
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
			return dimsToken, end
		}
	}
	switch c := t.peek(); {
	case c == '<' && (t.previous.Type == hashToken || t.previous.Type == bangToken || hasLiteralBody(t.previous.Value)),
		c == '(' && t.previous.Value == "loc":
		return bodyToken, t.bracketsEnd(t.pos)
	case ir.IsNameStart(c):
		return identToken, t.identEnd(t.pos)
	case isDigit(c):
		end, isFloat := t.numberEnd(t.pos)
		if isFloat {
			return floatToken, end
		}
		return intToken, end
	case c == '"':
		return stringToken, t.stringEnd(t.pos)
	case c == '@':
		return symbolToken, t.symbolEnd(t.pos)
	case c == '#':
		return hashToken, t.suffixEnd(t.pos)
	case c == '!':
		return bangToken, t.suffixEnd(t.pos)
	case c == '-' && t.byteAt(t.pos+1) == '>', c == ':' && t.byteAt(t.pos+1) == ':':
		return punctToken, t.pos + 2
	default:
		return punctToken, t.pos + 1
	}
}

// tokenNames is the lexer.Definition under which the grammars are built.
type tokenNames struct{}

func (tokenNames) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Ident": identToken, "Int": intToken, "Float": floatToken, "String": stringToken,
		"Symbol": symbolToken, "Hash": hashToken, "Bang": bangToken, "Dims": dimsToken, "Body": bodyToken, "Punct": punctToken,
	}
}

func (tokenNames) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &tokenStream{scanner: scanner{text: string(text)}}, err
}
