package tensor

import "tosa-opt/internal/ir"

// OperandTypeSyntax is `%a {attrs} : A`, for an operation whose results have fixed types.
func OperandTypeSyntax(results ...*ir.Type) ir.Syntax {
	return ir.Syntax{
		Parse: func(r ir.Reader, s *ir.OpState) {
			operand := r.Operand()
			r.Resolve(s, ir.ReadAttrsAndType(r, s), operand)
			s.Types = append(s.Types, results...)
		},
		Print: func(w ir.Writer, op *ir.Op) {
			ir.WriteOperands(w, op.Operands())
			ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
		},
	}
}

// DimSyntax is `{attrs} %source, %axis : T`.
var DimSyntax = ir.Syntax{
	Parse: func(r ir.Reader, s *ir.OpState) {
		r.AttrDict(s)
		source := r.Operand()
		r.Expect(",")
		axis := r.Operand()
		r.Expect(":")
		r.Resolve(s, r.Type(), source)
		r.Resolve(s, ir.Index, axis)
		s.Types = append(s.Types, ir.Index)
	},
	Print: func(w ir.Writer, op *ir.Op) {
		w.AttrDict(op)
		ir.WriteOperands(w, op.Operands())
		w.Text(" : ")
		w.Type(op.Operand(0).Type())
	},
}

// ElementSyntax is `%source[%i, %j] {attrs} : T`, whose result is an element of T.
var ElementSyntax = ir.Syntax{
	Parse: func(r ir.Reader, s *ir.OpState) { s.Types = append(s.Types, ReadAccess(r, s).Elem()) },
	Print: func(w ir.Writer, op *ir.Op) { WriteAccess(w, op, 0) },
}

// ReadAccess reads `%source[%i, %j] {attrs} : T` and returns T. Any elements of T that
// were read before become the first operands.
func ReadAccess(r ir.Reader, s *ir.OpState, elements ...ir.Ref) *ir.Type {
	source, indices := r.Operand(), ir.ReadOperandsIn(r, "[", "]")
	t := ir.ReadAttrsAndType(r, s)
	r.Resolve(s, t.Elem(), elements...)
	r.Resolve(s, t, source)
	r.Resolve(s, ir.Index, indices...)
	return t
}

// WriteAccess writes ` %source[%i, %j] {attrs} : T` for the operands from source on.
func WriteAccess(w ir.Writer, op *ir.Op, source int) {
	ir.WriteOperands(w, op.Operands()[source:source+1])
	ir.WriteOperandsIn(w, "[", op.Operands()[source+1:], "]")
	ir.WriteAttrsAndType(w, op, op.Operand(source).Type())
}

func parseInsert(r ir.Reader, s *ir.OpState) {
	element := r.Operand()
	r.Expect("into")
	s.Types = append(s.Types, ReadAccess(r, s, element))
}

func printInsert(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands()[:1])
	w.Text(" into")
	WriteAccess(w, op, 1)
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
	if ir.WriteOperands(w, op.Operands()[:1]); op.NumOperands() > 1 {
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

// readTypePair reads `{attrs} : A word B`.
func readTypePair(r ir.Reader, s *ir.OpState, word string) (first, second *ir.Type) {
	first = ir.ReadAttrsAndType(r, s)
	r.Expect(word)
	return first, r.Type()
}

// writeTypePair writes ` {attrs} : A word R` for the first operand and the result; word has its spaces.
func writeTypePair(w ir.Writer, op *ir.Op, word string) {
	ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
	w.Text(word)
	w.Type(op.Type())
}
