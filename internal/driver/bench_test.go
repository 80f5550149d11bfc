package driver_test

import (
	"io"
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/workload"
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
	text, greedy := generated(workload.Transformer, 100), rewrite.NewGreedy(rewrite.CanonicalPatterns())
	greedy.TopDown = true
	for b.Loop() {
		b.StopTimer()
		function := parse(b, text).Body().First()
		b.StartTimer()
		greedy.Apply(function)
	}
}

func BenchmarkLower(b *testing.B) {
	text := generated(workload.Transformer, 100)
	for b.Loop() {
		if _, messages, err := optimize(b, text, "tosa-lower"); err != nil {
			b.Fatal(messages)
		}
	}
}

// TestWorkloadsLower keeps the benchmarks' models valid.
func TestWorkloadsLower(t *testing.T) {
	for _, generate := range []workload.Generator{
		workload.Transformer, workload.Functions, workload.Weights, workload.Quantized, workload.Kernels, workload.DistinctConstants,
		workload.ManyUses, workload.FoldableChain, workload.DecimalWeights, workload.ResourceWeights,
	} {
		output, messages, err := optimize(t, generated(generate, 2), "tosa-lower")
		if err != nil || !strings.Contains(output, "func.func") || strings.Contains(output, "tosa.") {
			t.Errorf("%v\n%s", err, messages)
		}
	}
}
