package lit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// marker is in front of each command's heading, in the output of a test.
const marker = "\x00RUN: "

// commandLine is a RUN line with all substitutions made.
type commandLine struct {
	number int
	text   string
}

func (c commandLine) heading() string { return fmt.Sprintf("line %d: %s", c.number, c.text) }

func (r *Runner) commandLines(commands []directive, filler *pathFiller) (lines []commandLine, err error) {
	for _, c := range commands {
		for _, s := range r.Substitutions {
			c.text = replacerOf(s.Name, s.Text).Replace(c.text)
		}
		text, err := chooseBranches(c.text, r.Features)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", c.line, err)
		}
		lines = append(lines, commandLine{c.line, filler.fill(text)})
	}
	return lines, nil
}

// execute runs the commands in a new folder, up to the first that fails.
func (r *Runner) execute(ctx context.Context, path string, commands []directive) (Result, error) {
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("stopped after %s", r.Timeout))
		defer cancel()
	}
	result, err := r.attempt(ctx, path, commands, true)
	if errors.Is(err, errWorkerLost) { // a shell shows how the command ends
		return r.attempt(ctx, path, commands, false)
	}
	return result, err
}

func (r *Runner) attempt(ctx context.Context, path string, commands []directive, useWorkers bool) (Result, error) {
	test, err := filepath.Abs(path)
	if err != nil {
		return Result{}, err
	}
	scratch, err := os.MkdirTemp(r.folder, "test-")
	if err != nil {
		return Result{}, err
	}
	filler := &pathFiller{paths: pathsFor(test, scratch)}
	lines, err := r.commandLines(commands, filler)
	if err != nil {
		return Result{}, err
	}
	if useWorkers && arePlain(lines) {
		output, failure := r.runInWorkers(ctx, lines, scratch)
		if errors.Is(failure, errWorkerLost) && ctx.Err() == nil {
			return Result{}, failure
		}
		return resultOf(ctx, output, failure), nil
	}
	// The system limits the length of an argument, so the program goes in a file.
	programFile := scratch + ".sh"
	if err := os.WriteFile(programFile, []byte(program(lines, filler)), 0o600); err != nil {
		return Result{}, err
	}
	output, failure := r.runInShell(ctx, programFile, scratch)
	return resultOf(ctx, output, failure), nil
}

func resultOf(ctx context.Context, output string, failure error) Result {
	log := strings.ReplaceAll(output, marker, marker[1:])
	if failure == nil {
		return Result{Status: Pass, Log: log}
	}
	if ctx.Err() != nil {
		failure = context.Cause(ctx)
	}
	lastCommand := output[strings.LastIndex(output, marker)+1:]
	return Result{
		Status:  Fail,
		Detail:  fmt.Sprintf("%s%v\n", lastCommand, failure),
		Log:     fmt.Sprintf("%s%v\n", log, failure),
		stopped: ctx.Err() != nil,
	}
}
