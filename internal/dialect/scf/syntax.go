package scf

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// readBody reads a region in which a yield of nothing may be left out.
func readBody(r ir.Reader, s *ir.ParseState, args ...ir.Argument) {
	region, b := r.Region(s, args...), r.Builder()
	if region.Entry() == nil {
		b.NewBlock(region)
	}
	block := region.Blocks()[len(region.Blocks())-1]
	if last := block.Last(); last == nil || !last.Has(ir.Terminator) {
		defer b.MoveTo(b.MoveTo(ir.AtEnd(block)))
		b.Statement(Yield)
	}
}

func writeBody(w ir.Writer, region *ir.Region) {
	style := ir.HideEntryArgs
	if region.Parent().NumResults() == 0 {
		style |= ir.HideTerminator
	}
	w.Text(" ")
	w.Region(region, style)
}

// writeArrow writes the result types, if there are any, between two texts.
func writeArrow(w ir.Writer, op *ir.Op, open, end string) {
	if op.NumResults() > 0 {
		w.Text(open)
		w.Types(op.ResultTypes())
		w.Text(end)
	}
}

func parseIf(r ir.Reader, s *ir.ParseState) {
	r.Resolve(s, ir.I1, r.Operand())
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	readBody(r, s)
	if r.Accept("else") {
		readBody(r, s)
	} else {
		s.Regions = append(s.Regions, r.Builder().NewRegion())
	}
	r.AttrDict(s)
}

func printIf(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	writeArrow(w, op, " -> (", ")")
	writeBody(w, op.Region(0))
	if (IfOp{op}).Else() != nil {
		w.Text(" else")
		writeBody(w, op.Region(1))
	}
	w.AttrDict(op)
}

func parseFor(r ir.Reader, s *ir.ParseState) {
	if r.Accept("unsigned") {
		s.Set("unsignedCmp", ir.Unit)
	}
	counter := ir.Argument{Ref: r.Operand(), Type: ir.Index}
	var bounds, inits []ir.Ref
	for _, lead := range []string{"=", "to", "step"} {
		r.Expect(lead)
		bounds = append(bounds, r.Operand())
	}
	var carried []ir.Argument
	if pos := r.Pos(); r.Accept("iter_args") {
		carried, inits = syntax.ReadAssignments(r)
		s.Types = append(s.Types, syntax.ReadArrow(r)...)
		if len(s.Types) != len(inits) {
			r.Failf(pos, "mismatch in number of loop-carried values and defined values")
		}
	}
	if r.Accept(":") {
		counter.Type = r.Type()
	}
	r.Resolve(s, counter.Type, bounds...)
	r.ResolveEach(s, s.Types, inits)
	for i := range carried {
		carried[i].Type = s.Types[i]
	}
	readBody(r, s, slices.Insert(carried, 0, counter)...)
	r.AttrDict(s)
}

func printFor(w ir.Writer, op *ir.Op) {
	loop := ForOp{op}
	if loop.IsUnsigned() {
		w.Text(" unsigned")
	}
	w.Text(" ")
	w.Value(loop.Counter())
	for i, lead := range []string{" = ", " to ", " step "} {
		w.Text(lead)
		w.Value(op.Operand(i))
	}
	if len(loop.Inits()) > 0 {
		w.Text(" iter_args")
		syntax.WriteAssignments(w, loop.Carried(), loop.Inits())
	}
	writeArrow(w, op, " -> (", ")")
	if t := loop.Counter().Type(); t != ir.Index {
		w.Text("  : ")
		w.Type(t)
	}
	writeBody(w, op.Region(0))
	w.AttrDict(op)
}

func parseIndexSwitch(r ir.Reader, s *ir.ParseState) {
	r.Resolve(s, ir.Index, r.Operand())
	r.AttrDict(s)
	if r.Accept("->") {
		s.Types = append(s.Types, r.Types()...)
	}
	var cases []int64
	for r.Accept("case") {
		cases = append(cases, r.Int())
		readBody(r, s)
	}
	r.Expect("default")
	readBody(r, s)
	s.Regions = append([]*ir.Region{s.Regions[len(cases)]}, s.Regions[:len(cases)]...)
	s.Set("cases", ir.Array(ir.I64, cases))
}

func printIndexSwitch(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	w.AttrDict(op)
	writeArrow(w, op, " -> ", "")
	w.Text(" ")
	for i, value := range caseValues(op) {
		w.Newline()
		w.Text("case ")
		w.Int(value)
		w.Text(" ")
		w.Region(op.Region(i+1), ir.WholeRegion)
	}
	w.Newline()
	w.Text("default")
	writeBody(w, op.Region(0))
}
