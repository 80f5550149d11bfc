package properties

import (
	"regexp"
	"strings"
	"testing"

	"tosa-opt/internal/release"
	"tosa-opt/tools/randgraph"
)

const strictValidation = "tosa-attach-target{profiles=pro_int,pro_fp extensions=int16,bf16,doubleround}," +
	"tosa-validate{strict-op-spec-alignment}"

var (
	operator    = regexp.MustCompile(`= tosa\.[a-z0-9_]+ %`)
	reportEntry = regexp.MustCompile(`(?m)^//   ([a-z, ]+):`)
)

// TestOptimizingKeepsValuesAndValidity also asks that the networks have met each kind of rewrite.
func TestOptimizingKeepsValuesAndValidity(t *testing.T) {
	t.Parallel()
	c, applied := comparisons{T: t}, map[string]bool{}
	for i := range 3 * graphs() {
		seed := *firstSeed + i
		graph := randgraph.GenerateNetwork(seed, 2+int(i%7))
		optimized, refusal := transform(t, graph, "tosa-optimize{report},"+strictValidation, 0, 0)
		if refusal != "" {
			t.Fatalf("seed %d fails: %s\n%s", seed, refusal, graph)
		}
		count := func(text string) int { return len(operator.FindAllString(text, -1)) }
		if count(optimized) > count(graph)+strings.Count(graph, "tosa.pow") {
			t.Errorf("seed %d grows:\n%s\n%s", seed, graph, optimized)
		}
		for _, entry := range reportEntry.FindAllStringSubmatch(optimized, -1) {
			applied[entry[1]] = true
		}
		c.compare(seed, graph, optimized, release.Default)
	}
	c.requireShare(3 * 0.9)
	for _, label := range []string{
		"no effect", "implied bounds", "bounds in a row", "exact casts", "exact rescales", "small powers",
		"scales and offsets", "pads, slices and tiles", "transposes and reshapes",
	} {
		if !applied[label] && !testing.Short() {
			t.Errorf("no network has had %q", label)
		}
	}
}

func TestConformingRefusesOrKeepsValues(t *testing.T) {
	t.Parallel()
	c := comparisons{T: t}
	for seed, graph := range variedGraphs(0) {
		if changed, refusal := transform(t, graph, "tosa-conform", 0, 0); refusal == "" {
			c.compare(seed, graph, changed, release.Default)
		}
	}
	c.requireShare(0.4)
}
