// Package parallel spreads independent jobs over the cores. GOMAXPROCS is its one setting.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls job(i) for every i below count, and returns when all have ended. The
// calling goroutine works too, so one job costs no thread. A panic in any job is
// raised again in the caller.
func Each(count int, job func(i int)) {
	var (
		next     atomic.Int64
		helpers  sync.WaitGroup
		panicked sync.Once
		raise    = func() {}
	)
	work := func() {
		defer func() {
			if fault := recover(); fault != nil {
				panicked.Do(func() { raise = func() { panic(fault) } })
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
	raise()
}
