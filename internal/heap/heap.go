// Package heap sets up the memory of a process that does one job and exits.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// smallInput is the size of a job that ends before the collector would first run.
	smallInput = 32 << 10
	// uncollected is how large the heap may grow before the collector runs at all.
	uncollected = 1 << 30
)

// Prepare readies the heap for a job on an input of the given size. Nearly all that a job
// allocates lives until it ends, so the collector stays off until the heap is large. From
// its first run on, it works as usual. GOGC and GOMEMLIMIT, if set, are left to rule.
func Prepare(inputSize int) {
	if inputSize < smallInput || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	keepsAll.Store(true)
	limit := debug.SetMemoryLimit(uncollected)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		keepsAll.Store(false)
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, percent)
}
