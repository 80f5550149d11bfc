// Package properties holds the passes and the conversions between releases to the interpreter,
// on random programs with the types that exporters write, and with numbers that are out of range.
package properties

import (
	"bytes"
	"flag"
	"iter"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

var (
	count     = flag.Uint64("graphs", 200, "how many random programs each property draws")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first program")
)

func graphs() uint64 {
	if testing.Short() {
		return *count / 2
	}
	return *count
}

// variedGraphs yields the valid graphs of one of many streams, with their seeds.
func variedGraphs(stream int) iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		for i := range graphs() {
			seed := *firstSeed + uint64(stream)<<32 + i
			graph := randgraph.GenerateVaried(seed, 1+int(i%3))
			if _, err := functionsOf(graph, release.Default); err == nil && !yield(seed, graph) {
				return
			}
		}
	}
}

// transform does the main job. It returns the messages if that fails, which must not be by an error of its own.
func transform(t *testing.T, text, pipeline string, from, to release.Release) (output, refusal string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	job := driver.Job{
		Pipeline: passes.NewPipeline(catalog.Passes), Syntax: to, Output: &stdout, Stdout: &stdout, Stderr: &stderr,
	}
	job.Release = from
	if err := job.Pipeline.AddPipeline(pipeline); err != nil {
		t.Fatal(err)
	}
	if job.Run(&diag.Source{Name: "graph", Text: text}) == nil {
		return stdout.String(), ""
	}
	if strings.Contains(stderr.String(), "internal error") {
		t.Errorf("%s\n%s", &stderr, text)
	}
	return "", stderr.String()
}

// functionsOf reads a text of a release, or of any if that is zero.
func functionsOf(text string, of release.Release) ([]interp.Function, error) {
	unit, err := driver.Input{Release: of}.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		return nil, err
	}
	return slices.Collect(interp.Functions(unit.Module)), nil
}

// comparisons counts the programs that were found to compute the same.
type comparisons struct {
	*testing.T
	same int
}

func (c *comparisons) compare(seed uint64, original, changed string, of release.Release) {
	c.Helper()
	options := equiv.DefaultOptions
	options.Trials = 8
	before, _ := functionsOf(original, 0)
	after, err := functionsOf(changed, of)
	if err != nil {
		c.Errorf("seed %d does not read back: %v\n%s\n%s", seed, err, original, changed)
		return
	}
	switch v := equiv.Modules(before, after, options, nil)[0]; {
	case v.Outcome == equiv.Same:
		c.same++
	case v.Outcome == equiv.Different || v.InChanged != nil:
		c.Errorf("seed %d differs: %s %v\n%s\n%s", seed, v.Reason, v.InChanged, original, changed)
	}
}

// requireShare fails if too few of the programs that were drawn have been compared.
func (c *comparisons) requireShare(least float64) {
	c.Helper()
	c.Logf("%d of %d programs were compared", c.same, graphs())
	if float64(c.same) < least*float64(graphs()) {
		c.Errorf("only %d of %d programs were compared", c.same, graphs())
	}
}
