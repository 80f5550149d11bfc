// Package infer gives TOSA's results the types that their shape functions imply, and computes the values of shapes.
package infer

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Type returns the type of a TOSA result, with the sizes that follow from the operands
// filled in. Where those contradict the type, it is left for the verifier to report.
func Type(result *ir.Value, known tosa.Knowledge) (*ir.Type, error) {
	sizes, _ := tosa.ResultShape(result, known)
	if axis := slices.IndexFunc(sizes, func(size int64) bool { return size < 0 && size != ir.Dynamic }); axis >= 0 {
		return result.Type(), negativeSize(result.Op(), sizes, axis)
	}
	return refine(result.Type(), sizes), nil
}

func negativeSize(op *ir.Op, sizes tosa.Shape, axis int) error {
	if op.Def == tosa.Resize {
		return op.Failf("calculated output height and width must be non-negative, got height = %s, width = %s",
			ir.AppendSize(nil, sizes[1]), ir.AppendSize(nil, sizes[2]))
	}
	return op.Errorf("would have size %d on axis %d of its result, given an input of type '%s'",
		sizes[axis], axis, op.Operand(0).Type())
}

// refine fills in the sizes that t lacks, unless it has others.
func refine(t *ir.Type, sizes tosa.Shape) *ir.Type {
	if sizes == nil || !t.IsTensor() || t.HasRank() && !ir.CompatibleSizes(t.Shape(), sizes) {
		return t
	}
	for axis, size := range t.Shape() {
		sizes[axis] = tosa.FirstStatic(size, sizes[axis])
	}
	return t.WithShape(sizes)
}

// Narrow returns t with the sizes that only other has, if the two agree on the rest.
func Narrow(t, other *ir.Type) *ir.Type { return refine(t, tosa.ShapeOfType(other)) }

// Widen returns t without the sizes, or the rank, that other does not share.
func Widen(t, other *ir.Type) *ir.Type {
	if sizes := tosa.ShapeOfType(t).Common(tosa.ShapeOfType(other)); sizes != nil {
		return t.WithShape(sizes)
	}
	return ir.Unranked(ir.TensorType, t.Elem())
}
