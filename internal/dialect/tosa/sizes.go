package tosa

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/ir"
)

// InferredSize is how a shape operand spells a size that is known only at run time.
const InferredSize int64 = -1

// DynamicSizes turns each InferredSize into ir.Dynamic, in place.
func DynamicSizes(sizes []int64) []int64 {
	for i, size := range sizes {
		if size == InferredSize {
			sizes[i] = ir.Dynamic
		}
	}
	return sizes
}

// DimOf returns the size of an axis, or ir.Dynamic if t has no rank or no such axis.
func DimOf(t *ir.Type, axis int) int64 { return Shape(t.Shape()).Dim(axis) }

// Shape is what is known of a tensor's sizes. It is nil if not even the rank is.
type Shape []int64

// Dim returns the size of an axis, or ir.Dynamic if there is no such axis.
func (s Shape) Dim(axis int) int64 {
	if axis < 0 || axis >= len(s) {
		return ir.Dynamic
	}
	return s[axis]
}

func (s Shape) String() string { return "[" + ir.JoinSizes(s, ", ") + "]" }

// Fits reports whether a tensor of this shape can have type t.
func (s Shape) Fits(t *ir.Type) bool {
	return s == nil || !t.HasRank() || ir.CompatibleSizes(s, t.Shape())
}

// Common leaves in s what is also true of other.
func (s Shape) Common(other Shape) Shape {
	if s == nil || other == nil || len(s) != len(other) {
		return nil
	}
	for axis := range s {
		if s[axis] != other[axis] {
			s[axis] = ir.Dynamic
		}
	}
	return s
}

// ShapeOfType returns a copy, which the caller may change.
func ShapeOfType(t *ir.Type) Shape {
	if !t.HasRank() {
		return nil
	}
	return append(Shape{}, t.Shape()...)
}

func unknownSizes(rank int) Shape { return slices.Repeat(Shape{ir.Dynamic}, rank) }

// FirstStatic returns the first size that is known, or ir.Dynamic.
func FirstStatic(sizes ...int64) int64 {
	for _, size := range sizes {
		if size != ir.Dynamic {
			return size
		}
	}
	return ir.Dynamic
}

// unlessBroadcast ignores a size of 1, which goes with any other.
func unlessBroadcast(size int64) int64 {
	if size == 1 {
		return ir.Dynamic
	}
	return size
}

// below reports whether any of the numbers is known to be under a bound.
func below(least int64, numbers ...int64) bool {
	return slices.ContainsFunc(numbers, func(n int64) bool { return n != ir.Dynamic && n < least })
}

func anyDynamic(numbers ...int64) bool { return slices.Contains(numbers, ir.Dynamic) }

func isUnknown(size int64) bool { return size < 0 }

func productOf(sizes ...int64) int64 {
	if slices.ContainsFunc(sizes, isUnknown) {
		return ir.Dynamic
	}
	return ir.NumElements(sizes)
}

func sumOf(sizes ...int64) (total int64) {
	if slices.ContainsFunc(sizes, isUnknown) {
		return ir.Dynamic
	}
	for _, size := range sizes {
		total = min(total, math.MaxInt64-size) + size // it saturates, as products do
	}
	return total
}

// broadcastDim returns the size that two sizes broadcast to, and whether they do.
func broadcastDim(a, b int64) (int64, bool) {
	switch {
	case a == 1 || a == ir.Dynamic && b != 1:
		return b, true
	case b == 1 || b == ir.Dynamic:
		return a, true
	default:
		return a, a == b
	}
}

// Broadcast appends to shape, which is empty, the shape that the ranked ones among the operands
// broadcast to, aligned at their last axes. It reports whether they do.
func Broadcast(shape []int64, operands ir.Uses) ([]int64, bool) {
	ok := true
	for i := 0; ok && i < len(operands); i++ {
		shape, ok = broadcastWith(shape, operands[i].Value().Type().Shape())
	}
	return shape, ok
}

// broadcastWith widens shape, in place if it has room, to what it and sizes broadcast to.
func broadcastWith(shape, sizes []int64) ([]int64, bool) {
	if extra := len(sizes) - len(shape); extra > 0 {
		shape = slices.Insert(shape, 0, sizes[:extra]...)
	}
	aligned := shape[len(shape)-len(sizes):]
	for axis, size := range sizes {
		var ok bool
		aligned[axis], ok = broadcastDim(aligned[axis], size)
		if !ok {
			return shape, false
		}
	}
	return shape, true
}

// NamedSizes holds the sizes that the axes of one operation share, by the capital letters that the
// specification gives them.
type NamedSizes ['Z' - 'A' + 1]int64

// NewNamedSizes returns sizes that are all unknown. The first static size that a letter meets sets it.
func NewNamedSizes() (s NamedSizes) {
	for i := range s {
		s[i] = ir.Dynamic
	}
	return s
}

// Size returns the size that a letter names.
func (s *NamedSizes) Size(letter byte) int64 { return s[letter-'A'] }

// Shape returns the sizes that the letters name.
func (s *NamedSizes) Shape(letters string) Shape {
	sizes := make(Shape, len(letters))
	for axis := range sizes {
		sizes[axis] = s.Size(letters[axis])
	}
	return sizes
}

// Admit takes in the sizes of a tensor with a letter for each axis. It returns the first axis that does not fit, or -1.
func (s *NamedSizes) Admit(sizes Shape, letters string) int {
	misfit := -1
	for axis := range len(letters) {
		shared := &s[letters[axis]-'A']
		*shared = FirstStatic(*shared, sizes.Dim(axis))
		if misfit < 0 && !ir.CompatibleDims(*shared, sizes.Dim(axis)) {
			misfit = axis
		}
	}
	return misfit
}

// Match is Admit with an error, for the tensor of the given name.
func (s *NamedSizes) Match(name string, sizes Shape, letters string) error {
	if axis := s.Admit(sizes, letters); axis >= 0 {
		return fmt.Errorf("requires %s dimension %d to have size %d, got %d",
			name, axis, s.Size(letters[axis]), sizes[axis])
	}
	return nil
}

// ShareBatches asks that the second factor of a product have D batches: as many as the N of the first, or one for all.
func (s *NamedSizes) ShareBatches() error {
	if d := s.Size('D'); s.Admit(Shape{unlessBroadcast(d)}, "N") >= 0 {
		return fmt.Errorf("expect B matrix batch size to be broadcast compatible with A, got D=%d vs N=%d",
			d, s.Size('N'))
	}
	return nil
}
