package equiv

import (
	"fmt"
	"slices"

	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
)

// comparison holds what two programs have given for one input, and how far each element may be off.
type comparison struct {
	actual, expected observation
	isSPIRV          bool
	// share, if it is positive, lets floats differ as withinShare says, and integers by that many steps.
	share float64
	// ownShare lets each float differ by that share of itself.
	ownShare float64
	// statesLargest adds the largest error to what is said of a difference.
	statesLargest bool
	// centre, once it is set, is what the original gives in step with the changed program.
	// Each element may be as far from that as its radius says.
	centre observation
	radii  []rounding.Allowance
}

// margin stretches the greatest distance that shaking has shown, since that is only a sample.
const margin = 1.25

// widen takes in what a shaken run of the original has given.
func (c *comparison) widen(seen observation) {
	if !seen.hasShapesOf(c.centre) {
		return
	}
	for k, v := range seen {
		if k == len(c.radii) {
			c.radii = append(c.radii, make(rounding.Allowance, v.Len()))
		}
		for i, radius := range c.radii[k] {
			c.radii[k][i] = max(radius, margin*c.centre[k].distance(v.Tensor, c.centre[k].Tensor, i))
		}
	}
}

func (c *comparison) radius(k, i int) float64 {
	if k >= len(c.radii) || i >= len(c.radii[k]) {
		return 0
	}
	return c.radii[k][i]
}

// mismatch is the first way in which a comparison fails.
type mismatch struct {
	reason string
	index  int // of the value; -1 if the programs do not give the same number of them
}

func (c *comparison) mismatch() *mismatch {
	expected := c.expected
	if c.centre != nil && !c.centre.hasShapesOf(expected) { // a rounding has decided a branch or a size
		expected = c.centre
	}
	if reason := c.actual.unlike(expected); reason != "" {
		return &mismatch{reason, -1}
	}
	for k, v := range expected {
		if text := c.compare(k, v); text != "" {
			return &mismatch{fmt.Sprintf("in %s, %s", v, text), k}
		}
	}
	return nil
}

func (c *comparison) compare(k int, expected value) string {
	got, want, ok := inCommonType(c.actual[k], expected, c.isSPIRV)
	if !ok {
		return typeMismatch(c.actual[k], expected)
	}
	tolerance := interp.Tolerance{Relative: c.ownShare}
	if c.share > 0 && want.Elem.IsFloat() {
		tolerance = withinShare(c.share, want)
	}
	centre := want
	if c.centre != nil && slices.Equal(c.centre[k].Shape, expected.Shape) {
		_, centre, _ = inCommonType(c.actual[k], c.centre[k], c.isSPIRV)
	}
	isExcused := func(i int) bool {
		switch {
		case expected.distance(got, want, i) == 0 || expected.distance(got, centre, i) <= c.radius(k, i):
			return true
		case !want.Elem.IsFloat():
			return want.Elem.Width > 1 && rounding.Distance(got, want, i) <= c.share
		default:
			return tolerance != interp.Tolerance{} && tolerance.Allows(got.Number(i), want.Number(i))
		}
	}
	switch d := interp.CompareBy(got, want, isExcused); {
	case d == nil:
		return ""
	case d.Count == 0 || !c.statesLargest:
		return d.String()
	default:
		return d.String() + "; " + largestError(d, isExcused)
	}
}

// largestError says which of the elements that differ is off the most.
func largestError(d *interp.Difference, isExcused func(i int) bool) string {
	worst, largest := d.First[0], 0.0
	for i := range d.Expected.Len() {
		if distance := rounding.Distance(d.Actual, d.Expected, i); distance > largest && !isExcused(i) {
			worst, largest = i, distance
		}
	}
	size := fmt.Sprintf("%.3g", largest)
	if !d.Expected.Elem.IsFloat() {
		size = fmt.Sprintf("%.0f", largest)
	}
	return fmt.Sprintf("the largest error is %s, at %s: %s, expected %s",
		size, d.Expected.Position(worst), d.Actual.Readable(worst), d.Expected.Readable(worst))
}
