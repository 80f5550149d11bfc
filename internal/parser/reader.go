package parser

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// This file and types.go, attrs.go, values.go and regions.go implement ir.Reader.
var _ syntax.Parser = (*parser)(nil)

func (s *scanner) At(token string) bool {
	if len(token) == 1 && (token == "x" || !ir.IsNameStart(token[0])) {
		return s.peek() == token[0]
	}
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

func (p *parser) Signature(s *ir.OpState, operands []ir.Ref) {
	pos := p.Pos()
	var inputs, results []*ir.Type
	if p.peek() == '(' {
		inputs = p.parenthesizedTypes()
		p.Expect("->")
		results = p.ResultTypes()
	} else if t := p.Type(); t.Kind() == ir.FunctionType {
		inputs, results = t.Inputs(), t.Results()
	} else {
		p.Failf(pos, "expected function type")
	}
	if len(inputs) != len(operands) {
		p.Failf(pos, "expected %d operand types but had %d", len(operands), len(inputs))
	}
	p.ResolveEach(s, inputs, operands)
	s.Types = append(s.Types, results...)
}

// dictKey names the text of a dictionary. Its bare keywords mean what the operation says.
type dictKey struct {
	def  *ir.OpDef
	text string
}

// dictionary is the meaning of the text of an operation's dictionary.
type dictionary struct {
	entries  []ir.NamedAttr
	names    map[string]bool
	spelling ir.Spelling
}

func (p *parser) AttrDict(s *ir.OpState) {
	if p.peek() != '{' || p.At("{-#") {
		return
	}
	pos := p.Pos()
	// As with types, a known text up to the first } is the whole dictionary.
	ahead := p.text[p.pos:min(p.pos+longestCached, len(p.text))]
	key := dictKey{s.Def, ahead[:strings.IndexByte(ahead, '}')+1]}
	dict, known := p.dicts[key]
	if end, spent := p.pos+len(key.text), p.spent; known {
		p.advance(end)
	} else if dict = p.dictionary(s.Def); p.pos == p.skipSpace(end) && p.spent <= spent+longestCached {
		p.dicts[key] = dict
	}
	for _, earlier := range s.Attrs {
		if dict.names[earlier.Name] {
			p.Failf(pos, "attribute '%s' occurs more than once in the attribute list", earlier.Name)
		}
	}
	s.Attrs = append(s.Attrs, dict.entries...)
	s.Spelling |= dict.spelling
}

func (p *parser) dictionary(def *ir.OpDef) (dict dictionary) {
	dict.names = map[string]bool{}
	p.List("{", "}", func() {
		pos, end := p.Pos(), p.identEnd(p.pos)
		if p.peek() == '"' {
			end = p.stringEnd(p.pos)
		} else if end == p.pos {
			p.failHere("expected attribute name")
		}
		entry := ir.NamedAttr{Name: p.entryName(pos, p.take(end), dict.names), Value: ir.Unit}
		if p.Accept("=") {
			if slot := def.AttrSlot(entry.Name); slot >= 0 && def.Attrs[slot].Bare && p.PeekKeyword() != "" {
				entry.Value, dict.spelling = def.Attrs[slot].Kind.Enum.Read(p), ir.BareEnum
			} else {
				entry.Value = p.Attr()
			}
		}
		dict.entries = append(dict.entries, entry)
	})
	return dict
}
