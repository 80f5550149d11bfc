// Package totensor lowers the TOSA operations that only move elements, and can
// do so without a loop, to the tensor dialect: concat, pad, reshape and slice.
package totensor

import (
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-tensor",
	Class:          "TosaToTensorPass",
	InterpretsTOSA: true,
	Summary:        "Lower TOSA's concat, pad, reshape and slice to the tensor dialect",
	Anchor:         passes.OnAny,
	PerFunction:    true,
	New:            passes.Plain(passes.Converting(&conversion)),
}}

var conversion = rewrite.Conversion{
	Lowerings: emit.Register(emit.ToTensor, map[*ir.OpDef]rewrite.Lowering{
		tosa.Concat:  lowerConcat,
		tosa.Pad:     lowerPad,
		tosa.Reshape: lowerReshape,
		tosa.Slice:   lowerSlice,
	}),
	Legality: legality,
	Types:    signless,
	Cast:     builtin.NewCast,
}

func legality(op *ir.Op) rewrite.Legality {
	switch {
	case emit.StageOf(op.Def) == emit.ToTensor:
		return rewrite.Illegal
	case op.Def.Dialect == "arith" || op.Def.Dialect == "tensor":
		return rewrite.Legal
	default:
		return rewrite.Optional
	}
}

// signless drops the sign of integers, and makes numbers of block-scaled elements.
// Quantized elements can be moved as they are.
func signless(t *ir.Type) *ir.Type {
	if t.Elem().IsInteger() || tosa.IsBlockScaled(t.Elem()) {
		return emit.Storage(t)
	}
	return t
}
