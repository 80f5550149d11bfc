// Command tosa-opt reads, transforms, runs and tests TOSA programs in MLIR's text
// form. This package holds its commands: flags, files and exit status.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
)

func main() {
	if err := execute(); err != nil {
		if !errors.Is(err, driver.ErrReported) {
			fmt.Fprintln(os.Stderr, "tosa-opt: error:", err)
		}
		os.Exit(1)
	}
}

func execute() (err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string { return "in tosa-opt, which should be reported with its input" })
	root := newRootCommand()
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		addCommands(root)
	}
	root.SetArgs(withTwoDashes(root, os.Args[1:]))
	return root.Execute()
}
