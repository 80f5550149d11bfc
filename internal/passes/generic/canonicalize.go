package generic

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

var regionLevels = []string{
	rewrite.KeepRegions: "disabled", rewrite.PruneRegions: "normal", rewrite.CompactRegions: "aggressive",
}

// canonicalize applies the folds and patterns of every dialect.
var canonicalize = &passes.Pass{
	Name:           "canonicalize",
	Class:          "Canonicalizer",
	InterpretsTOSA: true,
	Summary:        "Fold and simplify operations until nothing changes",
	Anchor:         passes.OnAny,
	PerFunction:    true,
	Options: []passes.Option{
		{Name: "top-down", Default: "true", Help: "Visit operations in the order of the text"},
		{
			Name: "region-simplify", Kind: passes.StringOption, Default: "normal", Choices: regionLevels,
			Help: "How far to simplify the blocks of regions",
		},
		{
			Name: "max-iterations", Kind: passes.IntOption, Default: "10",
			Help: "Most sweeps over the operations; -1 for no limit",
		},
		{
			Name: "max-num-rewrites", Kind: passes.IntOption, Default: "-1",
			Help: "Most pattern rewrites in one sweep; -1 for no limit",
		},
		{Name: "test-convergence", Help: "Fail if the limits are reached before a fixed point"},
		{Name: "disable-patterns", Kind: passes.ListOption, Help: "Labels of patterns to leave out"},
		{Name: "enable-patterns", Kind: passes.ListOption, Help: "Labels of the only patterns to use"},
	},
	New: newCanonicalize,
}

func newCanonicalize(options passes.Options) (passes.Run, error) {
	disabled, enabled := options.List("disable-patterns"), options.List("enable-patterns")
	patterns := slices.DeleteFunc(rewrite.CanonicalPatterns(), func(p rewrite.Pattern) bool {
		return namesLabel(disabled, p.Label) || enabled != nil && !namesLabel(enabled, p.Label)
	})
	driver := rewrite.Greedy{
		Patterns:      rewrite.NewPatternSet(patterns),
		TopDown:       options.Bool("top-down"),
		Regions:       rewrite.RegionLevel(slices.Index(regionLevels, options.String("region-simplify"))),
		MaxIterations: options.Int("max-iterations"),
		MaxRewrites:   options.Int("max-num-rewrites"),
	}
	mustConverge := options.Bool("test-convergence")
	return func(op *ir.Op, _ *passes.Context) error {
		if !driver.Apply(op) && mustConverge {
			return op.Failf("canonicalization did not converge within max-iterations=%d", driver.MaxIterations)
		}
		return nil
	}, nil
}

// namesLabel also takes a label with the C++ namespace that mlir-opt wants in front of it.
func namesLabel(names []string, label string) bool {
	return label != "" && slices.ContainsFunc(names, func(name string) bool {
		return strings.HasSuffix("::"+name, "::"+label)
	})
}
