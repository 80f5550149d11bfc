package lit

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
)

// Report says how to show the results of many tests.
type Report struct {
	To           io.Writer
	FailuresOnly bool
}

// RunAll runs some tests at a time, and reports whether none failed.
// It shows the results in the order of the tests, each as soon as it is there.
func (r *Runner) RunAll(ctx context.Context, tests []string, atOnce int, report Report) bool {
	results := make([]chan Result, len(tests))
	for i := range results {
		results[i] = make(chan Result, 1)
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(max(atOnce, 1))
		for i, test := range tests {
			workers.Go(func() error {
				results[i] <- r.Run(ctx, test)
				return nil
			})
		}
	}()

	var failed, skipped int
	for i, test := range tests {
		result := <-results[i]
		if result.Status.IsFailure() {
			failed++
		} else if result.Status == Unsupported {
			skipped++
		}
		if !report.FailuresOnly || result.Status.IsFailure() {
			fmt.Fprintf(report.To, "%s: %s\n%s", result.Status, test, result.Detail)
		}
	}
	fmt.Fprintf(report.To, "%d passed, %d failed, %d skipped\n", len(tests)-failed-skipped, failed, skipped)
	return failed == 0
}
