package arith

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// flagFormats spells each attribute that follows the operands, in their order in the text.
var flagFormats = [...]struct{ name, format string }{
	{roundingName, " (rounding($roundingmode)^)?"},
	{fastMathName, " (`fastmath` `` body($fastmath)^)?"},
	{overflowName, " (`overflow` `` body($overflowFlags)^)?"},
	{exactName, " (`exact` $isExact^)?"},
	{nonNegName, " (`nneg` $nonNeg^)?"},
}

// flagged is a format with room for the flags of whichever operation it is bound to.
type flagged struct {
	operands, types string
	directives      []*syntax.Directive
}

// WithFlags returns the form `operands flags {attrs} : types`, given the formats of the first part and the last.
func WithFlags(operands, types string, directives ...*syntax.Directive) ir.Syntax {
	return &flagged{operands, types, directives}
}

func (f *flagged) Bind(def *ir.OpDef) ir.Form {
	format := f.operands
	for _, flag := range flagFormats {
		if def.AttrSlot(flag.name) >= 0 {
			format += flag.format
		}
	}
	return syntax.Form(format+" attr-dict `:` "+f.types,
		append(f.directives, roundingModes.directive("rounding"))...).Bind(def)
}

// UniformSyntax is the form of an operation whose operands and results have one type.
var UniformSyntax = WithFlags("operands", "type(results, operands)")

// selectTypes is the type of the result, after that of the condition unless that is i1.
var selectTypes = &syntax.Directive{
	Name: "select-types",
	Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
		condition, t := ir.I1, r.Type()
		if r.Accept(",") {
			condition, t = t, r.Type()
		}
		args[0].Pending(s).Type = condition
		for _, arg := range args[1:] {
			arg.Pending(s).Type = t
		}
	},
	Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) {
		if condition := args[0].Type(op); condition.IsShaped() {
			w.Type(condition)
			w.Text(", ")
		}
		w.Type(op.Type())
	},
}
