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
	// share, if it is positive, lets floats differ as withinShare says.
	share float64
	// ownShare lets each float differ by that share of itself.
	ownShare float64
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
	d := interp.CompareBy(got, want, func(i int) bool {
		if expected.distance(got, want, i) == 0 || expected.distance(got, centre, i) <= c.radius(k, i) {
			return true
		}
		return want.Elem.IsFloat() && tolerance != interp.Tolerance{} && tolerance.Allows(got.Number(i), want.Number(i))
	})
	if d == nil {
		return ""
	}
	return d.String()
}
