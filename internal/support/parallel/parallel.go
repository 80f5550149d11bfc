// Package parallel spreads independent jobs over the cores. GOMAXPROCS is its one setting.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls job(i) for every i below count, starting them in order, and returns when all have
// ended. The calling goroutine works too, so one job costs no thread. A panic in any job is raised
// again in the caller, as its message and then, from the second line on, its stack.
func Each(count int, job func(i int)) {
	var (
		next    atomic.Int64
		helpers sync.WaitGroup
		failure atomic.Pointer[string]
	)
	work := func() {
		debug.SetPanicOnFault(true) // a mapped input may be cut short
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	if failure.Load() != nil {
		panic(*failure.Load())
	}
}
