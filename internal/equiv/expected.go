package equiv

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/interp"
)

// printedShare is the tolerance of results that come from elsewhere, perhaps with few digits.
// It is a share of each element.
const printedShare = 1e-4

// Expect compares what a function has given for some arguments with the results that the user expects, of which
// any may be nil.
// It says what differs, or is "". Unless Options.Tolerance is given, floats may differ by printedShare, or as
// rounding explains.
func Expect(f interp.Function, args, results, expected []*interp.Tensor, options Options) string {
	j, c := newJudge(f, f, options), &comparison{share: options.Tolerance, statesLargest: true}
	if c.share < 0 {
		c.ownShare = printedShare
	}
	for i, t := range results {
		v := value{Tensor: t, static: f.Signature().Results()[i], kind: result, name: fmt.Sprint("#", i)}
		c.actual = append(c.actual, v)
		v.Tensor = cmp.Or(expected[i], t)
		c.expected = append(c.expected, v)
	}
	// The run is the one that is shaken, but the distances are taken from what is expected.
	spread := &comparison{centre: c.actual}
	for shake := 0; shake < fewestShakes && c.mismatch() != nil && options.Tolerance < 0 &&
		c.actual.hasShapesOf(c.expected); shake++ {
		if seen, failure := j.shaken(args, &steppedRun{}, shake); failure == nil {
			spread.widen(slices.DeleteFunc(seen, func(v value) bool { return v.kind != result }))
			c.radii = spread.radii
		}
	}
	if m := c.mismatch(); m != nil {
		return m.reason
	}
	return ""
}

// ExpectLayer compares the result of one operation with a saved one of its element type. It says what differs,
// or is "". The layers before it have rounded too, so a float may be off by a share of the typical size.
func ExpectLayer(actual, expected *interp.Tensor, options Options) string {
	c := &comparison{actual: observation{{Tensor: actual}}, share: options.Tolerance, statesLargest: true}
	if c.share < 0 {
		c.share = printedShare
	}
	return c.compare(0, value{Tensor: expected})
}
