package driver_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/workload"
)

func TestPanicInPassLeavesReproducer(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	broken := &passes.Pass{
		Name: "broken", Anchor: passes.OnFunction, New: passes.Plain(func(*ir.Op, *passes.Context) error {
			panic("out of range")
		}),
	}
	var messages bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(passes.Catalog{broken}), Stderr: &messages}
	const input = "func.func private @model()\n"
	if err := job.Pipeline.AddPass("broken", ""); err != nil || job.Run(&diag.Source{Text: input}) == nil {
		t.Fatalf("the job did not fail (%v)", err)
	}
	match := regexp.MustCompile(`(?s)internal error in pass 'broken' on 'func.func' operation: @model: out of range.*reproducer (\S+)`).FindStringSubmatch(messages.String())
	if match == nil || strings.Contains(messages.String(), "goroutine") {
		t.Fatal(messages.String())
	}
	if text, err := os.ReadFile(match[1]); err != nil || !bytes.HasSuffix(text, []byte(input)) ||
		!bytes.Contains(text, []byte("'builtin.module(func.func(broken))'")) {
		t.Errorf("%v\n%s", err, text)
	}
}

// TestCoresDoNotShow holds reading ahead, verifying in batches and printing in batches to what one core does.
func TestCoresDoNotShow(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	functions, layers := generated(workload.Functions, 60), generated(workload.Transformer, 40)
	spoil := func(text, old, with string) string {
		late := len(text) * 3 / 4
		return text[:late] + strings.ReplaceAll(text[late:], old, with)
	}
	for name, text := range map[string]string{
		"functions":          functions,
		"one long function":  layers,
		"in a module":        "module {\n" + functions + "}",
		"in two modules":     "module {\n" + generated(workload.Functions, 1) + "}\nmodule {\n" + functions + "}",
		"late alias":         functions + "#late = 1\nfunc.func private @last() attributes {a = #late}",
		"late locations":     strings.ReplaceAll(functions, "\n}", "\n} loc(#end)") + `#end = loc("end")`,
		"late syntax faults": spoil(functions, "tosa.exp", "tosa.exp ,"),
		"late type faults":   spoil(functions, "axis = 2", "axis = 7"),
		"faults in a block":  spoil(layers, "axis = 2", "axis = 7"),
	} {
		var results [2]string
		for i, cores := range []int{1, 4} {
			runtime.GOMAXPROCS(cores)
			output, messages, err := optimize(t, text, "tosa-lower")
			results[i] = output + messages
			if (err != nil) != strings.Contains(name, "faults") {
				t.Errorf("%s: %v: %.300s", name, err, messages)
			}
		}
		if results[0] != results[1] {
			t.Errorf("%s: four cores give another result than one", name)
		}
	}
}

// TestDeepLoops would not end if shape inference went to a fixed point at every depth.
func TestDeepLoops(t *testing.T) {
	const depth, open = 60, "tensor<?xf32>"
	text := fmt.Sprintf("func.func @f(%%c: tensor<i1>, %%x: tensor<2xf32>) {\n%%a0 = tosa.abs %%x : (tensor<2xf32>) -> %s\n", open)
	for i := range depth {
		text += fmt.Sprintf("%%r%d = tosa.while_loop (%%p = %%a%[1]d) : (%s) -> %[2]s { tosa.yield %%c : tensor<i1> } do { ^bb0(%%a%d: %[2]s):\n", i, open, i+1)
	}
	for i := depth; i > 0; i-- {
		text += fmt.Sprintf("tosa.yield %%a%d : %s }\n", i, open)
	}
	output, messages, err := optimize(t, text+"return }", "tosa-infer-shapes")
	if refined := strings.Count(output, "-> tensor<2xf32> {"); err != nil || refined < 8 {
		t.Errorf("%d loops have static types: %s", refined, messages)
	}
}
