package transposes

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// The cone of a value is the elementwise operations that feed it, with the leaves at which
// they start: transposes, reshapes and constants, each of which may be able to absorb a transpose.

func isLeaf(op *ir.Op) bool {
	return op.Def == tosa.Transpose || op.Def == tosa.Reshape || op.Def == tosa.Const
}

// sources returns the operands through which a cone goes on.
func sources(op *ir.Op) ir.Uses {
	if isLeaf(op) {
		return nil
	}
	return tosa.DataOperands(op)
}

// cones remembers which cones are closed.
type cones map[*ir.Value]bool

// isClosed reports whether every path back from v ends at a leaf, through values that have a rank.
func (c cones) isClosed(v *ir.Value) bool {
	closed, known := c[v]
	if op := v.Op(); !known && op != nil && v.Type().HasRank() &&
		(isLeaf(op) || tosa.Has(op, tosa.Elementwise|tosa.Broadcasting)) {
		closed = !slices.ContainsFunc(sources(op), func(use ir.Use) bool { return !c.isClosed(use.Value()) })
		c[v] = closed
	}
	return closed
}
