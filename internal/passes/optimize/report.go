package optimize

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// tally counts operations by name.
type tally map[string]int

// isCounted reports whether op computes anything.
func isCounted(op *ir.Op) bool { return !op.Has(ir.Constant | ir.Terminator) }

func census(function *ir.Op) tally {
	counts := tally{}
	for op := range function.Nested() {
		if isCounted(op) {
			counts[op.Name()]++
		}
	}
	return counts
}

func (t tally) total() (sum int) {
	for _, count := range t {
		sum += count
	}
	return sum
}

func (t tally) subtract(other tally) {
	for name, count := range other {
		t[name] -= count
	}
}

// list spells the positive counts if sign is 1, and the negative ones if it is -1. It is "" if there are none.
func (t tally) list(sign int) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if count := sign * t[name]; count > 0 {
			items = append(items, fmt.Sprintf("%s (%d)", name, count))
		}
	}
	return strings.Join(items, ", ")
}

// report holds how many operations each rule has removed. One that it has added counts as -1.
type report struct {
	// label is that of the running rule.
	label   string
	removed map[string]tally
}

func (r *report) book(op *ir.Op, count int) {
	if !isCounted(op) {
		return
	}
	if r.removed == nil {
		r.removed = map[string]tally{}
	}
	if r.removed[r.label] == nil {
		r.removed[r.label] = tally{}
	}
	r.removed[r.label][op.Name()] += count
}

// write prints comments, so that the output is still a module.
func (r *report) write(w io.Writer, function *ir.Op, before tally) {
	after := census(function)
	fmt.Fprintf(w, "// %s: %d operations, %d left\n", passes.Describe(function), before.total(), after.total())
	rest := maps.Clone(before)
	rest.subtract(after)
	for _, label := range slices.Sorted(maps.Keys(r.removed)) {
		rest.subtract(r.removed[label])
		writeLine(w, label, r.removed[label])
	}
	writeLine(w, "canonicalize and cse", rest)
}

func writeLine(w io.Writer, label string, removed tally) {
	var clauses []string
	if list := removed.list(1); list != "" {
		clauses = append(clauses, "removed "+list)
	}
	if list := removed.list(-1); list != "" {
		clauses = append(clauses, "added "+list)
	}
	if clauses != nil {
		fmt.Fprintf(w, "//   %s: %s\n", label, strings.Join(clauses, "; "))
	}
}
