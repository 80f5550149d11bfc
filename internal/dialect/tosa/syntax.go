package tosa

import (
	"cmp"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// parseCondIf reads `%c (%a = %x) : tensor<i1> (A) -> R {...} else {...}`, in which the inputs
// are optional. Each region declares its arguments again, so their names here mean nothing.
func parseCondIf(r ir.Reader, s *ir.OpState) {
	condition, hasInputs := r.Operand(), r.At("(")
	var inputs []ir.Ref
	if hasInputs {
		_, inputs = syntax.ReadAssignments(r)
	}
	r.Explain("custom op 'tosa.cond_if' expected type for condition operand", func() {
		r.Expect(":")
		r.Resolve(s, r.Type(), condition)
	})
	if hasInputs {
		syntax.ReadRegionSignature(r, s, inputs)
	} else {
		s.Types = append(s.Types, syntax.ReadArrow(r)...)
	}
	r.Region(s)
	if r.Accept("else") {
		r.Region(s)
	} else {
		s.Regions = append(s.Regions, r.Builder().NewRegion())
	}
	r.AttrDict(s)
}

func printCondIf(w ir.Writer, op *ir.Op) {
	branch := IfOp{op}
	w.Text(" ")
	w.Value(branch.Condition())
	if len(branch.Inputs()) > 0 {
		w.Text(" ")
		syntax.WriteAssignments(w, branch.Then().Args(), branch.Inputs())
	}
	w.Text(" : ")
	w.Type(branch.Condition().Type())
	if len(branch.Inputs()) > 0 {
		w.Text(" (")
		w.OperandTypes(branch.Inputs())
		w.Text(")")
	}
	w.Text(" -> ")
	w.ResultTypes(op.ResultTypes())
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
	w.Text(" else ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.AttrDict(op)
}

// declaration is `= dense<0> : tensor<2xi8>` or `: tensor<2xi8>`, for a shape, an element type and an initial value.
var declaration = &syntax.Directive{Name: "declaration", OwnSpace: true, Read: readDeclaration, Write: writeDeclaration}

func readDeclaration(r ir.Reader, s *ir.OpState, args []syntax.Arg) {
	var t *ir.Type
	var initial *ir.Attr
	if !r.At("=") {
		r.Expect(":")
		t = r.Type()
	}
	if r.Accept("=") {
		pos := r.Pos()
		r.Explain("custom op 'tosa.variable' expected attribute", func() { initial = r.Attr() })
		if t = cmp.Or(t, initial.Type()); t == nil {
			r.Failf(pos, "custom op 'tosa.variable' expected Typed attr")
		}
	}
	if !t.IsShaped() {
		r.Failf(r.Pos(), "custom op 'tosa.variable' expected shaped type")
	} else if !t.HasRank() {
		r.Failf(r.Pos(), "custom op 'tosa.variable' expected ranked type")
	}
	args[0].Set(s, ShapeAttr(t.Shape()))
	args[1].Set(s, ir.TypeOf(t.Elem()))
	args[2].Set(s, initial)
}

func writeDeclaration(w ir.Writer, op *ir.Op, _ []syntax.Arg) {
	variable := VariableOp{op}
	initial := variable.InitialValue()
	if initial == nil || initial.Type() != variable.TensorType() {
		w.Text(" : ")
		w.Type(variable.TensorType())
	}
	if initial != nil {
		w.Text(" = ")
		w.Attr(initial)
	}
}
