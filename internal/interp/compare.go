package interp

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Tolerance is how far a float may be from the expected one: Absolute + Relative × |expected|.
// Whatever it is, a NaN matches only a NaN, and an infinity only itself.
type Tolerance struct{ Absolute, Relative float64 }

// Difference says where a tensor is not the expected one.
type Difference struct {
	Actual, Expected *Tensor
	// First holds the first few elements that differ, and Count how many do. With unequal shapes, neither is set.
	First []int
	Count int
}

// Compare returns nil if two tensors of one element type agree. Integers must be equal.
func Compare(actual, expected *Tensor, tolerance Tolerance) *Difference {
	t := expected.Elem
	return CompareBy(actual, expected, func(i int) bool {
		got, want := actual.At(i), expected.At(i)
		return t.SameNumber(got, want) || t.IsFloat() && tolerance.Allows(t.Float(got), t.Float(want))
	})
}

// CompareBy is Compare with a function that says whether element i will do, although it has other bits.
func CompareBy(actual, expected *Tensor, excused func(i int) bool) *Difference {
	const shown = 3
	d := &Difference{Actual: actual, Expected: expected}
	if !slices.Equal(actual.Shape, expected.Shape) {
		return d
	}
	if actual.Identical(expected) {
		return nil
	}
	for i := range actual.Len() {
		if actual.At(i) == expected.At(i) || excused(i) {
			continue
		}
		d.Count++
		if d.Count <= shown {
			d.First = append(d.First, i)
		}
	}
	if d.Count == 0 {
		return nil
	}
	return d
}

// Allows reports whether two floats are finite, and close enough.
func (t Tolerance) Allows(got, want float64) bool {
	return !math.IsInf(got, 0) && !math.IsInf(want, 0) && math.Abs(got-want) <= t.Absolute+t.Relative*math.Abs(want)
}

func (d *Difference) String() string {
	if d.Count == 0 {
		return fmt.Sprintf("the shape is %s, expected %s", List(d.Actual.Shape), List(d.Expected.Shape))
	}
	var text []string
	for _, i := range d.First {
		text = append(text, fmt.Sprintf("element %s is %s, expected %s", d.Actual.Position(i),
			d.Actual.Readable(i), d.Expected.Readable(i)))
	}
	return fmt.Sprintf("%s (%d of %d differ)", strings.Join(text, "; "), d.Count, d.Actual.Len())
}
