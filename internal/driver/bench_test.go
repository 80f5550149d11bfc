package driver_test

import (
	"io"
	"strings"
	"testing"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/workload"
)

func generated(generate workload.Generator, count int) string {
	var text strings.Builder
	generate(&text, count)
	return text.String()
}

func parse(b *testing.B, text string) *ir.Op {
	b.Helper()
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return module
}

func BenchmarkParser(b *testing.B) {
	text := generated(workload.Transformer, 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		parse(b, text)
	}
}

func BenchmarkPrinter(b *testing.B) {
	module := parse(b, generated(workload.Transformer, 100))
	for b.Loop() {
		if err := printer.Print(io.Discard, module, printer.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGreedyDriver(b *testing.B) {
	text := generated(workload.Transformer, 100)
	greedy := rewrite.NewGreedy(rewrite.CanonicalPatterns())
	greedy.TopDown = true
	for b.Loop() {
		b.StopTimer()
		function := parse(b, text).Body().First()
		b.StartTimer()
		greedy.Apply(function)
	}
}

func BenchmarkMainJob(b *testing.B) {
	layers := generated(workload.Transformer, 100)
	old, _, _ := optimizeAs(b, 19, layers, "")
	for _, job := range []struct{ name, file, pipeline string }{
		{"print", layers, ""},
		{"canonicalize", layers, "canonicalize"},
		{"llvm19", old, ""},
		{"bytecode", asBytecode(b, layers), "canonicalize"},
		{"lower-layers", layers, "tosa-lower"},
		{"lower-functions", generated(workload.Functions, 100), "tosa-lower"},
		{"lower-int8", generated(workload.Quantized, 20), "tosa-lower"},
		{"spirv", generated(workload.Kernels, 200), "convert-math-to-spirv"},
		{"constants", generated(workload.DistinctConstants, 20_000), "canonicalize"},
		{"folds", generated(workload.FoldableChain, 20_000), "canonicalize"},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				if _, messages, err := optimize(b, job.file, job.pipeline); err != nil {
					b.Fatal(messages)
				}
			}
		})
	}
}

func asBytecode(b *testing.B, text string) string {
	b.Helper()
	var file strings.Builder
	job := driver.Job{
		Pipeline: passes.NewPipeline(nil), Emit: driver.Bytecode, Output: &file, Stdout: io.Discard, Stderr: io.Discard,
	}
	if err := job.Run(&diag.Source{Text: text}); err != nil {
		b.Fatal(err)
	}
	return file.String()
}

// TestWorkloadsLower keeps the benchmarks' models valid.
func TestWorkloadsLower(t *testing.T) {
	for _, generate := range []workload.Generator{
		workload.Transformer, workload.Functions, workload.Weights, workload.Quantized,
		workload.Kernels, workload.DistinctConstants,
		workload.ManyUses, workload.FoldableChain, workload.DecimalWeights, workload.ResourceWeights,
	} {
		output, messages, err := optimize(t, generated(generate, 2), "tosa-lower")
		if err != nil || !strings.Contains(output, "func.func") || strings.Contains(output, "tosa.") {
			t.Errorf("%v\n%s", err, messages)
		}
	}
}
