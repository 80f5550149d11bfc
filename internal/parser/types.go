package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

var shapedKinds = map[string]ir.TypeKind{"tensor": ir.TensorType, "vector": ir.VectorType, "memref": ir.MemRefType}

// Type reads a type. Models repeat a few dozen types thousands of times, so the
// grammar sees each distinct text once.
func (p *parser) Type() *ir.Type {
	// No type's text is the start of another's, so a known text up to the first > is the whole type.
	if c := p.peek(); c == 't' || c == '!' || c == 'v' {
		ahead := p.text[p.pos:min(p.pos+128, len(p.text))]
		ahead = ahead[:strings.IndexByte(ahead, '>')+1]
		if t := p.types[ahead]; t != nil {
			p.advance(p.pos + len(ahead))
			return t
		}
	}
	if p.peek() == '(' {
		return p.functionType()
	}
	start, end := p.pos, p.typeEnd()
	text := p.text[start:end]
	t := p.types[text]
	if t == nil {
		t = p.plainType(text)
		if t == nil {
			t = p.parseType(end)
		}
		if t.TextSize() <= len(text)+longestCached {
			p.types[text] = t
		}
	}
	p.advance(end)
	return t
}

func (p *parser) functionType() *ir.Type {
	defer p.nest()()
	pos, inputs := p.Pos(), p.parenthesizedTypes()
	p.Expect("->")
	results, size := p.ResultTypes(), 0
	for _, t := range slices.Concat(inputs, results) {
		size += t.TextSize()
	}
	p.spendText(pos, size)
	return ir.Function(inputs, results)
}

func (p *parser) parseType(end int) *ir.Type {
	if pos := p.Pos(); p.peek() == '!' {
		name, body := p.dialectName(end)
		return p.buildDialectType(pos, name, body)
	}
	pos, node := p.Pos(), p.parseGrammar(end, "type")
	if node.Type == nil {
		p.Expectedf(pos, "non-function type")
	}
	return p.buildType(node.Type)
}

// typeEnd returns the end of the type that is next.
func (s *scanner) typeEnd() int {
	if s.peek() == '(' {
		return s.functionTypeEnd()
	}
	end := s.identEnd(s.pos)
	if s.peek() == '!' {
		end = s.suffixEnd(s.pos)
	} else if end == s.pos {
		s.failHere("expected non-function type")
	}
	return s.withBody(end)
}

func (s *scanner) functionTypeEnd() int {
	defer func(pos int) { s.pos = pos }(s.pos)
	s.advance(s.bracketsEnd(s.pos))
	s.Expect("->")
	if s.peek() == '(' {
		return s.bracketsEnd(s.pos)
	}
	return s.typeEnd()
}

// withBody extends a name that ends at end over the `<...>` after it, if there is one.
func (s *scanner) withBody(end int) int {
	if next := s.skipSpace(end); s.byteAt(next) == '<' {
		return s.bracketsEnd(next)
	}
	return end
}

// plainType reads a keyword such as f32, or a ranked tensor without spaces in its shape and without
// an encoding. It returns nil for all else. A small model has only such types, and so builds no grammar.
func (p *parser) plainType(text string) *ir.Type {
	rest, isTensor := strings.CutPrefix(text, "tensor<")
	if !isTensor {
		return keywordType(text)
	}
	shape := make([]int64, 0, 8)
	for {
		size, after, _ := strings.Cut(rest, "x")
		if size == "?" {
			shape = append(shape, ir.Dynamic)
		} else if size == "" || !isDigit(size[0]) {
			break
		} else if n, err := strconv.ParseInt(size, 10, 64); err == nil {
			shape = append(shape, n)
		} else {
			return nil
		}
		rest = after
	}
	end := p.pos + len(text) - len(">")
	elem := p.plainElement(end+len(">")-len(rest), end)
	if elem == nil || !canHold(ir.TensorType, elem) || len(shape) > MaxRank {
		return nil
	}
	t := ir.Tensor(shape, elem)
	p.spendText(p.Pos(), t.TextSize())
	return t
}

// plainElement returns the keyword or the dialect's type that fills the text from start to end, or nil.
func (p *parser) plainElement(start, end int) *ir.Type {
	if p.byteAt(start) != '!' {
		return keywordType(p.text[start:max(start, end)])
	}
	defer func(pos int) { p.pos = pos }(p.pos)
	p.pos = start
	if p.typeEnd() != end {
		return nil
	}
	return p.Type()
}

// keywordType returns the type that is written as one word, or nil.
func keywordType(word string) *ir.Type {
	switch word {
	case "index":
		return ir.Index
	case "f32":
		return ir.F32
	case "none":
		return ir.None
	case "f80":
		return ir.WideFloat(80)
	case "f128":
		return ir.WideFloat(128)
	}
	for signedness, prefix := range [...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"} {
		if digits, ok := strings.CutPrefix(word, prefix); ok {
			if width, err := strconv.ParseUint(digits, 10, 32); err == nil && width <= MaxIntegerWidth {
				return ir.Integer(int(width), ir.Signedness(signedness))
			}
		}
	}
	if i := slices.IndexFunc(scalar.Formats, func(f *scalar.Format) bool { return f.Name == word }); i >= 0 {
		return ir.FloatOf(scalar.Formats[i])
	}
	return nil
}

func (p *parser) Types() []*ir.Type {
	first := len(p.typeStack)
	for more := true; more; more = p.Accept(",") {
		count := len(p.typeStack)
		t := p.Type() // which may leave the types inside it on the stack
		p.typeStack = append(p.typeStack[:count], t)
	}
	return slices.Clip(p.typeStack[first:])
}

func (p *parser) ResultTypes() []*ir.Type {
	if p.peek() == '(' {
		return p.parenthesizedTypes()
	}
	t := p.Type()
	p.typeStack = append(p.typeStack, t)
	return slices.Clip(p.typeStack[len(p.typeStack)-1:])
}

func (p *parser) parenthesizedTypes() []*ir.Type {
	p.Expect("(")
	if p.Accept(")") {
		return nil
	}
	list := p.Types()
	p.Expect(")")
	return list
}

func (p *parser) buildType(node *typeNode) *ir.Type {
	var t *ir.Type
	switch pos := syntax.PosOf(node.Pos); {
	case node.Shaped != nil:
		t = p.buildShaped(pos, node.Shaped)
	case node.Complex != nil:
		component := p.buildType(node.Complex)
		if !component.IsInteger() && !component.IsFloat() {
			p.Failf(syntax.PosOf(node.Complex.Pos), "invalid element type for complex")
		}
		t = ir.Complex(component)
	case node.Tuple != nil:
		t = ir.Tuple(p.buildTypes(node.Tuple.Members))
	case node.Function != nil:
		t = ir.Function(p.buildTypes(node.Function.Inputs), p.buildTypes(node.Function.Results))
	case node.Dialect != "":
		t = p.buildDialectType(pos, node.Dialect[1:], node.Body)
	default:
		t = keywordType(node.Name)
		if t == nil {
			p.Expectedf(pos, "a type or an attribute value, found '%s'", node.Name)
		}
	}
	p.spendText(syntax.PosOf(node.Pos), t.TextSize())
	return t
}

func (p *parser) buildTypes(nodes []*typeNode) []*ir.Type {
	list, size := make([]*ir.Type, len(nodes)), 0
	for i, node := range nodes {
		list[i] = p.buildType(node)
		size += list[i].TextSize()
		p.limitText(syntax.PosOf(node.Pos), size)
	}
	return list
}

func (p *parser) buildShaped(pos diag.Pos, node *shapedNode) *ir.Type {
	kind, elem := shapedKinds[node.Keyword], p.buildType(node.Elem)
	if !canHold(kind, elem) {
		p.Failf(syntax.PosOf(node.Elem.Pos), "invalid %s element type '%s'", node.Keyword, elem)
	}
	params := slices.DeleteFunc(p.buildAttrs(node.Params), func(a *ir.Attr) bool {
		// The identity layout and memory space 0 are the defaults.
		return kind == ir.MemRefType &&
			(a.Is(ir.AffineMapAttr) && a.AffineMap().IsIdentity() || a.Is(ir.IntegerAttr) && a.Int() == 0)
	})
	if len(params) > map[ir.TypeKind]int{ir.TensorType: 1, ir.MemRefType: 2}[kind] {
		p.Expectedf(syntax.PosOf(node.Params[len(node.Params)-1].Pos), "'>' in %s type", node.Keyword)
	}
	dims := compactSpace(node.Dims)
	if dims == "*x" && kind != ir.VectorType {
		return ir.Unranked(kind, elem, params...)
	}
	shape, scalable := p.buildShape(pos, kind, dims)
	if slices.Contains(scalable, true) {
		return ir.ScalableVector(shape, scalable, elem)
	}
	return ir.Shaped(kind, shape, elem, params...)
}

func (p *parser) buildShape(pos diag.Pos, kind ir.TypeKind, dims string) (shape []int64, scalable []bool) {
	for size := range strings.FieldsFuncSeq(dims, func(c rune) bool { return c == 'x' }) {
		digits := size
		if kind == ir.VectorType {
			digits = strings.Trim(size, "[]")
		}
		n, err := strconv.ParseInt(digits, 10, 64)
		switch {
		case kind == ir.VectorType && n <= 0:
			p.Failf(pos, "vector types must have positive constant sizes but got %s", size)
		case len(shape) == MaxRank:
			p.Failf(pos, "this type has more than %d dimensions", MaxRank)
		case size == "?":
			n = ir.Dynamic
		case err != nil:
			p.Failf(pos, "invalid dimension '%s'", size)
		}
		shape, scalable = append(shape, n), append(scalable, digits != size)
	}
	return shape, scalable
}

func canHold(container ir.TypeKind, elem *ir.Type) bool {
	switch elem.Kind() {
	case ir.IntegerType, ir.IndexType, ir.FloatType, ir.DialectType:
		return true
	case ir.ComplexType, ir.VectorType:
		return container != ir.VectorType
	default:
		return elem.Kind() == ir.MemRefType && container == ir.MemRefType
	}
}

func (p *parser) buildDialectType(pos diag.Pos, name string, body lexer.Token) *ir.Type {
	if isAlias(name, body) {
		t := p.typeAliases[name]
		if t == nil {
			p.Failf(pos, "undefined symbol alias id '%s'", name)
		}
		p.spendText(pos, t.TextSize())
		return t
	}
	name, body = prettyForm(name, body)
	if parse := syntax.TypeReader(name); parse != nil {
		defer p.leave(p.enter(pos, body))
		return parse(p)
	}
	text, _ := p.carriedBody(pos, "!"+name, body)
	return ir.NewDialectType(name, p.firstSpelling(text), nil)
}

// firstSpelling returns the body of an unknown type as the part first had it. Such a
// type is its text, but its own dialect would read `[2, 3]` and `[2,3]` alike.
func (p *parser) firstSpelling(body string) string {
	if !strings.Contains(body, ",") || strings.Contains(body, `\`) {
		return body
	}
	p.requireMainParser()
	if p.foreign.typeBodies == nil {
		p.foreign.typeBodies = map[string]string{}
	}
	pieces := strings.Split(body, `"`)
	for i := 0; i < len(pieces); i += 2 { // the others are strings
		pieces[i] = strings.ReplaceAll(pieces[i], ", ", ",")
	}
	key := strings.Join(pieces, `"`)
	if p.foreign.typeBodies[key] == "" {
		p.foreign.typeBodies[key] = body
	}
	return p.foreign.typeBodies[key]
}

// signature is the meaning of the text `(A, B) -> R`: its inputs, and then its results.
type signature struct {
	types         [6]*ir.Type
	inputs, count uint8
}

func (p *parser) Signature(s *ir.ParseState, operands []ir.Ref) {
	pos := p.Pos()
	inputs, results := p.signature()
	if len(inputs) != len(operands) {
		p.Expectedf(pos, "%d operand types but had %d", len(operands), len(inputs))
	}
	p.ResolveEach(s, inputs, operands)
	s.Types = append(s.Types, results...)
}

// signature returns slices that are valid until it is called again.
func (p *parser) signature() (inputs, results []*ir.Type) {
	if pos := p.Pos(); p.peek() != '(' {
		t := p.Type()
		if t.Kind() != ir.FunctionType {
			p.Expectedf(pos, "function type")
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
	if m := &known.meaning; strings.HasSuffix(line, ">\n") && !strings.HasSuffix(line, "->\n") &&
		!strings.Contains(line, "//") &&
		p.pos == p.skipSpace(end) && p.spent <= spent+longestCached && len(inputs)+len(results) <= len(m.types) {
		known.text, m.inputs, m.count = line, uint8(len(inputs)), uint8(len(inputs)+len(results))
		copy(m.types[copy(m.types[:], inputs):], results)
	}
	return inputs, results
}
