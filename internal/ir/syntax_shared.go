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
var CastSyntax = ConversionSyntax("to")

// ConversionSyntax is `%a {attrs} : A word R`.
func ConversionSyntax(word string) Syntax {
	spaced := " " + word + " "
	return Syntax{
		Parse: func(r Reader, s *OpState) {
			operand := r.Operand()
			r.Resolve(s, ReadAttrsAndType(r, s), operand)
			r.Expect(word)
			s.Types = append(s.Types, r.Type())
		},
		Print: func(w Writer, op *Op) {
			WriteOperands(w, op.operands)
			WriteTypePair(w, op, spaced)
		},
	}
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

// OperandTypeSyntax is `%a {attrs} : A`, for an operation whose results have fixed types.
func OperandTypeSyntax(results ...*Type) Syntax {
	return Syntax{
		Parse: func(r Reader, s *OpState) {
			operand := r.Operand()
			r.Resolve(s, ReadAttrsAndType(r, s), operand)
			s.Types = append(s.Types, results...)
		},
		Print: func(w Writer, op *Op) {
			WriteOperands(w, op.Operands())
			WriteAttrsAndType(w, op, op.Operand(0).Type())
		},
	}
}

// DimSyntax is `{attrs} %source, %axis : T`.
var DimSyntax = Syntax{
	Parse: func(r Reader, s *OpState) {
		r.AttrDict(s)
		source := r.Operand()
		r.Expect(",")
		axis := r.Operand()
		r.Expect(":")
		r.Resolve(s, r.Type(), source)
		r.Resolve(s, Index, axis)
		s.Types = append(s.Types, Index)
	},
	Print: func(w Writer, op *Op) {
		w.AttrDict(op)
		WriteOperands(w, op.Operands())
		w.Text(" : ")
		w.Type(op.Operand(0).Type())
	},
}

// ElementSyntax is `%source[%i, %j] {attrs} : T`, whose result is an element of T.
var ElementSyntax = Syntax{
	Parse: func(r Reader, s *OpState) { s.Types = append(s.Types, ReadAccess(r, s).Elem()) },
	Print: func(w Writer, op *Op) { WriteAccess(w, op, 0) },
}
