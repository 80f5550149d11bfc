// Package check defines IREE's check dialect: the assertions of a test that runs.
// They have no traits, so every pass keeps them.
package check

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	integer = &ir.TypeConstraint{Summary: "signless integer", Holds: (*ir.Type).IsSignless}
	lhs     = ir.Slot{Name: "lhs", Type: ir.AnyShaped}
	rhs     = ir.Slot{Name: "rhs", Type: ir.AnyShaped}
	value   = ir.AttrSlot{Name: "value", Kind: ir.AnyElements}

	anyFloat = ir.OfKind(ir.FloatAttr, "float attribute")
	// tolerances holds today's two names, and the older one for atol.
	tolerances = []ir.AttrSlot{
		{Name: "atol", Kind: anyFloat, Optional: true},
		{Name: "rtol", Kind: anyFloat, Optional: true},
		{Name: "tolerance", Kind: anyFloat, Optional: true},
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
	def := ir.OpDef{Name: "check." + name, Operands: operands, Attrs: attrs, Verify: verifyExpect}
	format := "`(` operands"
	if def.AttrSlot(value.Name) >= 0 {
		format += " `,` $value"
	}
	if def.AttrSlot(tolerances[0].Name) >= 0 {
		format += " tolerances($atol, $rtol, $tolerance)"
	}
	def.Syntax = syntax.Form(format+" `)` attr-dict `:` type(operands, results)", namedFloats)
	return ir.Define(def)
}

// namedFloats is `, atol 0.1, rtol 0.1`, in any order.
var namedFloats = &syntax.Directive{
	Name: "tolerances", OwnSpace: true,
	Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
		for r.Accept(",") {
			pos, name := r.Pos(), r.Keyword()
			if !slices.ContainsFunc(args, func(arg syntax.Arg) bool { return arg.Name == name }) {
				r.Failf(pos, "'%s' takes no '%s'", s.Def.Name, name)
			}
			s.Set(name, ir.Float(ir.F32, r.Float()))
		}
	},
	Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) {
		for _, arg := range args {
			if a := arg.Attr(op); a != nil {
				w.Text(", " + arg.Name + " " + string(a.Type().Scalar().AppendText(nil, a.Bits())))
			}
		}
	},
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
