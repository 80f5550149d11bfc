package parser

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// longestCached is the length above which a text is not worth remembering.
const longestCached = 1024

// Attr reads an attribute. As with types, the grammar sees each distinct text once.
func (p *parser) Attr() *ir.Attr {
	switch word := p.PeekKeyword(); {
	case word == "loc":
		p.Expect(word)
		return p.location()
	case word == "dense":
		return p.denseAttr()
	case p.peek() == '(' || p.peek() == '!' || word != "" && !isAttrKeyword(word):
		return ir.TypeOf(p.Type())
	}
	start, end := p.pos, p.attrEnd()
	text := p.text[start:end]
	a := p.attrs[text]
	if a == nil {
		a = p.plainAttr(end)
		if a == nil {
			a = p.buildAttr(p.parseGrammar(end, "attribute"))
		}
		if max(len(text), a.TextSize()) <= longestCached {
			p.attrs[text] = a
		}
	}
	p.advance(end)
	return a
}

// plainAttr reads the attributes that nearly every model has, and that have no structure for a grammar to find, so
// that a small model is spared building it: that takes a quarter of its run. For any other it returns nil.
func (p *parser) plainAttr(end int) *ir.Attr {
	pos := p.Pos()
	switch c := p.peek(); {
	case p.At("true") || p.At("false"):
		return ir.Bool(c == 't')
	case p.Accept("array"):
		return p.denseArray()
	case c == '-' || isDigit(c):
		number := p.number()
		var t *ir.Type
		if p.pos < end && p.Accept(":") {
			t = p.Type()
		}
		return p.buildNumber(pos, number, t)
	case c == '#' && p.withBody(p.suffixEnd(p.pos)) == end:
		name, body := p.dialectName(end)
		return p.buildDialectAttr(pos, name, body, nil)
	case c == '{':
		return p.namingDictionary(end)
	default:
		return nil
	}
}

// namingDictionary reads `{key = "name"}`, with which exporters name arguments and results. For any other
// dictionary it returns nil.
func (p *parser) namingDictionary(end int) *ir.Attr {
	keyEnd := p.identEnd(p.pos + 1)
	key := p.text[p.pos+1 : keyEnd]
	name, opens := strings.CutPrefix(p.text[keyEnd:end], ` = "`)
	name, closes := strings.CutSuffix(name, `"}`)
	if key == "" || !opens || !closes || strings.ContainsFunc(name, func(c rune) bool {
		return c < ' ' || c == '"' || c == '\\'
	}) {
		return nil
	}
	return ir.Dict(ir.With(key, ir.String(name)))
}

// hasLiteralBody reports whether the `<...>` after a keyword holds elements, which bypass the grammar.
func hasLiteralBody(word string) bool {
	return word == "dense" || word == "array" || word == "dense_resource" || word == "sparse" || word == "opaque"
}

func isAttrKeyword(word string) bool {
	switch word {
	case "true", "false", "unit", "affine_map", "affine_set", "strided", "distinct":
		return true
	default:
		return hasLiteralBody(word)
	}
}

// attrEnd returns the end of the attribute that is next, which is not a type.
func (p *parser) attrEnd() int {
	switch c := p.peek(); {
	case c == '[' || c == '{':
		return p.bracketsEnd(p.pos)
	case c == '@':
		end := p.symbolEnd(p.pos)
		for next := p.skipSpace(end); strings.HasPrefix(p.text[next:], "::"); next = p.skipSpace(end) {
			end = p.symbolEnd(p.skipSpace(next + 2))
		}
		return end
	case c == '"':
		return p.withType(p.stringEnd(p.pos))
	case c == '-' || isDigit(c):
		ahead := p.scanner
		return p.withType(ahead.numberSpan())
	case c == '#':
		nameEnd := p.suffixEnd(p.pos)
		if end := p.withBody(nameEnd); end > nameEnd || strings.Contains(p.text[p.pos:end], ".") {
			return p.withType(end)
		}
		return nameEnd
	case ir.IsNameStart(c):
		return p.keywordAttrEnd()
	default:
		p.failHere("expected attribute value")
		return 0
	}
}

func (p *parser) keywordAttrEnd() int {
	word := p.PeekKeyword()
	end := p.pos + len(word)
	if number := p.skipSpace(end); word == "distinct" && p.byteAt(number) == '[' {
		end = p.bracketsEnd(number)
	}
	if hasLiteralBody(word) && word != "array" {
		return p.withType(p.withBody(end))
	}
	return p.withBody(end)
}

// withType extends a literal that ends at end over the `: type` after it, if there is one.
func (p *parser) withType(end int) int {
	colon := p.skipSpace(end)
	if p.byteAt(colon) != ':' {
		return end
	}
	defer func(pos int) { p.pos = pos }(p.pos)
	p.advance(colon + 1)
	return p.typeEnd()
}

func (p *parser) buildAttr(node *attrNode) *ir.Attr {
	a := p.attrOf(node)
	p.spendText(syntax.PosOf(node.Pos), a.TextSize())
	return a
}

func (p *parser) attrOf(node *attrNode) *ir.Attr {
	switch pos := syntax.PosOf(node.Pos); {
	case node.Literal != nil:
		return p.buildLiteral(pos, node.Literal)
	case node.Keyword == "unit":
		return ir.Unit
	case node.Keyword != "":
		return ir.Bool(node.Keyword == "true")
	case node.Array.Value != "":
		defer p.leave(p.enter(pos, node.Array))
		return p.denseArray()
	case node.List != nil:
		return ir.List(p.buildAttrs(node.List.Items)...)
	case node.Dict != nil:
		return p.buildDict(node.Dict)
	case node.Symbols != nil:
		var nested []*ir.Attr
		for _, inner := range node.Symbols[1:] {
			nested = append(nested, ir.Symbol(p.name(pos, inner[1:])))
		}
		return ir.Symbol(p.name(pos, node.Symbols[0][1:]), nested...)
	case node.Map != nil:
		return p.buildMap(pos, node.Map)
	case node.Set != nil:
		return p.buildSet(pos, node.Set)
	case node.Distinct != nil:
		return p.buildDistinct(pos, node.Distinct)
	case node.Strided != nil:
		return p.buildStrided(node.Strided)
	case node.Place.Value != "":
		defer p.leave(p.enter(pos, node.Place))
		return p.location()
	default:
		return ir.TypeOf(p.buildType(node.Type))
	}
}

func (p *parser) buildAttrs(nodes []*attrNode) []*ir.Attr {
	list, size := make([]*ir.Attr, len(nodes)), 0
	for i, node := range nodes {
		list[i] = p.buildAttr(node)
		size += list[i].TextSize()
		p.limitText(syntax.PosOf(node.Pos), size)
	}
	return list
}

func (p *parser) buildLiteral(pos diag.Pos, node *literalNode) *ir.Attr {
	var t *ir.Type
	if node.Type != nil {
		t = p.buildType(node.Type)
	}
	switch {
	case node.Number != "":
		return p.buildNumber(pos, node.Number, t)
	case node.String != "":
		return ir.TypedString(p.unquote(pos, node.String), t)
	case node.Dialect != "":
		return p.buildDialectAttr(pos, node.Dialect[1:], node.Body, t)
	case node.Elements == "dense" && node.Body.Value != "" && t == nil:
		return p.buildTypeFirst(pos, node.Body)
	case node.Body.Value == "" || t == nil:
		p.Expectedf(pos, "'%s<...> : type'", node.Elements)
	}
	return p.buildElements(pos, node.Elements, node.Body, t)
}

func (p *parser) buildDialectAttr(pos diag.Pos, name string, body lexer.Token, t *ir.Type) *ir.Attr {
	if isAlias(name, body) {
		a := p.attrAliases[name]
		if a == nil {
			p.Failf(pos, "undefined symbol alias id '%s'", name)
		}
		p.spendText(pos, a.TextSize())
		return a
	}
	name, body = prettyForm(name, body)
	if parse := syntax.AttrReader(name); parse != nil {
		defer p.leave(p.enter(pos, body))
		return parse(p)
	}
	text, symbols := p.carriedBody(pos, "#"+name, body)
	return ir.NewDialectAttr(name, text, t, symbols...)
}

func (p *parser) buildDict(node *dictNode) *ir.Attr {
	entries, seen, size := make([]ir.NamedAttr, len(node.Entries)), entryNames(nil), 0
	for i, entry := range node.Entries {
		pos := syntax.PosOf(entry.Pos)
		entries[i] = ir.NamedAttr{Name: p.entryName(pos, entry.Name, entries[:i], &seen), Value: ir.Unit}
		if entry.Value != nil {
			entries[i].Value = p.buildAttr(entry.Value)
		}
		size += entries[i].Value.TextSize()
		p.limitText(pos, size)
	}
	return ir.Dict(entries...)
}

func (p *parser) buildStrided(node *stridedNode) *ir.Attr {
	size := func(node *sizeNode) int64 {
		if node.Text == "?" {
			return ir.Dynamic
		}
		return p.int64Of(syntax.PosOf(node.Pos), node.Text)
	}
	var offset int64
	if node.Offset != nil {
		offset = size(node.Offset)
	}
	strides := make([]int64, len(node.Strides))
	for i, stride := range node.Strides {
		strides[i] = size(stride)
	}
	return ir.Strided(strides, offset)
}

// buildDistinct makes `distinct[number]<attribute>`. All with one number are the same attribute.
func (p *parser) buildDistinct(pos diag.Pos, node *distinctNode) *ir.Attr {
	number, referenced := p.int64Of(pos, node.Number), ir.Unit
	if node.Referenced != nil {
		referenced = p.buildAttr(node.Referenced)
	}
	p.meetForeign()
	if p.foreign.distinct == nil {
		p.foreign.distinct = map[int64]*ir.Attr{}
	}
	if earlier := p.foreign.distinct[number]; earlier != nil && earlier != referenced {
		p.Failf(pos, "referenced attribute does not match previous definition: %s", earlier)
	}
	p.foreign.distinct[number] = referenced
	distinct := ir.Distinct(number, referenced)
	p.mentionsIn(pos, distinct.Str())
	return distinct
}
