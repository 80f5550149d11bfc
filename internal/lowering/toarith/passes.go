// Package toarith lowers TOSA's constants, and the fixed-point scaling of single elements, to arith.
package toarith

import (
	"maps"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-arith",
	Class:          "TosaToArithPass",
	InterpretsTOSA: true,
	Summary:        "Lower tosa.const, and on request tosa.apply_scale, to arith",
	Anchor:         passes.OnAny,
	PerFunction:    true,
	Options: []passes.Option{
		{Name: "include-apply-rescale", Help: "Also lower tosa.apply_scale"},
		{Name: "use-32-bit", Help: "Scale values of up to 32 bits without 64-bit arithmetic"},
	},
	New: func(options passes.Options) (passes.Run, error) {
		return passes.Converting(newConversion(options.Bool("include-apply-rescale"), options.Bool("use-32-bit"))), nil
	},
}}

var lowerings = emit.Register(emit.ToArith, map[*ir.OpDef]rewrite.Lowering{
	tosa.Const:      lowerConst,
	tosa.ApplyScale: lowerApplyScale(false),
})

func newConversion(withScaling, use32Bit bool) *rewrite.Conversion {
	chosen := maps.Clone(lowerings)
	chosen[tosa.ApplyScale] = lowerApplyScale(use32Bit)
	if !withScaling {
		delete(chosen, tosa.ApplyScale)
	}
	return &rewrite.Conversion{Lowerings: chosen, Legality: func(op *ir.Op) rewrite.Legality {
		switch {
		case op.Def == tosa.Const || op.Def == tosa.ApplyScale && withScaling:
			return rewrite.Illegal
		case op.Def.Dialect == arith.Constant.Dialect || op.Def == builtin.UnrealizedCast || op.NumResults() == 0:
			return rewrite.Legal
		default:
			return rewrite.Optional // as in mlir-opt, whatever can fold on the way does
		}
	}}
}

// lowerConst keeps the stored integers of a quantized constant, and casts them to its type.
func lowerConst(c *rewrite.Converter, op *ir.Op) error {
	constant := arith.NewConstant(&c.Builder, tosa.StoredValues(op.Attr(0)))
	if constant.Type() != op.Type() {
		constant = builtin.NewCast(&c.Builder, constant, op.Type())
	}
	c.Replace(op, constant)
	return nil
}
