package syntax

import "tosa-opt/internal/ir"

// ReadBody reads a region from which a terminator without operands may be left out.
func ReadBody(r ir.Reader, s *ir.ParseState, terminator *ir.OpDef, args ...ir.Argument) {
	region, b := r.Region(s, args...), r.Builder()
	if region.Entry() == nil {
		b.NewBlock(region)
	}
	block := region.Blocks()[len(region.Blocks())-1]
	if last := block.Last(); last != nil && (last.Has(ir.Terminator) || last.Name() == terminator.Name) {
		return
	}
	defer b.MoveTo(b.MoveTo(ir.AtEnd(block)))
	for _, inner := range b.Statement(terminator).Regions() {
		b.NewBlock(inner)
	}
}

// WriteBody writes a space and a region, which shows its terminator only if its operation has results.
func WriteBody(w ir.Writer, region *ir.Region) {
	style := ir.HideEntryArgs
	if region.Parent().NumResults() == 0 {
		style |= ir.HideTerminator
	}
	w.Text(" ")
	w.Region(region, style)
}

// WriteArrowList writes ` -> (R)`, with parentheses even around one type, if op has results.
func WriteArrowList(w ir.Writer, op *ir.Op) {
	if op.NumResults() > 0 {
		w.Text(" -> (")
		w.Types(op.ResultTypes())
		w.Text(")")
	}
}

// ReadCounters reads `(%i, %j)`, which declares the counters of a nest of loops.
func ReadCounters(r ir.Reader) (counters []ir.Argument) {
	r.List("(", ")", func() { counters = append(counters, ir.Argument{Ref: r.Operand(), Type: ir.Index}) })
	return counters
}

// WriteCounters writes ` (%i, %j)`.
func WriteCounters(w ir.Writer, counters []*ir.Value) {
	w.Text(" (")
	for i, counter := range counters {
		if i > 0 {
			w.Text(", ")
		}
		w.Value(counter)
	}
	w.Text(")")
}

// ReadBranches reads `-> (R) {...} else {...} {attrs}`, which follows the condition of an if.
// Without an else, the second region is empty.
func ReadBranches(r ir.Reader, s *ir.ParseState, yield *ir.OpDef) {
	s.Types = append(s.Types, ReadArrow(r)...)
	ReadBody(r, s, yield)
	if r.Accept("else") {
		ReadBody(r, s, yield)
	} else {
		s.Regions = append(s.Regions, r.Builder().NewRegion())
	}
	r.AttrDict(s)
}
