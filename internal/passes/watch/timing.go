package watch

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Timing adds up the time of each stage of a run. A nil *Timing measures nothing.
type Timing struct {
	ledger[time.Duration]
	// JSON reports for programs.
	JSON  bool
	start time.Time
}

// NewTiming starts the clock.
func NewTiming() *Timing { return &Timing{start: time.Now()} }

// Measure charges a stage with the time until stop is called.
func (t *Timing) Measure(name string) (stop func()) { return t.measure(name, nil) }

func (t *Timing) measure(name string, pass *passes.Instance) (stop func()) {
	if t == nil {
		return func() {}
	}
	start := time.Now()
	return func() {
		spent := time.Since(start)
		t.charge(name, pass, func(sum *time.Duration) { *sum += spent })
	}
}

// Add charges a stage with a time that another tool has measured.
func (t *Timing) Add(name string, spent time.Duration) {
	if t != nil {
		t.charge(name, nil, func(sum *time.Duration) { *sum += spent })
	}
}

// Observe is a passes.Observer. The time of a pass includes the verification after it.
func (t *Timing) Observe(pass *passes.Instance, _ *ir.Op, _ *passes.Context) func() error {
	stop := t.measure(pass.Pass.Name, pass)
	return func() error {
		stop()
		return nil
	}
}

// Report writes the stages in their order or, if they are merged, the slowest first.
// Stages that ran on several cores can add up to more than the total.
func (t *Timing) Report(out io.Writer) {
	total := time.Since(t.start)
	if t.Merged {
		slices.SortFunc(t.accounts, func(a, b account[time.Duration]) int { return cmp.Compare(b.sum, a.sum) })
	}
	format := "  %8.4f (%5.1f%%)  %s"
	if t.JSON {
		format = `{"wall": {"duration": %8.4f, "percentage": %5.1f}, "name": %q}`
	}
	var rows []string
	for _, a := range append(t.accounts, account[time.Duration]{name: "Total", sum: total}) {
		rows = append(rows, fmt.Sprintf(format, a.sum.Seconds(), 100*a.sum.Seconds()/total.Seconds(), a.name))
	}
	if t.JSON {
		fmt.Fprintf(out, "[\n%s\n]\n", strings.Join(rows, ",\n"))
		return
	}
	writeTitle(out, "Execution time")
	fmt.Fprintf(out, "  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n%s\n",
		total.Seconds(), strings.Join(rows, "\n"))
}
