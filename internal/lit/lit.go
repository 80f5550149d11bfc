// Package lit runs the RUN lines of test files as LLVM's lit does, with bash.
// In them, mlir-opt and FileCheck mean tosa-opt's own.
package lit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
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
}

// shims are the commands that tests find first on their PATH. TOOL stands for the program.
var shims = map[string]string{
	"tosa-opt":  `exec TOOL "$@"`,
	"mlir-opt":  `exec TOOL "$@"`,
	"FileCheck": `exec TOOL filecheck "$@"`,
	// A crash is not the failure that a test means by `not`.
	"not":   `if [ "$1" = --crash ]; then shift; "$@"; [ $? -gt 128 ]; else "$@"; status=$?; [ $status -ne 0 ] && [ $status -lt 126 ]; fi`,
	"count": `lines=$(wc -l); [ $lines -eq "$1" ] || { echo "expected $1 lines, got $lines" >&2; exit 1; }`,
}

// Runner runs tests. It may run several at once.
type Runner struct {
	// Features are what REQUIRES, UNSUPPORTED and XFAIL can ask for.
	Features []string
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
		text := "#!/bin/sh\n" + strings.Replace(body, "TOOL", quoted(filepath.ToSlash(tool), 0), 1) + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	return r, nil
}

// Close removes the files that the runner and its tests made.
func (r *Runner) Close() error { return os.RemoveAll(r.folder) }

// Find returns the files among paths, and the .mlir and .test files in the folders, but for those under Inputs.
func Find(paths []string) ([]string, error) {
	var tests []string
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // so that a link to a folder is followed
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch extension := filepath.Ext(path); {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "Inputs":
				return filepath.SkipDir
			case !entry.IsDir() && (path == root || extension == ".mlir" || extension == ".test"):
				tests = append(tests, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if tests == nil {
		return nil, fmt.Errorf("no .mlir or .test file in %s", strings.Join(paths, ", "))
	}
	return tests, nil
}

// Run runs one test.
func (r *Runner) Run(ctx context.Context, path string) Result {
	result, err := r.run(ctx, path)
	if err != nil {
		return Result{Unresolved, err.Error() + "\n"}
	}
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
	switch {
	case doomed == 0:
		return result, err
	case result.Status == Pass:
		return Result{UnexpectedPass, "the test is marked XFAIL, but it passed\n"}, err
	default:
		return Result{Status: ExpectedFail}, err
	}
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
	for _, c := range commands {
		line := substitute(c.text, substitutionsFor(test, scratch))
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
	output, err := shell.CombinedOutput()
	if err == nil {
		return Result{Status: Pass}, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	lastCommand := output[bytes.LastIndex(output, []byte(marker))+1:]
	return Result{Fail, fmt.Sprintf("%s%v\n", lastCommand, err)}, nil
}
