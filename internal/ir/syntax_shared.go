package ir

// FunctionalSyntax is `%a, %b {attrs} : (A, B) -> R`.
var FunctionalSyntax = Syntax{
	Parse: func(r Reader, s *OpState) {
		operands := r.Operands()
		r.AttrDict(s)
		r.Expect(":")
		r.Signature(s, operands)
	},
	Print: func(w Writer, op *Op) {
		WriteOperands(w, op.operands)
		w.AttrDict(op)
		w.Text(" : ")
		w.Signature(op)
	},
}

// SameTypeSyntax is `%a, %b {attrs} : T`, for operands and one result of type T.
var SameTypeSyntax = Syntax{
	Parse: func(r Reader, s *OpState) {
		operands := r.Operands()
		t := ReadAttrsAndType(r, s)
		r.Resolve(s, t, operands...)
		s.Types = append(s.Types, t)
	},
	Print: func(w Writer, op *Op) {
		WriteOperands(w, op.operands)
		WriteAttrsAndType(w, op, op.Type())
	},
}

// CastSyntax is `%a {attrs} : A to R`.
var CastSyntax = Syntax{
	Parse: func(r Reader, s *OpState) {
		operand := r.Operand()
		r.Resolve(s, ReadAttrsAndType(r, s), operand)
		r.Expect("to")
		s.Types = append(s.Types, r.Type())
	},
	Print: func(w Writer, op *Op) {
		WriteOperands(w, op.operands)
		WriteAttrsAndType(w, op, op.Operand(0).typ)
		w.Text(" to ")
		w.Type(op.Type())
	},
}

// ReturnSyntax is `{attrs} %a, %b : A, B`, where there may be no operand.
var ReturnSyntax = Syntax{
	Parse: func(r Reader, s *OpState) {
		r.AttrDict(s)
		ReadTypedOperands(r, s)
	},
	Print: func(w Writer, op *Op) {
		w.AttrDict(op)
		if len(op.operands) > 0 {
			w.Text(" ")
			WriteTypedOperands(w, op.operands)
		}
	},
}

// WriteOperands writes a space and the operands, if there are any.
func WriteOperands(w Writer, operands Uses) {
	if len(operands) > 0 {
		w.Text(" ")
		w.Operands(operands)
	}
}

// ReadAttrsAndType reads `{attrs} : T`.
func ReadAttrsAndType(r Reader, s *OpState) *Type {
	r.AttrDict(s)
	r.Expect(":")
	return r.Type()
}

// WriteAttrsAndType writes ` {attrs} : T`.
func WriteAttrsAndType(w Writer, op *Op, t *Type) {
	w.AttrDict(op)
	w.Text(" : ")
	w.Type(t)
}

// ReadTypedOperands reads `%a, %b : A, B` or nothing, and returns the number of operands.
func ReadTypedOperands(r Reader, s *OpState) int {
	operands := r.Operands()
	if len(operands) > 0 {
		r.Expect(":")
		r.ResolveEach(s, r.Types(), operands)
	}
	return len(operands)
}

// WriteTypedOperands writes `%a, %b : A, B`.
func WriteTypedOperands(w Writer, operands Uses) {
	w.Operands(operands)
	w.Text(" : ")
	w.OperandTypes(operands)
}

// ReadOperandsIn reads operands between two brackets.
func ReadOperandsIn(r Reader, open, end string) []Ref {
	r.Expect(open)
	operands := r.Operands()
	r.Expect(end)
	return operands
}

// WriteOperandsIn writes operands between two brackets.
func WriteOperandsIn(w Writer, open string, operands Uses, end string) {
	w.Text(open)
	w.Operands(operands)
	w.Text(end)
}

// ReadAssignments reads `(%arg = %initial, ...)`. The caller gives the arguments their types.
func ReadAssignments(r Reader) (args []Argument, initial []Ref) {
	r.List("(", ")", func() {
		args = append(args, Argument{Ref: r.Operand()})
		r.Expect("=")
		initial = append(initial, r.Operand())
	})
	return args, initial
}

// WriteAssignments writes `(%arg = %initial, ...)`.
func WriteAssignments(w Writer, args []*Value, initial Uses) {
	w.Text("(")
	for i := range min(len(args), len(initial)) {
		if i > 0 {
			w.Text(", ")
		}
		w.Value(args[i])
		w.Text(" = ")
		w.Value(initial[i].value)
	}
	w.Text(")")
}

// Named returns a ResultName or ArgName function that always gives one name.
func Named(name string) func(*Value) string { return func(*Value) string { return name } }
