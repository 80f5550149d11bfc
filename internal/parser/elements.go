package parser

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/hextext"
)

// denseAttr reads `dense<...> : type` without the grammar, passing over hex digits only once.
func (p *parser) denseAttr() *ir.Attr {
	pos := p.Pos()
	p.Expect("dense")
	open := p.pos
	p.Expect("<")
	if digits, ok := p.acceptHex(); ok {
		p.Expect(">")
		p.Expect(":")
		return p.buildHex(pos, digits, p.Type())
	}
	if p.atShapedType() {
		return p.typeFirstLiteral(pos)
	}
	p.pos = open
	body := lexer.Token{Value: p.take(p.literalEnd()), Pos: lexer.Position{Offset: open}}
	p.Expect(":")
	return p.buildElements(pos, "dense", body, p.Type())
}

// ElementsOf implements ir.Reader.
func (p *parser) ElementsOf(t *ir.Type) *ir.Attr {
	pos, keyword := p.Pos(), p.Keyword()
	if !hasLiteralBody(keyword) || keyword == "array" {
		p.Expectedf(pos, "an elements attribute")
	}
	open := p.pos
	p.Expect("<")
	if keyword == "dense" {
		if digits, ok := p.acceptHex(); ok {
			p.Expect(">")
			return p.buildHex(pos, digits, t)
		}
	}
	p.pos = open
	return p.buildElements(pos, keyword, lexer.Token{Value: p.take(p.literalEnd()), Pos: lexer.Position{Offset: open}}, t)
}

// literalEnd is bracketsEnd for a list of elements, which can be long and seldom hides a '>'.
func (p *parser) literalEnd() int {
	end := p.pos + strings.IndexByte(p.text[p.pos:], '>') + 1
	if body := p.text[p.pos:end]; body == "" || strings.IndexByte(body, '"') >= 0 || strings.IndexByte(body, '/') >= 0 {
		return p.bracketsEnd(p.pos)
	}
	return end
}

// acceptHex reads a string of the form "0x...", if one is next, and returns its digits in upper case.
func (p *parser) acceptHex() (string, bool) {
	if !strings.HasPrefix(p.text[p.pos:], `"0x`) {
		return "", false
	}
	start := p.pos + len(`"0x`)
	end := start + hextext.UpperLen(p.text[start:])
	digits := p.text[start:end]
	if p.byteAt(end) != '"' {
		end = p.runEnd(end, isHexDigit)
		digits = strings.ToUpper(p.text[start:end])
	}
	if p.byteAt(end) != '"' || len(digits)%2 != 0 {
		p.Expectedf(diag.At(end), "string containing hex digits starting with `0x`, two for each byte")
	}
	p.advance(end + 1)
	return digits, true
}

func (p *parser) buildHex(pos diag.Pos, digits string, t *ir.Type) *ir.Attr {
	p.requireStatic(pos, t)
	if !t.Elem().IsNumber() {
		return ir.Verbatim(`dense<"0x`+digits+`">`, t)
	}
	a, err := ir.DenseHex(t, digits)
	if err != nil {
		p.Failf(pos, "%v", err)
	}
	return a
}

func (p *parser) requireStatic(pos diag.Pos, t *ir.Type) {
	if !t.IsShaped() {
		p.Failf(pos, "elements literal must be a shaped type")
	}
	if !t.IsStatic() {
		p.Failf(pos, "elements literal type must have static shape")
	}
}

// buildElements reads the body of a constant, now that its type is known.
func (p *parser) buildElements(pos diag.Pos, keyword string, body lexer.Token, t *ir.Type) *ir.Attr {
	if keyword != "dense_resource" || !t.IsShaped() {
		p.requireStatic(pos, t)
	}
	// MLIR holds the elements of a dialect's type as strings.
	holdsNumbers := t.Elem().IsNumber() || t.Storage().IsNumber() && !strings.Contains(body.Value, `"`)
	if keyword == "opaque" || keyword != "dense_resource" && !holdsNumbers {
		return p.buildVerbatim(pos, keyword, body, t)
	}
	defer p.leave(p.enter(pos, body))
	p.Expect("<")
	var a *ir.Attr
	switch keyword {
	case "dense":
		a = p.denseLiteral(pos, t)
	case "sparse":
		a = p.sparseLiteral(pos, t)
	default:
		a = p.resources.named(p.entryKey()).As(t)
	}
	p.Expect(">")
	return a
}

// buildVerbatim keeps a constant of strings, complex or wide numbers as text, spaced as MLIR spaces it.
func (p *parser) buildVerbatim(pos diag.Pos, keyword string, body lexer.Token, t *ir.Type) *ir.Attr {
	defer p.leave(p.enter(pos, body))
	text, inPair := []byte(keyword), false
	for !p.atEnd() {
		switch at, c := p.Pos(), p.peek(); {
		case c == '"':
			text = ir.AppendQuoted(text, p.Quoted())
		case (c == '-' || isDigit(c)) && inPair && t.Elem().Kind() == ir.ComplexType && t.Elem().Component().IsNumber():
			component := t.Elem().Component()
			text = component.Scalar().AppendText(text, p.numberBits(at, p.number(), component))
		default:
			inPair = c == '(' || inPair && c != ')'
			text = append(text, p.take(p.pos+1)...)
			if c == ',' && !inPair {
				text = append(text, ' ')
			}
		}
	}
	return ir.Verbatim(string(text), t)
}

// literal is a list of elements, or a single one, before it has a type.
type literal struct {
	elem   *ir.Type
	data   []byte
	shape  []int64 // -1 where a list has not ended yet
	isList bool
	// isTyped says that each element is followed by its type.
	isTyped bool
}

func (p *parser) denseLiteral(pos diag.Pos, t *ir.Type) *ir.Attr {
	if digits, ok := p.acceptHex(); ok {
		return p.buildHex(pos, digits, t)
	}
	if p.peek() == '>' {
		if t.NumElements() != 0 {
			p.Failf(pos, "parsed zero elements, but type (%s) expected at least 1", t)
		}
		return ir.Dense(t, nil)
	}
	return p.typedLiteral(pos, p.literal(t.Storage()), t)
}

func (p *parser) typedLiteral(pos diag.Pos, l *literal, t *ir.Type) *ir.Attr {
	if l.isList && !slices.Equal(l.shape, t.Shape()) {
		p.Failf(pos, "inferred shape of elements literal ([%s]) does not match type ([%s])",
			ir.JoinSizes(l.shape, ", "), ir.JoinSizes(t.Shape(), ", "))
	}
	if t.NumElements() == 0 {
		return ir.Dense(t, nil)
	}
	return ir.DenseCopy(t, l.data)
}

// literal returns what is valid until it is called again.
func (p *parser) literal(elem *ir.Type) *literal {
	l := &p.lastLiteral
	*l = literal{elem: elem, isList: p.peek() == '[', data: l.data[:0], shape: l.shape[:0]}
	p.literalItem(l, 0)
	return l
}

// literalItem reads an element or a list, at a depth. The first one of each depth sets the shape.
func (p *parser) literalItem(l *literal, depth int) {
	const inconsistent = "tensor literal is invalid; ranks are not consistent between elements"
	pos := p.Pos()
	if p.peek() != '[' {
		if depth != len(l.shape) {
			p.Failf(pos, inconsistent)
		}
		if l.isTyped {
			l.data = ir.AppendElement(l.data, l.elem, p.typedElement(l.elem))
		} else {
			l.data = ir.AppendElement(l.data, l.elem, p.element(l.elem))
		}
		return
	}
	if depth == len(l.shape) {
		if len(l.data) > 0 {
			p.Failf(pos, inconsistent)
		}
		l.shape = append(l.shape, -1)
		if depth > MaxNesting {
			p.Failf(pos, "brackets are nested more than %d deep", MaxNesting)
		}
	}
	count := int64(0)
	p.List("[", "]", func() {
		p.literalItem(l, depth+1)
		count++
	})
	if l.shape[depth] >= 0 && l.shape[depth] != count {
		p.Failf(pos, inconsistent)
	}
	l.shape[depth] = count
}

func (p *parser) element(t *ir.Type) uint64 {
	pos := p.Pos()
	if c := p.peek(); c != 't' && c != 'f' {
		return p.numberBits(pos, p.number(), t)
	}
	word := p.Keyword()
	if word != "true" && word != "false" || t.Width() != 1 {
		p.Expectedf(pos, "a number of type '%s', found '%s'", t, word)
	}
	return ir.Bool(word == "true").Bits()
}

func (p *parser) sparseLiteral(pos diag.Pos, t *ir.Type) *ir.Attr {
	rank := int64(t.Rank())
	indices := &literal{shape: []int64{0, rank}, isList: true}
	if p.peek() != '>' {
		indices = p.literal(ir.I64)
		p.Expect(",")
	}
	if !indices.isList {
		indices.shape = []int64{1, rank}
	}
	if !slices.Equal(indices.shape[1:], []int64{rank}) && (rank != 1 || len(indices.shape) != 1) {
		p.Expectedf(pos, "shape ([%s]); inferred shape of indices literal ([%s])",
			ir.JoinSizes(t.Shape(), ", "), ir.JoinSizes(indices.shape, ", "))
	}
	places := p.typedLiteral(pos, indices, ir.Tensor(indices.shape, ir.I64))
	count := indices.shape[0]
	for i, index := range places.Elements().Ints() {
		if index < 0 || index >= t.Dim(i%t.Rank()) {
			p.Failf(pos, "sparse index #%d is not contained within the value shape", i/t.Rank())
		}
	}
	return ir.Sparse(t, places, p.denseLiteral(pos, ir.Tensor([]int64{count}, t.Elem())))
}

// denseArray reads the `<i64: 1, 2>` of a dense array.
func (p *parser) denseArray() *ir.Attr {
	p.Expect("<")
	pos, elem := p.Pos(), p.Type()
	if !ir.IsArrayElement(elem) {
		p.Expectedf(pos, "an integer or float type of 1 bit or whole bytes, got '%s'", elem)
	}
	if !elem.IsNumber() {
		var numbers []string
		for more := p.Accept(":"); more; more = p.Accept(",") {
			numbers = append(numbers, p.buildNumber(p.Pos(), p.number(), elem).Str())
		}
		p.Expect(">")
		return ir.WideArray(elem, numbers)
	}
	values := make([]int64, 0, 8)
	for more := p.Accept(":"); more; more = p.Accept(",") {
		values = append(values, elem.Scalar().Int(p.element(elem)))
	}
	p.Expect(">")
	return ir.Array(elem, values)
}
