package cf

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

func parseSwitch(r ir.Reader, s *ir.ParseState) {
	flag := r.Operand()
	r.Expect(":")
	pos, t := r.Pos(), r.Type()
	if !t.IsNumber() {
		r.Expectedf(pos, "an integer of at most 64 bits")
	}
	r.Resolve(s, t, flag)
	for _, token := range []string{",", "[", "default", ":"} {
		r.Expect(token)
	}
	readEdge := func() int {
		operands := syntax.ReadEdge(r, s)
		r.ResolveEach(s, operands.Types, operands.Refs)
		return len(operands.Refs)
	}
	onDefault := readEdge()
	var values, sizes []int64
	for r.Accept(",") {
		values = append(values, r.Int())
		r.Expect(":")
		sizes = append(sizes, int64(readEdge()))
	}
	r.Expect("]")
	s.Attrs = append(s.Attrs, switchAttrs(s.Operands, onDefault, values, sizes)...)
	r.AttrDict(s)
}

// switchAttrs describes the cases of a Switch, given their values and how many operands the default and
// each of them have.
func switchAttrs(operands []*ir.Value, onDefault int, values, sizes []int64) []ir.NamedAttr {
	attrs := []ir.NamedAttr{ir.With(ir.CaseSegments.Name, ir.Array(ir.I32, sizes)),
		ir.Segments(1, onDefault, len(operands)-1-onDefault)}
	if len(values) > 0 {
		attrs = append(attrs,
			ir.With("case_values", ir.DenseInts(ir.Vector([]int64{int64(len(values))}, operands[0].Type()), values)))
	}
	return attrs
}

func printSwitch(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	syntax.WriteTypedOperands(w, op.OperandSegment(0))
	w.Text(", [")
	w.Newline()
	w.Text("  default: ")
	syntax.WriteEdge(w, ir.Edge{Branch: op})
	values := CaseValues(op)
	for i, value := range values {
		w.Text(",")
		w.Newline()
		w.Text("  ")
		w.Int(int64(op.Operand(0).Type().Scalar().FromInt(value)))
		w.Text(": ")
		syntax.WriteEdge(w, ir.Edge{Branch: op, Index: i + 1})
	}
	if len(values) > 0 {
		w.Newline()
	}
	w.Text("]")
	w.AttrDict(op)
}
