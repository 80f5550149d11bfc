// Package ub defines the value that a program may pass around, but not rely on.
package ub

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const poisonName = "ub.poison"

// Poison is a value of any type with no defined content. It is no ir.Constant, so no fold takes it for a number.
var Poison = ir.Define(ir.OpDef{
	Name: poisonName,
	Attrs: []ir.AttrSlot{{
		Name: "value", Kind: ir.OfKind(ir.DialectAttr, "PoisonAttrInterface instance"),
		Default: ir.NewDialectAttr(poisonName, "", nil),
	}},
	Results: []ir.Slot{{Name: "result"}},
	Traits:  ir.Pure,
	Syntax:  syntax.Form("attr-dict (`<` $value^ `>`)? `:` type($result)"),
})
