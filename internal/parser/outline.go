package parser

import (
	"maps"
	"slices"

	"tosa-opt/internal/ir"
)

// Extent is a range of byte offsets in a source.
type Extent struct{ Start, End int }

// Outline tells where the text of a module is, for a command that edits that text.
// An operation or a region that a custom form only implies has no extent.
type Outline struct {
	// Operations begin with the names of their results, and reach up to the next token after them.
	Operations map[*ir.Op]Extent
	// Regions include their braces.
	Regions map[*ir.Region]Extent

	parser *parser
}

// attach makes p fill the outline. It then reads on one core, since the maps are not shared.
func (o *Outline) attach(p *parser) {
	*o = Outline{Operations: map[*ir.Op]Extent{}, Regions: map[*ir.Region]Extent{}, parser: p}
	p.lookahead = shared
}

// Meaning returns the attribute that an extent spells, with the aliases of its file, or nil. A type is a TypeAttr.
func (o *Outline) Meaning(e Extent) (meaning *ir.Attr) {
	p := o.parser
	defer func() {
		if errorOf(recover()) != nil || !p.atEnd() {
			meaning = nil
		}
	}()
	p.text = p.source.Text[:e.End]
	p.pos = e.Start
	p.depth = 0
	p.spent = 0
	return p.Attr()
}

// Aliases yields the aliases of the file with their sigils, and what each stands for, in the order of their names.
func (o *Outline) Aliases(yield func(string, *ir.Attr) bool) {
	aliases := map[string]*ir.Attr{}
	for name, a := range o.parser.attrAliases {
		aliases["#"+name] = a
	}
	for name, t := range o.parser.typeAliases {
		aliases["!"+name] = ir.TypeOf(t)
	}
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		if !yield(name, aliases[name]) {
			return
		}
	}
}
