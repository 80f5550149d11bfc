// Package lit runs the RUN lines of test files as LLVM's lit does: with bash, or in a worker if all are plain.
// In them, mlir-opt and FileCheck mean tosa-opt's own.
package lit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"tosa-opt/internal/support/files"
)

// Status is the outcome of a test, under lit's name for it.
type Status string

// The outcomes.
const (
	Pass           Status = "PASS"
	FlakyPass      Status = "FLAKYPASS" // after one of the retries that the test allows
	Fail           Status = "FAIL"
	ExpectedFail   Status = "XFAIL"
	UnexpectedPass Status = "XPASS"
	Unsupported    Status = "UNSUPPORTED"
	Unresolved     Status = "UNRESOLVED" // the test itself is malformed
)

// IsFailure reports whether the outcome fails a run.
func (s Status) IsFailure() bool { return s == Fail || s == UnexpectedPass || s == Unresolved }

// Result is the outcome of a test, and for a failure, the command and what it printed.
type Result struct {
	Status Status
	Detail string
	// Log has every command that ran, with what it printed.
	Log  string
	Time time.Duration
	// stopped is set if the test did not end by itself. XFAIL does not excuse that.
	stopped bool
}

// Runner runs tests. It may run several at once.
type Runner struct {
	// Features are what REQUIRES, UNSUPPORTED and XFAIL can ask for.
	Features []string
	// Substitutions are made in RUN lines in this order, after those of DEFINE.
	Substitutions []Substitution
	// Timeout, if not zero, bounds each test.
	Timeout time.Duration
	// Environment holds NAME=value pairs that the commands get besides those of the process.
	Environment  []string
	tool, folder string
	idle         idleWorkers
}

// NewRunner returns a runner whose tests call the tosa-opt program at the given absolute path. Close it after use.
func NewRunner(tool string) (*Runner, error) {
	if _, err := exec.LookPath("bash"); err != nil {
		return nil, fmt.Errorf("RUN lines need bash: %w", err)
	}
	folder, err := files.MakeScratch("tosa-opt-lit-")
	if err != nil {
		return nil, err
	}
	r := &Runner{tool: tool, folder: folder, Features: []string{"shell", "system-" + runtime.GOOS}}
	if err := writeShims(folder, tool); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close ends the workers, and removes the files that the runner and its tests made.
func (r *Runner) Close() error {
	for _, w := range r.idle.all {
		w.stop()
	}
	return os.RemoveAll(r.folder)
}

// Run runs one test.
func (r *Runner) Run(ctx context.Context, path string) Result {
	start := time.Now()
	result, err := r.run(ctx, path)
	if err != nil {
		result = Result{Status: Unresolved, Detail: err.Error() + "\n"}
	}
	result.Time = time.Since(start)
	return result
}

func (r *Runner) run(ctx context.Context, path string) (Result, error) {
	source, err := files.ReadCopy(path) // update-checks goes on to replace it
	if err != nil {
		return Result{}, err
	}
	s, err := readScript(source, slices.Concat(r.Substitutions, pathsFor(path, r.folder)))
	if err != nil {
		return Result{}, err
	}
	required, err1 := s.evaluate("REQUIRES:", r.Features)
	excluded, err2 := s.evaluate("UNSUPPORTED:", r.Features)
	failing, err3 := s.evaluate("XFAIL:", r.Features)
	if err := errors.Join(err1, err2, err3); err != nil {
		return Result{}, err
	}
	if slices.Contains(required, false) || slices.Contains(excluded, true) {
		return Result{Status: Unsupported}, nil
	}
	mustFail := slices.Contains(failing, true)
	result, err := r.execute(ctx, path, s.commands)
	for retry := 0; retry < s.retries && result.Status == Fail && !result.stopped && !mustFail; retry++ {
		result, err = r.execute(ctx, path, s.commands)
		if result.Status == Pass {
			result.Status = FlakyPass
		}
	}
	if mustFail && result.Status == Pass {
		result.Status, result.Detail = UnexpectedPass, "the test is marked XFAIL, but it passed\n"
	} else if mustFail && !result.stopped {
		result.Status, result.Detail = ExpectedFail, ""
	}
	return result, err
}
