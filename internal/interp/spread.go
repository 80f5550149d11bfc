package interp

import (
	"iter"
	"runtime"

	"tosa-opt/internal/parallel"
)

const (
	// batchSize is how many elements are worked on together: few enough to stay in the cache.
	batchSize = 512
	// leastSharedWork is the work below which another core costs more than it saves.
	leastSharedWork = 1 << 14
)

// Batches yields the start and the length of runs of consecutive items.
type Batches = iter.Seq2[int, int]

// Spread charges for count items of some work each, and shares them among the cores. Each call
// of job gets batches of its own, and must not use the machine. The first fault ends the run.
func (s *Step) Spread(count int, work float64, job func(Batches)) {
	total := float64(count) * max(work, 0.25)
	s.Charge(total)
	if total < leastSharedWork {
		job(batchesOf(0, count))
		return
	}
	shares := min(count, 4*runtime.GOMAXPROCS(0))
	faults := make([]*Fault, shares)
	parallel.Each(shares, func(i int) {
		faults[i] = catch(func() { job(batchesOf(i*count/shares, (i+1)*count/shares)) })
	})
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}

func batchesOf(start, end int) Batches {
	return func(yield func(int, int) bool) {
		for at := start; at < end && yield(at, min(batchSize, end-at)); {
			at += batchSize
		}
	}
}

// Each is Spread for a job that takes one item at a time.
func (s *Step) Each(count int, work float64, job func(i int)) {
	s.Spread(count, work, func(batches Batches) {
		for start, length := range batches {
			for i := start; i < start+length; i++ {
				job(i)
			}
		}
	})
}
