package cf

import "tosa-opt/internal/ir"

func parseBr(r ir.Reader, s *ir.OpState) {
	ir.ReadEdge(r, s)
	r.AttrDict(s)
}

func printBr(w ir.Writer, op *ir.Op) {
	ir.WriteEdge(w, " ", op, 0)
	w.AttrDict(op)
}

func parseCondBr(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.I1, r.Operand())
	if r.Accept("weights") {
		r.Expect("(")
		s.Attrs = append(s.Attrs, ir.Array(ir.I32, ir.ReadInts(r)))
		r.Expect(")")
	}
	r.Expect(",")
	onTrue := ir.ReadEdge(r, s)
	r.Expect(",")
	s.Set(ir.SegmentSizes.Name, ir.Segments(1, onTrue, ir.ReadEdge(r, s)))
	r.AttrDict(s)
}

func printCondBr(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Group(0))
	if op.HasAttr(weightsSlot) {
		weights := op.Attr(weightsSlot).Ints()
		w.Text(" weights([")
		w.Int(weights[0])
		w.Text(", ")
		w.Int(weights[1])
		w.Text("])")
	}
	ir.WriteEdge(w, ", ", op, 0)
	ir.WriteEdge(w, ", ", op, 1)
	w.AttrDict(op)
}

func parseSwitch(r ir.Reader, s *ir.OpState) {
	flag := r.Operand()
	r.Expect(":")
	pos, t := r.Pos(), r.Type()
	if !t.IsNumber() {
		r.Failf(pos, "expected an integer of at most 64 bits")
	}
	r.Resolve(s, t, flag)
	for _, token := range []string{",", "[", "default", ":"} {
		r.Expect(token)
	}
	onDefault := ir.ReadEdge(r, s)
	var values, sizes []int64
	for r.Accept(",") {
		values = append(values, r.Int())
		r.Expect(":")
		sizes = append(sizes, int64(ir.ReadEdge(r, s)))
	}
	r.Expect("]")
	s.Attrs = append(s.Attrs, switchAttrs(s.Operands, onDefault, values, sizes)...)
	r.AttrDict(s)
}

// switchAttrs describes the cases of a Switch, given their values and how many operands the default and each of them have.
func switchAttrs(operands []*ir.Value, onDefault int, values, sizes []int64) []*ir.Attr {
	attrs := []*ir.Attr{caseSegmentsSlot: ir.Array(ir.I32, sizes), ir.Segments(1, onDefault, len(operands)-1-onDefault)}
	if len(values) > 0 {
		attrs[caseValuesSlot] = ir.DenseInts(ir.Vector([]int64{int64(len(values))}, operands[0].Type()), values)
	}
	return attrs
}

func printSwitch(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	ir.WriteTypedOperands(w, op.Group(0))
	w.Text(", [")
	w.Newline()
	ir.WriteEdge(w, "  default: ", op, 0)
	values := CaseValues(op)
	for i, value := range values {
		w.Text(",")
		w.Newline()
		w.Text("  ")
		w.Int(int64(op.Operand(0).Type().Scalar().FromInt(value)))
		ir.WriteEdge(w, ": ", op, i+1)
	}
	if len(values) > 0 {
		w.Newline()
	}
	w.Text("]")
	w.AttrDict(op)
}

func parseAssert(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.I1, r.Operand())
	r.Expect(",")
	s.Attrs = append(s.Attrs, ir.String(r.Quoted()))
	r.AttrDict(s)
}

func printAssert(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	w.Text(", ")
	w.Attr(op.Attr(0))
	w.AttrDict(op)
}
