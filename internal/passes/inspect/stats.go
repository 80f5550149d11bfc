package inspect

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// printOpStats counts operations by name, in mlir-opt's layout.
var printOpStats = &passes.Pass{
	Name:    "print-op-stats",
	Summary: "Count the operations of each kind, on standard error",
	Anchor:  passes.OnAny,
	Options: []passes.Option{{Name: "json", Help: "Write the counts as JSON"}},
	New: func(options passes.Options) (passes.Run, error) {
		write := writeTable
		if options.Bool("json") {
			write = writeJSON
		}
		return func(root *ir.Op, ctx *passes.Context) error {
			counts := map[string]int{root.Name(): 1}
			for op := range root.Nested() {
				counts[op.Name()]++
			}
			write(&ctx.Stderr, slices.Sorted(maps.Keys(counts)), counts)
			return nil
		}, nil
	},
}

// writeTable lines the names up at their first dots.
func writeTable(out io.Writer, names []string, counts map[string]int) {
	split := func(name string) (dialect, rest string) {
		dot := strings.IndexByte(name, '.') + 1
		return name[:dot], name[dot:]
	}
	var left, right int
	for _, name := range names {
		dialect, rest := split(name)
		left, right = max(left, len(dialect)), max(right, len(rest))
	}
	fmt.Fprint(out, "Operations encountered:\n-----------------------\n")
	for _, name := range names {
		dialect, rest := split(name)
		fmt.Fprintf(out, "  %*s%-*s , %d\n", left, dialect, right, rest, counts[name])
	}
}

func writeJSON(out io.Writer, names []string, counts map[string]int) {
	lines := make([]string, len(names))
	for i, name := range names {
		quoted, _ := json.Marshal(name) // a string always can be
		lines[i] = fmt.Sprintf("  %s : %d", quoted, counts[name])
	}
	fmt.Fprintf(out, "{\n%s\n}\n", strings.Join(lines, ",\n"))
}
