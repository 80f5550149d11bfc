package parser

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// dictionary is the meaning of the text of an operation's dictionary. Its bare keywords mean what the operation says.
type dictionary struct {
	def      *ir.OpDef
	entries  []ir.NamedAttr
	spelling ir.Spelling
}

func (p *parser) AttrDict(s *ir.ParseState) {
	if p.peek() != '{' || p.At("{-#") {
		return
	}
	// As with types, a known text up to the first } is the whole dictionary.
	pos, text := p.Pos(), p.upTo('}')
	known, end, spent := p.dicts.slotFor(text), p.pos+len(text), p.spent
	dict := &known.meaning
	if known.text == text && text != "" && dict.def == s.Def {
		p.advance(end)
	} else {
		known.text = "" // in case the reading fails
		stop := p.readDictionary(dict, s.Def)
		if stop == p.skipSpace(end) && p.spent <= spent+longestCached {
			known.text = text
		}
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
		p.Expectedf(pos, "valid attribute name")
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
