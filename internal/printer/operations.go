package printer

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const indentStep = 2

func (p *printer) operation(op *ir.Op) {
	p.resultNames(op)
	p.formOrTemplate(op)
	if p.shows(op.Loc) {
		p.buf = append(p.place(op.Loc).AppendInnerPlace(append(p.buf, " loc("...), p), ')')
	}
}

// form writes op from its name on, without its location.
func (p *printer) form(op *ir.Op) {
	switch {
	case op.IsOpaque():
		p.opaqueForm(op)
	case p.Generic || !fitsCustomForm(op):
		p.genericForm(op)
	default:
		name := op.Name()
		if op.Def.Dialect == p.defaultDialect && strings.Count(name, ".") == 1 {
			name = name[len(p.defaultDialect)+1:]
		}
		p.Text(name)
		op.Def.Form().Write(p, op)
	}
}

func fitsCustomForm(op *ir.Op) bool {
	if op.Def.Syntax == nil {
		return false
	}
	fits := op.Def.Form().Fits
	return fits == nil || fits(op)
}

func (p *printer) resultNames(op *ir.Op) {
	count := op.NumResults()
	for i := 0; i < count; {
		p.separate(i)
		first := i
		p.buf, _ = p.names.appendGroup(p.buf, op.Result(i))
		for i++; i < count && p.names.memberOf(op.Result(i)) > 0; {
			i++
		}
		if i-first > 1 {
			p.Text(":")
			p.Int(int64(i - first))
		}
	}
	if count > 0 {
		p.Text(" = ")
	}
}

func (p *printer) genericForm(op *ir.Op) {
	p.buf = ir.AppendQuoted(p.buf, op.Name())
	syntax.WriteOperandsIn(p, "(", op.Operands(), ")")
	if len(op.Successors()) > 0 {
		p.Text("[")
		for i, successor := range op.Successors() {
			p.separate(i)
			p.Successor(successor)
		}
		p.Text("]")
	}
	if op.Has(ir.Unregistered) && op.HasAttr(0) {
		p.buf = append(op.Attr(0).Append(append(p.buf, " <"...), p), '>')
	} else if !p.NoProperties {
		p.dictionary(op, " <{", "}>", allSlots, nil)
	}
	if len(op.Regions()) > 0 {
		p.Text(" (")
		for i, region := range op.Regions() {
			p.separate(i)
			p.region(region, ir.WholeRegion, true)
		}
		p.Text(")")
	}
	slots := noSlots
	if p.NoProperties && !op.Has(ir.Unregistered) {
		slots = allSlots
	}
	p.dictionary(op, " {", "}", slots, op.Discardable().Entries())
	p.Text(" : ")
	p.Signature(op)
}

// slotChoice says which of an operation's own attributes a dictionary shows.
type slotChoice uint8

const (
	noSlots slotChoice = iota
	allSlots
	customSlots // those that the custom form does not spell or imply
)

// dictionary writes the chosen attributes of op merged with others, in the order of their names, unless there is none.
func (p *printer) dictionary(op *ir.Op, open, end string, choice slotChoice, others []ir.NamedAttr) {
	separator := open
	entry := func(e ir.NamedAttr, bare bool) {
		p.Text(separator)
		if bare {
			p.buf = append(append(append(p.buf, e.Name...), " = "...), e.Value.Body()...)
		} else {
			p.buf = e.Append(p.buf, p)
		}
		separator = ", "
	}
	for _, i := range op.Def.SlotsByName() {
		slot := &op.Def.Attrs[i]
		if choice == noSlots || !op.HasAttr(i) || choice == customSlots &&
			(slot.Hidden || op.Def.Form().Spelled.Has(i) || op.Attr(i) == slot.Default && !slot.AlwaysShown) {
			continue
		}
		for ; len(others) > 0 && others[0].Name < slot.Name; others = others[1:] {
			entry(others[0], false)
		}
		entry(ir.NamedAttr{Name: slot.Name, Value: op.Attr(i)}, choice == customSlots && slot.Bare)
	}
	for _, other := range others {
		entry(other, false)
	}
	if separator != open {
		p.Text(end)
	}
}

func (p *printer) Region(r *ir.Region, style ir.RegionStyle) { p.region(r, style, false) }

// region writes r. In generic form an empty entry block needs its label, to differ from no block.
func (p *printer) region(r *ir.Region, style ir.RegionStyle, generic bool) {
	if p.recording != nil {
		p.recording.noteRegion(len(p.buf), style, generic)
		return
	}
	outerDialect := p.defaultDialect
	p.defaultDialect = r.Parent().Def.DefaultDialect
	p.Text("{")
	var edges map[*ir.Block][]ir.Edge
	if len(r.Blocks()) > 1 {
		edges = r.IncomingEdges()
	}
	for i, block := range r.Blocks() {
		if i > 0 || len(block.Args()) > 0 && style&ir.HideEntryArgs == 0 || generic && block.First() == nil {
			p.blockLabel(block, edges[block])
		}
		var end *ir.Op
		if last := block.Last(); i == 0 && style&ir.HideTerminator != 0 && last != nil && last.Has(ir.Terminator) {
			end = last
		}
		p.indent += indentStep
		if p.large && end == nil && r.Parent().Has(ir.Isolated) {
			p.operationsInParallel(block)
		} else {
			p.operations(block.First(), end)
		}
		p.indent -= indentStep
	}
	p.Newline()
	p.Text("}")
	p.defaultDialect = outerDialect
}

// operations writes those from first up to end, each on a new line.
func (p *printer) operations(first, end *ir.Op) {
	for op := first; op != end; op = op.Next() {
		p.Newline()
		p.operation(op)
		if len(p.buf) >= p.flushAt {
			p.flush()
		}
	}
}

func (p *printer) blockLabel(block *ir.Block, incoming []ir.Edge) {
	p.Newline()
	p.Successor(block)
	if len(block.Args()) > 0 {
		p.Text("(")
		for i, arg := range block.Args() {
			p.separate(i)
			p.Argument(arg, nil)
		}
		p.Text(")")
	}
	p.Text(":")
	switch {
	case block == block.Region().Entry():
	case len(incoming) == 0:
		p.Text("  // no predecessors")
	case len(incoming) == 1:
		p.Text("  // pred: ")
	default:
		p.Text("  // ")
		p.Int(int64(len(incoming)))
		p.Text(" preds: ")
	}
	for i, edge := range incoming {
		p.separate(i)
		p.Successor(edge.Branch.Block())
	}
}
