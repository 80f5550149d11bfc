// Package check defines IREE's check dialect: the assertions of a test that runs.
// They have no traits, so every pass keeps them.
package check

import "tosa-opt/internal/ir"

var (
	integer = &ir.TypeConstraint{Summary: "signless integer", Holds: (*ir.Type).IsSignless}
	lhs     = ir.Slot{Name: "lhs", Type: ir.AnyShaped}
	rhs     = ir.Slot{Name: "rhs", Type: ir.AnyShaped}
	value   = ir.AttrSlot{Name: "value", Kind: ir.AnyElements, InSyntax: true}

	anyFloat = ir.OfKind(ir.FloatAttr, "float attribute")
	// tolerances holds today's two names, and the older one for atol.
	tolerances = []ir.AttrSlot{
		{Name: "atol", Kind: anyFloat, Optional: true, InSyntax: true},
		{Name: "rtol", Kind: anyFloat, Optional: true, InSyntax: true},
		{Name: "tolerance", Kind: anyFloat, Optional: true, InSyntax: true},
	}
)

// The assertions. Those that end in Const hold the expected value as an attribute.
var (
	ExpectTrue          = define("expect_true", nil, ir.Slot{Name: "operand", Type: integer})
	ExpectFalse         = define("expect_false", nil, ir.Slot{Name: "operand", Type: integer})
	ExpectAllTrue       = define("expect_all_true", nil, ir.Slot{Name: "operand", Type: ir.AnyShaped})
	ExpectEq            = define("expect_eq", nil, lhs, rhs)
	ExpectEqConst       = define("expect_eq_const", []ir.AttrSlot{value}, lhs)
	ExpectAlmostEq      = define("expect_almost_eq", tolerances, lhs, rhs)
	ExpectAlmostEqConst = define("expect_almost_eq_const", append([]ir.AttrSlot{value}, tolerances...), lhs)
)

func define(name string, attrs []ir.AttrSlot, operands ...ir.Slot) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "check." + name,
		Operands: operands,
		Attrs:    attrs,
		Syntax:   ir.Syntax{Parse: parseExpect, Print: printExpect},
		Verify:   verifyExpect,
	})
}

// Expected returns the constant that an assertion compares with, or nil.
func Expected(op *ir.Op) *ir.Attr { return op.Named(value.Name) }

// Tolerance returns the error that an approximate assertion allows: absolute + relative × |expected|.
func Tolerance(op *ir.Op) (absolute, relative float64) {
	absolute = 1e-4
	for _, name := range []string{"tolerance", "atol"} {
		if given := op.Named(name); given != nil {
			absolute = given.Float()
		}
	}
	if given := op.Named("rtol"); given != nil {
		relative = given.Float()
	}
	return absolute, relative
}

// parseExpect reads `(%a, %b or a constant, atol 0.1, rtol 0.1) {attrs} : T`.
func parseExpect(r ir.Reader, s *ir.OpState) {
	r.Expect("(")
	operands := r.Operands()
	if s.Def.AttrSlot(value.Name) >= 0 {
		r.Expect(",")
		s.Set(value.Name, r.Attr())
	}
	for r.Accept(",") {
		pos, name := r.Pos(), r.Keyword()
		if s.Def.AttrSlot(name) < 0 {
			r.Failf(pos, "'%s' takes no '%s'", s.Def.Name, name)
		}
		s.Set(name, ir.Float(ir.F32, r.Float()))
	}
	r.Expect(")")
	r.Resolve(s, ir.ReadAttrsAndType(r, s), operands...)
}

func printExpect(w ir.Writer, op *ir.Op) {
	w.Text("(")
	w.Operands(op.Operands())
	for slot, def := range op.Def.Attrs {
		switch a := op.Attr(slot); {
		case a.Is(ir.FloatAttr):
			w.Text(", " + def.Name + " " + string(a.Type().Scalar().AppendText(nil, a.Bits())))
		case a != nil:
			w.Text(", ")
			w.Attr(a)
		}
	}
	w.Text(")")
	ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
}

func verifyExpect(op *ir.Op) error {
	actual := op.Operand(0).Type()
	other := op.Operand(op.NumOperands() - 1).Type()
	if op.Def.AttrSlot(value.Name) >= 0 {
		other = Expected(op).Type()
	}
	if actual.Storage() != other.Storage() || !ir.CompatibleShapes(actual, other) {
		return op.Errorf("cannot compare '%s' with '%s'", actual, other)
	}
	return nil
}
