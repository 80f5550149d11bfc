package edit

import (
	"cmp"

	"tosa-opt/internal/ir"
)

// Where an opaque operation ends, and whether its braces are a region, depends on what starts a line.
// This file adds the line breaks that an edit makes necessary.

// followsAsBefore reports whether op has the predecessor that the original has, and both have their spellings.
func (w *writer) followsAsBefore(op, old *ir.Op) bool {
	if w.converts() || op.Name() != old.Name() || old.Prev() != w.ops[op.Prev()] {
		return false
	}
	return op.Prev() == nil || w.unmoved[op.Prev()] && op.Prev().Name() == old.Prev().Name()
}

// comesToFollowOpaque reports whether the edit puts a generic form after an opaque operation.
// Even a line break may not part the two, so op takes the printer's form.
func (w *writer) comesToFollowOpaque(op, old *ir.Op) bool {
	isGeneric := old.Spelling&ir.GenericForm != 0 && op.NumResults() == 0
	return isGeneric && op.Prev() != nil && op.Prev().IsOpaque() && !w.followsAsBefore(op, old)
}

// comesToFillRegion reports whether the edit leaves op alone between its braces, where it could be an attribute.
func (w *writer) comesToFillRegion(op, old *ir.Op) bool {
	isAlone := func(op *ir.Op) bool {
		return op.Prev() == nil && op.Next() == nil && len(op.Block().Region().Blocks()) == 1
	}
	return isAlone(op) && !isAlone(old)
}

// joinsOpaque reports whether the label of a block could be read as more text of the operation above it.
func (w *writer) joinsOpaque(above *ir.Op, block *ir.Block) bool {
	if above == nil || !above.IsOpaque() {
		return false
	}
	first := block.First()
	return !w.unmoved[above] || w.ops[above].Next() != nil || !w.unmoved[first] ||
		!w.followsAsBefore(first, w.ops[first])
}

// breakLineAt passes over a gap of the original, and sees that a line starts after it. It returns the end.
func (w *writer) breakLineAt(start, end int, indentation string) int {
	w.space(w.original.slice(start, end))
	w.startLine(indentation)
	return end
}

// breakLineFor starts a line for an operation that would otherwise be read as more text of an opaque one.
func (w *writer) breakLineFor(op *ir.Op, indentation string) {
	isPlainStart := op.NumResults() > 0 && op.Spelling&ir.BareName == 0 && w.names.values[op.Result(0)].base != ""
	if cmp.Or(op.Prev(), op.Parent()).IsOpaque() && !isPlainStart {
		w.startLine(indentation)
	}
}
