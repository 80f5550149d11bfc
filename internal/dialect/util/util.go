// Package util defines the operations of IREE's util dialect with which tests hide
// values from a compiler. They have no traits, so no pass folds, merges or removes them.
package util

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// UnfoldableConstant is a constant that passes treat as unknown.
var UnfoldableConstant = ir.Define(ir.OpDef{
	Name:    "util.unfoldable_constant",
	Attrs:   []ir.AttrSlot{{Name: "value"}},
	Results: []ir.Slot{{Name: "result"}},
	Syntax:  &syntax.Irregular{Read: parseConstant, Write: printConstant, Spells: []string{"value"}},
	Verify:  verifyConstant,
})

// OptimizationBarrier gives back its operands, and passes cannot see that it does.
var OptimizationBarrier = ir.Define(ir.OpDef{
	Name:     "util.optimization_barrier",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Results:  []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Syntax:   syntax.Form("attr-dict ($operands^ `:` type($operands))? infer($results, $operands)"),
	Verify:   verifyBarrier,
})

// parseConstant reads `{attrs} value`, then `-> type` if the result's is less exact than the value's.
func parseConstant(r ir.Reader, s *ir.ParseState) {
	r.AttrDict(s)
	pos, value := r.Pos(), r.Attr()
	t := value.Type()
	if t == nil {
		r.Expectedf(pos, "a number or a constant with a type")
	}
	if r.Accept("->") {
		t = r.Type()
	}
	s.Set("value", value)
	s.Types = append(s.Types, t)
}

func printConstant(w ir.Writer, op *ir.Op) {
	w.AttrDict(op)
	w.Text(" ")
	w.Attr(op.Attr(0))
	if op.Type() != op.Attr(0).Type() {
		w.Text(" -> ")
		w.Type(op.Type())
	}
}

func verifyConstant(op *ir.Op) error {
	if t := op.Attr(0).Type(); t == nil || t.Elem() != op.Type().Elem() || !ir.CompatibleShapes(t, op.Type()) {
		return op.Errorf("value does not fit the result type '%s'", op.Type())
	}
	return nil
}

func verifyBarrier(op *ir.Op) error {
	if !slices.Equal(op.Operands().Types(), op.ResultTypes()) {
		return op.Errorf("must have the same operand and result types")
	}
	return nil
}
