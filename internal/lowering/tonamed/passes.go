// Package tonamed lowers the TOSA operations that linalg has names for:
// convolutions, pools, matmul and transpose.
package tonamed

import (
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
	Name:    "tosa-to-linalg-named",
	Summary: "Lower TOSA's convolutions, pools, matmul and transpose to linalg's named operations",
	Anchor:  passes.OnFunction,
	Options: []passes.Option{{Name: hwcfOption, Help: "Make linalg.conv_2d_nhwc_hwcf in place of linalg.conv_2d_nhwc_fhwc"}},
	New:     newPass,
}}

func newPass(options passes.Options) (passes.Run, error) {
	conv2D := conv2DFiltersFirst
	if options.Bool(hwcfOption) {
		conv2D = conv2DFiltersLast
	}
	lowerings := map[*ir.OpDef]rewrite.Lowering{
		tosa.AvgPool2D:         yielding(lowerAvgPool),
		tosa.Conv2D:            yielding(conv2D.lower),
		tosa.Conv3D:            yielding(conv3D.lower),
		tosa.DepthwiseConv2D:   yielding(lowerDepthwise),
		tosa.MatMul:            yielding(lowerMatMul),
		tosa.MatMulT:           yielding(lowerMatMulT),
		tosa.AvgPool2DAdaptive: yielding(lowerAdaptivePool),
		tosa.MaxPool2DAdaptive: yielding(lowerAdaptivePool),
		tosa.MaxPool2D:         yielding(lowerMaxPool),
		tosa.Transpose:         yielding(lowerTranspose),
		tosa.TransposeConv2D:   yielding(conv2D.lowerTransposed),
	}
	legality := func(op *ir.Op) rewrite.Legality {
		if tosa.Is(op) && lowerings[op.Def] != nil {
			return rewrite.Illegal
		}
		return rewrite.Legal
	}
	return passes.Converting(&rewrite.Conversion{Lowerings: lowerings, Legality: legality, Types: emit.Storage, Cast: builtin.NewCast}), nil
}
