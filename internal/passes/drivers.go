package passes

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// Greedily returns the Run that applies the patterns, and every fold, until nothing changes.
func Greedily(patterns []rewrite.Pattern) Run {
	driver := rewrite.NewGreedy(patterns)
	return func(op *ir.Op, _ *Context) error {
		driver.Apply(op)
		return nil
	}
}

// Converting returns the Run that applies a conversion.
func Converting(conversion *rewrite.Conversion) Run {
	return func(op *ir.Op, _ *Context) error { return conversion.Apply(op) }
}
