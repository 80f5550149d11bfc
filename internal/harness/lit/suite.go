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
	// ShowAll shows the whole log of each test, and not only the command that failed.
	ShowAll bool
}

// RunAll runs some tests at a time, and returns their results.
// It shows the results in the order of the tests, each as soon as it is there.
func (r *Runner) RunAll(ctx context.Context, tests []string, atOnce int, report Report) []Result {
	arrivals := make([]chan Result, len(tests))
	for i := range arrivals {
		arrivals[i] = make(chan Result, 1)
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(max(atOnce, 1))
		for i, test := range tests {
			workers.Go(func() error {
				arrivals[i] <- r.Run(ctx, test)
				return nil
			})
		}
	}()

	results := make([]Result, len(tests))
	for i, test := range tests {
		result := <-arrivals[i]
		results[i] = result
		if report.ShowAll && result.Log != "" {
			result.Detail = result.Log
		}
		if !report.FailuresOnly || report.ShowAll || result.Status.IsFailure() {
			fmt.Fprintf(report.To, "%s: %s\n%s", result.Status, test, result.Detail)
		}
	}
	failed, skipped := count(results)
	fmt.Fprintf(report.To, "%d passed, %d failed, %d skipped\n", len(tests)-failed-skipped, failed, skipped)
	return results
}

func count(results []Result) (failed, skipped int) {
	for _, result := range results {
		if result.Status.IsFailure() {
			failed++
		} else if result.Status == Unsupported {
			skipped++
		}
	}
	return failed, skipped
}
