// Package index defines MLIR's index dialect.
package index

import (
	"strconv"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/syntax"
)

var result = []ir.Slot{{Name: "result", Type: ir.IndexOnly}}

// Constant is a number of type index.
var Constant = ir.Define(ir.OpDef{
	Name:       "index.constant",
	Attrs:      []ir.AttrSlot{{Name: "value", Kind: ir.IndexValue}},
	Results:    result,
	Traits:     ir.Pure | ir.Constant,
	Syntax:     syntax.Form("attr-dict int($value)"),
	ResultName: func(v *ir.Value) string { return "idx" + strconv.FormatInt(v.Constant().Int(), 10) },
})

// The product, and the remainder of an unsigned division.
var (
	Mul  = binary("mul", ir.Commutative)
	RemU = binary("remu", 0)
)

func binary(name string, traits ir.Trait) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "index." + name,
		Operands: []ir.Slot{{Name: "lhs", Type: ir.IndexOnly}, {Name: "rhs", Type: ir.IndexOnly}},
		Results:  result,
		Traits:   ir.Pure | traits,
		Syntax:   syntax.Form("$lhs `,` $rhs attr-dict"),
	})
}

func init() {
	rewrite.Register(rewrite.Rules{
		Dialect: "index",
		Folds:   map[*ir.OpDef]rewrite.Fold{Mul: foldMul, RemU: foldRemU},
		Materialize: func(b *ir.Builder, a *ir.Attr, t *ir.Type) *ir.Value {
			if t == ir.I1 {
				return b.ValueWith(BoolConstant, t, nil, ir.With("value", a))
			}
			return b.ValueWith(Constant, t, nil, ir.With("value", a))
		},
	})
}

func foldMul(op *ir.Op) rewrite.Folded {
	x, knownX := arith.IntValue(op.Operand(0))
	switch y, knownY := arith.IntValue(op.Operand(1)); {
	case knownY && (knownX || y == 0):
		return rewrite.ToConstant(ir.Int(ir.Index, x*y))
	case knownY && y == 1:
		return rewrite.ToValue(op.Operand(0))
	default:
		return rewrite.NoFold
	}
}

// foldRemU takes only numbers that mean the same whether an index has 32 bits or 64.
func foldRemU(op *ir.Op) rewrite.Folded {
	x, knownX := arith.IntValue(op.Operand(0))
	y, _ := arith.IntValue(op.Operand(1))
	if !knownX || y == 0 || uint64(x|y)>>32 != 0 {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(ir.Int(ir.Index, x%y))
}
