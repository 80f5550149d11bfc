package workload

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"tosa-opt/internal/ir"
)

// DistinctConstants adds count different constants to its argument.
func DistinctConstants(out io.Writer, count int) {
	chain(out, count, func(g *graph, x, _ value, i int) value {
		return g.each("add", x, g.constant(fmt.Sprintf("%d.5", i), ir.F32, 4))
	})
}

// ManyUses uses one value count times, through a cast that folds away.
func ManyUses(out io.Writer, count int) {
	chain(out, count, func(g *graph, x, first value, _ int) value { return g.each("sub", x, first) })
}

// FoldableChain is count operations that fold, each only after the one before it.
func FoldableChain(out io.Writer, count int) {
	chain(out, count, func(g *graph, x, _ value, i int) value {
		if i == 0 {
			return g.constant("1.0", ir.F32, 4)
		}
		return g.each("add", x, value{"%1", x.typ})
	})
}

func chain(out io.Writer, count int, link func(g *graph, x, first value, i int) value) {
	g := newGraph(1)
	first := g.each("cast", g.arg(ir.F32, 4))
	x := first
	for i := range count {
		x = link(g, x, first, i)
	}
	g.write(out, "main", x)
}

// DecimalWeights is count constants of 65,536 floats, written as lists.
func DecimalWeights(out io.Writer, count int) {
	const size = 1 << 16
	g := newGraph(1)
	x := g.arg(ir.F32, size)
	for range count {
		numbers := make([]string, size)
		for i := range numbers {
			numbers[i] = fmt.Sprintf("%e", g.rng.NormFloat64())
		}
		x = g.each("add", x, g.constant("["+strings.Join(numbers, ", ")+"]", ir.F32, size))
	}
	g.write(out, "main", x)
}

// ResourceWeights is Weights with its constants in the resource section.
func ResourceWeights(out io.Writer, count int) {
	var model bytes.Buffer
	Weights(&model, count)
	var blobs []string
	text := regexp.MustCompile(`dense<"0x\w+">`).ReplaceAllStringFunc(model.String(), func(literal string) string {
		blobs = append(blobs, fmt.Sprintf(`w%d: "0x04000000%s`, len(blobs), literal[len(`dense<"0x`):len(literal)-1]))
		return fmt.Sprintf("dense_resource<w%d>", len(blobs)-1)
	})
	fmt.Fprintf(out, "%s{-# dialect_resources: { builtin: {\n%s\n} } #-}\n", text, strings.Join(blobs, ",\n"))
}
