package equiv

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// observation is all that can be seen of a call from outside, sorted by kind.
type observation []value

type kind uint8

const (
	result kind = iota
	asserted
	printed
	argument
	variable
)

var kindNames = [...]string{
	result: "result", asserted: "asserted value", printed: "printed value", argument: "argument", variable: "variable",
}

type value struct {
	*interp.Tensor
	static *ir.Type // nil for a variable
	kind   kind
	name   string
	// hasSignedZeros is set if the program determines the sign of each zero in the value.
	hasSignedZeros bool
	// isAsGiven is set for an argument that has not been written.
	isAsGiven bool
}

// distance returns how far apart element i is in two candidates for v.
func (v value) distance(a, b *interp.Tensor, i int) float64 {
	if v.hasSignedZeros {
		return rounding.SignedDistance(a, b, i)
	}
	return rounding.Distance(a, b, i)
}

func (v value) String() string { return kindNames[v.kind] + " " + v.name }

// names returns those of the values of one kind.
func (o observation) names(k kind) (names []string) {
	for _, v := range o {
		if v.kind == k {
			names = append(names, v.name)
		}
	}
	return names
}

// shapes returns those of the values, among which the results come first.
func (o observation) shapes() (list [][]int) {
	for _, v := range o {
		list = append(list, v.Shape)
	}
	return list
}

// unlike says how two observations differ in what they hold at all, or is "".
func (o observation) unlike(expected observation) string {
	for k := range variable {
		if got, want := len(o.names(k)), len(expected.names(k)); got != want {
			return fmt.Sprintf("it has %d %ss, expected %d", got, kindNames[k], want)
		}
	}
	if !slices.Equal(o.names(variable), expected.names(variable)) {
		return "it writes other variables than the original"
	}
	return ""
}

// hasShapesOf reports whether two observations of one program can be compared element by element.
func (o observation) hasShapesOf(other observation) bool {
	return slices.EqualFunc(o, other, func(a, b value) bool {
		return a.kind == b.kind && slices.Equal(a.Shape, b.Shape)
	})
}

// inCommonType returns two tensors with one element type, where a pass may have changed that. Integers meet in
// the wider type, and floats in the original's.
// Only where the target chooses the width do they meet in the narrower: for index, and for SPIR-V.
func inCommonType(actual, expected value, isSPIRV bool) (got, want *interp.Tensor, ok bool) {
	got, want, ok = actual.Tensor, expected.Tensor, true
	typed := expected.static != nil
	byTarget := typed && (isSPIRV || actual.static.Elem() == ir.Index || expected.static.Elem() == ir.Index)
	switch {
	case got.Elem == want.Elem && (!typed || actual.static.Kind() == expected.static.Kind()):
	case byTarget && got.Elem.Width < want.Elem.Width:
		want, ok = interp.Recast(want, expected.static, actual.static)
	case byTarget, got.Elem == want.Elem:
		got, ok = interp.Recast(got, actual.static, expected.static)
	case got.Elem.IsFloat() != want.Elem.IsFloat():
		ok = false
	case got.Elem.Width > want.Elem.Width && !want.Elem.IsFloat():
		want = want.Converted(got.Elem)
	default:
		got = got.Converted(want.Elem)
	}
	return got, want, ok
}

// typeMismatch describes two values that have no common type.
func typeMismatch(actual, expected value) string {
	if expected.static == nil {
		return "the type is another"
	}
	return fmt.Sprintf("the type is '%s', expected '%s'", actual.TypeLike(actual.static),
		expected.TypeLike(expected.static))
}

// withinShare returns the tolerance that --tolerance stands for: a share of each float's own size, and of
// the typical size in its tensor. An element that is small because its terms cancel has the error of those terms.
func withinShare(share float64, expected *interp.Tensor) interp.Tolerance {
	const mostSamples = 1024
	var sizes []float64
	for i := 0; i < expected.Len(); i += 1 + expected.Len()/mostSamples {
		if size := math.Abs(expected.Number(i)); size <= math.MaxFloat64 {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return interp.Tolerance{}
	}
	slices.Sort(sizes)
	return interp.Tolerance{Absolute: share * sizes[(len(sizes)-1)/2], Relative: share}
}
