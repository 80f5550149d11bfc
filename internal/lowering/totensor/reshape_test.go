package totensor

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// shapeOf draws a shape whose sizes are products of the factors, in any order and with any number of ones.
func shapeOf(t *rapid.T, factors []int64, label string) []int64 {
	shape := slices.Repeat([]int64{1}, rapid.IntRange(1, 6).Draw(t, label+" rank"))
	for _, factor := range factors {
		shape[rapid.IntRange(0, len(shape)-1).Draw(t, label+" axis")] *= factor
	}
	return shape
}

func TestBothEndsCollapseToTheCommonShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		factors := rapid.SliceOfN(rapid.SampledFrom([]int64{2, 3, 5}), 0, 6).Draw(t, "factors")
		from, to := shapeOf(t, factors, "from"), shapeOf(t, factors, "to")
		common := commonShape(from, to)
		for _, shape := range [][]int64{from, to} {
			if collapsed := groupsFor(shape, common).Collapse(shape); !slices.Equal(collapsed, common) {
				t.Fatalf("%v collapses to %v, not %v", shape, collapsed, common)
			}
		}
	})
}
