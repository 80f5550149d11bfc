// Package prepare holds the TOSA passes that ready a model for lowering.
package prepare

import (
	"tosa-opt/internal/passes"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	{
		Name:           "tosa-layerwise-constant-fold",
		Class:          "TosaLayerwiseConstantFoldPass",
		InterpretsTOSA: true,
		Summary:        "Compute transposes, reciprocals and integer reductions of constants",
		Anchor:         passes.OnFunction,
		Options: []passes.Option{{
			Name: "aggressive-reduce-constant", Help: "Also reduce constants that have other users",
		}},
		New: func(options passes.Options) (passes.Run, error) {
			return passes.Greedily(constantPatterns(options.Bool("aggressive-reduce-constant"))), nil
		},
	},
	{
		Name:           "tosa-make-broadcastable",
		Class:          "TosaMakeBroadcastablePass",
		InterpretsTOSA: true,
		Summary:        "Reshape the operands of elementwise operations to equal ranks",
		Anchor:         passes.OnFunction,
		New:            func(passes.Options) (passes.Run, error) { return passes.Greedily(broadcastPatterns()), nil },
	},
	{
		Name:           "tosa-optional-decompositions",
		Class:          "TosaOptionalDecompositionsPass",
		InterpretsTOSA: true,
		Summary:        "Spell transposed and 1x1 depthwise convolutions with simpler operations",
		Anchor:         passes.OnFunction,
		New:            func(passes.Options) (passes.Run, error) { return passes.Greedily(decompositions), nil },
	},
}
