package properties

import (
	"strings"
	"testing"

	"tosa-opt/tools/workload"
)

// Long chains are joined at once, and short ones link by link. The lengths lie on both sides of each switch.
func TestChainsAreJoinedWhole(t *testing.T) {
	for _, c := range []struct {
		generate       workload.Generator
		pipeline, link string
		lengths        []int
	}{
		{workload.AdjacentIfs, "canonicalize", "scf.if", []int{2, 31, 32, 33, 100}},
		{workload.CallChain, "inline", "func.func", []int{8, 9, 10, 100}},
		{workload.ConcatChain, "canonicalize", "tosa.concat", []int{2, 1100}},
	} {
		for _, length := range c.lengths {
			var original strings.Builder
			c.generate(&original, length)
			joined, refusal := transform(t, original.String(), c.pipeline, 0, 0)
			if got := strings.Count(joined, c.link); got != 1 {
				t.Fatalf("%d of %d %s are left %s", got, length, c.link, refusal)
			}
			compared := comparisons{T: t}
			compared.compare(uint64(length), original.String(), joined, 0)
			if compared.same != 1 {
				t.Errorf("%d %s were not compared", length, c.link)
			}
		}
	}
}
