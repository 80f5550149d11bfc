// Package builtin defines the two operations of MLIR's builtin dialect: the
// module, and the cast that stands between converted and unconverted code.
package builtin

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/syntax"
)

// Module holds functions and other symbols.
var Module = ir.Define(ir.OpDef{
	Name: "builtin.module",
	Attrs: []ir.AttrSlot{
		{Name: "sym_name", Kind: ir.AnyString, Optional: true},
		{Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
	},
	Regions:        1,
	Traits:         ir.Isolated | ir.SingleBlock | ir.NoTerminator | ir.GraphRegions | ir.HasSymbols,
	Syntax:         syntax.Form("(symbol($sym_name)^)? attr-dict-with-keyword block", oneBlock),
	DefaultDialect: "builtin",
	Verify:         verifyModule,
})

// oneBlock is a region that has a block even if nothing stands in it.
var oneBlock = &syntax.Directive{
	Name: "block",
	Read: func(r ir.Reader, s *ir.ParseState, _ []syntax.Arg) {
		if body := r.Region(s); body.Entry() == nil {
			r.Builder().NewBlock(body)
		}
	},
	Write: func(w ir.Writer, op *ir.Op, _ []syntax.Arg) { w.Region(op.Region(0), ir.WholeRegion) },
}

func verifyModule(op *ir.Op) error {
	if len(op.Region(0).Blocks()) != 1 {
		return op.Errorf("region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks")
	}
	if len(op.Body().Args()) > 0 {
		return op.Errorf("region should have no arguments")
	}
	for _, entry := range op.Discardable().Entries() {
		if !strings.Contains(entry.Name, ".") {
			return op.Errorf("can only contain attributes with dialect-prefixed names, found: '%s'", entry.Name)
		}
	}
	return nil
}

// UnrealizedCast gives values other types, and says nothing of how.
var UnrealizedCast = ir.Define(ir.OpDef{
	Name:     "builtin.unrealized_conversion_cast",
	Operands: []ir.Slot{{Name: "inputs", Arity: ir.Variadic}},
	Results:  []ir.Slot{{Name: "outputs", Arity: ir.Variadic}},
	Traits:   ir.Pure,
	Syntax:   syntax.Form("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"),
	Verify: func(op *ir.Op) error {
		if op.NumResults() == 0 {
			return op.Errorf("expected at least one result for cast operation")
		}
		return nil
	},
})

// NewCast returns v as another type.
func NewCast(b *ir.Builder, v *ir.Value, to *ir.Type) *ir.Value {
	return b.Value(UnrealizedCast, to, v)
}

func init() {
	rewrite.Register(rewrite.Rules{Folds: map[*ir.OpDef]rewrite.Fold{UnrealizedCast: foldCast}})
}

// foldCast removes a cast to the same type, and a cast back to where another started.
func foldCast(op *ir.Op) rewrite.Folded {
	if op.NumOperands() != 1 || op.NumResults() != 1 {
		return rewrite.NoFold
	}
	input := op.Operand(0)
	if inner, ok := input.DefinedBy(UnrealizedCast); ok && input.Type() != op.Type() &&
		inner.NumOperands() == 1 && inner.NumResults() == 1 {
		input = inner.Operand(0)
	}
	return rewrite.ToValue(input)
}
