package printer

import (
	"cmp"
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
)

var aliasStems = map[ir.AttrKind]string{ir.LocationAttr: "#loc", ir.AffineMapAttr: "#map", ir.AffineSetAttr: "#set"}

type alias struct {
	attr *ir.Attr
	// depth puts an alias after those that its definition uses.
	depth int
	// trailing aliases are defined at the end of the file; only the locations of operations can wait.
	trailing bool
}

// aliasTable holds the attributes that are printed by name, and the blobs that they refer to.
type aliasTable struct {
	ordered   []*alias
	seen      map[*ir.Attr]*alias
	names     map[*ir.Attr]string
	resources []*ir.Resource
	listed    map[*ir.Resource]bool
	// kept are the aliases of the file that opaque operations name.
	kept   []ir.Piece
	isKept map[string]bool
}

// collectAliases numbers the aliases of each kind in the order in which the text first uses them.
func (d *document) collectAliases(root *ir.Op) {
	if d.LocalScope {
		return
	}
	t := &d.aliases
	t.seen = map[*ir.Attr]*alias{}
	t.names = map[*ir.Attr]string{}
	t.listed = map[*ir.Resource]bool{}
	t.isKept = map[string]bool{}
	d.visitOp(root)
	slices.SortStableFunc(t.ordered, func(a, b *alias) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(aliasStems[a.attr.Kind()], aliasStems[b.attr.Kind()]))
	})
	counts := map[string]int{}
	for _, a := range t.ordered {
		stem := aliasStems[a.attr.Kind()]
		t.names[a.attr] = stem
		if counts[stem] > 0 {
			t.names[a.attr] += strconv.Itoa(counts[stem])
		}
		counts[stem]++
	}
}

func (d *document) visitOp(op *ir.Op) {
	d.visitLoc(op.Loc, true)
	generic := d.Generic || op.Def.Syntax == nil
	if generic {
		if op.IsOpaque() {
			d.aliases.visitText(op.Def.Text)
		}
		d.visitRegions(op)
	} else {
		d.visitAttrs(op, generic)
	}
	for i := range op.NumResults() {
		d.aliases.visitType(op.Result(i).Type())
	}
	if generic {
		d.visitAttrs(op, generic)
	} else {
		d.visitRegions(op)
	}
}

func (d *document) visitAttrs(op *ir.Op, generic bool) {
	for _, slot := range op.Def.SlotsByName() {
		a, inlines := op.Attr(slot), op.Def.Inlines
		if op.HasAttr(slot) && a.IsStyled() &&
			(generic || a != op.Def.Attrs[slot].Default && (inlines == nil || !inlines(a))) {
			d.aliases.visit(a, false)
		}
	}
	if dict := op.Discardable(); dict != nil {
		d.aliases.visit(dict, false)
	}
}

func (d *document) visitRegions(op *ir.Op) {
	if op.Has(ir.ImpliedRegions) && !d.Generic {
		return
	}
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for _, arg := range block.Args() {
				d.aliases.visitType(arg.Type())
				d.visitLoc(arg.Loc(), false)
			}
			for inner := block.First(); inner != nil; inner = inner.Next() {
				d.visitOp(inner)
			}
		}
	}
}

func (d *document) visitLoc(loc ir.Loc, trailing bool) {
	if d.shows(loc) && (d.DebugInfo || loc.Attr != ir.NewNameLoc(loc.Attr.Str(), ir.UnknownLoc)) {
		d.aliases.visit(d.place(loc), trailing)
	}
}

func (t *aliasTable) visitType(typ *ir.Type) {
	if typ.IsStyled() {
		t.visit(ir.TypeOf(typ), false)
	}
}

// visit notes a and what it holds, and returns the depth of a.
func (t *aliasTable) visit(a *ir.Attr, trailing bool) int {
	if !a.IsStyled() || a.Is(ir.DenseAttr) {
		return 0
	}
	entry, known := t.seen[a]
	if known && (trailing || !entry.trailing) {
		return entry.depth
	}
	if !known {
		entry = &alias{attr: a}
		t.seen[a] = entry
		t.list(entry)
	}
	entry.trailing = trailing
	a.Walk(func(inner *ir.Attr) bool {
		if inner != a && (inner != ir.UnknownLoc || a.Str() == "") { // a bare name does not show its unknown location
			if depth := t.visit(inner, trailing); depth > 0 {
				entry.depth = max(entry.depth, depth+1)
			}
		}
		return inner == a
	})
	return entry.depth
}

func (t *aliasTable) list(entry *alias) {
	if aliasStems[entry.attr.Kind()] != "" {
		entry.depth, t.ordered = 1, append(t.ordered, entry)
	}
	if resource := entry.attr.Resource(); resource != nil && !t.listed[resource] {
		t.listed[resource], t.resources = true, append(t.resources, resource)
	}
}

func (p *printer) aliasDefinitions(trailing bool) {
	for _, a := range p.aliases.ordered {
		if a.trailing != trailing {
			continue
		}
		p.Text(p.aliases.names[a.attr] + " = ")
		if a.attr.Is(ir.LocationAttr) {
			p.buf = append(a.attr.AppendPlace(append(p.buf, "loc("...), p), ')')
		} else {
			p.Text(a.attr.String())
		}
		p.Text("\n")
	}
}
