package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// The leaves of dialects' grammars. Each notes where it stands, and leaves its meaning to the parser.
type (
	// Word is a bare identifier.
	Word struct {
		Pos  diag.Pos
		Text string
	}
	// Number is an integer or a float, with its sign.
	Number struct{ Pos diag.Pos }
	// Type is any type but that of a function.
	Type struct{ Pos diag.Pos }
	// Attr is any attribute. It reaches to the next comma or closing bracket.
	Attr struct{ Pos diag.Pos }
)

// Parse implements participle.Parseable.
func (w *Word) Parse(tokens *lexer.PeekingLexer) error {
	if tokens.Peek().Type != IdentToken {
		return participle.NextMatch
	}
	token := tokens.Next()
	w.Pos, w.Text = PosOf(token.Pos), token.Value
	return nil
}

// OneOf returns the word, which must be among the choices.
func (w Word) OneOf(src Source, noun string, choices []string) string {
	if !slices.Contains(choices, w.Text) {
		src.Failf(w.Pos, "unknown %s: %s%s", noun, w.Text, diag.DidYouMean("", w.Text, choices))
	}
	return w.Text
}

// Parse implements participle.Parseable.
func (n *Number) Parse(tokens *lexer.PeekingLexer) error {
	first := tokens.Peek()
	if first.Value != "-" && first.Type != IntToken && first.Type != FloatToken {
		return participle.NextMatch
	}
	n.Pos = PosOf(first.Pos)
	if tokens.Next().Value == "-" {
		tokens.Next()
	}
	return nil
}

// Int returns the number, which must be an integer.
func (n Number) Int(src Source) (value int64) {
	src.ReadAt(n.Pos, func(r ir.Reader) { value = r.Int() })
	return value
}

// Float returns the number.
func (n Number) Float(src Source) (value float64) {
	src.ReadAt(n.Pos, func(r ir.Reader) { value = r.Float() })
	return value
}

// Parse implements participle.Parseable.
func (t *Type) Parse(tokens *lexer.PeekingLexer) error {
	if kind := tokens.Peek().Type; kind != IdentToken && kind != BangToken {
		return participle.NextMatch
	}
	t.Pos = PosOf(tokens.Next().Pos)
	if next := tokens.Peek(); strings.HasPrefix(next.Value, "<") {
		skipBalanced(tokens)
	}
	return nil
}

// Value returns the type.
func (t Type) Value(src Source) (value *ir.Type) {
	src.ReadAt(t.Pos, func(r ir.Reader) { value = r.Type() })
	return value
}

// Parse implements participle.Parseable.
func (a *Attr) Parse(tokens *lexer.PeekingLexer) error {
	atEnd := func() bool { return tokens.Peek().EOF() || isPunct(tokens.Peek(), ",>)]") }
	if atEnd() {
		return participle.NextMatch
	}
	for a.Pos = PosOf(tokens.Peek().Pos); !atEnd(); {
		skipBalanced(tokens)
	}
	return nil
}

// Value returns the attribute.
func (a Attr) Value(src Source) (value *ir.Attr) {
	src.ReadAt(a.Pos, func(r ir.Reader) {
		value = r.Attr()
		if !r.At(",") && !r.At(">") && !r.At(")") && !r.At("]") {
			r.Failf(r.Pos(), "unexpected trailing characters")
		}
	})
	return value
}

// skipBalanced skips a token, and all up to its partner if it is an opening bracket.
func skipBalanced(tokens *lexer.PeekingLexer) {
	for depth := 0; !tokens.Peek().EOF(); {
		switch token := tokens.Next(); {
		case isPunct(token, "<(["):
			depth++
		case isPunct(token, ">)]"):
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

func isPunct(token *lexer.Token, among string) bool {
	return token.Type == PunctToken && len(token.Value) == 1 && strings.Contains(among, token.Value)
}
