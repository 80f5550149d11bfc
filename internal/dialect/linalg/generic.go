package linalg

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Generic. The first is that of the named operations too.
const (
	segmentsSlot = iota
	mapsSlot
	iteratorsSlot
	docSlot
	libraryCallSlot
)

var (
	insAndOuts = []ir.Slot{{Name: "inputs", Arity: ir.Variadic}, ir.Many(ir.AnyShaped, "outputs")}
	mapList    = ir.ListOf(ir.AnyAffineMap, "AffineMap array attribute")
)

// Generic is the structured operation that spells out its nest and its body.
var Generic = define(ir.OpDef{
	Name:     "linalg.generic",
	Operands: insAndOuts,
	Attrs: []ir.AttrSlot{
		segmentsSlot: ir.SegmentSizes,
		mapsSlot:     {Name: "indexing_maps", Kind: mapList},
		iteratorsSlot: {
			Name: "iterator_types", Kind: ir.ListOf(IteratorType.Kind, "Iterator type should be an enum."),
		},
		docSlot:         {Name: "doc", Kind: ir.AnyString, Optional: true},
		libraryCallSlot: {Name: "library_call", Kind: ir.AnyString, Optional: true},
	},
	Traits: ir.Local,
	Syntax: &syntax.Irregular{
		Read: parseGeneric, Write: printGeneric,
		Spells: []string{"indexing_maps", "iterator_types", "doc", "library_call"},
	},
	ArgName: argNames("out"),
}, structure{
	numInits: segmentedInits,
	nest: func(op *ir.Op) Nest {
		return Nest{op.Attr(mapsSlot).Members(), op.Attr(iteratorsSlot).Members()}
	},
})

func segmentedInits(op *ir.Op) int { return int(op.Attr(segmentsSlot).Ints()[1]) }

// NewGeneric makes a Generic whose results have the types of its inits, and then its body.
func NewGeneric(b *ir.Builder, inputs, inits []*ir.Value, nest Nest, body Body) *ir.Op {
	return build(b, Generic, inputs, inits, body, ir.Segments(len(inputs), len(inits)),
		ir.With("indexing_maps", ir.List(nest.Maps...)), ir.With("iterator_types", ir.List(nest.Iterators...)))
}

func argNames(init string) func(*ir.Value) string {
	return func(arg *ir.Value) string {
		if arg.Index() < (Structured{arg.Block().Parent()}).NumInputs() {
			return "in"
		}
		return init
	}
}

func parseGeneric(r ir.Reader, s *ir.ParseState) {
	pos := r.Pos()
	if r.At("{") {
		r.AttrDict(s)
	} else {
		s.Attrs = append(s.Attrs, r.Attr().Entries()...)
	}
	i := slices.IndexFunc(s.Attrs, func(e ir.NamedAttr) bool {
		return e.Name == "iterator_types" && e.Value.Is(ir.ListAttr)
	})
	if i < 0 {
		r.Expectedf(pos, "\"iterator_types\" array attribute")
	}
	iterators := slices.Clone(s.Attrs[i].Value.Members())
	for loop, word := range iterators {
		if !word.Is(ir.StringAttr) || !slices.Contains(IteratorType.Cases, word.Str()) {
			r.Failf(pos, "unexpected iterator_type (%s)", word)
		}
		iterators[loop] = Parallel
		if word.Str() != Parallel.Body() {
			iterators[loop] = Reduction
		}
	}
	s.Attrs[i].Value = ir.List(iterators...)
	segments := ir.Segments(readInsAndOuts(r, s))
	if r.Accept("attrs") {
		r.Expect("=")
		r.AttrDict(s)
	}
	s.Attrs = append(s.Attrs, segments)
	r.Region(s)
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
}

func printGeneric(w ir.Writer, op *ir.Op) {
	w.Text(" {")
	if op.HasAttr(docSlot) {
		w.Text("doc = ")
		w.Attr(op.Attr(docSlot))
		w.Text(", ")
	}
	w.Text("indexing_maps = ")
	w.Attr(op.Attr(mapsSlot))
	w.Text(", iterator_types = [")
	for loop, iterator := range op.Attr(iteratorsSlot).Members() {
		if loop > 0 {
			w.Text(", ")
		}
		if iterator == Parallel {
			w.Text(`"parallel"`)
		} else {
			w.Text(`"reduction"`)
		}
	}
	w.Text("]")
	if op.HasAttr(libraryCallSlot) {
		w.Text(", library_call = ")
		w.Attr(op.Attr(libraryCallSlot))
	}
	w.Text("}")
	writeInsAndOuts(w, op)
	w.KeywordAttrDict(op, "attrs = ")
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
	syntax.WriteArrow(w, op)
}
