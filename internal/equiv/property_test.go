package equiv_test

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

var (
	graphs    = flag.Uint64("graphs", 150, "how many random graphs each property draws")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first graph")
)

// transform runs passes on a text, and returns the output. They may refuse only a program that never has a result.
func transform(t *testing.T, text, pipeline string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: &stdout, Stdout: &stdout, Stderr: &stderr}
	for pass := range strings.FieldsSeq(pipeline) {
		name, options, _ := strings.Cut(pass, "=")
		if err := job.Pipeline.AddPass(name, options); err != nil {
			t.Fatal(err)
		}
	}
	if job.Run(&diag.Source{Name: "graph", Text: text}) != nil {
		if verdictOn(t, text, text, equiv.DefaultOptions).Outcome != equiv.NotCompared {
			t.Fatalf("%s\n%s", &stderr, text)
		}
		return text
	}
	return stdout.String()
}

func functionsOf(t *testing.T, text string) []interp.Function {
	t.Helper()
	unit, err := driver.Input{}.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return slices.Collect(interp.Functions(unit.Module))
}

func verdictOn(t *testing.T, original, changed string, options equiv.Options) equiv.Verdict {
	t.Helper()
	return equiv.Modules(functionsOf(t, original), functionsOf(t, changed), options, nil)[0]
}

func TestPassesKeepValues(t *testing.T) {
	for _, pipeline := range []string{
		"canonicalize", "cse inline symbol-dce tosa-infer-shapes canonicalize",
		"tosa-layerwise-constant-fold=aggressive-reduce-constant",
		"tosa-make-broadcastable tosa-optional-decompositions", "tosa-reduce-transposes",
		"tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf", "tosa-to-tensor tosa-to-scf tosa-to-mlprogram",
		"tosa-to-linalg-named tosa-to-linalg tosa-to-arith=include-apply-rescale", "tosa-lower canonicalize cse",
	} {
		t.Run(pipeline, func(t *testing.T) {
			t.Parallel()
			keepsValues(t, pipeline)
		})
	}
}

// keepsValues tests a pipeline on random graphs. A few of those never have a defined result.
func keepsValues(t *testing.T, pipeline string) {
	const leastShare = 0.85
	options, compared := equiv.DefaultOptions, 0.0
	options.Trials = 12
	for seed := *firstSeed; seed < *firstSeed+*graphs; seed++ {
		graph := randgraph.Generate(seed, 1+int(seed%7))
		switch v := verdictOn(t, graph, transform(t, graph, pipeline), options); {
		case v.Outcome == equiv.Same:
			compared++
		case isAlarm(v):
			t.Errorf("seed %d: %s\n%s", seed, v.Reason, graph)
		}
	}
	if compared < leastShare*float64(*graphs) {
		t.Errorf("only %v of %d graphs were compared", compared, *graphs)
	}
}

// isAlarm reports whether a verdict blames the changed program, or an interpreter that cannot run the original.
func isAlarm(v equiv.Verdict) bool {
	return v.Outcome == equiv.Different || v.InChanged != nil ||
		v.InOriginal != nil && v.InOriginal.Kind != interp.Unpredictable
}
