package parser

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// This file finds what text that is only carried along refers to: aliases, symbols and blobs.

// aliased returns what `#name` stands for, or the attribute of the type that `!name` does, or nil.
func (p *parser) aliased(name string) *ir.Attr {
	if name[0] == '#' {
		return p.attrAliases[name[1:]]
	}
	if t := p.typeAliases[name[1:]]; t != nil {
		return ir.TypeOf(t)
	}
	return nil
}

// sigilNameAt returns the end of the `#name` or `!name` at i, and whether that has the form of an alias.
func (s *scanner) sigilNameAt(i int) (end int, isAlias bool) {
	end = s.suffixEnd(i)
	return end, s.byteAt(end) != '<' && !strings.Contains(s.text[i:end], ".")
}

// symbolAt reads `@outer::@inner` at i.
func (s *scanner) symbolAt(i int) (symbol *ir.Attr, end int) {
	end = s.symbolEnd(i)
	name := s.name(diag.At(i), s.text[i+1:end])
	var nested []*ir.Attr
	for strings.HasPrefix(s.text[end:], "::@") {
		start := end + len("::")
		end = s.symbolEnd(start)
		nested = append(nested, ir.Symbol(s.name(diag.At(start), s.text[start+1:end])))
	}
	return ir.Symbol(name, nested...), end
}

// wordAt returns the end of the identifier at i. If it opens `dense_resource<name>`, the blob is kept.
func (p *parser) wordAt(i int) int { return p.resources.noteMention(&p.scanner, i) }

func (t *resourceTable) noteMention(s *scanner, i int) (end int) {
	end = s.identEnd(i)
	if angle := s.skipSpace(end); s.text[i:end] == "dense_resource" && s.byteAt(angle) == '<' {
		key := scanner{text: s.text, pos: s.skipSpace(angle + 1)}
		resource := t.named(key.entryKey())
		t.mu.Lock()
		defer t.mu.Unlock()
		if !t.isMentioned[resource] {
			t.isMentioned[resource], t.trailer.Mentioned = true, append(t.trailer.Mentioned, resource)
		}
	}
	return end
}

// carriedBody returns the body of a type or an attribute that has no grammar, and the symbols that it names.
// Aliases give way to their values, since the text is the identity of the type, and outlives the file.
func (p *parser) carriedBody(pos diag.Pos, name string, body lexer.Token) (text string, symbols []*ir.Attr) {
	if strings.Contains(name, ".") && !ir.IsCarried(name) {
		p.Failf(pos, "unknown %s '%s' in dialect '%s'%s", map[byte]string{'!': "type", '#': "attribute"}[name[0]],
			name[strings.IndexByte(name, '.')+1:], dialectOf(name[1:]), diag.DidYouMean("", name, syntax.BodyNames()))
	}
	text = joinLines(body.Value)
	if !strings.ContainsAny(text, "#!@_") {
		return text, nil
	}
	expanded := p.withoutAliases(pos, text)
	if expanded != text {
		p.refuseUnrolled(pos, name+expanded)
	}
	return expanded, p.mentionsIn(pos, expanded)
}

// refuseUnrolled fails if a text defines a recursive type inside itself, as in `rec<a, rec<a, rec<a>>>`.
// An alias may stand for the inner definition, but the dialect would not take it written out.
func (p *parser) refuseUnrolled(pos diag.Pos, text string) {
	type angle struct {
		defines string // such as `rec<a`, or nothing
		// repeats is what this angle or one around it defines a second time.
		repeats string
	}
	open, isOpen := []angle{{}}, map[string]int{}
	p.eachToken(pos, text, func(s *scanner) int {
		around := open[len(open)-1]
		if s.peek() == '>' && s.text[s.pos-1] != '-' && len(open) > 1 {
			isOpen[around.defines]--
			open = open[:len(open)-1]
		}
		wordEnd := s.identEnd(s.pos)
		if s.byteAt(wordEnd) != '<' {
			return max(wordEnd, s.pos+1)
		}
		end := s.identEnd(wordEnd + 1)
		if s.byteAt(wordEnd+1) == '"' {
			end = s.stringEnd(wordEnd + 1)
		}
		// A nested type may leave out its dialect.
		head := s.text[s.pos+strings.LastIndexByte(s.text[s.pos:wordEnd], '.')+1 : end]
		inner := angle{repeats: around.repeats}
		switch next := s.byteAt(end); {
		case next == '>' && isOpen[head] > 0 && around.repeats != "":
			s.Failf(pos, "with its aliases written out, the recursive '%s>' would be defined inside itself: "+
				"write the type without aliases", around.repeats)
		case next == ',' && isOpen[head] > 0:
			inner = angle{head, head}
		case next == ',':
			inner.defines = head
		}
		open = append(open, inner)
		isOpen[inner.defines]++
		return wordEnd + 1
	})
}

// eachToken calls visit at each string, name or other byte of a text. That returns where the next one starts.
func (p *parser) eachToken(pos diag.Pos, text string, visit func(s *scanner) int) {
	defer func() { // the positions in text are not those of the file
		if failure := errorOf(recover()); failure != nil {
			p.Failf(pos, "%s", diag.List(failure)[0].Message)
		}
	}()
	for s := (scanner{text: text}); !s.atEnd(); {
		if s.peek() == '"' {
			s.pos = s.stringEnd(s.pos)
		} else {
			s.pos = visit(&s)
		}
	}
}

func (p *parser) withoutAliases(pos diag.Pos, text string) string {
	var out strings.Builder
	copied := 0
	p.eachToken(pos, text, func(s *scanner) int {
		if c := s.peek(); c != '#' && c != '!' || !isSuffixPart(s.byteAt(s.pos+1)) {
			return s.pos + 1
		}
		end, isAlias := s.sigilNameAt(s.pos)
		if value := p.aliased(text[s.pos:end]); isAlias && value != nil {
			out.WriteString(text[copied:s.pos])
			out.WriteString(value.String())
			p.limitText(pos, out.Len())
			copied = end
		}
		return end
	})
	p.spendText(pos, out.Len())
	return out.String() + text[copied:]
}

func (p *parser) mentionsIn(pos diag.Pos, text string) (symbols []*ir.Attr) {
	listed := map[*ir.Attr]bool{}
	p.eachToken(pos, text, func(s *scanner) int {
		switch next := s.byteAt(s.pos + 1); {
		case s.peek() == '@' && (ir.IsNameStart(next) || next == '"'):
			symbol, end := s.symbolAt(s.pos)
			if !listed[symbol] {
				listed[symbol] = true
				symbols = append(symbols, symbol)
			}
			return end
		case ir.IsNameStart(s.peek()):
			return p.resources.noteMention(s, s.pos)
		default:
			return s.pos + 1
		}
	})
	return symbols
}
