package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Since LLVM 23 a constant may give its type first: `dense<tensor<2xi32> : [1 : i32, 2 : i32]>`.

func (p *parser) atShapedType() bool {
	c := p.peek()
	if c != 't' && c != 'v' && c != 'm' {
		return c == '!'
	}
	return p.PeekKeyword() != "true"
}

// buildTypeFirst reads a constant that the grammar has found without a type after it.
func (p *parser) buildTypeFirst(pos diag.Pos, body lexer.Token) *ir.Attr {
	defer p.leave(p.enter(pos, body))
	p.Expect("<")
	if !p.atShapedType() {
		p.Expectedf(pos, "'dense<...> : type'")
	}
	return p.typeFirstLiteral(pos)
}

// typeFirstLiteral reads what follows `dense<`.
func (p *parser) typeFirstLiteral(pos diag.Pos) *ir.Attr {
	t := p.Type()
	p.requireStatic(pos, t)
	if !t.Storage().IsNumber() {
		p.Failf(pos, "elements of type '%s' cannot be read after their type: put the type last", t.Elem())
	}
	p.Expect(":")
	l := &literal{elem: t.Storage(), isList: p.peek() == '[', isTyped: true}
	p.literalItem(l, 0)
	p.Expect(">")
	stored := p.typedLiteral(pos, l, t.WithElem(t.Storage()))
	if t.Elem() == t.Storage() {
		return stored
	}
	return ir.TypeFirst(t, stored)
}

// typedElement reads a number with its type, which must be elem.
func (p *parser) typedElement(elem *ir.Type) uint64 {
	pos := p.Pos()
	if c := p.peek(); c == 't' || c == 'f' {
		return p.element(elem)
	}
	number := p.number()
	var t *ir.Type
	if p.Accept(":") {
		t = p.Type()
	}
	if t == elem {
		return p.numberBits(pos, number, elem)
	}
	a := p.buildNumber(pos, number, t)
	if a.Type() != elem {
		p.Failf(pos, "incompatible attribute for element type: expected '%s', got '%s'", elem, a.Type())
	}
	return a.Bits()
}
