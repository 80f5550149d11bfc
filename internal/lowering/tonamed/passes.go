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

// lowering is the state of lowering one operation, all of whose tensors have ranks.
type lowering struct {
	emit.Emitter
	converter *rewrite.Converter
	op        *ir.Op
	// result is the type of the result, as arith computes on it.
	result *ir.Type
}

// rule returns what stands for the result of an operation, or the reason why nothing can.
type rule func(lowering) (*ir.Value, error)

func newPass(options passes.Options) (passes.Run, error) {
	conv2D := conv2DFiltersFirst
	if options.Bool(hwcfOption) {
		conv2D = conv2DFiltersLast
	}
	lowerings := map[*ir.OpDef]rewrite.Lowering{
		tosa.AvgPool2D:       rule(lowerAvgPool).lower,
		tosa.Conv2D:          rule(conv2D.lower).lower,
		tosa.Conv3D:          rule(conv3D.lower).lower,
		tosa.DepthwiseConv2D: rule(lowerDepthwise).lower,
		tosa.MatMul:          rule(lowerMatMul).lower,
		tosa.MaxPool2D:       rule(lowerMaxPool).lower,
		tosa.Transpose:       rule(lowerTranspose).lower,
		tosa.TransposeConv2D: rule(conv2D.lowerTransposed).lower,
	}
	conversion := rewrite.Conversion{Lowerings: lowerings, Types: emit.Storage, Cast: builtin.NewCast, Legality: func(op *ir.Op) rewrite.Legality {
		if op.Def.Dialect == "tosa" && lowerings[op.Def] != nil {
			return rewrite.Illegal
		}
		return rewrite.Legal
	}}
	return passes.Converting(&conversion), nil
}

func (r rule) lower(c *rewrite.Converter, op *ir.Op) error {
	if err := emit.RequireArithmetic(op); err != nil {
		return err
	}
	l := lowering{emit.On(&c.Builder), c, op, emit.Storage(op.Type())}
	v, err := r(l)
	if err == nil {
		c.Replace(op, l.CastTo(v, op.Type().WithElem(v.Type().Elem())))
	}
	return err
}
