package tensor

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The three lists of a slice, in the order of their attribute slots and of their last three operand slots.
const (
	offsetsList = iota
	sizesList
	stridesList
	sliceLists
)

const boxFormat = "`` sizes($offsets, $static_offsets) sizes($sizes, $static_sizes) sizes($strides, $static_strides)"

// BoxOperands returns the slots of an operation on a box, after its tensors or buffers.
func BoxOperands(first ...ir.Slot) []ir.Slot {
	return append(first, ir.Indices("offsets"), ir.Indices("sizes"), ir.Indices("strides"))
}

// BoxAttrs are the attributes of an operation on a box.
var BoxAttrs = []ir.AttrSlot{sizesSlot("static_offsets"), sizesSlot("static_sizes"),
	sizesSlot("static_strides"), ir.SegmentSizes}

// ExtractSlice is a box of a tensor; see SliceOp.
var ExtractSlice = ir.Define(ir.OpDef{
	Name:       "tensor.extract_slice",
	Operands:   BoxOperands(ranked),
	Attrs:      BoxAttrs,
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source " + boxFormat + " attr-dict `:` type($source) `to` type($result)"),
	ResultName: ir.Named("extracted_slice"),
	Verify:     verifySlice,
})

// InsertSlice is its second operand, with a box of it replaced by the first; see SliceOp.
var InsertSlice = ir.Define(ir.OpDef{
	Name:     "tensor.insert_slice",
	Operands: BoxOperands(ranked, ir.Slot{Name: "dest", Type: ir.RankedTensor}),
	Attrs:    BoxAttrs,
	Results:  rankedOut,
	Traits:   ir.Pure,
	Syntax: syntax.Form("$source `into` $dest " + boxFormat +
		" attr-dict `:` type($source) `into` type($dest, $result)"),
	ResultName: ir.Named("inserted_slice"),
	Verify:     verifySlice,
})

// ParallelInsertSlice is an InsertSlice into an output of the scf.forall around it, and so has no result.
var ParallelInsertSlice = ir.Define(ir.OpDef{
	Name:     "tensor.parallel_insert_slice",
	Operands: InsertSlice.Operands,
	Attrs:    BoxAttrs,
	Syntax:   syntax.Form("$source `into` $dest " + boxFormat + " attr-dict `:` type($source) `into` type($dest)"),
	Verify:   verifySlice,
})

// Box says which elements a slice takes along each axis of the whole tensor.
type Box struct{ Offsets, Sizes, Strides Sizes }

// DenseBox returns the box whose strides are 1.
func DenseBox(offsets, sizes Sizes) Box { return Box{offsets, sizes, RepeatSize(1, len(sizes))} }

// SliceOp is a view of an ExtractSlice or an InsertSlice. The type of the slice may leave out axes of size 1.
type SliceOp struct{ *ir.Op }

// tensorSlots returns how many operands of a slice operation are tensors: 1, or 2 for an insertion.
func tensorSlots(def *ir.OpDef) int { return len(def.Operands) - sliceLists }

// Whole returns the tensor that the box lies in: the source of an extraction, or the destination of an insertion.
func (s SliceOp) Whole() *ir.Value { return s.Operand(tensorSlots(s.Def) - 1) }

// Slice returns the contents of the box: the result of an extraction, or the source of an insertion.
func (s SliceOp) Slice() *ir.Value {
	if tensorSlots(s.Def) == 1 {
		return s.Result(0)
	}
	return s.Operand(0)
}

// Box returns where the slice lies.
func (s SliceOp) Box() Box {
	return Box{MixedSizes(s.list(offsetsList)), MixedSizes(s.list(sizesList)), MixedSizes(s.list(stridesList))}
}

func (s SliceOp) list(which int) (numbers []int64, dynamic ir.Uses) {
	return s.Attr(which).Ints(), s.OperandSegment(tensorSlots(s.Def) + which)
}

// NewExtractSlice returns a box of source, as type t.
func NewExtractSlice(b *ir.Builder, t *ir.Type, source *ir.Value, box Box) *ir.Value {
	return newSlice(b, ExtractSlice, t, box, source)
}

// NewInsertSlice returns dest with a box of it replaced by source.
func NewInsertSlice(b *ir.Builder, source, dest *ir.Value, box Box) *ir.Value {
	return newSlice(b, InsertSlice, dest.Type(), box, source, dest)
}

func newSlice(b *ir.Builder, def *ir.OpDef, t *ir.Type, box Box, tensors ...*ir.Value) *ir.Value {
	offsets, sizes, strides := box.Offsets.Values(), box.Sizes.Values(), box.Strides.Values()
	return b.ValueWith(def, t, slices.Concat(tensors, offsets, sizes, strides),
		box.Offsets.as("static_offsets"), box.Sizes.as("static_sizes"), box.Strides.as("static_strides"),
		ir.Segments([]int{1, 1, len(offsets), len(sizes), len(strides)}[2-len(tensors):]...))
}

// VerifyBox checks that an operation has some number of offsets, and a size and a stride for each of some axes.
func VerifyBox(op *ir.Op, offsets, axes int) error {
	counts := [...]int{offsets, axes, axes}
	for which, name := range [...]string{"offset", "size", "stride"} {
		numbers, dynamic := SliceOp{op}.list(which)
		if err := verifySizes(op, name, counts[which], numbers, dynamic); err != nil {
			return err
		}
		if i := slices.IndexFunc(numbers, isNegative); i >= 0 && which != stridesList {
			return op.Failf("expected %ss to be non-negative, but got %d", name, numbers[i])
		}
	}
	return nil
}

func verifySlice(op *ir.Op) error {
	s := SliceOp{op}
	whole, slice := s.Whole().Type(), s.Slice().Type()
	if err := VerifyBox(op, whole.Rank(), whole.Rank()); err != nil {
		return err
	}
	sizes := op.Attr(sizesList).Ints()
	switch _, fits := keptAxes(sizes, slice.Shape()); {
	case tensorSlots(op.Def) == 2 && op.NumResults() > 0 && whole != op.Type():
		return op.Errorf("failed to verify that expected result type to match dest type")
	case slice.Rank() > whole.Rank():
		return op.Failf("expected rank to be smaller or equal to the other rank. ")
	case !fits:
		return op.Failf("expected type to be '%s' or a rank-reduced version. (size mismatch) ", whole.WithShape(sizes))
	case slice.Elem() != whole.Elem():
		return op.Failf("expected element type to be '%s'", whole.Elem())
	}
	if err := checkBounds(whole.Shape(), op.Attr(offsetsList).Ints(), sizes, op.Attr(stridesList).Ints()); err != nil {
		return op.Failf("%v", err)
	}
	return nil
}

// keptAxes returns the axis of sizes that each axis of a slice's shape is. Those left out must have size 1.
func keptAxes(sizes, shape []int64) (axes []int, ok bool) {
	axes = make([]int, 0, len(shape))
	for axis, size := range sizes {
		if len(axes) < len(shape) && size == shape[len(axes)] {
			axes = append(axes, axis)
		} else if size != 1 {
			return nil, false
		}
	}
	return axes, len(axes) == len(shape)
}

// checkBounds returns an error if the numbers show that a box reaches outside a shape.
func checkBounds(shape, offsets, sizes, strides []int64) error {
	for axis, extent := range shape {
		offset, size, stride := offsets[axis], sizes[axis], strides[axis]
		if extent == ir.Dynamic || offset == ir.Dynamic {
			continue
		}
		if offset >= extent {
			return fmt.Errorf("offset %d is out-of-bounds: %d >= %d", axis, offset, extent)
		}
		if last := offset + (size-1)*stride; size != ir.Dynamic && stride != ir.Dynamic && last >= extent {
			return fmt.Errorf("slice along dimension %d runs out-of-bounds: %d >= %d", axis, last, extent)
		}
	}
	return nil
}

// CheckBounds returns an error if the box is known to reach outside a tensor of type t.
func (box Box) CheckBounds(t *ir.Type) error {
	return checkBounds(t.Shape(), box.Offsets.Shape(), box.Sizes.Shape(), box.Strides.Shape())
}
