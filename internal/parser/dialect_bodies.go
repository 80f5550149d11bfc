package parser

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// isAlias reports whether `#name` or `!name` refers to an alias, and not to a dialect.
func isAlias(name string, body lexer.Token) bool {
	return body.Value == "" && !strings.Contains(name, ".")
}

// dialectName reads `#name` or `!name`, and the body that reaches from it to end. The grammar would
// only hand both on to the dialect, and a small model that needs it for nothing else is spared building it.
func (p *parser) dialectName(end int) (name string, body lexer.Token) {
	name = p.take(p.suffixEnd(p.pos))[1:]
	if p.pos < end {
		body.Pos.Offset = p.pos
		body.Value = p.take(end)
	}
	return name, body
}

// prettyForm turns `dialect<name<...>>` into the equal `dialect.name<...>`, as MLIR prints it.
func prettyForm(name string, body lexer.Token) (string, lexer.Token) {
	if strings.Contains(name, ".") {
		return name, body
	}
	inner := scanner{text: "#" + body.Value[1:len(body.Value)-1]}
	nameEnd := inner.identEnd(1)
	if nameEnd == 1 ||
		nameEnd < len(inner.text) && (inner.text[nameEnd] != '<' || inner.bracketsEnd(nameEnd) < len(inner.text)) {
		return name, body
	}
	body.Value, body.Pos.Offset = inner.text[nameEnd:], body.Pos.Offset+nameEnd
	return name + "." + inner.text[1:nameEnd], body
}

// enter points the parser at a body that the grammar skipped, for a dialect or
// the element reader. It returns what leave must be given.
// An absent body is read as empty, at pos.
func (p *parser) enter(pos diag.Pos, body lexer.Token) (outer scanner) {
	if body.Value == "" {
		body.Pos.Offset = pos.Offset()
	}
	p.descend()
	outer = p.scanner
	p.scanner = scanner{text: p.source.Text[:body.Pos.Offset+len(body.Value)], pos: body.Pos.Offset}
	return outer
}

// leave, which must be deferred, checks that all of a body was read and goes back.
func (p *parser) leave(outer scanner) {
	if failure := recover(); failure != nil {
		p.scanner = outer
		panic(failure)
	}
	if !p.atEnd() {
		p.Failf(p.Pos(), "unexpected trailing characters")
	}
	p.scanner = outer
	p.depth--
}

func (p *parser) AttrBody(name string) *ir.Attr {
	if p.peek() == '#' {
		return p.Attr()
	}
	key := bodyKey{name, p.text[p.pos:p.bodyEnd()]}
	if a := p.bodies[key]; a != nil {
		p.advance(p.pos + len(key.text))
		return a
	}
	p.bodies[key] = syntax.AttrReader(name)(p)
	return p.bodies[key]
}

// bodyKey names the text of a body that stands without the name of its attribute.
type bodyKey struct{ name, text string }

// bodyEnd returns the end of the `<...>` that is next, which may be absent.
func (p *parser) bodyEnd() int { return p.withBody(p.pos) }

func (p *parser) BodyTokens() lexer.Lexer {
	tokens := &tokenStream{scanner: scanner{text: p.text[:p.bodyEnd()], pos: p.pos}, inDialect: true}
	p.advance(len(tokens.text))
	return tokens
}

func (p *parser) ReadAt(pos diag.Pos, read func(ir.Reader)) {
	resume := p.pos
	p.pos = pos.Offset()
	read(p)
	p.pos = resume
}

// compactSpace removes the space and the comments between tokens.
func compactSpace(text string) string {
	if !strings.ContainsAny(text, " \t\n\r") {
		return text
	}
	var out strings.Builder
	for s := (scanner{text: text}); !s.atEnd(); {
		s.advance(s.pos)
		out.WriteString(s.take(min(s.pos+1, len(text))))
	}
	return out.String()
}

// joinLines puts a body that is kept as text on one line, so that it does not depend on line endings.
// A line with two slashes keeps its end, since its own dialect may take them for a comment.
func joinLines(body string) string {
	if !strings.ContainsAny(body, "\n\r") {
		return body
	}
	var out strings.Builder
	separator := ""
	for line := range strings.FieldsFuncSeq(body, func(c rune) bool { return c == '\n' || c == '\r' }) {
		line = strings.Trim(line, " \t")
		if line == "" {
			continue
		}
		out.WriteString(separator + line)
		separator = " "
		if strings.Contains(line, "//") {
			separator = "\n"
		}
	}
	return out.String()
}
