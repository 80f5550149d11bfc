// Package tonamed lowers the TOSA operations that linalg has names for:
// convolutions, pools, matmul and transpose.
package tonamed

import (
	"maps"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

const hwcfOption = "prefer-conv2d-kernel-layout-hwcf"

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-linalg-named",
	InterpretsTOSA: true,
	Summary:        "Lower TOSA's convolutions, pools, matmul and transpose to linalg's named operations",
	Anchor:         passes.OnFunction,
	Options: []passes.Option{{
		Name: hwcfOption, Help: "Make linalg.conv_2d_nhwc_hwcf in place of linalg.conv_2d_nhwc_fhwc",
	}},
	New: newPass,
}}

var lowerings = emit.Register(emit.ToNamed, withConvolution(conv2DFiltersFirst, map[*ir.OpDef]rewrite.Lowering{
	tosa.AvgPool2D:         yielding(lowerAvgPool),
	tosa.AvgPool2DAdaptive: yielding(lowerAdaptivePool),
	tosa.Conv3D:            yielding(conv3D.lower),
	tosa.DepthwiseConv2D:   yielding(lowerDepthwise),
	tosa.MatMul:            yielding(lowerMatMul),
	tosa.MatMulT:           yielding(lowerMatMulT),
	tosa.MaxPool2D:         yielding(lowerMaxPool),
	tosa.MaxPool2DAdaptive: yielding(lowerAdaptivePool),
	tosa.Transpose:         yielding(lowerTranspose),
}))

// withConvolution sets in a table the lowerings that depend on the layout of the weights.
func withConvolution(conv2D convolver, table map[*ir.OpDef]rewrite.Lowering) map[*ir.OpDef]rewrite.Lowering {
	table[tosa.Conv2D] = yielding(conv2D.lower)
	table[tosa.TransposeConv2D] = yielding(conv2D.lowerTransposed)
	return table
}

func newPass(options passes.Options) (passes.Run, error) {
	conversion := &rewrite.Conversion{
		Lowerings: lowerings, Legality: legality, Types: emit.Storage, Cast: builtin.NewCast,
	}
	if options.Bool(hwcfOption) {
		conversion.Lowerings = withConvolution(conv2DFiltersLast, maps.Clone(lowerings))
	}
	return passes.Converting(conversion), nil
}

func legality(op *ir.Op) rewrite.Legality {
	if emit.StageOf(op.Def) == emit.ToNamed {
		return rewrite.Illegal
	}
	return rewrite.Legal
}
