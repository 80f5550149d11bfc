package parser

import (
	"slices"
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// This file and types.go, attrs.go, values.go and regions.go implement ir.Reader.
var _ syntax.Parser = (*parser)(nil)

func (s *scanner) At(token string) bool {
	return s.peek() == token[0] && (len(token) == 1 && !ir.IsNameStart(token[0]) || s.atLong(token))
}

func (s *scanner) atLong(token string) bool {
	return strings.HasPrefix(s.text[s.pos:], token) && (!ir.IsNameStart(token[0]) || !ir.IsNamePart(s.byteAt(s.pos+len(token))))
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

// signature is the meaning of the text `(A, B) -> R`: its inputs, and then its results.
type signature struct {
	types         [6]*ir.Type
	inputs, count uint8
}

func (p *parser) Signature(s *ir.OpState, operands []ir.Ref) {
	pos := p.Pos()
	inputs, results := p.signature()
	if len(inputs) != len(operands) {
		p.Failf(pos, "expected %d operand types but had %d", len(operands), len(inputs))
	}
	p.ResolveEach(s, inputs, operands)
	s.Types = append(s.Types, results...)
}

// signature returns slices that are valid until it is called again.
func (p *parser) signature() (inputs, results []*ir.Type) {
	if pos := p.Pos(); p.peek() != '(' {
		t := p.Type()
		if t.Kind() != ir.FunctionType {
			p.Failf(pos, "expected function type")
		}
		return t.Inputs(), t.Results()
	}
	// A known rest of a line is the whole signature, if it ends in a type that nothing can continue.
	line := p.upTo('\n')
	end, spent, known := p.pos+len(line), p.spent, p.signatures.slotFor(line)
	if m := &known.meaning; known.text == line && line != "" {
		p.advance(end)
		return m.types[:m.inputs], m.types[m.inputs:m.count]
	}
	inputs = p.parenthesizedTypes()
	p.Expect("->")
	results = p.ResultTypes()
	if m := &known.meaning; strings.HasSuffix(line, ">\n") && !strings.HasSuffix(line, "->\n") && !strings.Contains(line, "//") &&
		p.pos == p.skipSpace(end) && p.spent <= spent+longestCached && len(inputs)+len(results) <= len(m.types) {
		known.text, m.inputs, m.count = line, uint8(len(inputs)), uint8(len(inputs)+len(results))
		copy(m.types[copy(m.types[:], inputs):], results)
	}
	return inputs, results
}

// upTo returns the text from here through the next c, or "" if that is too long to remember.
func (s *scanner) upTo(c byte) string {
	ahead := s.text[s.pos:min(s.pos+longestCached, len(s.text))]
	return ahead[:strings.IndexByte(ahead, c)+1]
}

// dictionary is the meaning of the text of an operation's dictionary. Its bare keywords mean what the operation says.
type dictionary struct {
	def      *ir.OpDef
	entries  []ir.NamedAttr
	spelling ir.Spelling
}

func (p *parser) AttrDict(s *ir.OpState) {
	if p.peek() != '{' || p.At("{-#") {
		return
	}
	// As with types, a known text up to the first } is the whole dictionary.
	pos, text := p.Pos(), p.upTo('}')
	known, end, spent := p.dicts.slotFor(text), p.pos+len(text), p.spent
	dict := &known.meaning
	if known.text == text && text != "" && dict.def == s.Def {
		p.advance(end)
	} else if known.text = ""; p.readDictionary(dict, s.Def) == p.skipSpace(end) && p.spent <= spent+longestCached {
		known.text = text
	}
	for _, earlier := range s.Attrs {
		if hasEntry(dict.entries, earlier.Name) {
			p.Failf(pos, "attribute '%s' occurs more than once in the attribute list", earlier.Name)
		}
	}
	s.Attrs = append(s.Attrs, dict.entries...)
	s.Spelling |= dict.spelling
}

// readDictionary fills dict, and returns where the next token is.
func (p *parser) readDictionary(dict *dictionary, def *ir.OpDef) int {
	*dict = dictionary{def: def, entries: dict.entries[:0]}
	var seen entryNames
	p.List("{", "}", func() {
		pos, end := p.Pos(), p.identEnd(p.pos)
		if p.peek() == '"' {
			end = p.stringEnd(p.pos)
		} else if end == p.pos {
			p.failHere("expected attribute name")
		}
		entry := ir.NamedAttr{Name: p.entryName(pos, p.take(end), dict.entries, &seen), Value: ir.Unit}
		if p.Accept("=") {
			if slot := def.AttrSlot(entry.Name); slot >= 0 && def.Attrs[slot].Bare && p.PeekKeyword() != "" {
				entry.Value, dict.spelling = def.Attrs[slot].Kind.Enum.Read(p), ir.BareEnum
			} else {
				entry.Value = p.Attr()
			}
		}
		dict.entries = append(dict.entries, entry)
	})
	return p.pos
}

// entryNames holds the names in a dictionary that is too long to search.
type entryNames map[string]bool

// entryName returns the name of the entry that follows some others.
func (p *parser) entryName(pos diag.Pos, token string, earlier []ir.NamedAttr, seen *entryNames) string {
	const searched = 16
	name := p.name(pos, token)
	if name == "" {
		p.Failf(pos, "expected valid attribute name")
	}
	if hasEntry(earlier[:min(len(earlier), searched)], name) || (*seen)[name] {
		p.Failf(pos, "duplicate key '%s' in dictionary attribute", name)
	}
	if len(earlier) == searched {
		*seen = entryNames{}
	}
	if len(earlier) >= searched {
		(*seen)[name] = true
	}
	return name
}

func hasEntry(entries []ir.NamedAttr, name string) bool {
	return slices.ContainsFunc(entries, func(entry ir.NamedAttr) bool { return entry.Name == name })
}
