package ir

import (
	"math"
	"math/bits"
	"slices"
)

// Dynamic is the size of a dimension that is written `?`.
const Dynamic int64 = math.MinInt64

// NumElements returns the product of static sizes. It saturates at the greatest int64.
func NumElements(shape []int64) int64 {
	count := uint64(1)
	for _, size := range shape {
		high, low := bits.Mul64(count, uint64(size))
		count = low
		if high != 0 || low > math.MaxInt64 {
			count = math.MaxInt64
		}
	}
	return int64(count)
}

// CompatibleDims reports whether two sizes can be the same at run time.
func CompatibleDims(a, b int64) bool { return a == b || a == Dynamic || b == Dynamic }

// CompatibleShapes reports whether a and b can have the same shape at run time.
// Two types that are not shaped have.
func CompatibleShapes(a, b *Type) bool {
	if !a.HasRank() || !b.HasRank() {
		return a.IsShaped() == b.IsShaped()
	}
	return CompatibleSizes(a.shape, b.shape)
}

// CompatibleSizes reports whether two shapes can be the same at run time.
func CompatibleSizes(a, b []int64) bool { return slices.EqualFunc(a, b, CompatibleDims) }

// RefinesSizes reports whether a shape has the rank of another, and all of its static sizes.
func RefinesSizes(shape, other []int64) bool {
	return slices.EqualFunc(shape, other, func(have, want int64) bool { return have == want || want == Dynamic })
}

// CountDynamic returns how many of the numbers are Dynamic.
func CountDynamic(numbers []int64) (count int) {
	for _, n := range numbers {
		if n == Dynamic {
			count++
		}
	}
	return count
}

// AddDims returns the sum of two sizes, which is Dynamic if either is.
func AddDims(a, b int64) int64 {
	if a == Dynamic || b == Dynamic {
		return Dynamic
	}
	return a + b
}
