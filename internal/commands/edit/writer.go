package edit

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/lex"
)

// writer writes the wanted document, and copies as much of the original as is still right.
// Comments never move: those of an operation that is gone, or is now elsewhere, stay where it was.
type writer struct {
	*pairing
	*page
	names   *naming
	aliases *aliases
	// step is what the original indents a region by.
	step string
	// inOpaque is set while the tokens are those of an opaque operation.
	inOpaque bool
}

func write(p *pairing, names *naming) string {
	original := p.original
	w := &writer{
		pairing: p, names: names, aliases: aliasesOf(original),
		page: &page{ending: lex.LineEnding(original.Text())}, step: indentationStep(original),
	}
	root, oldRoot := p.wanted.module, original.module
	switch {
	case original.isWritten(oldRoot):
		span := original.spans[oldRoot]
		w.space(original.slice(original.Start, span.Start))
		w.operation(root, w.indentationOf(oldRoot))
		w.space(original.slice(span.End, original.End))
	case needsModule(root):
		w.wrapped(root, oldRoot)
	default:
		end := w.operations(root.Body(), oldRoot.Body(), original.Start, original.End, "", true)
		w.space(original.slice(end, original.End))
	}
	return w.finish()
}

func indentationStep(d *document) string {
	for op := range d.module.Nested() {
		if !d.isWritten(op) || !d.isWritten(op.Parent()) {
			continue
		}
		outer := lex.Indentation(d.Source.Text, d.spans[op.Parent()].Start)
		if step, ok := strings.CutPrefix(lex.Indentation(d.Source.Text, d.spans[op].Start), outer); ok && step != "" {
			return step
		}
	}
	return "  "
}

// needsModule reports whether a module must be written out: its operations alone would parse to another one.
func needsModule(module *ir.Op) bool {
	first := module.Body().First()
	isOnlyModule := first != nil && first.Next() == nil && first.Name() == module.Name()
	return isOnlyModule || len(module.NamedAttrs()) > 0 || givenLocation(module) != nil
}

// wrapped puts a module around operations that had none. Their lines stay as they are.
func (w *writer) wrapped(module, old *ir.Op) {
	start, end := w.original.End, w.original.End
	if first := old.Body().First(); first != nil {
		start, end = w.original.spans[first].Start, w.original.spans[old.Body().Last()].End
	}
	w.space(w.original.slice(w.original.Start, start))
	tokens := w.newTokens(module, "")
	body := slices.IndexFunc(tokens, func(t token) bool { return t.region != nil })
	w.insert("", false, func() {
		w.putAll(tokens[:body])
		w.put(" {")
	})
	last := w.operations(module.Body(), old.Body(), start, end, "", true)
	w.space(w.original.slice(last, w.original.End))
	if !lex.HasLineBreak(w.gap) {
		w.gap += w.ending // the file ends without one
	}
	w.insert("", true, func() {
		w.put("}")
		w.putAll(tokens[body+1:])
	})
}

func (w *writer) putAll(tokens []token) {
	for _, t := range tokens {
		w.space(t.gap)
		w.put(t.Text)
	}
}

func (w *writer) indentationOf(old *ir.Op) string {
	return lex.Indentation(w.original.Source.Text, w.original.spans[old].Start)
}

// operation writes an operation where the page stands, on a line that has the given indentation.
func (w *writer) operation(op *ir.Op, indentation string) {
	old := w.ops[op]
	if w.unmoved[op] {
		w.aliases.reach(w.original.spans[old].Start)
	}
	w.results(op, old, indentation)
	outer := w.inOpaque
	w.inOpaque = op.IsOpaque()
	defer func() { w.inOpaque = outer }()
	// An older release may print a known operation in a form that reads as opaque. Then even its layout counts.
	if old != nil && op.IsOpaque() && !old.IsOpaque() && len(old.Regions()) == 0 {
		w.keepComments(w.original.slice(old.Loc.Pos.Offset(), w.original.spans[old].End), indentation)
		old = nil
	}
	if old == nil {
		w.merge(nil, w.newTokens(op, indentation), indentation)
		return
	}
	tokens, ok := w.renamedTokens(op, old)
	if !ok {
		w.merge(w.original.tokens[old], w.newTokens(op, indentation), indentation)
		return
	}
	for _, t := range tokens {
		w.space(t.gap)
		if i := slices.Index(old.Regions(), t.region); i >= 0 && w.regions[op.Region(i)] != nil {
			w.region(op.Region(i), indentation, true)
		} else {
			w.put(t.Text)
		}
	}
}

func (w *writer) results(op, old *ir.Op, indentation string) {
	if op.NumResults() == 0 && old != nil && old.NumResults() == 0 {
		return // so the gap stays open for a comment
	}
	if w.names.keepsResults[op] {
		w.put(w.original.resultList(old))
		return
	}
	if old != nil {
		w.keepComments(w.original.resultList(old), indentation)
	}
	var names []string
	for _, result := range op.Results() {
		names = append(names, w.names.values[result].String())
	}
	if names != nil {
		w.put(strings.Join(names, ", ") + " = ")
	}
}

// region writes a region of the wanted document. keepsHeading says that the operation has its original tokens,
// which then decide whether the first block has a label and the last operation can be left out.
func (w *writer) region(region *ir.Region, indentation string, keepsHeading bool) {
	old := w.regions[region]
	w.put("{")
	if old == nil {
		for _, block := range region.Blocks() {
			w.newBlock(block, indentation)
		}
		w.space(w.ending + indentation)
		w.put("}")
		return
	}
	braces := w.original.outline.Regions[old]
	at, end := braces.Start+len("{"), braces.End-len("}")
	oldBlocks := old.Blocks()
	for i, block := range region.Blocks() {
		oldBlock := w.blocks[block]
		if oldBlock == nil {
			w.newBlock(block, indentation)
			continue
		}
		for ; oldBlocks[0] != oldBlock; oldBlocks = oldBlocks[1:] {
			at = w.dropBlock(oldBlocks[0], at)
		}
		oldBlocks = oldBlocks[1:]
		if i > 0 && w.joinsOpaque(region.Blocks()[i-1].Last(), block) {
			at = w.breakLineAt(at, w.original.labels[oldBlock][0].Start, indentation)
		}
		at = w.label(block, at, indentation, keepsHeading && i == 0)
		at = w.operations(block, oldBlock, at, end, indentation+w.step, keepsHeading)
	}
	for _, oldBlock := range oldBlocks {
		at = w.dropBlock(oldBlock, at)
	}
	w.space(w.original.slice(at, end))
	w.put("}")
}

func (w *writer) newBlock(block *ir.Block, indentation string) {
	if w.wanted.labels[block] != nil {
		w.space(w.ending + indentation)
		w.merge(nil, w.newLabel(block), indentation)
	}
	for op := range block.Ops() {
		if w.wanted.isWritten(op) {
			w.space(w.ending + indentation + w.step)
			w.elsewhere(op, indentation+w.step)
		}
	}
}

// label writes the label of a block that the original has too. It takes and returns the offset reached there.
func (w *writer) label(block *ir.Block, at int, indentation string, followsOriginal bool) int {
	old := w.original.labels[w.blocks[block]]
	isNeeded := w.wanted.labels[block] != nil
	isGeneric := w.blocks[block].Parent().Spelling&ir.GenericForm != 0
	switch {
	case old == nil && followsOriginal && isGeneric && block.First() == nil:
		// Without a label the region would have no block at all.
		w.space(w.ending + indentation)
		w.put(w.names.blocks[block] + ":")
		return at
	case old == nil && isNeeded && !followsOriginal:
		w.space(w.ending + indentation)
		w.merge(nil, w.newLabel(block), indentation)
		return at
	case old == nil:
		return at
	}
	start, end := old[0].Start, old[len(old)-1].End()
	gap := w.original.slice(at, start) // none is left if the block before has got a new end
	switch {
	case followsOriginal:
		label := w.renamedLabel(block)
		label[0].gap = gap
		w.putAll(label)
	case isNeeded:
		w.space(gap)
		w.merge(slices.Concat([]token{{Token: old[0].Token}}, old[1:]), w.newLabel(block), indentation)
	default:
		w.drop(at, start, end)
	}
	return end
}

// operations writes the operations of a block that the original has too, between the offsets at and limit.
// It returns the offset reached in the original.
func (w *writer) operations(block, old *ir.Block, at, limit int, indentation string, keepsHeading bool) int {
	if first := old.First(); first != nil && w.original.isWritten(first) && w.beginsLine(first) {
		indentation = w.indentationOf(first)
	}
	next := old.First()
	var previous *ir.Op // the last original operation that has stayed
	var added []*ir.Op
	// passUpTo drops the original operations before kept, and inserts the added ones. nil is the end of the block.
	passUpTo := func(kept *ir.Op) {
		for ; next != kept && w.original.isWritten(next); next = next.Next() {
			span := w.original.spans[next]
			w.drop(at, span.Start, span.End)
			at = span.End
		}
		gapEnd := w.gapEnd(kept, at, limit)
		w.space(w.original.slice(at, gapEnd))
		at = gapEnd
		early := previous != nil
		for _, op := range added {
			early = early && (kept == nil || w.origins[op] == previous)
			w.insert(indentation, early, func() {
				w.breakLineFor(op, indentation)
				w.elsewhere(op, indentation)
			})
		}
		added = nil
	}
	for op := range block.Ops() {
		kept := w.ops[op]
		switch {
		case !w.wanted.isWritten(op):
			kept = w.writtenTerminator(op, old)
		case keepsHeading && op.Next() == nil && w.isImplied(op, old):
			continue
		case !w.unmoved[op]:
			kept = nil
			added = append(added, op)
		}
		if kept == nil {
			continue
		}
		if w.beginsLine(kept) {
			indentation = w.indentationOf(kept)
		}
		passUpTo(kept)
		if !w.followsAsBefore(op, kept) || w.comesToFillRegion(op, kept) {
			w.breakLineFor(op, indentation)
		}
		span := w.original.spans[kept]
		if w.wanted.isWritten(op) {
			w.operation(op, w.indentationOf(kept))
		} else {
			w.put(w.original.slice(span.Start, span.End))
		}
		at, previous, next = span.End, kept, kept.Next()
	}
	if added != nil || next != nil {
		passUpTo(nil)
	}
	return at
}

// gapEnd returns the start of an original operation, or without one that of the next token.
func (w *writer) gapEnd(old *ir.Op, at, limit int) int {
	if old != nil {
		return w.original.spans[old].Start
	}
	for t := range lex.Code(w.original.Source.Text, at, limit) {
		return t.Start
	}
	return limit
}

func (w *writer) beginsLine(old *ir.Op) bool {
	return lex.BeginsLine(w.original.Source.Text, w.original.spans[old].Start)
}

// writtenTerminator returns the terminator that an original block spells out where the printer leaves it out, or nil.
func (w *writer) writtenTerminator(op *ir.Op, old *ir.Block) *ir.Op {
	last := old.Last()
	if last == nil || !w.original.isWritten(last) || !sameHeading(op, last) || op.NumOperands() > 0 {
		return nil
	}
	return last
}

// isImplied reports whether an original block leaves out the terminator that the printer spells out.
func (w *writer) isImplied(op *ir.Op, old *ir.Block) bool {
	last := old.Last()
	return last != nil && !w.original.isWritten(last) && sameHeading(op, last) && op.NumOperands() == 0
}

// drop copies the original gap from at to start. Of the code from start to end it keeps only the comments.
func (w *writer) drop(at, start, end int) {
	w.space(w.original.slice(at, start))
	w.keepComments(w.original.slice(start, end), lex.Indentation(w.original.Source.Text, start))
}

func (w *writer) dropBlock(old *ir.Block, at int) int {
	if label := w.original.labels[old]; label != nil {
		end := label[len(label)-1].End()
		w.drop(at, label[0].Start, end)
		at = end
	}
	for op := range old.Ops() {
		if span, isWritten := w.original.spans[op]; isWritten {
			w.drop(at, span.Start, span.End)
			at = span.End
		}
	}
	return at
}

// elsewhere writes an operation that is new, or that has moved and left its comments behind.
func (w *writer) elsewhere(op *ir.Op, indentation string) {
	old := w.ops[op]
	if old == nil {
		w.operation(op, indentation)
		return
	}
	apart := *w
	apart.page = &page{ending: w.ending}
	apart.operation(op, w.indentationOf(old))
	text := strings.TrimSpace(withoutComments(apart.finish()))
	w.put(reindented(text, w.indentationOf(old), indentation, w.ending))
}
