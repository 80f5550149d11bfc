package passes

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// maxPipelineNesting keeps a mistyped pipeline from exhausting the stack.
const maxPipelineNesting = 100

// The grammar of pipelines, such as `builtin.module(func.func(cse, canonicalize{top-down=false}))`.
type (
	stepsNode struct {
		Steps []*stepNode `parser:"(@@ (',' @@)*)?"`
	}
	stepNode struct {
		Name     string         `parser:"@Word"`
		Nested   bool           `parser:"( @'('"`
		Steps    []*stepNode    `parser:"  (@@ (',' @@)*)? ')'"`
		Settings []*settingNode `parser:"| '{' @@* '}' )?"`
	}
	settingNode struct {
		Name  string `parser:"@Word"`
		Value string `parser:"@Value?"`
	}
)

// text returns the value without its `=` and without one pair of quotes or braces around it.
func (s *settingNode) text() string { return unwrap(strings.TrimPrefix(s.Value, "=")) }

func unwrap(value string) string {
	if len(value) < 2 {
		return value
	}
	switch value[:1] + value[len(value)-1:] {
	case `""`, "''", "{}":
		return value[1 : len(value)-1]
	default:
		return value
	}
}

// wrap spells a value so that it reads back as it is: bare if allowed, or else in braces or quotes.
func wrap(value string, allowBare bool) (text string, ok bool) {
	for _, text := range []string{value, "{" + value + "}", `"` + value + `"`, "'" + value + "'"} {
		if (allowBare || text != value) && valueLength(text+" ") == len(text) && unwrap(text) == value {
			return text, true
		}
	}
	return "", false
}

var pipelineGrammar = sync.OnceValue(func() *participle.Parser[stepsNode] {
	return participle.MustBuild[stepsNode](participle.Lexer(pipelineTokens{}), participle.UseLookahead(0))
})

func parseSteps(text string) ([]*stepNode, error) {
	node, err := pipelineGrammar().ParseString("", text)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, fmt.Errorf("malformed pass pipeline at character %d of '%s': %s",
			failure.Position().Offset+1, text, failure.Message())
	}
	if err != nil {
		return nil, err
	}
	return node.Steps, nil
}

const (
	wordToken  lexer.TokenType = iota + 1
	valueToken                 // `=` and all up to the next space or closing brace
	punctToken
)

const space, punctuation = " \t\r\n", "(){},"

// pipelineTokens is written by hand, since compiling regular expressions would show in the time of a short run.
type pipelineTokens struct{}

func (pipelineTokens) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Word": wordToken, "Value": valueToken, "Punct": punctToken}
}

func (pipelineTokens) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &pipelineLexer{text: string(text)}, err
}

type pipelineLexer struct {
	text       string
	pos, depth int
}

func (l *pipelineLexer) Next() (lexer.Token, error) {
	rest := strings.TrimLeft(l.text[l.pos:], space)
	token := lexer.Token{Pos: lexer.Position{Offset: len(l.text) - len(rest)}}
	switch {
	case rest == "":
		token.Type = lexer.EOF
	case rest[0] == '=':
		token.Type, token.Value = valueToken, rest[:valueLength(rest)]
	case strings.Contains(punctuation, rest[:1]):
		token.Type, token.Value = punctToken, rest[:1]
		l.depth += strings.Count(token.Value, "(") - strings.Count(token.Value, ")")
	default:
		token.Type, token.Value = wordToken, rest
		if end := strings.IndexAny(rest, space+punctuation+"="); end >= 0 {
			token.Value = rest[:end]
		}
	}
	l.pos = token.Pos.Offset + len(token.Value)
	if l.depth > maxPipelineNesting {
		return token, fmt.Errorf("the pass pipeline is nested more than %d deep", maxPipelineNesting)
	}
	return token, nil
}

// valueLength finds the space or brace that ends a value, outside quotes and brackets.
func valueLength(text string) int {
	depth, quote := 0, byte(0)
	for i, c := range []byte(text) {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '{' || c == '(':
			depth++
		case depth > 0 && (c == '}' || c == ')'):
			depth--
		case depth == 0 && (c == '}' || strings.IndexByte(space, c) >= 0):
			return i
		}
	}
	return len(text)
}
