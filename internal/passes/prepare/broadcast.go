package prepare

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

func broadcastPatterns() (patterns []rewrite.Pattern) {
	for def := range tosa.Operators(tosa.Broadcasting) {
		patterns = append(patterns, rewrite.Pattern{Root: def, Apply: equalizeRanks})
	}
	return patterns
}

// equalizeRanks puts sizes of 1 in front of each operand whose rank is below the result's.
// Only the IR of older releases has such operands.
func equalizeRanks(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	operands := tosa.DataOperands(op)
	for i := range operands {
		if raised, _ := tosa.RaiseRank(&rw.Builder, op.Operand(i), op.Type().Rank()); raised != op.Operand(i) {
			rw.SetOperand(op, i, raised)
			changed = true
		}
	}
	return changed
}
