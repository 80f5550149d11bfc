package scf

import (
	"slices"

	"tosa-opt/internal/ir"
)

// readBody reads a region in which a yield of nothing may be left out.
func readBody(r ir.Reader, s *ir.OpState, args ...ir.Argument) {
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

// readTyped gives the arguments of a loop their types, and adds their initial values to s.
func readTyped(r ir.Reader, s *ir.OpState, args []ir.Argument, inits []ir.Ref, types []*ir.Type) {
	r.ResolveEach(s, types, inits)
	for i := range args {
		args[i].Type = types[i]
	}
}

func parseIf(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.I1, r.Operand())
	ir.ReadResults(r, s)
	readBody(r, s)
	if r.Accept("else") {
		readBody(r, s)
	} else {
		s.Regions = append(s.Regions, r.Builder().NewRegion())
	}
	r.AttrDict(s)
}

func printIf(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	writeArrow(w, op, " -> (", ")")
	writeBody(w, op.Region(0))
	if (IfOp{op}).Else() != nil {
		w.Text(" else")
		writeBody(w, op.Region(1))
	}
	w.AttrDict(op)
}

func parseFor(r ir.Reader, s *ir.OpState) {
	if r.Accept("unsigned") {
		s.Attrs = append(s.Attrs, ir.Unit)
	}
	counter := ir.Argument{Ref: r.Operand(), Type: ir.Index}
	var bounds, inits []ir.Ref
	for _, lead := range []string{"=", "to", "step"} {
		r.Expect(lead)
		bounds = append(bounds, r.Operand())
	}
	var carried []ir.Argument
	if pos := r.Pos(); r.Accept("iter_args") {
		carried, inits = ir.ReadAssignments(r)
		ir.ReadResults(r, s)
		if len(s.Types) != len(inits) {
			r.Failf(pos, "mismatch in number of loop-carried values and defined values")
		}
	}
	if r.Accept(":") {
		counter.Type = r.Type()
	}
	r.Resolve(s, counter.Type, bounds...)
	readTyped(r, s, carried, inits, s.Types)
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
		ir.WriteAssignments(w, loop.Carried(), loop.Inits())
	}
	writeArrow(w, op, " -> (", ")")
	if t := loop.Counter().Type(); t != ir.Index {
		w.Text("  : ")
		w.Type(t)
	}
	writeBody(w, op.Region(0))
	w.AttrDict(op)
}

func parseWhile(r ir.Reader, s *ir.OpState) {
	var args []ir.Argument
	var inits []ir.Ref
	if r.At("(") {
		args, inits = ir.ReadAssignments(r)
	}
	r.Expect(":")
	pos, t := r.Pos(), r.Type()
	if t.Kind() != ir.FunctionType {
		r.Failf(pos, "invalid kind of type specified")
	} else if len(t.Inputs()) != len(inits) {
		r.Failf(pos, "expected as many input types as operands (expected %d got %d)", len(inits), len(t.Inputs()))
	}
	readTyped(r, s, args, inits, t.Inputs())
	s.Types = append(s.Types, t.Results()...)
	r.Region(s, args...)
	r.Expect("do")
	r.Region(s)
	ir.ReadKeywordAttrDict(r, s)
}

func printWhile(w ir.Writer, op *ir.Op) {
	if op.NumOperands() > 0 {
		w.Text(" ")
		ir.WriteAssignments(w, op.Body().Args(), op.Operands())
	}
	w.Text(" : ")
	w.Signature(op)
	w.Text(" ")
	w.Region(op.Region(0), ir.HideEntryArgs)
	w.Text(" do ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.KeywordAttrDict(op, "attributes")
}

func parseCondition(r ir.Reader, s *ir.OpState) {
	r.Expect("(")
	r.Resolve(s, ir.I1, r.Operand())
	r.Expect(")")
	ir.ReturnSyntax.Parse(r, s)
}

func printCondition(w ir.Writer, op *ir.Op) {
	ir.WriteOperandsIn(w, "(", op.Group(0), ")")
	w.AttrDict(op)
	if len(op.Group(1)) > 0 {
		w.Text(" ")
		ir.WriteTypedOperands(w, op.Group(1))
	}
}

func parseExecuteRegion(r ir.Reader, s *ir.OpState) {
	ir.ReadResults(r, s)
	if r.Accept("no_inline") {
		s.Attrs = append(s.Attrs, ir.Unit)
	}
	r.Region(s)
	r.AttrDict(s)
}

func printExecuteRegion(w ir.Writer, op *ir.Op) {
	ir.WriteResults(w, op)
	w.Text(" ")
	if op.HasAttr(noInlineSlot) {
		w.Text("no_inline ")
	}
	w.Region(op.Region(0), ir.HideEntryArgs)
	w.AttrDict(op)
}

func parseIndexSwitch(r ir.Reader, s *ir.OpState) {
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
	s.Attrs = append(s.Attrs, ir.Array(ir.I64, cases))
}

func printIndexSwitch(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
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
