package tosa

import (
	"math"
	"slices"

	"tosa-opt/internal/ir"
)

// Shape is what is known of a tensor's sizes. It is nil if not even the rank is.
type Shape []int64

// ShapeOfType returns a copy, which the caller may change.
func ShapeOfType(t *ir.Type) Shape {
	if !t.HasRank() {
		return nil
	}
	return append(Shape{}, t.Shape()...)
}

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
