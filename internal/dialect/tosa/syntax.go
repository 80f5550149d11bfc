package tosa

import (
	"cmp"

	"tosa-opt/internal/ir"
)

// functionalSyntax is ir.FunctionalSyntax, except that the space in front of the operands
// is there even when they are not, as in `tosa.const_shape  {values = ...}`.
var functionalSyntax = ir.Syntax{
	Parse: ir.FunctionalSyntax.Parse,
	Print: func(w ir.Writer, op *ir.Op) {
		if op.NumOperands() == 0 {
			w.Text(" ")
		}
		ir.FunctionalSyntax.Print(w, op)
	},
}

// parseCondIf reads `%c (%a = %x) : tensor<i1> (A) -> R {...} else {...}`, in which the inputs
// are optional. Each region declares its arguments again, so their names here mean nothing.
func parseCondIf(r ir.Reader, s *ir.OpState) {
	condition, hasInputs := r.Operand(), r.At("(")
	var inputs []ir.Ref
	if hasInputs {
		_, inputs = ir.ReadAssignments(r)
	}
	r.Explain("custom op 'tosa.cond_if' expected type for condition operand", func() {
		r.Expect(":")
		r.Resolve(s, r.Type(), condition)
	})
	if hasInputs {
		readSignature(r, s, inputs)
	} else {
		ir.ReadResults(r, s)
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
	writeInputs(w, branch.Then(), branch.Inputs())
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

// parseWhileLoop reads `(%a = %x) : (A) -> A {...} do {...} attributes {...}`.
func parseWhileLoop(r ir.Reader, s *ir.OpState) {
	var args []ir.Argument
	var inputs []ir.Ref
	if r.At("(") {
		args, inputs = ir.ReadAssignments(r)
	}
	r.Expect(":")
	for i, t := range readSignature(r, s, inputs) {
		args[i].Type = t
	}
	r.Region(s, args...)
	r.Expect("do")
	r.Region(s)
	ir.ReadKeywordAttrDict(r, s)
}

func printWhileLoop(w ir.Writer, op *ir.Op) {
	writeInputs(w, WhileOp{op}.Cond(), op.Operands())
	w.Text(" : ")
	w.Signature(op)
	w.Text(" ")
	w.Region(op.Region(0), ir.HideEntryArgs)
	w.Text(" do ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.KeywordAttrDict(op, "attributes")
}

// readSignature reads `(A) -> R` for the given inputs, and returns their types.
func readSignature(r ir.Reader, s *ir.OpState, inputs []ir.Ref) []*ir.Type {
	pos := r.Pos()
	var t *ir.Type
	r.Explain("custom op '"+s.Def.Name+"' expected list of types for block arguments followed by arrow type and list of return types", func() {
		if t = r.Type(); t.Kind() != ir.FunctionType {
			r.Failf(pos, "invalid kind of type specified")
		}
	})
	if len(t.Inputs()) != len(inputs) {
		r.Failf(pos, "custom op '%s' expected as many input types as operands (expected %d got %d)", s.Def.Name, len(inputs), len(t.Inputs()))
	}
	r.ResolveEach(s, t.Inputs(), inputs)
	s.Types = append(s.Types, t.Results()...)
	return t.Inputs()
}

func writeInputs(w ir.Writer, block *ir.Block, inputs ir.Uses) {
	if len(inputs) > 0 {
		w.Text(" ")
		ir.WriteAssignments(w, block.Args(), inputs)
	}
}

// parseYield reads `%a, %b : A, B`. The colon is there even without operands.
func parseYield(r ir.Reader, s *ir.OpState) {
	operands := r.Operands()
	r.AttrDict(s)
	r.Expect(":")
	if len(operands) > 0 {
		r.ResolveEach(s, r.Types(), operands)
	}
}

func printYield(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.Operands(op.Operands())
	w.AttrDict(op)
	w.Text(" : ")
	w.OperandTypes(op.Operands())
}

// parseVariable reads `@name = dense<0> : tensor<2xi8>` or `@name : tensor<2xi8>`.
func parseVariable(r ir.Reader, s *ir.OpState) {
	readVariableName(r, s)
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
	s.Attrs = append(s.Attrs, ShapeAttr(t.Shape()), ir.TypeOf(t.Elem()), initial)
}

func printVariable(w ir.Writer, op *ir.Op) {
	writeVariableName(w, op)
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

func parseVariableRead(r ir.Reader, s *ir.OpState) {
	readVariableName(r, s)
	r.Expect(":")
	s.Types = append(s.Types, r.Type())
}

func printVariableRead(w ir.Writer, op *ir.Op) {
	writeVariableName(w, op)
	w.Text(" : ")
	w.Type(op.Type())
}

func parseVariableWrite(r ir.Reader, s *ir.OpState) {
	readVariableName(r, s)
	r.Expect(",")
	value := r.Operand()
	r.Expect(":")
	r.Resolve(s, r.Type(), value)
}

func printVariableWrite(w ir.Writer, op *ir.Op) {
	writeVariableName(w, op)
	w.Text(", ")
	ir.WriteTypedOperands(w, op.Operands())
}

func readVariableName(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, ir.String(r.SymbolName()))
	r.AttrDict(s)
}

func writeVariableName(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.SymbolName(VariableName(op))
	w.AttrDict(op)
}
