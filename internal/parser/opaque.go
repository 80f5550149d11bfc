package parser

import (
	"slices"
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
)

// opaqueReader reads one operation as text with holes.
type opaqueReader struct {
	*parser
	opaqueReading
	state   *ir.OpState
	text    *ir.Text
	indent  int    // of the line on which the operation starts
	copied  int    // where the text starts that no piece holds yet
	closers []byte // of the brackets that are open
	// undefined are the values that have been named since the last region, and that nothing defines.
	undefined []mention
	// labels are the blocks that regions which stay text define, and branches all that the text names.
	labels   map[string]bool
	branches []mention
	hasText  bool // some region stays text
}

// mention is a name whose piece is filled in once its role is known.
type mention struct {
	ir.Ref
	piece   int
	isTyped bool // it stands as `%name: type` in brackets
}

func (p *parser) readOpaque(s *ir.OpState, name string, results int, how opaqueReading) {
	if c := p.peek(); c == '=' || c == ',' { // atRegion would take it for an entry, once it came first
		p.Failf(s.Pos, "expected an operation, but '%c' follows '%s'", c, name)
	}
	end := s.Pos.Offset() + len(name)
	o := opaqueReader{parser: p, opaqueReading: how, state: s, text: &ir.Text{}, indent: p.indentAt(s.Pos.Offset()), copied: end}
	s.Def, s.Regions = ir.DescribeOpaque(name, o.text), []*ir.Region{}
	s.Def.DefaultDialect = unknownDialect
	if how.regions == isolatedRegions {
		s.Def.Traits |= ir.Isolated
	}
	// What follows the name of an operation with results belongs to it, even if it looks like a generic form.
	mayEnd, behindName := p.peek() != '"' || results == 0, false
	for len(o.closers) > 0 || !p.atOperationEnd(mayEnd) {
		if p.atEnd() {
			p.Failf(s.Pos, "expected '%c' before the end of the file, in the text of '%s'", o.closers[len(o.closers)-1], name)
		}
		// A name may be printed as another, which would run on into this token.
		if o.space(end); behindName && p.pos == end && isSuffixPart(p.peek()) {
			o.hole(end, end, ir.Piece{Text: " "})
		}
		behindName = strings.ContainsRune("%^#!", rune(p.peek())) && isSuffixPart(p.byteAt(p.pos+1))
		end = o.token()
		mayEnd = !strings.ContainsRune(",:=", rune(p.text[end-1])) && !strings.HasSuffix(p.text[:end], "->")
		p.advance(end)
	}
	o.copyUpTo(end)
	o.bindUndefined(results)
	o.bindBranches()
	s.Def.Traits, s.Def.DefaultDialect = s.Def.Traits&^ir.Isolated, ""
	s.Types = append(s.Types, slices.Repeat([]*ir.Type{ir.Untyped}, results)...)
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
	case c == '%' && named:
		return o.value()
	case c == '^' && named:
		return o.branch()
	case c == '{' && o.atRegion():
		if o.regions != textRegions {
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
		return end
	case c == '"':
		end := o.stringEnd(start)
		if o.hasText && o.isQuotedName(start) {
			o.text.Operations = append(o.text.Operations, source[start+1:end-1])
		}
		return end
	case ir.IsNameStart(c):
		end := o.wordAt(start)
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
	if len(o.closers) > MaxNesting {
		o.Failf(o.Pos(), "brackets are nested more than %d deep", MaxNesting)
	}
}

// opensBody reports whether the angle at i stands right behind a name that is not a value's.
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

func (o *opaqueReader) value() int {
	start, end := o.pos, o.suffixEnd(o.pos)
	isTyped := len(o.closers) > 0 && o.byteAt(o.skipSpace(end)) == ':'
	shadows := o.regions == isolatedRegions && len(o.closers) > 0 && o.byteAt(end) == ':'
	if member := o.skipSpace(end); o.byteAt(member) == '#' && isDigit(o.byteAt(member+1)) {
		end = o.suffixEnd(member)
	}
	ref := o.Operand()
	piece := o.hole(start, end, ir.Piece{Text: o.parser.text[start:end]})
	if b := o.values.lookup(ref.Name); b.first != nil && !shadows {
		o.use(piece, o.result(b, ref))
	} else {
		o.undefined = append(o.undefined, mention{ref, piece, isTyped})
	}
	return end
}

func (o *opaqueReader) use(piece int, v *ir.Value) {
	o.text.Pieces[piece] = ir.Piece{Kind: ir.OperandPiece, Index: len(o.state.Operands)}
	o.state.Operands = append(o.state.Operands, v)
}

// region reads a region. Unless that opens with a label, the undefined values in front of it are its arguments.
func (o *opaqueReader) region() int {
	start, number := o.pos, len(o.state.Regions)
	var args []ir.Argument
	if o.byteAt(o.skipSpace(start+1)) != '^' {
		for _, named := range o.undefined {
			i := slices.IndexFunc(args, func(arg ir.Argument) bool { return arg.Name == named.Name })
			if i < 0 {
				i, args = len(args), append(args, ir.Argument{Ref: named.Ref, Type: ir.Untyped})
			}
			o.text.Pieces[named.piece] = ir.Piece{Kind: ir.ArgumentPiece, Region: number, Index: i}
		}
		o.undefined = nil
	}
	o.requireExplicitEnd(o.Region(o.state, args...))
	o.requireOwnArguments(number)
	o.hole(start, o.regionEnd, ir.Piece{Kind: ir.RegionPiece, Index: number})
	return o.regionEnd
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

// requireOwnArguments fails if a region has used a name that was taken for an argument of an earlier one.
func (o *opaqueReader) requireOwnArguments(number int) {
	for _, earlier := range o.state.Regions[:number] {
		for _, arg := range earlier.Entry().Args() {
			start := arg.Loc().Pos.Offset()
			for _, use := range o.values.forward[o.parser.text[start+1:o.suffixEnd(start)]] {
				if use.Pos > o.state.Pos {
					o.Failf(use.Pos, "'%%%s' is an argument of several regions", use.Name)
				}
			}
		}
	}
}

// bindUndefined settles the values that are no region's arguments. Those of regions that stay text get
// names that the printer gives to no other value. Those of a declaration mean nothing. The others are defined later.
func (o *opaqueReader) bindUndefined(results int) {
	declares := results == 0 && len(o.text.Symbols) > 0
	clash := slices.ContainsFunc(o.undefined, func(m mention) bool { return m.Name[0] != '_' })
	for _, named := range o.undefined {
		switch piece := &o.text.Pieces[named.piece]; {
		case o.hasText && clash:
			piece.Text = "%_" + piece.Text[1:]
		case o.hasText || declares && named.isTyped:
		default:
			o.use(named.piece, o.resolve(named.Ref, ir.Untyped))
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
	o.branches = append(o.branches, mention{Ref: ir.Ref{Name: name, Pos: diag.At(start)}, piece: o.hole(start, end, ir.Piece{Text: name})})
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
