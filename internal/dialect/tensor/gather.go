package tensor

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/syntax"
)

var coordinates = ir.Slot{Name: "indices", Type: &ir.TypeConstraint{
	Summary: "ranked tensor of signless integer or index values",
	Holds:   func(t *ir.Type) bool { return ir.RankedTensor.Holds(t) && arith.IsSignlessOrIndex(t.Elem()) },
}}

// Gather takes a slice of its source at each row of indices; see IndexedOp.
var Gather = ir.Define(ir.OpDef{
	Name:       "tensor.gather",
	Operands:   []ir.Slot{ranked, coordinates},
	Attrs:      []ir.AttrSlot{sizesSlot("gather_dims"), ir.Flag("unique")},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source `[` $indices `]` `gather_dims` `(` ints($gather_dims) `)` (`unique` $unique^)? attr-dict `:` signature"),
	ResultName: ir.Named("gather"),
	Verify:     func(op *ir.Op) error { return IndexedOp{op}.verify("source", "result", op.Type()) },
})

// Scatter is the reverse of Gather: it puts the slices in its source into a copy of its second operand.
var Scatter = ir.Define(ir.OpDef{
	Name:       "tensor.scatter",
	Operands:   []ir.Slot{ranked, {Name: "dest", Type: ir.RankedTensor}, coordinates},
	Attrs:      []ir.AttrSlot{sizesSlot("scatter_dims"), ir.Flag("unique")},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source `into` $dest `[` $indices `]` `scatter_dims` `(` ints($scatter_dims) `)` (`unique` $unique^)? attr-dict `:` signature"),
	ResultName: ir.Named("scatter"),
	Verify:     func(op *ir.Op) error { return IndexedOp{op}.verify("dest", "source", op.Operand(0).Type()) },
})

// IndexedOp is a view of a Gather or a Scatter. The last axis of its indices holds a position
// on each of Axes, and a slice is all of the whole tensor that is at those positions.
type IndexedOp struct{ *ir.Op }

// Whole returns the tensor that the indices point into.
func (x IndexedOp) Whole() *ir.Value { return x.Operand(x.NumOperands() - 2) }

// Indices returns the positions of the slices.
func (x IndexedOp) Indices() *ir.Value { return x.Operand(x.NumOperands() - 1) }

// Axes returns the axes that are indexed, in rising order.
func (x IndexedOp) Axes() []int64 { return x.Attr(0).Ints() }

// IsUnique reports whether the operation promises that no two slices are at one position.
func (x IndexedOp) IsUnique() bool { return x.HasAttr(1) }

// SlicesShapes returns the two shapes that all slices together may have: with size 1 on the indexed axes,
// and without those.
func (x IndexedOp) SlicesShapes(whole, indices []int64) (full, reduced []int64) {
	full, reduced = slices.Clone(indices[:len(indices)-1]), slices.Clone(indices[:len(indices)-1])
	for axis, size := range whole {
		if slices.Contains(x.Axes(), int64(axis)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	return full, reduced
}

func (x IndexedOp) verify(wholeName, slicesName string, slicesType *ir.Type) error {
	name := x.Def.Attrs[0].Name
	axes := x.Axes()
	whole := x.Whole().Type()
	indices := x.Indices().Type()
	switch {
	case len(axes) == 0:
		return x.Errorf("%s must be non-empty", name)
	case len(axes) > whole.Rank():
		return x.Errorf("%s overflow %s rank", name, wholeName)
	case indices.Rank() == 0 || indices.Dim(indices.Rank()-1) != int64(len(axes)):
		return x.Errorf("%s length must match the size of last dimension of indices", name)
	case slices.Min(axes) < 0:
		return x.Errorf("%s value must be non-negative", name)
	case slices.Max(axes) >= int64(whole.Rank()):
		return x.Errorf("%s value must be smaller than %s rank", name, wholeName)
	case !slices.IsSorted(axes) || len(slices.Compact(slices.Clone(axes))) < len(axes):
		return x.Errorf("%s values must be strictly increasing", name)
	case x.NumOperands() > 2 && !x.IsUnique():
		return x.Errorf("requires 'unique' attribute to be set")
	}
	full, reduced := x.SlicesShapes(whole.Shape(), indices.Shape())
	if slicesType != whole.WithShape(full) && slicesType != whole.WithShape(reduced) {
		return x.Errorf("%s type mismatch: expected '%s' or its rank-reduced variant '%s' (got: '%s')",
			slicesName, whole.WithShape(full), whole.WithShape(reduced), slicesType)
	}
	return nil
}

// foldGather folds the slices of a tensor whose elements are all one number.
func foldGather(op *ir.Op) rewrite.Folded {
	if elements := op.Operand(0).Constant().Elements(); elements != nil &&
		elements.IsSplat() && elements.Len() > 0 && op.Type().IsStatic() {
		return rewrite.ToConstant(ir.Splat(op.Type(), elements.Bits(0)))
	}
	return rewrite.NoFold
}
