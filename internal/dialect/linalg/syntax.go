package linalg

import (
	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
)

// readInsAndOuts reads `{attrs} ins(%a : A) outs(%b : B)`, each part optional, and counts the operands.
func readInsAndOuts(r ir.Reader, s *ir.OpState) (inputs, inits int) {
	group := func(word string) int {
		if !r.Accept(word) {
			return 0
		}
		r.Expect("(")
		count := ir.ReadTypedOperands(r, s)
		r.Expect(")")
		return count
	}
	r.AttrDict(s)
	return group("ins"), group("outs")
}

func writeInsAndOuts(w ir.Writer, op *ir.Op) {
	group := func(opening string, operands ir.Uses) {
		if len(operands) > 0 {
			w.Text(opening)
			ir.WriteTypedOperands(w, operands)
			w.Text(")")
		}
	}
	inputs := Structured{op}.NumInputs()
	group(" ins(", op.Operands()[:inputs])
	group(" outs(", op.Operands()[inputs:])
}

// addBody gives an operation that is being read the region that its custom form leaves out. Its faults are reported at pos.
func addBody(r ir.Reader, s *ir.OpState, pos diag.Pos, body func(b *ir.Builder, args []*ir.Value) []*ir.Value) {
	b := r.Builder()
	defer func(outer ir.Loc) { b.Loc = outer }(b.Loc)
	b.Loc = ir.Loc{Pos: pos}
	s.Regions = append(s.Regions, b.NewRegion())
	fill(b, s.Regions[0], s.Operands, func(args []*ir.Value) []*ir.Value { return body(b, args) })
}

func parseYield(r ir.Reader, s *ir.OpState) {
	values := r.Operands()
	r.AttrDict(s)
	if len(values) > 0 {
		r.Expect(":")
		r.ResolveEach(s, r.Types(), values)
	}
}

func printYield(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	w.AttrDict(op)
	if op.NumOperands() > 0 {
		w.Text(" : ")
		w.OperandTypes(op.Operands())
	}
}

func parseIndex(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, ir.Int(ir.I64, r.Int()))
	s.Types = append(s.Types, ir.ReadAttrsAndType(r, s))
}

func printIndex(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Int(op.Attr(0).Int())
	ir.WriteAttrsAndType(w, op, op.Type())
}
