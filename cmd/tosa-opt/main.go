// Command tosa-opt reads, transforms, runs and tests TOSA programs.
// This package holds its commands: flags, files and exit status.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/files"
)

func main() {
	name, args := "tosa-opt", os.Args[1:]
	if isFileCheck() {
		name, args = "FileCheck", append([]string{fileCheckCommand}, args...)
	}
	err := execute(args)
	// What has gone wrong with the files comes first, whatever the command has made of it.
	if err = cmp.Or(files.CheckInputs(), files.Stdout.Err(), err); err == nil {
		return
	}
	if !errors.Is(err, driver.ErrReported) {
		fmt.Fprintf(os.Stderr, "%s: error: %v\n", name, err)
	}
	if errors.As(err, new(uncheckedError)) && isFileCheck() {
		os.Exit(2)
	}
	os.Exit(1)
}

func execute(args []string) (err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string { return "in tosa-opt, which should be reported with its input" })
	root := newRootCommand()
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		addCommands(root)
	}
	if args, err = normalize(root, args); err != nil {
		return err
	}
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would take those of the process
	return root.Execute()
}
