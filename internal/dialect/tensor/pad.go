package tensor

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Pad. The operands of a side follow the source in the same order.
const (
	lowSide = iota
	highSide
	padSegmentsSlot
	noFoldSlot
)

// Pad surrounds a tensor with the elements that its body gives; see PadOp.
var Pad = ir.Define(ir.OpDef{
	Name:     "tensor.pad",
	Operands: []ir.Slot{ranked, ir.Indices("low"), ir.Indices("high")},
	Attrs: []ir.AttrSlot{
		lowSide:         sizesSlot("static_low"),
		highSide:        sizesSlot("static_high"),
		padSegmentsSlot: ir.SegmentSizes,
		noFoldSlot:      ir.Flag("nofold"),
	},
	Results: rankedOut,
	Regions: 1,
	Traits:  ir.Pure | ir.SingleBlock,
	Syntax: syntax.Form("$source (`nofold` $nofold^)? `low` `` sizes($low, $static_low) `high` `` sizes($high, $static_high) " +
		"region attr-dict `:` type($source) `to` type($result)"),
	ResultName:    ir.Named("padded"),
	Verify:        verifyPad,
	VerifyRegions: verifyElementBody,
})

// PadOp is a view of a Pad.
type PadOp struct{ *ir.Op }

// Source returns the tensor that is padded.
func (p PadOp) Source() *ir.Value { return p.Operand(0) }

// Low returns how many elements are added in front of each axis.
func (p PadOp) Low() Sizes { return MixedSizes(p.side(lowSide)) }

// High returns how many elements are added after each axis.
func (p PadOp) High() Sizes { return MixedSizes(p.side(highSide)) }

func (p PadOp) side(which int) (numbers []int64, dynamic ir.Uses) {
	return p.Attr(which).Ints(), p.OperandSegment(1 + which)
}

// Padding returns the element that is added if it is the same everywhere, and otherwise nil.
// It is a constant, or defined outside the body.
func (p PadOp) Padding() *ir.Value {
	if v := p.Body().Last().Operand(0); v.Constant() != nil || v.Block() != p.Body() {
		return v
	}
	return nil
}

// NewPad returns source surrounded by one element, as type t.
func NewPad(b *ir.Builder, t *ir.Type, source *ir.Value, low, high Sizes, padding *ir.Value) *ir.Value {
	op := newBarePad(b, t, source, low, high)
	body := b.NewBlock(op.Region(0), slices.Repeat([]*ir.Type{ir.Index}, len(low))...)
	defer b.MoveTo(b.MoveTo(ir.AtEnd(body)))
	b.Statement(Yield, padding)
	return op.Result(0)
}

// newBarePad leaves the region empty.
func newBarePad(b *ir.Builder, t *ir.Type, source *ir.Value, low, high Sizes) *ir.Op {
	before, after := low.Values(), high.Values()
	operands := slices.Concat([]*ir.Value{source}, before, after)
	return b.ValueWith(Pad, t, operands, low.as("static_low"), high.as("static_high"),
		ir.Segments(1, len(before), len(after))).Op()
}

// paddedShape returns the shape of a padded tensor, as far as the numbers tell it.
func paddedShape(shape, low, high []int64) []int64 {
	padded := make([]int64, len(shape))
	for axis, size := range shape {
		padded[axis] = ir.AddDims(size, ir.AddDims(low[axis], high[axis]))
	}
	return padded
}

func verifyPad(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	for which, name := range [...]string{lowSide: "low", highSide: "high"} {
		numbers, dynamic := PadOp{op}.side(which)
		if err := verifySizes(op, name, source.Rank(), numbers, dynamic); err != nil {
			return err
		}
	}
	want := paddedShape(source.Shape(), op.Attr(lowSide).Ints(), op.Attr(highSide).Ints())
	if source.Elem() != result.Elem() || !ir.RefinesSizes(result.Shape(), want) {
		return op.Failf("specified type '%s' does not match the inferred type '%s'", result, source.WithShape(want))
	}
	return nil
}
