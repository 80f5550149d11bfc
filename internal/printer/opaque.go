package printer

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

func (p *printer) opaqueForm(op *ir.Op) {
	p.Text(op.Name())
	text := op.Def.Text
	for _, piece := range text.Pieces {
		switch piece.Kind {
		case ir.LiteralPiece:
			p.buf = p.appendUncopied(p.buf, piece.Text)
		case ir.LineBreakPiece:
			p.Newline()
			p.Text(strings.Repeat(" ", piece.Index))
		case ir.OperandPiece, ir.ResultPiece:
			p.Value(op.ValueAt(piece))
		case ir.SuccessorPiece:
			p.Successor(op.Successors()[piece.Index])
		case ir.ArgumentPiece:
			p.Value(op.Region(piece.Region).Entry().Arg(piece.Index))
		case ir.RegionPiece:
			if text.DeclaresArguments(piece.Index) {
				p.region(op.Region(piece.Index), ir.HideEntryArgs, false)
			} else {
				p.region(op.Region(piece.Index), ir.WholeRegion, true)
			}
		case ir.AliasPiece:
			p.aliasUse(piece)
		}
	}
}

func (p *printer) aliasUse(piece ir.Piece) {
	switch {
	case piece.Attr == nil:
		p.Text(piece.Text)
	case p.LocalScope || aliasStems[piece.Attr.Kind()] != "":
		p.Attr(piece.Attr)
	default:
		p.Text(p.aliases.keptName(piece))
	}
}

// visitText notes the aliases in an opaque operation. They stay aliases, since what
// follows one could be read as part of its value: a colon and a type, say.
func (t *aliasTable) visitText(text *ir.Text) {
	for _, piece := range text.Pieces {
		if piece.Attr == nil {
			continue
		}
		t.visit(piece.Attr, false)
		if aliasStems[piece.Attr.Kind()] == "" && !t.isKept[piece.Text] {
			t.isKept[piece.Text], t.kept = true, append(t.kept, piece)
		}
	}
}

// keptName returns the file's own name for an alias, unless the printer could give that to another.
func (t *aliasTable) keptName(alias ir.Piece) string {
	name := alias.Text
	for _, stem := range aliasStems {
		if strings.TrimRight(name, "0123456789") == stem {
			for name += "_"; t.isKept[name]; {
				name += "_"
			}
		}
	}
	return name
}

func (p *printer) keptAliasDefinitions() {
	for _, alias := range p.aliases.kept {
		p.Text(p.aliases.keptName(alias) + " = ")
		p.Attr(alias.Attr)
		p.Text("\n")
	}
}

// withMentioned adds to the blobs that attributes refer to those that only text names.
func (t *aliasTable) withMentioned(trailer *ir.Trailer) []*ir.Resource {
	return slices.Concat(t.resources, slices.DeleteFunc(slices.Clone(trailer.Mentioned), func(r *ir.Resource) bool {
		return t.listed[r]
	}))
}

// needsPlainName reports whether an opaque operation has v where `%0#1` may not stand.
func needsPlainName(v *ir.Value) bool {
	isAmbiguousIn := func(op *ir.Op) bool {
		return op.IsOpaque() && slices.ContainsFunc(op.Def.Text.Ambiguous, func(name ir.AmbiguousName) bool {
			return op.ValueAt(name.Piece) == v
		})
	}
	for use := range v.Uses() {
		if isAmbiguousIn(use.Owner()) {
			return true
		}
	}
	return isAmbiguousIn(v.Op())
}

// echoesIn returns the value that each echo in a region is named after.
func echoesIn(region *ir.Region) map[*ir.Value]*ir.Value {
	op := region.Parent()
	if !op.IsOpaque() || len(op.Def.Text.Echoes) == 0 {
		return nil
	}
	originals := map[*ir.Value]*ir.Value{}
	for _, echo := range op.Def.Text.Echoes {
		if op.Region(echo.Region) == region {
			originals[region.Entry().Arg(echo.Argument)] = op.ValueAt(echo.Of)
		}
	}
	return originals
}
