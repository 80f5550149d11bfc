package vector

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
)

func parseLoad(r ir.Reader, s *ir.OpState) {
	ir.ReadAccess(r, s)
	r.Expect(",")
	s.Types = append(s.Types, r.Type())
}

func printLoad(w ir.Writer, op *ir.Op) {
	ir.WriteAccess(w, op, 0)
	w.Text(", ")
	w.Type(op.Type())
}

func parseStore(r ir.Reader, s *ir.OpState) {
	operands, indices := r.Operands(), ir.ReadOperandsIn(r, "[", "]")
	buffer := ir.ReadAttrsAndType(r, s)
	r.Expect(",")
	r.ResolveEach(s, []*ir.Type{r.Type(), buffer}, operands)
	r.Resolve(s, ir.Index, indices...)
}

func printStore(w ir.Writer, op *ir.Op) {
	memref.Store.Syntax.Print(w, op)
	w.Text(", ")
	w.Type(op.Operand(0).Type())
}

func parseReduction(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, r.AttrBody(combiningKind.Name))
	r.Expect(",")
	source := r.Operand()
	var acc []ir.Ref
	if r.Accept(",") {
		acc = append(acc, r.Operand())
	}
	arith.ReadFlags(r, s)
	r.Resolve(s, ir.ReadAttrsAndType(r, s), source)
	r.Expect("into")
	s.Types = append(s.Types, r.Type())
	r.Resolve(s, s.Types[0], acc...)
}

func printReduction(w ir.Writer, op *ir.Op) {
	w.Text(" <" + op.Attr(0).Body() + ">,")
	ir.WriteOperands(w, op.Operands())
	arith.WriteFlags(w, op)
	ir.WriteTypePair(w, op, " into ")
}
