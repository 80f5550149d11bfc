package parser

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// opaqueReader reads one operation as text with holes.
type opaqueReader struct {
	*parser
	opaqueReading
	state    *ir.ParseState
	text     *ir.Text
	indent   int    // of the line on which the operation starts
	copied   int    // where the text starts that no piece holds yet
	closers  []byte // of the brackets that are open
	previous byte   // the last of the token before this one
	// bodyDepth is the number of closers inside the body of a dialect's type or attribute, and 0 outside any.
	bodyDepth int
	// locationEnd is where the `loc(...)` ends that is being read.
	locationEnd int
	// labels are the blocks that regions which stay text define, and branches all that the text names.
	labels   map[string]bool
	branches []mention
	hasText  bool // some region stays text

	// The rest is for the names of values; see opaque_names.go.
	results []ir.Ref
	outside *valueScope
	// undefined are the values that have been named since the last region, and that nothing defines.
	undefined []mention
	// candidates are the defined ones that could be declarations. A region follows the first inFront of them.
	candidates []mention
	inFront    int
	arguments  map[string]bool // of the regions so far
	free       []freeNames
}

func (p *parser) readOpaque(s *ir.ParseState, name string, results []ir.Ref, how opaqueReading) {
	if c := p.peek(); c == '=' || c == ',' { // atRegion would take it for an entry, once it came first
		p.Expectedf(s.Pos, "an operation, but '%c' follows '%s'", c, name)
	}
	o := &opaqueReader{
		parser: p, opaqueReading: how, state: s, text: &ir.Text{},
		indent: p.indentAt(s.Pos.Offset()), copied: s.Pos.Offset() + len(name),
		results: results, outside: p.values, arguments: map[string]bool{},
	}
	s.Def, s.Regions = ir.DescribeOpaque(name, o.text), []*ir.Region{}
	s.Def.DefaultDialect = unknownDialect
	o.tokens()
	o.bindUndefined()
	o.bindFreeNames()
	o.bindBranches()
	s.Def.DefaultDialect = ""
	s.Types = append(s.Types, slices.Repeat([]*ir.Type{ir.Untyped}, countOf(results))...)
}

// tokens takes in all up to the end of the operation.
func (o *opaqueReader) tokens() {
	source, end := o.parser.text, o.copied
	// What follows the name of an operation with results belongs to it, even if it looks like a generic form.
	mayEnd, afterName := o.peek() != '"' || len(o.results) == 0, false
	for len(o.closers) > 0 || !o.atOperationEnd(mayEnd) {
		if o.atEnd() {
			o.Expectedf(o.state.Pos, "'%c' before the end of the file, in the text of '%s'",
				o.closers[len(o.closers)-1], o.state.Def.Name)
		}
		o.space(end)
		if afterName && o.pos == end && isSuffixPart(o.peek()) { // the name may be printed as one that would run on
			o.hole(end, end, ir.Piece{Text: " "})
		}
		afterName = strings.ContainsRune("%^#!", rune(o.peek())) && isSuffixPart(o.byteAt(o.pos+1))
		end = o.token()
		if end == o.locationEnd {
			o.copyUpTo(end)
			o.text.Locations[len(o.text.Locations)-1][1] = len(o.text.Pieces)
		}
		o.previous = source[end-1]
		mayEnd = !strings.ContainsRune(",:=", rune(o.previous)) && !strings.HasSuffix(source[:end], "->")
		if o.bodyDepth > 0 { // two slashes start no comment there
			o.pos = o.runEnd(end, isSpace)
		} else {
			o.advance(end)
		}
	}
	o.copyUpTo(end)
}

func (s *scanner) indentAt(i int) int {
	const longest = 1024 // a file may be one line
	from := max(i-longest, 0)
	line := s.text[from+strings.LastIndexAny(s.text[from:i], "\n\r")+1 : i]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func (o *opaqueReader) copyUpTo(end int) {
	if end > o.copied {
		o.text.Pieces = append(o.text.Pieces, ir.Piece{Text: o.parser.text[o.copied:end]})
	}
	o.copied = end
}

// hole puts a piece in the place of the text from start to end, and returns its number.
func (o *opaqueReader) hole(start, end int, piece ir.Piece) int {
	o.copyUpTo(start)
	o.copied, o.text.Pieces = end, append(o.text.Pieces, piece)
	return len(o.text.Pieces) - 1
}

// space keeps the line break in front of the next token, without the comments there.
func (o *opaqueReader) space(from int) {
	if start, startsLine := o.lineStartBefore(o.pos); startsLine {
		o.hole(from, o.pos, ir.Piece{Kind: ir.LineBreakPiece, Index: max(o.pos-start-o.indent, 0)})
	}
}

// token takes in the next token, and returns its end.
func (o *opaqueReader) token() int {
	start, source := o.pos, o.parser.text
	switch c, named := o.peek(), isSuffixPart(o.byteAt(o.pos+1)); {
	case c == '%' && named && o.bodyDepth == 0:
		return o.value()
	case c == '^' && named && o.bodyDepth == 0:
		return o.branch()
	case c == '{' && o.bodyDepth == 0 && o.atRegion():
		if o.unread == nil {
			return o.region()
		}
		o.hasText, o.text.Unread = true, o.unread
	case c == '@' && (ir.IsNameStart(o.byteAt(start+1)) || o.byteAt(start+1) == '"'):
		symbol, end := o.symbolAt(start)
		o.text.Symbols = append(o.text.Symbols, symbol)
		return end
	case (c == '#' || c == '!') && named:
		end, isAlias := o.sigilNameAt(start)
		if isAlias {
			o.alias(start, end)
		}
		o.noteAttr(start, end)
		return end
	case c == '"':
		end := o.stringEnd(start)
		if o.hasText && o.isQuotedName(start) {
			o.text.Operations = append(o.text.Operations, source[start+1:end-1])
		}
		return end
	case ir.IsNameStart(c):
		end := o.wordAt(start)
		if source[start:end] == "loc" {
			o.noteLocation(start, end)
		}
		if o.hasText && o.isFullName(start) && o.lookup(source[start:end]) != nil {
			o.text.Operations = append(o.text.Operations, source[start:end])
		}
		return end
	case isDigit(c):
		end, _ := o.numberEnd(start)
		return end
	case c == '-' && o.byteAt(start+1) == '>':
		return start + len("->")
	}
	o.bracket()
	return start + 1
}

// bracket keeps count of the brackets. An angle is one only where it opens the body of a
// type or an attribute, and may be left open, since it could also have meant "less than".
func (o *opaqueReader) bracket() {
	inAngles := len(o.closers) > 0 && o.closers[len(o.closers)-1] == '>'
	switch c := o.peek(); c {
	case '(', '[', '{':
		o.closers = append(o.closers, ")]}"[strings.IndexByte("([{", c)])
	case '<':
		if o.byteAt(o.pos+1) != '=' && (inAngles || o.opensBody(o.pos)) {
			o.closers = append(o.closers, '>')
			if o.bodyDepth == 0 && o.opensDialectBody(o.pos) {
				o.bodyDepth = len(o.closers)
			}
		}
	case '>':
		if inAngles {
			o.closers = o.closers[:len(o.closers)-1]
		}
	case ')', ']', '}':
		open := strings.TrimRight(string(o.closers), ">")
		if !strings.HasSuffix(open, string(c)) {
			o.Failf(o.Pos(), "unbalanced '%c' in the text of '%s'", c, o.state.Def.Name)
		}
		o.closers = o.closers[:len(open)-1]
	}
	if len(o.closers) < o.bodyDepth {
		o.bodyDepth = 0
	}
	if len(o.closers) > MaxNesting {
		o.Failf(o.Pos(), "brackets are nested more than %d deep", MaxNesting)
	}
}

// opensBody reports whether the angle at i stands right after a name that is not a value's.
func (s *scanner) opensBody(i int) bool {
	name := i
	for name > 0 && ir.IsNamePart(s.text[name-1]) {
		name--
	}
	return name < i && (name == 0 || s.text[name-1] != '%' || s.optionalSuffixEnd(name-1) < i)
}

func (o *opaqueReader) alias(start, end int) {
	name := o.parser.text[start:end]
	piece := ir.Piece{Kind: ir.AliasPiece, Text: name, Attr: o.aliased(name)}
	if later := &o.foreign.laterAliases; piece.Attr == nil && (len(*later) == 0 || (*later)[len(*later)-1] != o.text) {
		*later = append(*later, o.text)
	}
	o.hole(start, end, piece)
}

// noteLocation marks the `loc(...)` that a word opens, if it is one and not a clause of that name.
func (o *opaqueReader) noteLocation(start, wordEnd int) {
	open := o.skipSpace(wordEnd)
	if start < o.locationEnd || o.byteAt(open) != '(' {
		return
	}
	place := scanner{text: o.parser.text, pos: o.skipSpace(open + 1)}
	if slices.ContainsFunc([]string{`"`, "#", "callsite", "fused"}, place.At) {
		o.copyUpTo(start)
		o.locationEnd = o.bracketsEnd(open)
		o.text.Locations = append(o.text.Locations, [2]int{len(o.text.Pieces), len(o.text.Pieces)})
	}
}

// noteAttr keeps an attribute that has a grammar, or an alias, if it stands in the heading of a symbol.
func (o *opaqueReader) noteAttr(start, end int) {
	name := o.parser.text[start:end]
	if name[0] != '#' || o.bodyDepth > 0 || len(o.results)+len(o.state.Regions) > 0 || len(o.text.Symbols) == 0 {
		return
	}
	if a := o.aliased(name); a != nil {
		o.text.Attrs = append(o.text.Attrs, a)
	} else if syntax.AttrReader(name[1:]) != nil {
		o.ReadAt(diag.At(start), func(r ir.Reader) { o.text.Attrs = append(o.text.Attrs, r.Attr()) })
	}
}

// requireExplicitEnd fails if a region ends in a known operation with results, as that of vector.mask does.
// A terminator that the text leaves out may use them, so no pass may see them as dead.
func (o *opaqueReader) requireExplicitEnd(region *ir.Region) {
	for _, block := range region.Blocks() {
		if last := block.Last(); last != nil && last.NumResults() > 0 && !last.Has(ir.Unregistered) {
			o.Failf(last.Loc.Pos, "the region ends in '%s', whose results it may yield", last.Name())
		}
	}
}

func (o *opaqueReader) branch() int {
	start, end := o.pos, o.suffixEnd(o.pos)
	name := o.parser.text[start:end]
	if o.hasText && slices.Contains(o.closers, '}') && o.isLabel(start) {
		if o.labels == nil {
			o.labels = map[string]bool{}
		}
		o.labels[name] = true
	}
	o.branches = append(o.branches, mention{
		Ref: ir.Ref{Name: name, Pos: diag.At(start)}, piece: o.hole(start, end, ir.Piece{Text: name}),
	})
	return end
}

func (o *opaqueReader) bindBranches() {
	for _, branch := range o.branches {
		if !o.labels[branch.Name] {
			o.text.Pieces[branch.piece] = ir.Piece{Kind: ir.SuccessorPiece, Index: len(o.state.Successors)}
			o.ReadAt(branch.Pos, func(r ir.Reader) { r.Successor(o.state) })
		}
	}
}
