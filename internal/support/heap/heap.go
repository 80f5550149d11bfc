// Package heap sets up the memory of a process that does one job and exits.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

const (
	// smallInput is the size of a job that ends before the collector would first run.
	smallInput = 32 << 10
	// largeInput is the size of a job that is large even with few operations, since passes copy its weights.
	largeInput = 2 << 20
	// uncollected is how large the heap may grow before the collector runs at all.
	uncollected = 1 << 30
	// roomy leaves room for that heap, for the blocks of the arenas, and for the first collection.
	roomy = 2 * uncollected
)

// Prepare readies the heap for a job on an input of the given size. Nearly all that a job allocates
// lives until it ends, so where there is room the collector stays off until the heap is large.
// From its first run on, it works as usual.
func Prepare(inputSize int) {
	if !isWorthPreparing(inputSize) {
		return
	}
	const least, perByte = 64 << 20, 96
	pauseCollector()
	pages.toReserve.Store(min(least+perByte*int64(inputSize), uncollected/4*3, roomForHugePages()))
	if inputSize >= largeInput {
		reserveHugePages()
	}
}

// hasManyJobs is set in a process that goes on after a job.
var hasManyJobs bool

// PrepareForMany is for a process that does one job after another. It is to use the memory of each for
// the next, so Prepare does nothing from then on.
func PrepareForMany() {
	const percent = 300 // little outlives a job, so the default would collect all the time
	hasManyJobs = true
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func isWorthPreparing(inputSize int) bool {
	return !hasManyJobs && inputSize >= smallInput && Fit() >= roomy &&
		os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == ""
}

// pauseCollector turns the collector off until it has run for want of room.
func pauseCollector() {
	percent := debug.SetGCPercent(-1)
	keepsAll.Store(true)
	limit := debug.SetMemoryLimit(uncollected)
	afterCollection(func() {
		keepsAll.Store(false)
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
}

// askedToCollect is set if the next collection does not show that the heap is full.
var askedToCollect atomic.Bool

// collectPaused runs the collector once, and leaves it paused.
func collectPaused() {
	askedToCollect.Store(true)
	runtime.GC()
}

func afterCollection(resume func()) {
	runtime.AddCleanup(new([64]byte), func(resume func()) {
		if askedToCollect.Swap(false) {
			afterCollection(resume)
		} else {
			resume()
		}
	}, resume)
}

// Fit makes the collector keep the heap within what the limits of the process and its cgroup leave, and
// returns that room.
// GOMEMLIMIT, if set, is left to rule.
func Fit() int64 {
	room := room()
	if room < Unlimited && os.Getenv("GOMEMLIMIT") == "" {
		// The collector's limit is soft, and does not count the holes in the heap, which the system's limits do.
		debug.SetMemoryLimit(room / 4 * 3)
	}
	return room
}

// Unlimited is the room of a process that has no limit.
const Unlimited = math.MaxInt64
