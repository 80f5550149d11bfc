package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/kernel"
	"tosa-opt/internal/vulkan"
)

const (
	// plainColumns is the smallest tile: as many bytes as a word holds.
	plainColumns = vulkan.WordSize
	// minGroupSize is the fewest invocations that fill the lanes of a device.
	minGroupSize = 8
)

// tile is the elements that one invocation computes. They come in runs that fill whole words.
type tile struct {
	points []point
	// places has the place of each point in row-major order.
	places []*kernel.Index
}

// productTile returns the most sums that a product keeps in registers, where each load serves a row or a column
// of them. A larger tile takes longer to compile, which only a product of many terms repays.
func productTile(terms int64) (rows, columns int64) {
	switch {
	case terms >= 1<<23:
		return 4, 8
	case terms >= 1<<22:
		return 2, 4
	default:
		return 1, plainColumns
	}
}

// isContraction reports whether op sums over two tensors, as convolutions and matrix products do.
func isContraction(op *ir.Op) bool {
	if len(reductionsOf(op)) == 0 {
		return false
	}
	return linalg.Structured{Op: op}.NumInputs() > 1 && op.NumResults() == 1 &&
		op.Operand(1).Type().IsTensor() && bodyArgument(op, 1) != nil
}

// divide shares the elements of a shape among invocations, and returns those of the current one.
func (e *evaluator) divide(shape []int64, perWord int64, heaviest *ir.Op, t target) tile {
	var axes []int // those that are longer than 1, from the last
	for axis, size := range slices.Backward(shape) {
		if size > 1 {
			axes = append(axes, axis)
		}
	}
	if len(axes) == 0 || shape[axes[0]]%perWord != 0 {
		return e.divideIntoWords(shape, perWord, t)
	}
	columnAxis, rowAxis := axes[0], axes[min(1, len(axes)-1)]
	sizes := slices.Repeat([]int64{1}, len(shape))
	sizes[columnAxis] = largestDivisor(shape[columnAxis], plainColumns, perWord)
	isProduct := isContraction(heaviest)
	if isProduct && len(axes) > 1 {
		rows, columns := productTile(ir.NumElements(slices.Concat(shape, termsOf(heaviest))))
		sizes[columnAxis] = largestDivisor(shape[columnAxis], columns, perWord)
		sizes[rowAxis] = largestDivisor(shape[rowAxis], rows, 1)
	}
	counts := make([]int64, len(shape))
	for axis := range counts {
		counts[axis] = shape[axis] / sizes[axis]
	}
	var corner point
	// If all invocations of a group have the same columns, they read the same weights, which is one load for all.
	blocks := counts[columnAxis]
	if isProduct && blocks <= vulkan.MaxGroups && ir.NumElements(counts)/blocks >= minGroupSize {
		counts[columnAxis] = 1
		corner = e.graph.Split(e.invocation(ir.NumElements(counts), t), counts)
		corner[columnAxis] = e.graph.Coordinate(1, blocks)
		e.groups[1] = blocks
	} else {
		corner = e.graph.Split(e.invocation(ir.NumElements(counts), t), counts)
	}
	points := []point{nil}
	for axis, size := range sizes {
		points = extend(points, corner[axis].Times(size), size)
	}
	places := make([]*kernel.Index, len(points))
	for i, p := range points {
		places[i] = kernel.Join(p, shape)
	}
	return tile{points, places}
}

// extend gives points one more axis, along which they take count indices.
func extend(points []point, first *kernel.Index, count int64) (extended []point) {
	indices := make([]*kernel.Index, count)
	for i := range indices {
		indices[i] = first.Shifted(int64(i))
	}
	for _, p := range points {
		for _, index := range indices {
			extended = append(extended, append(slices.Clip(p), index))
		}
	}
	return extended
}

// divideIntoWords is for rows that do not fill whole words. The last word repeats the last element.
func (e *evaluator) divideIntoWords(shape []int64, perWord int64, t target) (word tile) {
	count := ir.NumElements(shape)
	first := e.invocation(ceilDiv(count, perWord), t).Times(perWord)
	for lane := range perWord {
		place, _ := e.graph.Confine(first.Shifted(min(lane, count-1)), count)
		word.points = append(word.points, e.graph.Split(place, shape))
		word.places = append(word.places, first.Shifted(lane))
	}
	return word
}

// invocation launches count of them, and returns the number of the current one.
// Groups that are too many for the first axis go on along the third.
func (e *evaluator) invocation(count int64, t target) *kernel.Index {
	e.groupSize = min(t.groupSize, ceilDiv(count, minGroupSize)*minGroupSize)
	groups := ceilDiv(count, e.groupSize)
	layers := ceilDiv(groups, vulkan.MaxGroups)
	e.groups = [3]int64{ceilDiv(groups, layers), 1, layers}
	perLayer := e.groups[0] * e.groupSize
	number := e.graph.Coordinate(0, perLayer).Plus(e.graph.Coordinate(2, layers), perLayer)
	return e.graph.Limit(number, count)
}

func ceilDiv(n, d int64) int64 { return (n + d - 1) / d }
