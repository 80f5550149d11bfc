// Command tosa-opt reads, transforms, runs and tests TOSA programs.
// This package holds its commands: flags, files and exit status.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/heap"
)

// The exit statuses of a command that has not succeeded.
const (
	failed = 1
	// unchecked is what FileCheck gives when it cannot do its job.
	unchecked = 2
	// crashed is what a shell reports of an abort. A test must not take a crash for the failure that it expects.
	crashed = 134
)

func main() {
	debug.SetTraceback("crash") // the runtime's own status, 2, would satisfy `not`
	name, args := "tosa-opt", os.Args[1:]
	if isFileCheck() {
		name, args = "FileCheck", append([]string{fileCheckCommand}, args...)
	}
	heap.Guard(func(err error) {
		files.Abandon()
		fmt.Fprintf(os.Stderr, "%s: error: %v\n", name, err)
		os.Exit(failed)
	})
	if status := runCommand(name, args); status != 0 {
		os.Exit(status)
	}
}

// runCommand reports what has gone wrong under the name of the program, and returns the exit status.
func runCommand(name string, args []string) int {
	err := execute(args)
	// What has gone wrong with the files comes first, whatever the command has made of it.
	changedInput := files.CheckInputs()
	err = cmp.Or(changedInput, files.Stdout.Err(), err)
	if err != nil && !errors.Is(err, driver.ErrReported) {
		fmt.Fprintf(os.Stderr, "%s: error: %v\n", name, err)
	}
	switch {
	case err == nil:
		return 0
	case diag.HasCrashed() && changedInput == nil:
		return crashed
	case errors.As(err, new(uncheckedError)) && isFileCheck():
		return unchecked
	default:
		return failed
	}
}

func execute(args []string) (err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string {
		return "in tosa-opt, which should be reported as the README says under Contributing"
	})
	o := new(optFlags)
	root := o.command()
	// No command is named like a flag or a path.
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.ContainsAny(args[0], "./") {
		addCommands(root)
	}
	args, err = normalize(root, args)
	if err != nil {
		return err
	}
	if command, _, _ := root.Find(args[:min(len(args), 1)]); command == root {
		o.admitDelegate(root, args)
	}
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would take those of the process
	return root.Execute()
}
