// Command tosa-opt reads, transforms, runs and tests TOSA programs in MLIR's text
// form. This package holds its commands: flags, files and exit status.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"tosa-opt/internal/driver"
)

// heapBeforeCollecting is how large the heap may grow before the collector runs at all.
const heapBeforeCollecting = 1 << 30

func main() {
	deferCollection()
	root := newRootCommand()
	root.SetArgs(withTwoDashes(root, os.Args[1:]))
	if err := root.Execute(); err != nil {
		if !errors.Is(err, driver.ErrReported) {
			fmt.Fprintln(os.Stderr, "tosa-opt: error:", err)
		}
		os.Exit(1)
	}
}

// deferCollection keeps the collector off until the heap is large: nearly all that a run
// allocates lives until it ends. From the first collection on, it works as usual.
func deferCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(heapBeforeCollecting)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, percent)
}
