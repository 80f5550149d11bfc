package watch

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Timing adds up the time of each stage of a run. A nil *Timing measures nothing.
type Timing struct {
	start  time.Time
	mu     sync.Mutex
	stages []stage
}

type stage struct {
	name  string
	pass  *passes.Instance // tells apart two runs of one pass
	spent time.Duration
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
		t.mu.Lock()
		defer t.mu.Unlock()
		if i := slices.IndexFunc(t.stages, func(s stage) bool { return s.name == name && s.pass == pass }); i >= 0 {
			t.stages[i].spent += spent
		} else {
			t.stages = append(t.stages, stage{name, pass, spent})
		}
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

// Report writes the table. Stages that ran on several cores can add up to more than the total.
func (t *Timing) Report(out io.Writer) {
	const rule = "===-------------------------------------------------------------------------===\n"
	total := time.Since(t.start)
	fmt.Fprintf(out, "%s%25s... Execution time report ...\n%s", rule, "", rule)
	fmt.Fprintf(out, "  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n", total.Seconds())
	for _, s := range append(t.stages, stage{name: "Total", spent: total}) {
		fmt.Fprintf(out, "  %8.4f (%5.1f%%)  %s\n", s.spent.Seconds(), 100*s.spent.Seconds()/total.Seconds(), s.name)
	}
}
