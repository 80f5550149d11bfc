package linalg

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// function is a kind of Elementwise. Most are also a named operation, whose name is that of the kind
// unless it is given.
type function struct {
	kind    string
	inputs  int
	formula formula
	name    string
}

const unnamed = "-"

var functions = []function{
	{"exp", 1, apply(math.Exp), ""},
	{"log", 1, apply(math.Log), ""},
	{"abs", 1, apply(math.AbsF), ""},
	{"ceil", 1, apply(math.Ceil), ""},
	{"floor", 1, apply(math.Floor), ""},
	{"negf", 1, apply(arith.NegF), ""},
	{"reciprocal", 1, reciprocal, ""},
	{"round", 1, apply(math.Round), ""},
	{"sqrt", 1, apply(math.Sqrt), ""},
	{"rsqrt", 1, apply(math.Rsqrt), ""},
	{"square", 1, square, ""},
	{"tanh", 1, apply(math.Tanh), ""},
	{"erf", 1, apply(math.Erf), ""},
	{"add", 2, binary(add), ""},
	{"sub", 2, binary(subtract), ""},
	{"mul", 2, binary(multiply), ""},
	{"div", 2, binary(divide), ""},
	{"div_unsigned", 2, binary(divideUnsigned), ""},
	{"max_signed", 2, binary(maximum), "max"},
	{"min_signed", 2, binary(minimum), "min"},
	{"max_unsigned", 2, binary(maxUnsigned), unnamed},
	{"min_unsigned", 2, binary(minUnsigned), unnamed},
	{"powf", 2, apply(math.PowF), ""},
	{"select", 3, apply(arith.Select), ""},
}

var elementwiseKind, namedFunctions = defineFunctions()

// Select is its second input where its first is true, and its third elsewhere.
var Select = namedFunctions[slices.Index(elementwiseKind.Cases, "select")]

func defineFunctions() (*ir.Enum, []*ir.OpDef) {
	kinds, defs := make([]string, len(functions)), make([]*ir.OpDef, len(functions))
	for i, f := range functions {
		kinds[i] = f.kind
		if f.name != unnamed {
			defs[i] = elementwise(cmp.Or(f.name, f.kind), f.inputs, f.formula)
		}
	}
	return syntax.DefineEnum("linalg.elementwise_kind", "allowed 32-bit signless integer cases", kinds...), defs
}

func functionOf(kind *ir.Attr) function {
	return functions[slices.Index(elementwiseKind.Cases, kind.Body())]
}

const kindSlot = mapsSlot + 1

// Elementwise applies one of the functions to inputs that its maps may transpose or broadcast.
var Elementwise = define(ir.OpDef{
	Name:     "linalg.elementwise",
	Operands: insAndOuts,
	Attrs: []ir.AttrSlot{
		segmentsSlot: ir.SegmentSizes,
		mapsSlot:     {Name: "indexing_maps", Kind: mapList},
		kindSlot:     {Name: "kind", Kind: elementwiseKind.Kind},
	},
	Traits: ir.ImpliedRegions,
	Syntax: &syntax.Irregular{
		Read: parseElementwise, Write: printElementwise, Spells: []string{"kind", "indexing_maps"},
	},
	Inlines: areIdentities,
	Verify:  func(op *ir.Op) error { return verifyCounts(op, functionOf(op.Attr(kindSlot)).inputs) },
}, structure{oneInit, func(op *ir.Op) Nest {
	return Nest{op.Attr(mapsSlot).Members(), elementwiseNest(op).Iterators}
}})

// areIdentities reports whether a list holds only the maps that the custom form of an Elementwise leaves out.
func areIdentities(maps *ir.Attr) bool {
	return mapList.Holds(maps) && !slices.ContainsFunc(maps.Members(), func(m *ir.Attr) bool {
		return m != ir.IdentityMap(m.AffineMap().NumDims)
	})
}

func parseElementwise(r ir.Reader, s *ir.ParseState) {
	kind := readKind(r, s)
	s.Set("kind", kind)
	parseNamed(r, s, functionOf(kind).inputs, functionOf(kind).formula)
	if s.Get("indexing_maps") == nil {
		rank := len(shapeOf(s.Operands[len(s.Operands)-1].Type()))
		s.Set("indexing_maps", ir.List(slices.Repeat([]*ir.Attr{ir.IdentityMap(rank)}, len(s.Operands))...))
	}
}

func printElementwise(w ir.Writer, op *ir.Op) {
	w.Text(" kind=")
	w.Attr(op.Attr(kindSlot))
	printNamed(w, op)
}

// readKind reads `kind=#linalg.elementwise_kind<add>`, or the `<add>` of later releases.
func readKind(r ir.Reader, s *ir.ParseState) *ir.Attr {
	if r.At("<") {
		s.Spelling |= ir.InlineAttrs
		return r.AttrBody(elementwiseKind.Name)
	}
	r.Expect("kind")
	r.Expect("=")
	pos, kind := r.Pos(), r.Attr()
	if !elementwiseKind.Kind.Holds(kind) {
		r.Expectedf(pos, "ElementwiseKind attribute")
	}
	return kind
}

// ShortElementwise is the form of an Elementwise that has its kind in angle brackets alone.
var ShortElementwise = &syntax.Irregular{
	Read: parseElementwise, Spells: []string{"kind", "indexing_maps"},
	Write: func(w ir.Writer, op *ir.Op) {
		w.Text(" <" + op.Attr(kindSlot).Body() + ">")
		printNamed(w, op)
	},
}
