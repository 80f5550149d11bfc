// Package shape defines the one operation of MLIR's shape dialect that is found beside TOSA.
package shape

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// ShapeOf is the sizes of a tensor, as a !shape.shape or a tensor of indices.
var ShapeOf = ir.Define(ir.OpDef{
	Name:     "shape.shape_of",
	Operands: []ir.Slot{{Name: "arg", Type: ir.AnyShaped}},
	Results: []ir.Slot{{Name: "result",
		Type: &ir.TypeConstraint{Summary: "shape or extent tensor", Holds: func(t *ir.Type) bool {
			return t.Name() == "shape.shape" || t.IsTensor() && t.Rank() == 1 && t.Elem() == ir.Index
		}}}},
	Traits: ir.Pure,
	Syntax: syntax.Form("$arg attr-dict `:` type($arg) `->` type($result)"),
})
