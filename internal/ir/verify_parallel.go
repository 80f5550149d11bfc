package ir

import (
	"sync/atomic"

	"tosa-opt/internal/parallel"
)

// A batch is enough work to be worth handing to another core: this many operations, where a function counts for several.
const (
	batchWeight    = 2048
	functionWeight = 128
)

// Batches cuts the operations of b into runs of about equal work. It returns the first of each, and then nil.
func (b *Block) Batches() []*Op {
	starts, weight := []*Op{b.first}, 0
	order := uint32(0)
	for op := b.first; op != nil; op = op.next {
		if weight >= batchWeight {
			starts, weight = append(starts, op), 0
		}
		if weight++; op.rare != nil && op.Has(Isolated) {
			weight += functionWeight
		}
		// The walk is most of the cost of ordering a block, and the batches may then ask for the order at once.
		order += orderStride
		op.order = order
	}
	b.unordered = false
	return append(starts, nil)
}

// passesInParallel verifies the operations of a long block on all cores. If it reports false, the
// block is short or at fault, and the caller's walk in the order of the text says which fault comes first.
func (v *verifier) passesInParallel(b *Block) bool {
	starts := b.Batches()
	if len(starts) <= 2 {
		return false
	}
	var failed atomic.Bool
	parallel.Each(len(starts)-1, func(i int) {
		// A rule may trip over an operand whose own fault another batch has yet to find.
		defer func() {
			if recover() != nil {
				failed.Store(true)
			}
		}()
		own := verifier{waiver: v.waiver}
		for op := starts[i]; op != starts[i+1] && !failed.Load(); op = op.next {
			if op.needsVerifying() && own.verify(op) != nil {
				failed.Store(true)
			}
		}
	})
	return !failed.Load()
}
