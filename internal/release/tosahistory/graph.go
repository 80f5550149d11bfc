package tosahistory

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

func emptyString(*change.Form) *ir.Attr { return ir.String("") }

// customConfigAdded is change.AttrRequired for an attribute that later took another name.
func customConfigAdded() change.Change {
	c := change.AttrRequired("config", emptyString, custom)
	c.Spelled = func(f *change.Form) change.Era {
		return change.EraOf(f.Attr("identifier") != nil && f.Attr("config") == nil && f.Attr("operator_name") == nil,
			f.Attr("config") != nil)
	}
	return c
}

// variableShapeSplit: the type of a variable was a tensor's, and became a shape and an element type.
var variableShapeSplit = change.Change{
	Ops: []string{variable},
	Spelled: func(f *change.Form) change.Era {
		t := f.Attr("type")
		return change.EraOf(f.Attr("var_shape") == nil && t.Is(ir.TypeAttr) && t.Type().HasRank(), true)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		t := f.Attr("type").Type()
		f.Set("var_shape", tosa.ShapeAttr(t.Shape()))
		f.Set("type", ir.TypeOf(t.Elem()))
	}),
	Downgrade: change.Infallible(func(f *change.Form) {
		f.Take("var_shape")
		f.Set("type", ir.TypeOf(tosa.VariableOp{Op: f.Op}.TensorType()))
	}),
}

// BareCondIf is a cond_if without inputs or the type of its condition.
var BareCondIf = change.RewordingOf(tosa.CondIf, &syntax.Irregular{Read: parseBareCondIf, Write: printBareCondIf},
	change.HasBefore([]string{"->", "{"}, []string{":", "("}))

// condIfNamesInputs: `%c -> (R) {...} else {...}` had no room for inputs or for the type of the condition.
func condIfNamesInputs() change.Change {
	c := change.Reworded(tosa.CondIf.Name, BareCondIf)
	c.Downgrade = change.Infallible(func(f *change.Form) {
		f.Syntax = BareCondIf.Syntax
		if len(f.Operands) > 1 || f.TypeAt(0) != ir.Tensor(nil, ir.I1) {
			f.Syntax = change.GenericForm
		}
	})
	return c
}

func parseBareCondIf(r ir.Reader, s *ir.ParseState) {
	r.Resolve(s, ir.Tensor(nil, ir.I1), r.Operand())
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	r.Region(s)
	r.Expect("else")
	r.Region(s)
	r.AttrDict(s)
}

func printBareCondIf(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	if op.NumResults() > 0 {
		w.Text(" -> (")
		w.Types(op.ResultTypes())
		w.Text(")")
	}
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
	w.Text(" else ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.AttrDict(op)
}
