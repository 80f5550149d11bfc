package equiv_test

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/equiv"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/catalog"
	"tosa-opt/internal/randgraph"
	"tosa-opt/internal/release"
)

var (
	graphs    = flag.Uint64("graphs", 150, "how many random graphs each property draws")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first graph")
)

// transform runs the main job on a text, and returns its output or its diagnostics.
func transform(t *testing.T, job driver.Job, text string, passNames ...string) (output string, ok bool) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	job.Pipeline, job.Output, job.Stdout, job.Stderr = passes.NewPipeline(catalog.Passes), &stdout, &stdout, &stderr
	for _, pass := range passNames {
		name, options, _ := strings.Cut(pass, "=")
		if err := job.Pipeline.AddPass(name, options); err != nil {
			t.Fatal(err)
		}
	}
	if job.Run(&diag.Source{Name: "graph", Text: text}) != nil {
		return stderr.String(), false
	}
	return stdout.String(), true
}

func functionsOf(t *testing.T, text string, syntax release.Release) []interp.Function {
	t.Helper()
	unit, err := driver.Input{Release: syntax}.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return slices.Collect(interp.Functions(unit.Module))
}

func verdictOn(t *testing.T, original, changed string, changedSyntax release.Release) equiv.Verdict {
	t.Helper()
	options := equiv.DefaultOptions
	options.Trials = 6
	return equiv.Modules(functionsOf(t, original, 0), functionsOf(t, changed, changedSyntax), options, nil)[0]
}

// keepsValues tests a change on random graphs. The change may decline some, and
// some have no defined result, but the given share must be compared.
func keepsValues(t *testing.T, leastShare float64, syntax release.Release, change func(t *testing.T, seed uint64, graph string) (string, bool)) {
	t.Parallel()
	var compared float64
	for seed := *firstSeed; seed < *firstSeed+*graphs; seed++ {
		graph := randgraph.Generate(seed, 1+int(seed%7))
		changed, ok := change(t, seed, graph)
		if !ok {
			continue
		}
		switch v := verdictOn(t, graph, changed, syntax); {
		case v.Outcome == equiv.Same:
			compared++
		case v.Outcome == equiv.Different || v.InOriginal == nil || v.InOriginal.Kind != interp.Unpredictable:
			t.Errorf("seed %d: %s\n%s", seed, v.Reason, graph)
		}
	}
	if compared < leastShare*float64(*graphs) {
		t.Errorf("only %v of %d graphs were compared", compared, *graphs)
	}
}

func TestPassesKeepValues(t *testing.T) {
	for _, pipeline := range []string{
		"canonicalize", "cse canonicalize inline symbol-dce", "tosa-infer-shapes canonicalize",
		"tosa-layerwise-constant-fold=aggressive-reduce-constant", "tosa-make-broadcastable tosa-optional-decompositions", "tosa-reduce-transposes",
		"tosa-to-linalg-named", "tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf", "tosa-to-tensor", "tosa-to-scf", "tosa-to-mlprogram",
		"tosa-to-linalg-named tosa-to-linalg tosa-to-arith=include-apply-rescale", "tosa-lower", "tosa-lower canonicalize cse",
	} {
		t.Run(pipeline, func(t *testing.T) {
			keepsValues(t, 0.85, 0, func(t *testing.T, seed uint64, graph string) (string, bool) {
				output, ok := transform(t, driver.Job{}, graph, strings.Fields(pipeline)...)
				if !ok {
					t.Errorf("seed %d: %s\n%s", seed, output, graph)
				}
				return output, ok
			})
		})
	}
}

// Reading the old spelling upgrades it, so this tests both directions.
func TestOldSyntaxKeepsValues(t *testing.T) {
	for _, old := range []release.Release{13, 15, 16, 17, 19, 20, 21} {
		t.Run(old.String(), func(t *testing.T) {
			keepsValues(t, 0.3, old, func(t *testing.T, _ uint64, graph string) (string, bool) {
				return transform(t, driver.Job{Syntax: old}, graph)
			})
		})
	}
}
