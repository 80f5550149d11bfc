package printer

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

func (p *printer) opaqueForm(op *ir.Op) {
	p.Text(op.Name())
	text := op.Def.Text
	unlabelled := text.RegionsWithArguments()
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
			if unlabelled[piece.Index] {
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

// opaqueNames is what the text of an opaque operation asks of the names of values.
type opaqueNames struct {
	ambiguous map[*ir.Value]bool
	// echoes has the value that each echo is named after.
	echoes map[*ir.Value]*ir.Value
}

// askedBy indexes the text of an operation on first use. It returns the zero value for one that asks nothing.
func (t *nameTable) askedBy(op *ir.Op) opaqueNames {
	text := op.Def.Text
	if text == nil || len(text.Ambiguous)+len(text.Echoes) == 0 {
		return opaqueNames{}
	}
	if asked, known := t.opaque[op]; known {
		return asked
	}
	asked := opaqueNames{map[*ir.Value]bool{}, map[*ir.Value]*ir.Value{}}
	for _, name := range text.Ambiguous {
		asked.ambiguous[op.ValueAt(name.Piece)] = true
	}
	for _, echo := range text.Echoes {
		asked.echoes[op.Region(echo.Region).Entry().Arg(echo.Argument)] = op.ValueAt(echo.Of)
		asked.ambiguous[op.ValueAt(echo.Of)] = true // an operation in the region may declare the name
	}
	if t.opaque == nil {
		t.opaque = map[*ir.Op]opaqueNames{}
	}
	t.opaque[op] = asked
	return asked
}

// needsPlainName reports whether an opaque operation has v where `%0#1` may not stand.
func (t *nameTable) needsPlainName(v *ir.Value) bool {
	for use := range v.Uses() {
		if t.askedBy(use.Owner()).ambiguous[v] {
			return true
		}
	}
	return t.askedBy(v.Op()).ambiguous[v]
}
