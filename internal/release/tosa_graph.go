package release

import (
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

func emptyString(*form) *ir.Attr { return ir.String("") }

// customConfigAdded is attrRequired for an attribute that later took another name.
func customConfigAdded() change {
	c := attrRequired("config", emptyString, custom)
	c.spelled = func(f *form) era {
		return eraOf(f.attr("identifier") != nil && f.attr("config") == nil, f.attr("config") != nil)
	}
	return c
}

// variableShapeSplit: the type of a variable was a tensor's, and became a shape and an element type.
var variableShapeSplit = change{
	ops: []string{variable},
	spelled: func(f *form) era {
		t := f.attr("type")
		return eraOf(f.attr("var_shape") == nil && t.Is(ir.TypeAttr) && t.Type().HasRank(), true)
	},
	upgrade: infallible(func(f *form) {
		t := f.attr("type").Type()
		f.set("var_shape", tosa.ShapeAttr(t.Shape()))
		f.set("type", ir.TypeOf(t.Elem()))
	}),
	downgrade: infallible(func(f *form) {
		f.take("var_shape")
		f.set("type", ir.TypeOf(tosa.VariableOp{Op: f.op}.TensorType()))
	}),
}

var bareCondIf = rewording{tosa.CondIf, ir.Syntax{Parse: parseBareCondIf, Print: printBareCondIf}, func(ahead string) bool {
	mark := strings.IndexAny(ahead, ":(>{")
	return mark >= 0 && (ahead[mark] == '>' || ahead[mark] == '{')
}}

// condIfNamesInputs: `%c -> (R) {...} else {...}` had no room for inputs or for the type of the condition.
func condIfNamesInputs() change {
	c := reworded(tosa.CondIf.Name, &bareCondIf)
	c.downgrade = infallible(func(f *form) {
		f.syntax = &bareCondIf.syntax
		if len(f.operands) > 1 || f.typeAt(0) != ir.Tensor(nil, ir.I1) {
			f.syntax = genericForm
		}
	})
	return c
}

func parseBareCondIf(r ir.Reader, s *ir.OpState) {
	r.Resolve(s, ir.Tensor(nil, ir.I1), r.Operand())
	if r.Accept("->") {
		s.Types = append(s.Types, r.ResultTypes()...)
	}
	r.Region(s)
	r.Expect("else")
	r.Region(s)
	r.AttrDict(s)
}

func printBareCondIf(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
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
