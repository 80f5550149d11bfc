package linalg

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Body fills the block of a structured operation, with the builder at its end, and returns what it yields.
type Body func(args []*ir.Value) []*ir.Value

// build makes a structured operation, and then its body.
func build(b *ir.Builder, def *ir.OpDef, inputs, inits []*ir.Value, body Body, attrs ...ir.NamedAttr) *ir.Op {
	operands := append(append(make([]*ir.Value, 0, 8), inputs...), inits...)
	op := b.Create(def, ir.OperationState{Operands: operands, Types: tensorTypes(inits), Attrs: attrs})
	fill(b, op.Region(0), operands, body)
	return op
}

// fill gives a region the block that takes an element of each operand.
func fill(b *ir.Builder, region *ir.Region, operands []*ir.Value, body Body) {
	elements := make([]*ir.Type, 0, 8)
	for _, operand := range operands {
		elements = append(elements, elementOf(operand.Type()))
	}
	block := b.NewBlock(region, elements...)
	defer b.MoveTo(b.MoveTo(ir.AtEnd(block)))
	b.Statement(Yield, body(block.Args())...)
}

// Yield ends the body of a structured operation.
var Yield = ir.Define(ir.OpDef{
	Name:     "linalg.yield",
	Operands: []ir.Slot{{Name: "values", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Form("($values^)? attr-dict (`:` type($values)^)?"),
	Verify:   verifyYield,
})

// Index is the counter of one loop of the structured operation around it; see IndexOp.
var Index = ir.Define(ir.OpDef{
	Name:    "linalg.index",
	Attrs:   []ir.AttrSlot{{Name: "dim", Kind: ir.I64Value}},
	Results: []ir.Slot{{Name: "result", Type: ir.IndexOnly}},
	Traits:  ir.Pure,
	Syntax:  syntax.Form("int($dim) attr-dict `:` type($result)"),
	Verify:  verifyIndex,
})

// IndexOp is a view of an Index.
type IndexOp struct{ *ir.Op }

// Loop returns which loop is counted.
func (i IndexOp) Loop() int { return int(i.Attr(0).Int()) }

// NewIndex returns the counter of a loop.
func NewIndex(b *ir.Builder, loop int) *ir.Value {
	return b.ValueWith(Index, ir.Index, nil, ir.With("dim", ir.Int(ir.I64, int64(loop))))
}
