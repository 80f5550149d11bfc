package driver_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/harness/lit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// litParts returns the parts of the lit tests that are small enough to mutate, without their comments.
func litParts(tb testing.TB) (parts []string) {
	tb.Helper()
	paths, err := lit.Finder{}.Find([]string{filepath.Join("..", "..", "tests", "lit")})
	if err != nil {
		tb.Fatal(err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for part := range strings.SplitSeq(string(text), driver.DefaultMarker) {
			var code strings.Builder
			for line := range strings.Lines(part) {
				if !strings.HasPrefix(strings.TrimSpace(line), "//") {
					code.WriteString(line)
				}
			}
			if code.Len() > 20 && code.Len() < 4000 {
				parts = append(parts, code.String())
			}
		}
	}
	return parts
}

// optimize does the main job, and returns what it writes to each stream.
func optimize(tb testing.TB, text, pipeline string) (output, messages string, err error) {
	tb.Helper()
	return optimizeAs(tb, 0, text, pipeline)
}

func optimizeAs(tb testing.TB, syntax release.Release, text, pipeline string) (output, messages string, err error) {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: &stdout, Stdout: &stdout, Stderr: &stderr}
	job.AllowUnregistered, job.Release = true, syntax
	if err := job.Pipeline.AddPipeline(pipeline); err != nil {
		tb.Fatal(err)
	}
	err = job.Run(&diag.Source{Name: "input", Text: text})
	return stdout.String(), stderr.String(), err
}

// checkSound asks that bad input gets an error of its own, and that what is printed reads back as it is.
func checkSound(t *testing.T, text, pipeline string) (output string, isValid bool) {
	t.Helper()
	output, messages, err := optimize(t, text, pipeline)
	if strings.Contains(messages, "internal error") || err != nil && !strings.Contains(messages, "error: ") {
		t.Fatalf("%s\n%s", text, messages)
	}
	if err != nil {
		return "", false
	}
	again, messages, _ := optimize(t, output, "")
	if again != output && (isCurrent(t, text) || !readsBackAsFormer(t, output)) {
		t.Fatalf("%s\nprinted\n%s\nwhich reads back as\n%s%s", text, output, again, messages)
	}
	return output, true
}

func isCurrent(t *testing.T, text string) bool {
	t.Helper()
	_, _, err := optimizeAs(t, release.Default, text, "")
	return err == nil
}

// readsBackAsFormer is for output in an older release, which need not have a spelling left that tells which.
func readsBackAsFormer(t *testing.T, output string) bool {
	t.Helper()
	for syntax := release.Oldest; syntax < release.Default; syntax++ {
		if again, _, _ := optimizeAs(t, syntax, output, ""); again == output {
			return true
		}
	}
	return false
}

func fuzzWith(f *testing.F, pipeline string) {
	for _, part := range litParts(f) {
		f.Add(part)
	}
	f.Fuzz(func(t *testing.T, text string) { checkSound(t, text, pipeline) })
}

func FuzzRead(f *testing.F) { fuzzWith(f, "") }

func FuzzLower(f *testing.F) { fuzzWith(f, "tosa-lower") }

// TestMutatedGraphs changes one size, axis or sign, which the parser lets through to the verifier and the passes.
func TestMutatedGraphs(t *testing.T) {
	replacements := []string{"0", "1", "2", "3", "7", "?", "-1", "-", "", "4294967296", "9223372036854775807"}
	pipelines := []string{"tosa-lower", "canonicalize,cse", "tosa-infer-shapes,tosa-reduce-transposes,tosa-validate",
		"math-to-spirv,convert-arith-to-spirv"}
	rounds, seed := 8, uint64(1)
	if os.Getenv("LONG_TESTS") != "" {
		rounds, seed = 1000, rand.Uint64()
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	for _, part := range litParts(t) {
		for round := range rounds {
			from := rng.IntN(len(part))
			if at := strings.IndexAny(part[from:], "0123456789?"); at >= 0 {
				mutated := part[:from+at] + replacements[rng.IntN(len(replacements))] + part[from+at+1:]
				checkSound(t, mutated, pipelines[round%len(pipelines)])
			}
		}
	}
}
