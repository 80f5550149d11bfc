package scf

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

func parseIf(r ir.Reader, s *ir.ParseState) {
	r.Resolve(s, ir.I1, r.Operand())
	syntax.ReadBranches(r, s, Yield)
}

func printIf(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	syntax.WriteArrowList(w, op)
	syntax.WriteBody(w, op.Region(0))
	if (IfOp{op}).Else() != nil {
		w.Text(" else")
		syntax.WriteBody(w, op.Region(1))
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
	syntax.ReadBody(r, s, Yield, slices.Insert(carried, 0, counter)...)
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
	syntax.WriteArrowList(w, op)
	if t := loop.Counter().Type(); t != ir.Index {
		w.Text("  : ")
		w.Type(t)
	}
	syntax.WriteBody(w, op.Region(0))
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
		syntax.ReadBody(r, s, Yield)
	}
	r.Expect("default")
	syntax.ReadBody(r, s, Yield)
	s.Regions = append([]*ir.Region{s.Regions[len(cases)]}, s.Regions[:len(cases)]...)
	s.Set("cases", ir.Array(ir.I64, cases))
}

func printIndexSwitch(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	w.AttrDict(op)
	if op.NumResults() > 0 {
		w.Text(" -> ")
		w.Types(op.ResultTypes())
	}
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
	syntax.WriteBody(w, op.Region(0))
}
