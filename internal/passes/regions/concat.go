package regions

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// LongConcats returns the concats in root that have more operands than level 8k allows.
func LongConcats(root *ir.Op) (found []*ir.Op) {
	for op := range root.Nested() {
		if op.Def == tosa.Concat && op.NumOperands() > tosa.MaxListSize8K {
			found = append(found, op)
		}
	}
	return found
}

// SplitLongConcats rewrites each of the LongConcats to several that level 8k allows.
func SplitLongConcats(root *ir.Op) {
	for _, concat := range LongConcats(root) {
		splitConcat(concat)
	}
}

// splitConcat joins runs of the operands of a concat beforehand, until few enough are left.
func splitConcat(concat *ir.Op) {
	var b ir.Builder
	b.StandAt(concat)
	for concat.NumOperands() > tosa.MaxListSize8K && concat.Type().HasRank() {
		var parts []*ir.Value
		rest := concat.Operands().Values()
		for len(rest) > 1 && len(parts)+len(rest) > tosa.MaxListSize8K {
			length := min(len(rest), tosa.MaxListSize8K)
			parts = append(parts, joined(&b, concat, rest[:length]))
			rest = rest[length:]
		}
		concat.SetOperands(append(parts, rest...)...)
	}
}

func joined(b *ir.Builder, concat *ir.Op, run []*ir.Value) *ir.Value {
	axis, shape := tosa.Axis(concat), slices.Clone(concat.Type().Shape())
	shape[axis] = 0
	for _, v := range run {
		shape[axis] = ir.AddDims(shape[axis], tosa.DimOf(v.Type(), axis))
	}
	return b.ValueWith(tosa.Concat, concat.Type().WithShape(shape), run, concat.OwnAttrs()...)
}
