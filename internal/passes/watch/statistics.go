package watch

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Statistics counts the operations that each pass is given, and those that it leaves.
type Statistics struct{ ledger[sizes] }

type sizes struct{ before, after int }

// Observe is a passes.Observer.
func (s *Statistics) Observe(pass *passes.Instance, op *ir.Op, _ *passes.Context) func() error {
	before := passes.CountOps(op)
	return func() error {
		after := passes.CountOps(op)
		s.charge(pass.Pass.Name, pass, func(sum *sizes) { *sum = sizes{sum.before + before, sum.after + after} })
		return nil
	}
}

// Report writes the counts in the order of the passes or, if they are merged, of their names.
func (s *Statistics) Report(out io.Writer) {
	if s.Merged {
		slices.SortFunc(s.accounts, func(a, b account[sizes]) int { return strings.Compare(a.name, b.name) })
	}
	writeTitle(out, "Pass statistics")
	for _, a := range s.accounts {
		fmt.Fprintf(out, "%s\n  (S) %d ops-before\n  (S) %d ops-after\n", a.name, a.sum.before, a.sum.after)
	}
	fmt.Fprintln(out)
}
