package ir

import (
	"sync/atomic"

	"tosa-opt/internal/support/parallel"
)

// passesInParallel verifies the operations of a long block on all cores. If it reports false, the
// block is short or at fault, and the caller's walk in the order of the text says which fault comes first.
func (v *verifier) passesInParallel(b *Block) bool {
	starts := b.Batches()
	if starts == nil {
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
