// Command tosa-opt reads, transforms, runs and tests TOSA programs in MLIR's text
// form. This package holds its commands: flags, files and exit status.
package main

import (
	"errors"
	"fmt"
	"os"

	"tosa-opt/internal/driver"
)

func main() {
	root := newRootCommand()
	root.SetArgs(withTwoDashes(root, os.Args[1:]))
	if err := root.Execute(); err != nil {
		if !errors.Is(err, driver.ErrReported) {
			fmt.Fprintln(os.Stderr, "tosa-opt: error:", err)
		}
		os.Exit(1)
	}
}
