package vector

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Print.
const (
	punctuationSlot = iota
	stringSlot
)

var (
	punctuation = syntax.DefineEnum("vector.punctuation", "Punctuation for separating vectors or vector elements",
		"no_punctuation", "newline", "comma", "open", "close")
	newline   = punctuation.Case("newline")
	printable = &ir.TypeConstraint{Summary: "vector, integer, index or float", Holds: func(t *ir.Type) bool {
		return t.IsVector() || t.IsIntOrIndex() || t.IsFloat()
	}}
)

// Print writes a string, or a number or a vector and then its punctuation; see PrintOp.
var Print = ir.Define(ir.OpDef{
	Name:     "vector.print",
	Operands: []ir.Slot{{Name: "source", Type: printable, Arity: ir.Optional}},
	Attrs: []ir.AttrSlot{
		punctuationSlot: {Name: "punctuation", Kind: punctuation.Kind, Default: newline},
		stringSlot:      {Name: "stringLiteral", Kind: ir.AnyString, Optional: true},
	},
	Syntax: syntax.Form("($source^ `:` type($source))? (`str` $stringLiteral^)? (`punctuation` body($punctuation)^)? attr-dict"),
	Verify: func(op *ir.Op) error {
		if op.HasAttr(stringSlot) && (op.NumOperands() > 0 || op.Attr(punctuationSlot) != newline) {
			return op.Errorf("failed to verify that `source` or `punctuation` are not set when printing strings")
		}
		return nil
	},
})

// PrintOp is a view of a Print.
type PrintOp struct{ *ir.Op }

// Ending returns the text that follows the operand, if there is one.
func (p PrintOp) Ending() string {
	if p.HasAttr(stringSlot) {
		return p.Attr(stringSlot).Str()
	}
	return map[string]string{
		"newline": "\n", "comma": ", ", "open": "( ", "close": " )",
	}[p.Attr(punctuationSlot).Body()]
}
