package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

func concatShape(q query) (Shape, error) {
	var sizes Shape
	axis, total := Axis(q.Op), int64(0)
	for _, operand := range q.Operands().Values() {
		own := q.Shape(operand)
		total = sumOf(total, own.Dim(axis))
		if sizes == nil {
			sizes = own
		}
		for i := range sizes {
			sizes[i] = FirstStatic(sizes[i], own.Dim(i))
		}
	}
	if axis < 0 || axis >= len(sizes) {
		return nil, nil
	}
	sizes[axis] = total
	return sizes, nil
}

// perAxis computes each size from the input's, and from the numbers that a shape operand has for that axis.
func (q query) perAxis(operand *ir.Value, each int, size func(input int64, numbers []int64) int64) Shape {
	input, sizes := q.input(), unknownSizes(ShapeRank(operand.Type())/each)
	if numbers, ok := q.Numbers(operand); ok {
		for axis := range sizes {
			sizes[axis] = size(input.Dim(axis), numbers[axis*each:])
		}
	}
	return sizes
}

func padShape(q query) (Shape, error) {
	return q.perAxis(PadOp{q.Op}.Padding(), 2, func(input int64, padding []int64) int64 { return sumOf(input, padding[0], padding[1]) }), nil
}

func tileShape(q query) (Shape, error) {
	return q.perAxis(TileOp{q.Op}.Multiples(), 1, func(input int64, multiples []int64) int64 { return productOf(input, multiples[0]) }), nil
}

func reshapeShape(q query) (Shape, error) {
	operand := ReshapeOp{q.Op}.Shape()
	asked, known := q.Numbers(operand)
	if !known {
		return unknownSizes(ShapeRank(operand.Type())), nil
	}
	return Reshaped(q.input(), asked)
}

// Reshaped is the shape function of Reshape. The one InferredSize takes the elements that the other sizes leave.
func Reshaped(input Shape, asked []int64) (Shape, error) {
	sizes := Shape(DynamicSizes(append([]int64{}, asked...)))
	open, others := slices.Index(sizes, ir.Dynamic), sizes
	if open >= 0 {
		others = slices.Concat(sizes[:open], sizes[open+1:])
	}
	if slices.ContainsFunc(others, isUnknown) {
		return sizes, fmt.Errorf("shape %s has a negative size, other than one -1", Shape(asked))
	}
	count := productOf(input...)
	if input == nil || count == ir.Dynamic {
		return sizes, nil
	}
	if open >= 0 {
		sizes[open] = count / max(productOf(others...), 1)
	}
	if productOf(sizes...) != count {
		return sizes, fmt.Errorf("shape %s cannot become %s", input, sizes)
	}
	return sizes, nil
}

// sliceShape leaves a size open if the box does not lie within the input on that axis.
func sliceShape(q query) (sizes Shape, err error) {
	s, whole := SliceOp{q.Op}, q.input()
	sizes = unknownSizes(ShapeRank(s.Size().Type()))
	starts, startsKnown := q.Numbers(s.Start())
	asked, sizesKnown := q.Numbers(s.Size())
	if !startsKnown || !sizesKnown || len(starts) != len(asked) {
		return sizes, nil
	}
	for axis, size := range asked {
		input, start := whole.Dim(axis), starts[axis]
		if size == InferredSize && input != ir.Dynamic {
			size = input - start
		}
		if start < 0 && whole != nil || input != ir.Dynamic && (size < 0 || size > input-start) {
			err = fmt.Errorf("a slice of %s from %s leaves shape %s", Shape(asked), Shape(starts), whole)
		} else if size > 0 {
			sizes[axis] = size
		}
	}
	return sizes, err
}

func transposeShape(q query) (Shape, error) {
	input, perms := q.input(), TransposeOp{q.Op}.Perms()
	if input == nil || len(input) != len(perms) {
		return nil, nil
	}
	sizes := make(Shape, len(perms))
	for axis, from := range perms {
		sizes[axis] = input.Dim(int(from))
	}
	return sizes, nil
}

func gatherShape(q query) (Shape, error) {
	values, indices := q.input(), q.Shape(Indexing{q.Op}.Indices())
	return Shape{FirstStatic(values.Dim(0), indices.Dim(0)), indices.Dim(1), values.Dim(2)}, nil
}

func scatterShape(q query) (Shape, error) {
	values, indices, input := q.input(), q.Shape(Indexing{q.Op}.Indices()), q.Shape(Indexing{q.Op}.Input())
	return Shape{FirstStatic(values.Dim(0), indices.Dim(0), input.Dim(0)), values.Dim(1), FirstStatic(values.Dim(2), input.Dim(2))}, nil
}
