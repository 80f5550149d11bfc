package linalg

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// readInsAndOuts reads `{attrs} ins(%a : A) outs(%b : B)`, each part optional, and counts the operands.
func readInsAndOuts(r ir.Reader, s *ir.ParseState) (inputs, inits int) {
	group := func(word string) int {
		if !r.Accept(word) {
			return 0
		}
		r.Expect("(")
		count := syntax.ReadTypedOperands(r, s)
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
			syntax.WriteTypedOperands(w, operands)
			w.Text(")")
		}
	}
	inputs := Structured{op}.NumInputs()
	group(" ins(", op.Operands()[:inputs])
	group(" outs(", op.Operands()[inputs:])
}

// addBody gives an operation that is being read the region that its custom form leaves out.
// Its errors are reported at pos.
func addBody(r ir.Reader, s *ir.ParseState, pos diag.Pos, body func(b *ir.Builder, args []*ir.Value) []*ir.Value) {
	b := r.Builder()
	defer func(outer ir.Loc) { b.Loc = outer }(b.Loc)
	b.Loc = ir.Loc{Pos: pos}
	s.Regions = append(s.Regions, b.NewRegion())
	fill(b, s.Regions[0], s.Operands, func(args []*ir.Value) []*ir.Value { return body(b, args) })
}
