package tensor

import "tosa-opt/internal/ir"

func parseInsert(r ir.Reader, s *ir.OpState) {
	element := r.Operand()
	r.Expect("into")
	s.Types = append(s.Types, ir.ReadAccess(r, s, element))
}

func printInsert(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands()[:1])
	w.Text(" into")
	ir.WriteAccess(w, op, 1)
}

func parseEmpty(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.Index, ir.ReadOperandsIn(r, "(", ")")...)
	s.Types = append(s.Types, ir.ReadAttrsAndType(r, s))
}

func printEmpty(w ir.Writer, op *ir.Op) {
	ir.WriteOperandsIn(w, "(", op.Operands(), ")")
	ir.WriteAttrsAndType(w, op, op.Type())
}

func parseSplat(r ir.Reader, s *ir.OpState) {
	element := r.Operand()
	var sizes []ir.Ref
	if r.At("[") {
		sizes = ir.ReadOperandsIn(r, "[", "]")
	}
	t := ir.ReadAttrsAndType(r, s)
	r.Resolve(s, t.Elem(), element)
	r.Resolve(s, ir.Index, sizes...)
	s.Types = append(s.Types, t)
}

func printSplat(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands()[:1])
	if op.NumOperands() > 1 {
		ir.WriteOperandsIn(w, "[", op.Operands()[1:], "]")
	}
	ir.WriteAttrsAndType(w, op, op.Type())
}

func parseFromElements(r ir.Reader, s *ir.OpState) {
	elements := r.Operands()
	t := ir.ReadAttrsAndType(r, s)
	r.Resolve(s, t.Elem(), elements...)
	s.Types = append(s.Types, t)
}

func parseGenerate(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.Index, r.Operands()...)
	r.Region(s)
	s.Types = append(s.Types, ir.ReadAttrsAndType(r, s))
}

func printGenerate(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Operands(op.Operands())
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
	ir.WriteAttrsAndType(w, op, op.Type())
}

func parseReshape(r ir.Reader, s *ir.OpState) {
	operands := append([]ir.Ref{r.Operand()}, ir.ReadOperandsIn(r, "(", ")")...)
	r.AttrDict(s)
	r.Expect(":")
	r.Signature(s, operands)
}

func printReshape(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands()[:1])
	ir.WriteOperandsIn(w, "(", op.Operands()[1:], ")")
	w.AttrDict(op)
	w.Text(" : ")
	w.Signature(op)
}

func parseConcat(r ir.Reader, s *ir.OpState) {
	r.Expect("dim")
	r.Expect("(")
	s.Attrs = append(s.Attrs, ir.Int(ir.I64, r.Int()))
	r.Expect(")")
	ir.FunctionalSyntax.Parse(r, s)
}

func printConcat(w ir.Writer, op *ir.Op) {
	w.Text(" dim(")
	w.Int(op.Attr(0).Int())
	w.Text(")")
	ir.FunctionalSyntax.Print(w, op)
}
