package interp

import (
	"cmp"
	"iter"
	"runtime"
	"sync/atomic"

	"tosa-opt/internal/support/parallel"
)

const (
	// batchSize is how many elements are worked on together: few enough to stay in the cache.
	batchSize = 512
	// longestBatch is the longest row that is a batch by itself.
	longestBatch = 2 * batchSize
	// leastSharedWork is the work below which another core costs more than it saves.
	leastSharedWork = 1 << 14
	// sharesPerCore lets a core that starts late, or is interrupted, do less than the others.
	sharesPerCore = 8
)

// Batches yields the start and the length of runs of consecutive items.
type Batches = iter.Seq2[int, int]

// Spread charges for count items of some work each, and shares them among the cores. Each core
// calls job once, with batches of its own; it must not use the machine. The first error ends the run.
func (s *Step) Spread(count int, work float64, job func(Batches)) {
	s.spread(count, 1, batchSize, work, job)
}

// SpreadRows is Spread for the points of a shape. Where it can, it makes a batch a whole number of
// rows of the last axis: what is broadcast along the other axes is then the same for every batch.
func (s *Step) SpreadRows(shape []int, work float64, job func(Batches)) {
	count, batch := Count(shape), batchSize
	if count > batch && shape[len(shape)-1] <= longestBatch {
		row := shape[len(shape)-1]
		batch = max(batch-batch%row, row)
	}
	if cores := runtime.GOMAXPROCS(0); float64(count)*work >= leastSharedWork {
		batch = min(batch, (count+cores-1)/cores) // for a few points with much work each
	}
	s.spread(count, batch, batch, work, job)
}

// spread cuts the items into shares at multiples of a grain, and those into batches.
func (s *Step) spread(count, grain, batch int, work float64, job func(Batches)) {
	grains := (count + grain - 1) / grain
	total := float64(count) * max(work, moveWork)
	s.Charge(total)
	shares, cores := 1, 1
	if total >= leastSharedWork {
		shares = min(grains, sharesPerCore*runtime.GOMAXPROCS(0))
		cores = min(shares, runtime.GOMAXPROCS(0))
	}
	var taken atomic.Int64
	errs := make([]*Fault, shares)
	parallel.Each(cores, func(int) {
		var share int
		batches := func(yield func(int, int) bool) {
			for next := taken.Add(1); next <= int64(shares); next = taken.Add(1) {
				share = int(next) - 1
				for at, end := share*grains/shares*grain, min((share+1)*grains/shares*grain,
					count); at < end; at += batch {
					if !yield(at, min(batch, end-at)) {
						return
					}
				}
			}
		}
		if failure := catch(func() { job(batches) }); failure != nil {
			errs[share] = failure
		}
	})
	if failure := cmp.Or(errs...); failure != nil {
		panic(failure)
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
