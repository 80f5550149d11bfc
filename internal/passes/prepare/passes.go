// Package prepare holds the TOSA passes that ready a model for lowering.
package prepare

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	{
		Name:    "tosa-layerwise-constant-fold",
		Summary: "Compute transposes, reciprocals and integer reductions of constants",
		Anchor:  passes.OnFunction,
		Options: []passes.Option{{Name: "aggressive-reduce-constant", Help: "Also reduce constants that have other users"}},
		New: func(options passes.Options) (passes.Run, error) {
			return greedily(constantPatterns(options.Bool("aggressive-reduce-constant"))), nil
		},
	},
	{
		Name:    "tosa-make-broadcastable",
		Summary: "Reshape the operands of elementwise operations to equal ranks",
		Anchor:  passes.OnFunction,
		New:     func(passes.Options) (passes.Run, error) { return greedily(broadcastPatterns()), nil },
	},
	{
		Name:    "tosa-optional-decompositions",
		Summary: "Spell transposed and 1x1 depthwise convolutions with simpler operations",
		Anchor:  passes.OnFunction,
		New:     func(passes.Options) (passes.Run, error) { return greedily(decompositions), nil },
	},
}

// greedily returns a pass that applies the patterns, and every fold, until nothing changes.
func greedily(patterns []rewrite.Pattern) passes.Run {
	driver := rewrite.NewGreedy(patterns)
	return func(op *ir.Op, _ *passes.Context) error {
		driver.Apply(op)
		return nil
	}
}
