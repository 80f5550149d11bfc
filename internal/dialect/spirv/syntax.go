package spirv

import "tosa-opt/internal/ir"

var (
	unarySyntax = trailingAttrsSyntax(func(t *ir.Type) *ir.Type { return t })
	testSyntax  = trailingAttrsSyntax(func(t *ir.Type) *ir.Type { return t.WithElem(ir.I1) })
)

// trailingAttrsSyntax is `%a, %b : T {attrs}`, where the type of the result follows from T.
func trailingAttrsSyntax(resultType func(*ir.Type) *ir.Type) ir.Syntax {
	return ir.Syntax{
		Parse: func(r ir.Reader, s *ir.OpState) {
			operands := r.Operands()
			r.Expect(":")
			t := r.Type()
			r.Resolve(s, t, operands...)
			s.Types = append(s.Types, resultType(t))
			r.AttrDict(s)
		},
		Print: func(w ir.Writer, op *ir.Op) {
			w.Text(" ")
			w.Operands(op.Operands())
			w.Text(" : ")
			w.Type(op.Operand(0).Type())
			w.AttrDict(op)
		},
	}
}

var (
	shiftSyntax  = typePairSyntax(0)
	selectSyntax = typePairSyntax(1)
)

// typePairSyntax is `%a, %b, ... {attrs} : A, B`, where B is the type of all operands but the first,
// and the result has the type of the given operand.
func typePairSyntax(likeOperand int) ir.Syntax {
	return ir.Syntax{
		Parse: func(r ir.Reader, s *ir.OpState) {
			first := r.Operand()
			r.Expect(",")
			others := r.Operands()
			types := [2]*ir.Type{ir.ReadAttrsAndType(r, s)}
			r.Expect(",")
			types[1] = r.Type()
			r.Resolve(s, types[0], first)
			r.Resolve(s, types[1], others...)
			s.Types = append(s.Types, types[likeOperand])
		},
		Print: func(w ir.Writer, op *ir.Op) {
			ir.WriteOperands(w, op.Operands())
			w.AttrDict(op)
			w.Text(" : ")
			w.OperandTypes(op.Operands()[:2])
		},
	}
}

// wideningSyntax is `{attrs} %a, %b : !spirv.struct<(T, T)>`.
var wideningSyntax = ir.Syntax{
	Parse: func(r ir.Reader, s *ir.OpState) {
		r.AttrDict(s)
		operands := r.Operands()
		r.Expect(":")
		pos, t := r.Pos(), r.Type()
		if !structs.Holds(t) || len(t.Params()) != 2 {
			r.Failf(pos, "expected spirv.struct type with two members")
		}
		r.Resolve(s, MemberType(t, 0), operands...)
		s.Types = append(s.Types, t)
	},
	Print: func(w ir.Writer, op *ir.Op) {
		w.AttrDict(op)
		ir.WriteOperands(w, op.Operands())
		w.Text(" : ")
		w.Type(op.Type())
	},
}
