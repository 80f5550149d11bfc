package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// Concat joins tensors along an axis.
var Concat = pure("concat", ir.OpDef{
	Operands: []ir.Slot{ir.Many(tensorAtLeast1D, "input1")},
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(tensorAtLeast1D),
}, Operator{
	Since: always,
	Types: typed("AA", booleans, Row{ProInt, "i8 i32"}, floats, int16s, int64s, e4m3s, e5m2s, bf16s,
		blocksMoved).of(0),
	shape:    concatShape,
	Rules:    concatRules,
	Numerics: moves(0),
	Level:    RankOfAll | ListOfOperands,
	Wire:     Wire{55, "axis"},
})

func concatShape(q *query) Shape {
	var sizes Shape
	axis, total := Axis(q.Op), int64(0)
	if q.NumOperands() == 0 {
		q.errorAlways("expect at least one input")
	}
	for i := range q.NumOperands() {
		own := q.Shape(q.Operand(i))
		total = sumOf(total, own.Dim(axis))
		if own == nil {
			continue
		}
		if axis < 0 || axis >= len(own) {
			q.errorAlways("has axis %d, which shape %s lacks", axis, own)
			return nil
		}
		own[axis] = ir.Dynamic
		if sizes == nil {
			sizes = own
		} else if !ir.CompatibleSizes(sizes, own) {
			q.errorAlways("cannot join operand #%d to those before it along axis %d: their other sizes are %s and %s",
				i, axis, own, sizes)
		}
		for i := range sizes {
			sizes[i] = FirstStatic(sizes[i], own.Dim(i))
		}
	}
	if sizes != nil {
		sizes[axis] = total
	}
	return sizes
}

// Pad surrounds a tensor with one value. Its padding holds the amounts before and after each axis.
var Pad = pure("pad", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: tensorAtLeast1D}, {Name: "padding", Type: anyShape},
		{Name: "pad_const", Type: scalarTensor}},
	Results: output(tensorAtLeast1D),
}, Operator{
	Since:      always,
	Parameters: 1,
	Types:      typed("AAA", movable...),
	shape:      padShape,
	Rules:      padRules,
	Numerics:   moves(0, 2),
	Level:      RankOfTensors,
	Wire:       Wire{56, ""},
})

// PadOp is a view of a Pad.
type PadOp struct{ *ir.Op }

// Input returns the tensor to surround.
func (p PadOp) Input() *ir.Value { return p.Operand(0) }

// Padding returns the amounts before and after each axis.
func (p PadOp) Padding() *ir.Value { return p.Operand(1) }

// PadConst returns the value that fills them.
func (p PadOp) PadConst() *ir.Value { return p.Operand(2) }

func padShape(q *query) Shape {
	const padConst = 2
	padding := q.Numbers(PadOp{q.Op}.Padding())
	if i := slices.IndexFunc(padding, func(amount int64) bool { return below(0, amount) }); i >= 0 {
		q.errorAlways("padding value must all be non-negative, got %d", padding[i])
	}
	q.single(padConst)
	sizes := q.ranked(0, len(padding)/2)
	if len(padding)%2 != 0 {
		q.errorAlways("requires two amounts of padding for each axis, got %d", len(padding))
	}
	for axis, size := range sizes {
		sizes[axis] = sumOf(size, padding[2*axis], padding[2*axis+1])
	}
	return sizes
}

// Reshape gives the same elements another shape, in which one size may be InferredSize.
var Reshape = pure("reshape", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: anyTensor}, {Name: "shape", Type: anyShape}},
	Results:  output(anyTensor),
}, Operator{
	Since:    always,
	Types:    typed("AA", movableInBlocks...),
	shape:    reshapeShape,
	Rules:    reshapeRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{57, ""},
})

// ReshapeOp is a view of a Reshape.
type ReshapeOp struct{ *ir.Op }

// Input returns the tensor to reshape.
func (r ReshapeOp) Input() *ir.Value { return r.Operand(0) }

// Shape returns the new sizes.
func (r ReshapeOp) Shape() *ir.Value { return r.Operand(1) }

func reshapeShape(q *query) Shape {
	return q.reshaped(ReshapeOp{q.Op}.Shape())
}

func (q *query) reshaped(shape *ir.Value) Shape {
	asked := q.Numbers(shape)
	if q.rigor == OfSpecification && slices.Contains(asked, InferredSize) && IsOf23(q.Op) {
		q.errorAlways("shape input contains inferable dimension (-1) which does not conform to the TOSA specification")
	}
	sizes, err := Reshaped(q.input(), asked)
	q.reportAlways(err)
	return sizes
}

// Reshaped gives the sizes of a Reshape. If only one is InferredSize or unknown, it takes the elements that
// the others leave.
func Reshaped(input Shape, asked []int64) (Shape, error) {
	sizes := Shape(DynamicSizes(append([]int64{}, asked...)))
	inferred := slices.Index(asked, InferredSize)
	if below(0, sizes...) || inferred >= 0 && slices.Contains(asked[inferred+1:], InferredSize) {
		return sizes, fmt.Errorf("shape %s has a negative size, other than one -1", Shape(asked))
	}
	isDynamic := func(size int64) bool { return size == ir.Dynamic }
	known := func(s Shape) int64 { return productOf(slices.DeleteFunc(slices.Clone(s), isDynamic)...) }
	have, want, fits := known(input), known(sizes), true
	switch open := ir.CountDynamic(sizes); {
	case input == nil:
	case anyDynamic(input...):
		fits = open > 0 || want%max(have, 1) == 0
	case open == 0:
		fits = have == want
	default:
		fits = have%max(want, 1) == 0 && (want > 0 || have == 0)
		if open == 1 {
			sizes[slices.Index(sizes, ir.Dynamic)] = have / max(want, 1)
		}
	}
	if !fits {
		return sizes, fmt.Errorf("shape %s cannot become %s", input, Shape(asked))
	}
	return sizes, nil
}

// Reverse turns one axis around.
var Reverse = pure("reverse", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(tensorAtLeast1D),
}, Operator{
	Since:    always,
	Types:    typed("AA", movableInBlocks...),
	shape:    reverseShape,
	Rules:    reverseRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{58, "axis"},
})

func reverseShape(q *query) Shape {
	q.inputAndAxis()
	return q.input()
}

// Slice cuts a box out of a tensor. A size of InferredSize reaches to the end of its axis.
var Slice = pure("slice", ir.OpDef{
	Operands: append(ir.Slots(tensorAtLeast1D, "input1"), ir.Slots(anyShape, "start", "size")...),
	Results:  output(tensorAtLeast1D),
}, Operator{
	Since:    always,
	Types:    typed("AA", movableInBlocks...),
	shape:    sliceShape,
	Rules:    sliceRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{59, ""},
})

// SliceOp is a view of a Slice.
type SliceOp struct{ *ir.Op }

// Input returns the tensor to cut from.
func (s SliceOp) Input() *ir.Value { return s.Operand(0) }

// Start returns the index of the box's first element.
func (s SliceOp) Start() *ir.Value { return s.Operand(1) }

// Size returns the sizes of the box.
func (s SliceOp) Size() *ir.Value { return s.Operand(2) }

// sliceShape leaves a size open if the box does not lie within the input on that axis.
func sliceShape(q *query) Shape {
	s := SliceOp{q.Op}
	starts, asked := q.Numbers(s.Start()), q.Numbers(s.Size())
	whole, sizes := q.ranked(0, len(asked)), unknownSizes(len(asked))
	if len(starts) != len(asked) {
		q.errorAlways("has %d starts for %d sizes", len(starts), len(asked))
		return sizes
	}
	if start := starts.Dim(len(starts) - 1); start > 0 && start%BlockLength != 0 && IsBlockScaled(q.Type().Elem()) {
		q.errorAlways("must start at a block of %d elements, got %d", BlockLength, start)
	}
	for axis, size := range asked {
		start, room := starts[axis], ir.Dynamic
		if whole[axis] != ir.Dynamic {
			room = whole[axis] - max(start, 0)
		}
		if size == InferredSize {
			q.errorIfStrict("requires positive sizes, got %s: -1 for the rest of an axis is not in the specification",
				asked)
			size = room
			if start == ir.Dynamic {
				size = ir.Dynamic
			}
		}
		switch {
		case below(0, start, size) || room != ir.Dynamic && size > room:
			q.errorAlways("a slice of %s from %s leaves shape %s", asked, starts, whole)
		case size == 0:
			q.errorSinceV1("a slice of %s from %s of shape %s is empty", asked, starts, whole)
		default:
			sizes[axis] = size
		}
	}
	return sizes
}

// Tile repeats a tensor along each axis.
var Tile = pure("tile", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: tensorAtLeast1D}, {Name: "multiples", Type: anyShape}},
	Results:  output(tensorAtLeast1D),
}, Operator{
	Since:    always,
	Types:    typed("AA", movableInBlocks...),
	shape:    tileShape,
	Rules:    tileRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{60, ""},
})

// TileOp is a view of a Tile.
type TileOp struct{ *ir.Op }

// Input returns the tensor to repeat.
func (t TileOp) Input() *ir.Value { return t.Operand(0) }

// Multiples returns the number of copies along each axis.
func (t TileOp) Multiples() *ir.Value { return t.Operand(1) }

// tileShape leaves it to the type of the result what a multiple of InferredSize is.
func tileShape(q *query) Shape {
	multiples := q.Numbers(TileOp{q.Op}.Multiples())
	sizes := q.ranked(0, len(multiples))
	for axis, multiple := range multiples {
		switch declared := DimOf(q.Type(), axis); {
		case below(InferredSize, multiple):
			q.errorAlways("requires positive multiples, got %s", multiples)
		case multiple == 0:
			q.errorSinceV1("requires positive multiples, got %s", multiples)
		case multiple < 0 && sizes[axis] > 0 && declared > 0 && declared%sizes[axis] != 0:
			q.errorAlways("cannot repeat size %d to give size %d", sizes[axis], declared)
		case multiple == InferredSize:
			q.errorIfStrict("requires positive multiples, got %s", multiples)
		}
		sizes[axis] = productOf(sizes[axis], multiple)
	}
	return sizes
}

// Transpose reorders axes: axis i of the result is axis perms[i] of the input.
var Transpose = pure("transpose", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{{Name: "perms", Kind: ir.DenseI32Array}},
	Results:  output(tensorAtLeast1D),
}, Operator{
	Since:    always,
	Types:    typed("AA", movableInBlocks...),
	shape:    transposeShape,
	Rules:    transposeRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{61, "perms"},
})

// TransposeOp is a view of a Transpose.
type TransposeOp struct{ *ir.Op }

// Input returns the tensor whose axes move.
func (t TransposeOp) Input() *ir.Value { return t.Operand(0) }

// Perms returns the input's axis for each axis of the result.
func (t TransposeOp) Perms() []int64 { return t.Attr(0).Ints() }

func transposeShape(q *query) Shape {
	perms := TransposeOp{q.Op}.Perms()
	input, sizes := q.ranked(0, len(perms)), make(Shape, len(perms))
	for axis, from := range perms {
		sizes[axis] = input.Dim(int(from))
	}
	return sizes
}
