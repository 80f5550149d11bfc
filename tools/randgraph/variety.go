package randgraph

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// variety takes a graph beyond the types of TOSA 1.0, to those that exporters write.
type variety struct {
	// guises says how the graph spells some of its integers.
	guises map[*ir.Type]guise
	// forgottenShare is the chance that a type does not tell a size.
	forgottenShare float64
}

// guise is an element type, and the integers that it is stored as.
type guise struct {
	spelling string
	stored   *ir.Type
}

func plain(t *ir.Type) guise { return guise{t.String(), t} }

func unsigned(width int) guise { return plain(ir.Integer(width, ir.Unsigned)) }

var (
	quantized8  = guise{"!quant.uniform<i8:f32, 0.5:-3>", ir.I8}
	quantizedU8 = guise{"!quant.uniform<u8:f32, 0.5:131>", unsigned(8).stored}
	quantized16 = guise{"!quant.uniform<i16:f32, 0.25>", ir.I16}
	quantized32 = guise{"!quant.uniform<i32:f32, 0.125>", ir.I32}

	guiseSets = []map[*ir.Type]guise{
		{},
		{ir.I8: unsigned(8)},
		{ir.I8: unsigned(8), ir.I16: unsigned(16)},
		{ir.I8: unsigned(8), ir.I16: unsigned(16), ir.I32: unsigned(32)},
		{ir.I8: quantized8, ir.I16: quantized16},
		{ir.I8: quantized8, ir.I16: quantized16, ir.I32: quantized32},
		{ir.I8: quantizedU8},
		{ir.I8: plain(ir.I4), ir.F32: plain(ir.F64)},
		{ir.I8: plain(ir.I16), ir.I32: plain(ir.I64)},
		{ir.I8: quantizedU8, ir.I32: quantized32},
	}
)

// GenerateVaried is Generate with unsigned, quantized and other unusual elements, and with types that do not tell
// every size. Not all operators take those, so some of its graphs are not valid.
func GenerateVaried(seed uint64, operators int) string {
	g := newGraph(seed)
	g.variety = variety{pick(g, guiseSets...), pick(g, 0, 0, 0.15, 0.4)}
	return g.generate(operators)
}

func (g *graph) stored(elem *ir.Type) *ir.Type {
	if worn, ok := g.guises[elem]; ok {
		return worn.stored
	}
	return elem
}

func (g *graph) typeOf(elem *ir.Type, shape []int) string {
	if worn, ok := g.guises[elem]; ok {
		return tensorOf(worn.spelling, shape)
	}
	return typeOf(elem, shape)
}

// lessKnown is typeOf, without some of the sizes or even the rank.
func (g *graph) lessKnown(elem *ir.Type, shape []int) string {
	if g.forgottenShare > 0 && g.chance(g.forgottenShare/4) {
		return strings.Replace(g.typeOf(elem, nil), "<", "<*x", 1)
	}
	shape = slices.Clone(shape)
	for axis := range shape {
		if g.forgottenShare > 0 && g.chance(g.forgottenShare) {
			shape[axis] = dynamic
		}
	}
	return g.typeOf(elem, shape)
}

// defineLike returns a new value of the very type of v.
func (g *graph) defineLike(v *value) *value {
	twin := g.define(v.elem, v.shape)
	twin.typ = v.typ
	return twin
}

// castToLessKnown hides sizes of an argument, whose own type keeps them so that inputs can be drawn.
func (g *graph) castToLessKnown(v *value) *value {
	typ := g.lessKnown(v.elem, v.shape)
	if typ == v.typ {
		return v
	}
	cast := g.define(v.elem, v.shape)
	cast.typ = typ
	g.linef("%s = tensor.cast %s : %s to %s", cast.name, v.operand().name, v.typ, typ)
	return cast
}
