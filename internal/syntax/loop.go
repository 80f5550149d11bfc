package syntax

import (
	"slices"

	"tosa-opt/internal/ir"
)

// While is `(%a = %x) : (A) -> R {...} do {...} attributes {...}`, the form of a loop with two regions.
var While = &Irregular{Read: readWhile, Write: writeWhile, Fits: takesItsOperands}

// takesItsOperands reports whether a loop reads back from the form, which gives each argument of the first block
// the type of its operand. The type of an argument that is not used does not matter.
func takesItsOperands(op *ir.Op) bool {
	return op.Body() == nil || slices.EqualFunc(op.Body().Args(), op.Operands(), func(arg *ir.Value, use ir.Use) bool {
		return arg.Type() == use.Value().Type() || !arg.IsUsed()
	})
}

func readWhile(r ir.Reader, s *ir.ParseState) {
	var args []ir.Argument
	var inputs []ir.Ref
	if r.At("(") {
		args, inputs = ReadAssignments(r)
	}
	r.Expect(":")
	for i, t := range ReadRegionSignature(r, s, inputs) {
		args[i].Type = t
	}
	r.Region(s, args...)
	r.Expect("do")
	r.Region(s)
	readKeywordAttrDict(r, s)
}

func writeWhile(w ir.Writer, op *ir.Op) {
	if op.NumOperands() > 0 {
		w.Text(" ")
		WriteAssignments(w, op.Body().Args(), op.Operands())
	}
	w.Text(" : ")
	w.Signature(op)
	w.Text(" ")
	w.Region(op.Region(0), ir.HideEntryArgs)
	w.Text(" do ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.KeywordAttrDict(op, attributesKeyword)
}

// ReadRegionSignature reads `(A) -> R` for the inputs that ReadAssignments gave, and returns their types.
func ReadRegionSignature(r ir.Reader, s *ir.ParseState, inputs []ir.Ref) []*ir.Type {
	pos := r.Pos()
	var t *ir.Type
	r.Explain("custom op '"+s.Def.Name+
		"' expected list of types for block arguments followed by arrow type and list of return types", func() {
		t = r.Type()
		if t.Kind() != ir.FunctionType {
			r.Failf(pos, "invalid kind of type specified")
		}
	})
	if len(t.Inputs()) != len(inputs) {
		r.Failf(pos, "custom op '%s' expected as many input types as operands (expected %d got %d)",
			s.Def.Name, len(inputs), len(t.Inputs()))
	}
	r.ResolveEach(s, t.Inputs(), inputs)
	s.Types = append(s.Types, t.Results()...)
	return t.Inputs()
}
