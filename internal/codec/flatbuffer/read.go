package flatbuffer

import (
	"cmp"
	"fmt"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

const (
	// maxNesting leaves room for the module, the function and a type, so that the text of a graph can be read again.
	maxNesting = parser.MaxNesting - 10
	// maxWaiting is how long a chain of operators may be in which each is listed before the one that it needs.
	maxWaiting = 100_000
)

// block is a block of the file.
type block struct {
	table
	name   string
	region *region
	// open is set while it is being read, and used from then on.
	open, used bool
}

type region struct{ name string }

// reader turns one file into a module.
type reader struct {
	builder   ir.Builder
	reading   *release.Reading
	version   version
	types     []elementType
	operators []operator

	module *ir.Op
	// bodies gives the regions by their names, and the blocks by theirs and their region.
	bodies    map[bodyName][]*block
	variables map[string]*ir.Op // by the name of their tensor
	constants map[storedConstant]*ir.Attr
	places    map[diag.Pos]place

	nesting, waiting int
}

// bodyName is the name of a region, or with `in` that of one of its blocks.
type bodyName struct {
	in   *region
	name string
}

// Read returns the module in a flatbuffer, for reading.Upgrade, and has the source describe its positions.
// Constants stay slices of the source.
func Read(source *diag.Source, reading *release.Reading) (module *ir.Op, err error) {
	r := &reader{
		reading: reading, bodies: map[bodyName][]*block{}, variables: map[string]*ir.Op{},
		constants: map[storedConstant]*ir.Attr{}, places: map[diag.Pos]place{},
	}
	source.Describe = r.describe
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.Diagnostic
		default:
			panic(cause)
		}
	}()
	f := newFile(source.Text)
	f.require(0, 0, offsetSize, "the header")
	r.readGraph(f.tableAt(0))
	return r.module, nil
}

func (r *reader) readGraph(graph table) {
	r.version = readVersion(graph)
	if r.version.is080() {
		r.types, r.operators = elementTypes080(), operators080()
		r.reading.Given = min(cmp.Or(r.reading.Given, releaseOf080), releaseOf080)
	} else {
		r.types, r.operators = elementTypes(), operators()
		r.reading.Given = cmp.Or(r.reading.Given, release.Default)
	}
	blocks := r.listBlocks(graph)
	if len(blocks) == 0 {
		graph.failf("the file holds no graph")
	}
	refuseEarlyDraft(graph, r.version, blocks)

	r.builder.Loc = ir.Loc{Pos: diag.At(graph.pos), Attr: ir.UnknownLoc}
	r.module = r.builder.Create(builtin.Module, ir.OperationState{})
	r.builder.NewBlock(r.module.Region(0))
	entry := cmp.Or(r.bodyNamed(graph, bodyName{name: mainName}), blocks[0])
	r.readFunction(cmp.Or(r.bodyNamed(graph, bodyName{entry.region, mainName}), entry), mainName, nil)
	for i, b := range blocks {
		switch {
		case b.used:
		case b.name == b.region.name && b.name != "" && ir.Symbols(r.module).Lookup(b.name) == nil:
			r.readFunction(b, b.name, nil)
		default:
			r.readFunction(b, fmt.Sprintf("%s_%d", b.name, i), ir.String("private"))
		}
	}
}

func (r *reader) listBlocks(graph table) (all []*block) {
	for _, t := range graph.children(graphRegions) {
		t.requireOnly(regionFields, "a region")
		owner := &region{name: t.text(regionName)}
		for i, t := range t.children(regionBlocks) {
			t.requireOnly(blockFields, "a block")
			b := &block{table: t, name: t.text(blockName), region: owner}
			all, r.bodies[bodyName{owner, b.name}] = append(all, b), append(r.bodies[bodyName{owner, b.name}], b)
			if i == 0 {
				r.bodies[bodyName{name: owner.name}] = append(r.bodies[bodyName{name: owner.name}], b)
			}
		}
	}
	return all
}

// bodyNamed returns the block with a name, or the first block of the region with it, or nil.
func (r *reader) bodyNamed(user table, name bodyName) *block {
	found := r.bodies[name]
	if len(found) > 1 {
		user.failf("%d regions or blocks have the name %q", len(found), name.name)
	}
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

func (r *reader) readFunction(b *block, name string, visibility *ir.Attr) {
	body := r.readBlock(b, nil, fn.Return)
	signature := ir.Function(ir.TypesOf(body.Entry().Args()), body.Entry().Last().Operands().Types())
	r.builder.MoveTo(ir.AtEnd(r.module.Body()))
	r.builder.Loc = r.locate(b.table, place{"block", b.name, nil}, ir.UnknownLoc)
	r.builder.Create(fn.Func, ir.OperationState{Regions: []*ir.Region{body}, Attrs: []ir.NamedAttr{
		ir.With("sym_name", ir.String(name)), ir.With("function_type", ir.TypeOf(signature)),
		ir.With("sym_visibility", visibility),
	}})
}

// place is what stands at a position, in the terms of the file.
type place struct {
	kind, name string
	in         *block
}

// locate returns the location for what is made of a table.
func (r *reader) locate(t table, p place, attr *ir.Attr) ir.Loc {
	r.places[diag.At(t.pos)] = p
	return ir.Loc{Pos: diag.At(t.pos), Attr: attr}
}

func (r *reader) describe(pos diag.Pos) string {
	words := fmt.Sprintf("offset %d", pos.Offset())
	if p, ok := r.places[pos]; ok {
		words += fmt.Sprintf(", %s %.200q", p.kind, p.name)
		if p.in != nil {
			words += fmt.Sprintf(" in %.200q", p.in.name)
		}
	}
	return words
}
