package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

func concatShape(q *query) Shape {
	var sizes Shape
	axis, total := Axis(q.Op), int64(0)
	if q.NumOperands() == 0 {
		q.fail("expect at least one input")
	}
	for i := range q.NumOperands() {
		own := q.Shape(q.Operand(i))
		if total = sumOf(total, own.Dim(axis)); own == nil {
			continue
		}
		if axis < 0 || axis >= len(own) {
			q.fail("has axis %d, which shape %s lacks", axis, own)
			return nil
		}
		if own[axis] = ir.Dynamic; sizes == nil {
			sizes = own
		} else if !ir.CompatibleSizes(sizes, own) {
			q.fail("cannot join operand #%d to those before it along axis %d: their other sizes are %s and %s", i, axis, own, sizes)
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

func reverseShape(q *query) Shape {
	q.inputAndAxis()
	return q.input()
}

func padShape(q *query) Shape {
	const padConst = 2
	padding := q.Numbers(PadOp{q.Op}.Padding())
	if i := slices.IndexFunc(padding, func(amount int64) bool { return below(0, amount) }); i >= 0 {
		q.fail("padding value must all be non-negative, got %d", padding[i])
	}
	q.single(padConst)
	sizes := q.ranked(0, len(padding)/2)
	if len(padding)%2 != 0 {
		q.fail("requires two amounts of padding for each axis, got %d", len(padding))
	}
	for axis, size := range sizes {
		sizes[axis] = sumOf(size, padding[2*axis], padding[2*axis+1])
	}
	return sizes
}

// tileShape leaves it to the type of the result what a multiple of InferredSize is.
func tileShape(q *query) Shape {
	multiples := q.Numbers(TileOp{q.Op}.Multiples())
	sizes := q.ranked(0, len(multiples))
	for axis, multiple := range multiples {
		switch declared := DimOf(q.Type(), axis); {
		case multiple != InferredSize && below(1, multiple):
			q.forbid("requires positive multiples, got %s", multiples)
		case multiple < 0 && sizes[axis] > 0 && declared > 0 && declared%sizes[axis] != 0:
			q.fail("cannot repeat size %d to give size %d", sizes[axis], declared)
		}
		sizes[axis] = productOf(sizes[axis], multiple)
	}
	return sizes
}

func reshapeShape(q *query) Shape {
	sizes, err := Reshaped(q.input(), q.Numbers(ReshapeOp{q.Op}.Shape()))
	if err != nil {
		q.fail("%v", err)
	}
	return sizes
}

// Reshaped gives the sizes of a Reshape. If only one is InferredSize or unknown, it takes the elements that the others leave.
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
		if fits = have%max(want, 1) == 0 && (want > 0 || have == 0); open == 1 {
			sizes[slices.Index(sizes, ir.Dynamic)] = have / max(want, 1)
		}
	}
	if !fits {
		return sizes, fmt.Errorf("shape %s cannot become %s", input, Shape(asked))
	}
	return sizes, nil
}

// sliceShape leaves a size open if the box does not lie within the input on that axis.
func sliceShape(q *query) Shape {
	s := SliceOp{q.Op}
	starts, asked := q.Numbers(s.Start()), q.Numbers(s.Size())
	whole, sizes := q.ranked(0, len(asked)), unknownSizes(len(asked))
	if len(starts) != len(asked) {
		q.fail("has %d starts for %d sizes", len(starts), len(asked))
		return sizes
	}
	for axis, size := range asked {
		start, room := starts[axis], int64(ir.Dynamic)
		if whole[axis] != ir.Dynamic {
			room = whole[axis] - max(start, 0)
		}
		if size == InferredSize {
			if size = room; start == ir.Dynamic {
				size = ir.Dynamic
			}
		}
		switch {
		case below(0, start, size) || room != ir.Dynamic && size > room:
			q.fail("a slice of %s from %s leaves shape %s", asked, starts, whole)
		case size == 0:
			q.forbid("a slice of %s from %s of shape %s is empty", asked, starts, whole)
		default:
			sizes[axis] = size
		}
	}
	return sizes
}

func transposeShape(q *query) Shape {
	perms := TransposeOp{q.Op}.Perms()
	input, sizes := q.ranked(0, len(perms)), make(Shape, len(perms))
	for axis, from := range perms {
		sizes[axis] = input.Dim(int(from))
	}
	return sizes
}

func gatherShape(q *query) Shape {
	named := q.laidOut("NKC", "NW")
	return named.shape("NWC")
}

func rowGatherShape(q *query) Shape {
	const rowCount = 2
	sizes, rows := gatherShape(q), q.input().Dim(1)
	count, known := q.integer(rowCount, false)
	switch {
	case !known:
		count = ir.Dynamic
	case count < 1:
		q.fail("requires row_count to be > 0, got %d", count)
	case below(count, rows):
		q.fail("cannot read %d rows of %d", count, rows)
	}
	sizes[1] = productOf(sizes[1], count)
	return sizes
}

func scatterShape(q *query) Shape {
	named := q.laidOut("NKC", "NW", "NWC")
	return named.shape("NKC")
}
