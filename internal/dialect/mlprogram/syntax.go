package mlprogram

import "tosa-opt/internal/ir"

func parseGlobal(r ir.Reader, s *ir.OpState) {
	if !ir.IsVisibility(r.PeekKeyword()) {
		r.Failf(r.Pos(), "expected 'public', 'private', or 'nested'")
	}
	s.Set("sym_visibility", ir.String(r.Keyword()))
	if r.Accept("mutable") {
		s.Set("is_mutable", ir.Unit)
	}
	s.Set("sym_name", ir.String(r.SymbolName()))
	if r.Accept("(") {
		s.Set("value", r.Attr())
		r.Expect(")")
	}
	s.Set("type", ir.TypeOf(readTypeAndAttrs(r, s)))
}

func printGlobal(w ir.Writer, op *ir.Op) {
	global, visibility := GlobalOp{op}, "public"
	if op.HasAttr(visibilitySlot) {
		visibility = op.Attr(visibilitySlot).Str()
	}
	w.Text(" " + visibility + " ")
	if global.IsMutable() {
		w.Text("mutable ")
	}
	w.SymbolName(op.SymbolName())
	if global.Initial() != nil {
		w.Text("(")
		w.Attr(global.Initial())
		w.Text(")")
	}
	writeTypeAndAttrs(w, op, global.ValueType())
}

func parseLoad(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, ir.Symbol(r.SymbolName()))
	s.Types = append(s.Types, readTypeAndAttrs(r, s))
}

func printLoad(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Attr(op.Attr(0))
	writeTypeAndAttrs(w, op, op.Type())
}

func parseStore(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, ir.Symbol(r.SymbolName()))
	r.Expect("=")
	value := r.Operand()
	r.Resolve(s, readTypeAndAttrs(r, s), value)
}

func printStore(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Attr(op.Attr(0))
	w.Text(" = ")
	w.Value(op.Operand(0))
	writeTypeAndAttrs(w, op, op.Operand(0).Type())
}

func readTypeAndAttrs(r ir.Reader, s *ir.OpState) *ir.Type {
	r.Expect(":")
	t := r.Type()
	r.AttrDict(s)
	return t
}

func writeTypeAndAttrs(w ir.Writer, op *ir.Op, t *ir.Type) {
	w.Text(" : ")
	w.Type(t)
	w.AttrDict(op)
}
