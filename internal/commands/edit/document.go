package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// document is a text and its operations as it spells them: they are neither upgraded nor verified.
type document struct {
	diag.Part
	module  *ir.Op
	outline *parser.Outline
	// spans are the extents of the operations, up to their last tokens.
	spans map[*ir.Op]parser.Extent
	// tokens are those of each operation from its name on. A region is one token.
	tokens map[*ir.Op][]token
	labels map[*ir.Block][]token
	names  map[*ir.Value]valueName
}

// token is a piece of an operation or of a label.
type token struct {
	lex.Token
	// gap has the white space and the comments in front of it.
	gap    string
	region *ir.Region
}

// valueName is how a text refers to a value.
type valueName struct {
	base   string // with its sigil
	member int
	// isGrouped is set if the base stands for several results.
	isGrouped bool
}

func (n valueName) String() string {
	if n.isGrouped {
		return n.key()
	}
	return n.base
}

// key is the same for all the spellings of one name, such as %a and %a#0.
func (n valueName) key() string { return n.base + "#" + strconv.Itoa(n.member) }

func keyOfValue(text string) string {
	base, digits, _ := strings.Cut(text, "#")
	member, _ := strconv.Atoi(digits) // none is 0
	return valueName{base: base, member: member}.key()
}

func readDocument(input driver.Input, part diag.Part) (*document, error) {
	module, outline, err := input.Outline(part)
	if err != nil {
		return nil, err
	}
	d := &document{
		Part: part, module: module, outline: outline,
		spans: map[*ir.Op]parser.Extent{}, tokens: map[*ir.Op][]token{},
		labels: map[*ir.Block][]token{}, names: map[*ir.Value]valueName{},
	}
	for op := range module.NestedPostOrder() {
		d.index(op)
	}
	d.index(module)
	return d, nil
}

func (d *document) isWritten(op *ir.Op) bool {
	_, ok := d.spans[op]
	return ok
}

func (d *document) hasBraces(region *ir.Region) bool {
	_, ok := d.outline.Regions[region]
	return ok
}

func (d *document) slice(start, end int) string { return d.Source.Text[start:end] }

// index cuts an operation into tokens. Those inside it must have been indexed.
func (d *document) index(op *ir.Op) {
	extent, isWritten := d.outline.Operations[op]
	if !isWritten {
		return
	}
	regions := slices.DeleteFunc(slices.Clone(op.Regions()), func(r *ir.Region) bool { return !d.hasBraces(r) })
	slices.SortFunc(regions, func(a, b *ir.Region) int {
		return cmp.Compare(d.outline.Regions[a].Start, d.outline.Regions[b].Start)
	})
	var tokens []token
	from := op.Loc.Pos.Offset()
	for _, region := range regions {
		braces := d.outline.Regions[region]
		tokens = d.appendTokens(tokens, from, braces.Start)
		whole := lex.Token{Text: d.slice(braces.Start, braces.End), Start: braces.Start}
		gap := d.slice(tokens[len(tokens)-1].End(), braces.Start)
		tokens = append(tokens, token{Token: whole, gap: gap, region: region})
		from = braces.End
		d.indexLabels(region)
	}
	tokens = d.appendTokens(tokens, from, extent.End)
	d.tokens[op] = tokens
	d.spans[op] = parser.Extent{Start: extent.Start, End: tokens[len(tokens)-1].End()}
	d.nameResults(op)
}

func (d *document) appendTokens(tokens []token, start, end int) []token {
	for t := range lex.Code(d.Source.Text, start, end) {
		if n := len(tokens); awaitsType(tokens) && t.Kind != lex.Punctuation {
			tokens[n-2].Text = d.slice(tokens[n-2].Start, t.End())
			tokens = tokens[:n-1]
		} else {
			tokens = append(tokens, token{Token: t, gap: d.slice(start, t.Start)})
		}
		start = t.End()
	}
	return tokens
}

// awaitsType reports whether some tokens end in the value of an attribute and a colon. Its meaning depends on the
// type that follows, so the three become one token.
func awaitsType(tokens []token) bool {
	n := len(tokens)
	if n < 3 || tokens[n-1].Text != ":" {
		return false
	}
	return isUntypedElements(tokens[n-2]) || tokens[n-2].Kind == lex.Number && tokens[n-3].Text == "="
}

func isUntypedElements(t token) bool {
	keyword, _, _ := strings.Cut(t.Text, "<")
	if t.Kind != lex.Group || keyword != "dense" && keyword != "sparse" && keyword != "dense_resource" {
		return false
	}
	for first := range lex.Tokens(t.Text, 0, len(t.Text)) {
		return first.Text == t.Text
	}
	return false
}

// indexLabels finds the label of each block of a region that has one, and the names of all their arguments.
func (d *document) indexLabels(region *ir.Region) {
	braces := d.outline.Regions[region]
	from := braces.Start + len("{")
	for _, block := range region.Blocks() {
		if end := d.labelEnd(from, braces.End); end > from {
			d.labels[block] = d.appendTokens(nil, from, end)
			from = end
		}
		for op := range block.Ops() {
			from = max(from, d.spans[op].End)
		}
		for _, arg := range block.Args() {
			d.nameArgument(arg)
		}
	}
}

// labelEnd returns the end of the label that comes next, or start if none does.
func (d *document) labelEnd(start, end int) int {
	depth, isFirst := 0, true
	for t := range lex.Code(d.Source.Text, start, end) {
		switch {
		case isFirst && t.Kind != lex.Block:
			return start
		case t.Text == "(":
			depth++
		case t.Text == ")":
			depth--
		case t.Text == ":" && depth == 0:
			return t.End()
		}
		isFirst = false
	}
	return start
}

func (d *document) nameArgument(arg *ir.Value) {
	if arg.Loc().Pos == diag.NoPos {
		return
	}
	for t := range lex.Tokens(d.Source.Text, arg.Loc().Pos.Offset(), d.End) {
		if t.Kind == lex.Value {
			base, _, _ := strings.Cut(t.Text, "#")
			d.names[arg] = valueName{base: base}
		}
		return
	}
}

// resultList returns the text in front of the name of an operation, such as `%a, %b:2 = `.
func (d *document) resultList(op *ir.Op) string {
	return d.slice(d.spans[op].Start, op.Loc.Pos.Offset())
}

func (d *document) nameResults(op *ir.Op) {
	list, next, base := d.resultList(op), 0, ""
	for t := range lex.Code(list, 0, len(list)) {
		switch t.Kind {
		case lex.Value:
			base = t.Text
			d.names[op.Result(next)] = valueName{base: base}
			next++
		case lex.Number:
			count, _ := strconv.Atoi(t.Text) // the parser has read it
			first := next - 1
			for member := range count {
				d.names[op.Result(first+member)] = valueName{base, member, count > 1}
				next = first + member + 1
			}
		}
	}
}

// valuesByName returns the values that the tokens of an operation can refer to. An operand wins over an argument
// of the same name, since the declaration of an argument is found by its offset.
func (d *document) valuesByName(op *ir.Op) map[string]*ir.Value {
	values := map[string]*ir.Value{}
	for _, v := range slices.Concat(op.Results(), entryArguments(op), op.Operands().Values()) {
		values[d.names[v].key()] = v
	}
	return values
}

func entryArguments(op *ir.Op) (args []*ir.Value) {
	for _, region := range op.Regions() {
		if entry := region.Entry(); entry != nil {
			args = append(args, entry.Args()...)
		}
	}
	return args
}

// meaning returns the attribute or the type that a token spells, or nil.
func (d *document) meaning(t token) *ir.Attr {
	if t.Kind != lex.Group && t.Kind != lex.Alias && t.Kind != lex.Number {
		return nil
	}
	return d.outline.Meaning(parser.Extent{Start: t.Start, End: t.End()})
}

// key is equal for two tokens of any documents that mean the same.
func (d *document) key(t token) string {
	if a := d.meaning(t); a != nil {
		return keyOfAttr(a)
	}
	return t.Text
}

// keyOfAttr is equal for equal attributes of two documents. Those that name a resource are not one pointer.
func keyOfAttr(a *ir.Attr) string {
	if a == nil {
		return ""
	}
	return string(a.Append(nil, weightsByAddress{}))
}

// weightsByAddress keeps weights out of a key. Equal ones are interned.
type weightsByAddress struct{}

func (weightsByAddress) Restyle(buf []byte, a *ir.Attr) ([]byte, bool) {
	if !a.Is(ir.DenseAttr) {
		return buf, false
	}
	return fmt.Appendf(buf, "dense<%p>", a), true
}

// inStep visits the operations that stand at the same places of two trees, the roots included.
func inStep(a, b *ir.Op, visit func(a, b *ir.Op)) {
	visit(a, b)
	blocksInStep(a, b, func(a, b *ir.Block) {
		for x, y := a.First(), b.First(); x != nil && y != nil; x, y = x.Next(), y.Next() {
			inStep(x, y, visit)
		}
	})
}

// argumentsInStep visits the arguments that stand at the same places in the blocks of two operations.
func argumentsInStep(a, b *ir.Op, visit func(a, b *ir.Value)) {
	blocksInStep(a, b, func(a, b *ir.Block) {
		for i := range min(len(a.Args()), len(b.Args())) {
			visit(a.Arg(i), b.Arg(i))
		}
	})
}

func blocksInStep(a, b *ir.Op, visit func(a, b *ir.Block)) {
	for i := range min(len(a.Regions()), len(b.Regions())) {
		blocksA, blocksB := a.Region(i).Blocks(), b.Region(i).Blocks()
		for j := range min(len(blocksA), len(blocksB)) {
			visit(blocksA[j], blocksB[j])
		}
	}
}
