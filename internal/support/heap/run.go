package heap

import "runtime/debug"

// PrepareToRun is Prepare for the interpreter. That uses its tensors again, but a loop makes garbage without end,
// so the collector starts sooner.
func PrepareToRun(inputSize int) {
	if isWorthPreparing(inputSize) {
		pauseCollector()
		debug.SetMemoryLimit(uncollected / 4)
	}
}
