package main

import (
	"slices"

	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/watch"
)

// watchFlags are the flags that show what passes do.
type watchFlags struct {
	dumps                  watch.Dumps
	statistics             watch.Statistics
	diff, timing, counting bool
	mergeTimes, timesJSON  bool
}

func (w *watchFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&w.diff, "diff", false, "Print what each pass changes as a unified diff, in place of the result")
	flags.StringSliceVar(&w.dumps.Before.Names, "mlir-print-ir-before", nil,
		"Print the IR before these `passes`, on standard error")
	flags.StringSliceVar(&w.dumps.After.Names, "mlir-print-ir-after", nil, "Print the IR after these `passes`")
	flags.BoolVar(&w.dumps.Before.All, "mlir-print-ir-before-all", false, "Print the IR before each pass")
	flags.BoolVar(&w.dumps.After.All, "mlir-print-ir-after-all", false, "Print the IR after each pass")
	flags.BoolVar(&w.dumps.OnlyChanges, "mlir-print-ir-after-change", false,
		"Print the IR only after passes that change it")
	flags.BoolVar(&w.dumps.OnlyFailures, "mlir-print-ir-after-failure", false,
		"Print the IR only after a pass that fails")
	flags.BoolVar(&w.dumps.ModuleScope, "mlir-print-ir-module-scope", false,
		"Print the whole module each time, not one function")
	flags.BoolVar(&w.timing, "mlir-timing", false, "Report the time of each pass, on standard error")
	flags.Func("mlir-timing-display", "Order the times as a `tree`, or as a list with the slowest pass first",
		either(&w.mergeTimes, "tree", "list"))
	flags.Func("mlir-output-format", "Report the times as `text` or as json", either(&w.timesJSON, "text", "json"))
	flags.BoolVar(&w.counting, "mlir-pass-statistics", false,
		"Report the number of operations before and after each pass")
	flags.Func("mlir-pass-statistics-display", "Order those as the `pipeline` does, or as a list by name",
		either(&w.statistics.Merged, "pipeline", "list"))
}

// apply gives the job its observers. The clock comes last, so that it does not time the others.
func (w *watchFlags) apply(job *driver.Job) error {
	for _, name := range slices.Concat(w.dumps.Before.Names, w.dumps.After.Names) {
		isDelegated := job.Pipeline.Contains(func(pass *passes.Pass) bool { return pass.Name == name }) ||
			job.Delegation.Tool != nil && passes.IsMLIRPass(name)
		if _, err := catalog.Passes.Find(name); err != nil && !isDelegated {
			return err
		}
	}
	manager := &job.Manager
	w.dumps.Print = job.Print
	w.dumps.AddTo(manager)
	if w.diff {
		manager.Observers = append(manager.Observers, watch.Diff(job.Print))
	}
	if w.counting {
		manager.Observers = append(manager.Observers, w.statistics.Observe)
	}
	if w.timing {
		job.Timing = watch.NewTiming()
		job.Timing.Merged, job.Timing.JSON = w.mergeTimes, w.timesJSON
		manager.Observers = append(manager.Observers, job.Timing.Observe)
	}
	return nil
}

// report writes what the observers have added up.
func (w *watchFlags) report(job *driver.Job) {
	if w.counting {
		w.statistics.Report(job.Stderr)
	}
	if w.timing {
		job.Timing.Report(job.Stderr)
	}
}
