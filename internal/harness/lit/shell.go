package lit

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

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

func writeShims(folder, tool string) error {
	for name, body := range shims {
		text := "#!/bin/sh\n" + strings.ReplaceAll(body, "TOOL", quoted(filepath.ToSlash(tool))) + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
			return err
		}
	}
	return nil
}

// program returns the bash text of the commands. Each is announced on the output, after a zero byte.
func (r *Runner) program(commands []directive, paths []Substitution) (string, error) {
	var body strings.Builder
	filler := pathFiller{paths: paths}
	for _, c := range commands {
		for _, s := range r.Substitutions {
			c.text = replacerOf(s.Name, s.Text).Replace(c.text)
		}
		line, err := chooseBranches(c.text, r.Features)
		if err != nil {
			return "", fmt.Errorf("line %d: %w", c.line, err)
		}
		line = filler.fill(line)
		heading := quoted(fmt.Sprintf("line %d: %s", c.line, line))
		fmt.Fprintf(&body, "printf '\\0RUN: %%s\\n' %s\neval %s || exit\n", heading, quoted(line))
	}
	return "set -o pipefail\n" + filler.assignments() + body.String(), nil
}

// execute runs the commands in one shell, so that a cd or an export lasts, up to the first that fails.
func (r *Runner) execute(ctx context.Context, path string, commands []directive) (Result, error) {
	const marker = "\x00RUN: "
	test, err := filepath.Abs(path)
	if err != nil {
		return Result{}, err
	}
	scratch, err := os.MkdirTemp(r.folder, "test-")
	if err != nil {
		return Result{}, err
	}
	program, err := r.program(commands, pathsFor(test, scratch))
	if err != nil {
		return Result{}, err
	}
	// The system limits the length of an argument, so the program goes in a file.
	programFile := scratch + ".sh"
	if err := os.WriteFile(programFile, []byte(program), 0o600); err != nil {
		return Result{}, err
	}
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("stopped after %s", r.Timeout))
		defer cancel()
	}
	shell := exec.CommandContext(ctx, "bash", filepath.ToSlash(programFile))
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
	return Result{
		Status:  Fail,
		Detail:  fmt.Sprintf("%s%v\n", lastCommand, err),
		Log:     fmt.Sprintf("%s%v\n", log, err),
		stopped: ctx.Err() != nil,
	}, nil
}
