// Package updatechecks writes the CHECK lines of a test from what its RUN lines print.
//
// The test runs as under lit, but FileCheck only records its input. Each input is cut into functions, which are
// paired with those of the test and turned into patterns. The new lines must match before they are written.
package updatechecks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"tosa-opt/internal/harness/filecheck"
	"tosa-opt/internal/harness/lit"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// Updater updates tests, several at once if need be.
type Updater struct {
	runner *lit.Runner
	folder string
	// function, if set, is the only one whose checks are renewed.
	function      string
	foundFunction atomic.Bool
}

// New returns an updater that runs tests with a runner. Close it after use.
func New(runner *lit.Runner, function string) (*Updater, error) {
	folder, err := files.MakeScratch("tosa-opt-checks-")
	if err != nil {
		return nil, err
	}
	runner.Environment = append(runner.Environment, folderVariable+"="+folder)
	return &Updater{runner: runner, folder: folder, function: strings.TrimPrefix(function, "@")}, nil
}

// Close removes the updater's files. It fails if no test had the function that was asked for.
func (u *Updater) Close() error {
	err := os.RemoveAll(u.folder)
	if u.function != "" && !u.foundFunction.Load() {
		return errors.Join(err, fmt.Errorf("no test has a function @%s", u.function))
	}
	return err
}

// Rewrite returns a test with new checks.
func (u *Updater) Rewrite(ctx context.Context, source *diag.Source, messages io.Writer) (string, error) {
	leave := func(reason string) (string, error) {
		fmt.Fprintf(messages, "tosa-opt: %s is left as it is: %s\n", source.Name, reason)
		return source.Text, nil
	}
	t := readTest(source, u.function)
	if u.function != "" && !slices.ContainsFunc(t.units, func(unit *unit) bool { return unit.isRenewed }) {
		return source.Text, nil
	}
	u.foundFunction.Store(true)
	result, calls, err := u.run(ctx, source.Name)
	switch {
	case err != nil:
		return "", err
	case result.Status == lit.Unsupported:
		return leave("it is not supported here")
	case result.Status == lit.ExpectedFail || result.Status == lit.UnexpectedPass:
		return leave("it is expected to fail")
	case result.Status.IsFailure():
		return "", diag.Errorf(diag.NoPos, "no checks are written, since the test cannot be run").
			Notef(diag.NoPos, "%s", strings.TrimSpace(result.Detail))
	case len(calls) == 0:
		return leave("no RUN line gives it to FileCheck")
	}
	outputs := readOutputs(calls)
	if len(outputs) == 0 {
		return leave("what FileCheck is given is not IR alone")
	}
	return t.withChecksOf(outputs, calls)
}

func (u *Updater) run(ctx context.Context, path string) (lit.Result, []*call, error) {
	folder, err := folderOf(u.folder, path)
	if err == nil {
		err = os.Mkdir(folder, 0o700)
	}
	if err != nil {
		return lit.Result{}, nil, err
	}
	result := u.runner.Run(ctx, path)
	calls, err := readCalls(folder)
	return result, calls, errors.Join(err, os.RemoveAll(folder))
}

// requireMatch fails unless the checks in a text hold for a call.
func requireMatch(text string, c *call, options filecheck.Options) error {
	checks, err := filecheck.Read(&diag.Source{Name: "<new test>", Text: text}, options)
	var findings []*filecheck.Finding
	if err == nil {
		findings, err = checks.Match(&diag.Source{Name: "<output>", Text: c.Input})
	}
	if len(findings) > 0 {
		err = errors.New(strings.TrimSpace(findings[0].Render(false)))
	}
	if err != nil {
		return diag.Errorf(diag.NoPos, "no checks are written, since those for %s would not pass",
			strings.Join(c.prefixes(), ", ")).Notef(diag.NoPos, "%v", err)
	}
	return nil
}
