package arith

import "tosa-opt/internal/ir"

// TypeList is what follows the colon in a custom form. Read gives the operands and results their types.
type TypeList struct {
	Read  func(r ir.Reader, s *ir.OpState, operands []ir.Ref)
	Write func(ir.Writer, *ir.Op)
}

// Form returns the syntax `%a, %b flags {attrs} : types`.
func Form(types TypeList) ir.Syntax {
	return ir.Syntax{
		Parse: func(r ir.Reader, s *ir.OpState) {
			pos, operands := r.Pos(), r.Operands()
			if len(operands) != len(s.Def.Operands) {
				r.Failf(pos, "expected %d operands, but found %d", len(s.Def.Operands), len(operands))
			}
			ReadFlags(r, s)
			r.AttrDict(s)
			r.Expect(":")
			types.Read(r, s, operands)
		},
		Print: func(w ir.Writer, op *ir.Op) {
			ir.WriteOperands(w, op.Operands())
			WriteFlags(w, op)
			w.AttrDict(op)
			w.Text(" : ")
			types.Write(w, op)
		},
	}
}

var uniformSyntax = Form(OneType)

// OneType is the type of all operands and results.
var OneType = TypeList{
	Read: func(r ir.Reader, s *ir.OpState, operands []ir.Ref) {
		t := r.Type()
		r.Resolve(s, t, operands...)
		for range s.Def.Results {
			s.Types = append(s.Types, t)
		}
	},
	Write: func(w ir.Writer, op *ir.Op) { w.Type(op.Type()) },
}

// TestedType is the type of all operands, where the result has a boolean for each element.
var TestedType = TypeList{
	Read: func(r ir.Reader, s *ir.OpState, operands []ir.Ref) {
		t := r.Type()
		r.Resolve(s, t, operands...)
		s.Types = append(s.Types, t.WithElem(ir.I1))
	},
	Write: func(w ir.Writer, op *ir.Op) { w.Type(op.Operand(0).Type()) },
}

// resultTypeList is the types of the results, of which the operands have the first.
var resultTypeList = TypeList{
	Read: func(r ir.Reader, s *ir.OpState, operands []ir.Ref) {
		s.Types = append(s.Types, r.Types()...)
		r.Resolve(s, s.Types[0], operands...)
	},
	Write: func(w ir.Writer, op *ir.Op) { w.Types(op.ResultTypes()) },
}

// castTypes is `A, B to R`.
var castTypes = TypeList{
	Read: func(r ir.Reader, s *ir.OpState, operands []ir.Ref) {
		r.ResolveEach(s, r.Types(), operands)
		r.Expect("to")
		s.Types = append(s.Types, r.Type())
	},
	Write: func(w ir.Writer, op *ir.Op) {
		w.OperandTypes(op.Operands())
		w.Text(" to ")
		w.Type(op.Type())
	},
}

// selectTypes is the type of the result, after that of the condition unless that is i1.
var selectTypes = TypeList{
	Read: func(r ir.Reader, s *ir.OpState, operands []ir.Ref) {
		condition, t := ir.I1, r.Type()
		if r.Accept(",") {
			condition, t = t, r.Type()
		}
		r.Resolve(s, condition, operands[0])
		r.Resolve(s, t, operands[1:]...)
		s.Types = append(s.Types, t)
	},
	Write: func(w ir.Writer, op *ir.Op) {
		if condition := op.Operand(0).Type(); condition.IsShaped() {
			w.Type(condition)
			w.Text(", ")
		}
		w.Type(op.Type())
	},
}
