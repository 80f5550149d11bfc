// Package lit runs the RUN lines of test files as LLVM's lit does, with bash.
// In them, mlir-opt and FileCheck mean tosa-opt's own.
package lit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"tosa-opt/internal/files"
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
}

// shims are the commands that tests find first on their PATH. TOOL stands for the program.
var shims = map[string]string{
	// The program goes by the name that it is started under, which a test may change with a link.
	"tosa-opt":   `[ "${0##*/}" = tosa-opt ] && exec TOOL "$@"; exec bash -c 'exec -a "$0" "$@"' "$0" TOOL "$@"`,
	"split-file": `exec TOOL split-file "$@"`,
	"mlir-opt":   `exec TOOL "$@"`,
	"FileCheck":  `exec TOOL filecheck "$@"`,
	// A crash is not the failure that a test means by `not`.
	"not":   `if [ "$1" = --crash ]; then shift; "$@"; [ $? -gt 128 ]; else "$@"; status=$?; [ $status -ne 0 ] && [ $status -lt 126 ]; fi`,
	"count": `lines=$(wc -l); [ $lines -eq "$1" ] || { echo "expected $1 lines, got $lines" >&2; exit 1; }`,
}

// Runner runs tests. It may run several at once.
type Runner struct {
	// Features are what REQUIRES, UNSUPPORTED and XFAIL can ask for.
	Features []string
	// Substitutions are texts and what replaces them in RUN lines, in this order, after those of DEFINE.
	Substitutions [][2]string
	// Timeout, if not zero, bounds each test.
	Timeout time.Duration
	folder  string
}

// NewRunner returns a runner whose tests call the tosa-opt program at the given absolute path. Close it after use.
func NewRunner(tool string) (*Runner, error) {
	if _, err := exec.LookPath("bash"); err != nil {
		return nil, fmt.Errorf("RUN lines need bash: %w", err)
	}
	folder, err := os.MkdirTemp("", "tosa-opt-lit-")
	if err != nil {
		return nil, err
	}
	r := &Runner{folder: folder, Features: []string{"shell", "system-" + runtime.GOOS}}
	for name, body := range shims {
		text := "#!/bin/sh\n" + strings.ReplaceAll(body, "TOOL", quoted(filepath.ToSlash(tool), 0)) + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	return r, nil
}

// Close removes the files that the runner and its tests made.
func (r *Runner) Close() error { return os.RemoveAll(r.folder) }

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
	source, err := files.Read(path)
	if err != nil {
		return Result{}, err
	}
	s, err := readScript(source)
	if err != nil {
		return Result{}, err
	}
	met, err1 := s.holding("REQUIRES:", r.Features)
	excluded, err2 := s.holding("UNSUPPORTED:", r.Features)
	doomed, err3 := s.holding("XFAIL:", r.Features)
	if err := errors.Join(err1, err2, err3); err != nil || met < len(s.conditions["REQUIRES:"]) || excluded > 0 {
		return Result{Status: Unsupported}, err
	}
	result, err := r.execute(ctx, path, s.commands)
	for retry := 0; retry < s.retries && result.Status == Fail && doomed == 0; retry++ {
		if result, err = r.execute(ctx, path, s.commands); result.Status == Pass {
			result.Status = FlakyPass
		}
	}
	if doomed > 0 && result.Status == Pass {
		result.Status, result.Detail = UnexpectedPass, "the test is marked XFAIL, but it passed\n"
	} else if doomed > 0 {
		result.Status, result.Detail = ExpectedFail, ""
	}
	return result, err
}

// execute runs the commands in one shell, so that a cd or an export lasts, up to the first that fails.
func (r *Runner) execute(ctx context.Context, path string, commands []command) (Result, error) {
	const marker = "\x00RUN: "
	test, err := filepath.Abs(path)
	if err != nil {
		return Result{}, err
	}
	scratch, err := os.MkdirTemp(r.folder, "test-")
	if err != nil {
		return Result{}, err
	}
	program := "set -o pipefail\n"
	paths := substitutionsFor(test, scratch)
	for _, c := range commands {
		for _, pair := range r.Substitutions {
			c.text = replacerOf(pair[:]...).Replace(c.text)
		}
		line, err := chooseBranches(c.text, r.Features)
		if err != nil {
			return Result{}, fmt.Errorf("line %d: %w", c.line, err)
		}
		line = substitute(line, paths)
		heading := quoted(fmt.Sprintf("line %d: %s", c.line, line), 0)
		program += fmt.Sprintf("printf '\\0RUN: %%s\\n' %s\neval %s || exit\n", heading, quoted(line, 0))
	}
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("stopped after %s", r.Timeout))
		defer cancel()
	}
	shell := exec.CommandContext(ctx, "bash", "-c", program)
	shell.Dir, shell.WaitDelay = scratch, time.Second
	shell.Env = append(shell.Environ(), "PATH="+r.folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	bytes, err := shell.CombinedOutput()
	output := string(bytes)
	log := strings.ReplaceAll(output, marker, marker[1:])
	if err == nil {
		return Result{Status: Pass, Log: log}, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	lastCommand := output[strings.LastIndex(output, marker)+1:]
	return Result{Status: Fail, Detail: fmt.Sprintf("%s%v\n", lastCommand, err), Log: fmt.Sprintf("%s%v\n", log, err)}, nil
}
