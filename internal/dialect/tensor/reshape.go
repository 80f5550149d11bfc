package tensor

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of CollapseShape and ExpandShape.
const (
	groupsSlot = iota
	outputShapeSlot
)

var reassociation = ir.AttrSlot{
	Name: "reassociation",
	Kind: ir.ListOf(ir.ListOf(ir.I64Value, ""), "Array of 64-bit integer array attributes"),
}

// CollapseShape merges runs of axes; see ReshapeOp.
var CollapseShape = ir.Define(ir.OpDef{
	Name:       "tensor.collapse_shape",
	Operands:   []ir.Slot{ranked},
	Attrs:      []ir.AttrSlot{groupsSlot: reassociation},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source $reassociation attr-dict `:` type($source) `into` type($result)"),
	ResultName: ir.Named("collapsed"),
	Verify:     func(op *ir.Op) error { return verifyGroups(op, op.Operand(0).Type(), op.Type()) },
})

// ExpandShape splits axes into runs; see ReshapeOp.
var ExpandShape = ir.Define(ir.OpDef{
	Name:       "tensor.expand_shape",
	Operands:   []ir.Slot{ranked, ir.Indices("output_shape")},
	Attrs:      []ir.AttrSlot{groupsSlot: reassociation, outputShapeSlot: sizesSlot("static_output_shape")},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source $reassociation `output_shape` sizes($output_shape, $static_output_shape) attr-dict `:` type($source) `into` type($result)"),
	ResultName: ir.Named("expanded"),
	Verify:     verifyExpand,
})

// ReshapeOp is a view of a CollapseShape or an ExpandShape.
type ReshapeOp struct{ *ir.Op }

// Source returns the tensor that is reshaped.
func (r ReshapeOp) Source() *ir.Value { return r.Operand(0) }

// Groups returns which axes are merged or split.
func (r ReshapeOp) Groups() Groups {
	lists := r.Attr(groupsSlot).Members()
	groups, axes := make(Groups, len(lists)), make([]int, 0, 8)
	for i, list := range lists {
		for _, axis := range list.Members() {
			axes = append(axes, int(axis.Int()))
		}
		groups[i], axes = slices.Clip(axes), axes[len(axes):]
	}
	return groups
}

// OutputSizes returns the sizes of the result of an ExpandShape.
func (r ReshapeOp) OutputSizes() Sizes {
	return MixedSizes(r.Attr(outputShapeSlot).Ints(), r.Operands()[1:])
}

// NewCollapseShape returns v with each group of axes merged.
func NewCollapseShape(b *ir.Builder, v *ir.Value, groups Groups) *ir.Value {
	t := v.Type().WithShape(groups.Collapse(v.Type().Shape()))
	return b.ValueWith(CollapseShape, t, []*ir.Value{v}, ir.With(reassociation.Name, groups.attr()))
}

// NewExpandShape returns v as type t, whose sizes are given, with each axis split into a group.
func NewExpandShape(b *ir.Builder, t *ir.Type, v *ir.Value, groups Groups, sizes Sizes) *ir.Value {
	return b.ValueWith(ExpandShape, t, append([]*ir.Value{v}, sizes.Values()...),
		ir.With(reassociation.Name, groups.attr()), sizes.as("static_output_shape"))
}

func verifyExpand(op *ir.Op) error {
	sizes, result := op.Attr(outputShapeSlot).Ints(), op.Type()
	if len(sizes) != result.Rank() {
		return op.Errorf("expected number of static shape dims to be equal to the output rank (%d) but found %d inputs instead", result.Rank(), len(sizes))
	}
	if want := ir.CountDynamic(sizes); want != op.NumOperands()-1 {
		return op.Errorf("mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has %d dynamic dims while output_shape has %d values", want, op.NumOperands()-1)
	}
	return verifyGroups(op, result, op.Operand(0).Type())
}

func verifyGroups(op *ir.Op, expanded, collapsed *ir.Type) error {
	groups, next := op.Attr(groupsSlot).Members(), 0
	if expanded.Rank() < collapsed.Rank() {
		return op.Errorf("expected the expanded type, '%s' to have a higher (or same) rank than the collapsed type, '%s'.", expanded, collapsed)
	}
	if len(groups) != collapsed.Rank() {
		return op.Errorf("expected collapsed rank (%d) to equal the number of reassociation maps (%d).",
			collapsed.Rank(), len(groups))
	}
	for i, group := range groups {
		first := next
		for _, axis := range group.Members() {
			if axis.Int() != int64(next) || next == expanded.Rank() {
				return op.Errorf("expected reassociation map #%d to be valid and contiguous.", i)
			}
			next++
		}
		switch want := productOf(expanded.Shape()[first:next]); {
		case first == next || i == len(groups)-1 && next < expanded.Rank():
			return op.Errorf("expected reassociation map #%d to be valid and contiguous.", i)
		case want == collapsed.Dim(i):
		case want == ir.Dynamic:
			return op.Errorf("expected dimension %d of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic", i)
		default:
			return op.Errorf("expected dimension %d of collapsed type to be static value of %d", i, want)
		}
	}
	if len(groups) == 0 && slices.ContainsFunc(expanded.Shape(), func(n int64) bool {
		return n != 1 && n != ir.Dynamic
	}) {
		return op.Errorf("invalid to reshape tensor/memref with non-unit extent dimensions to zero-rank tensor/memref")
	}
	if expanded.Elem() != collapsed.Elem() {
		return op.Errorf("expected collapsed type to be '%s', but got '%s'",
			collapsed.WithElem(expanded.Elem()), collapsed)
	}
	return nil
}
