package ir

import (
	"sync/atomic"

	"tosa-opt/internal/support/parallel"
)

// Verification is incremental. The invariant: if op.verified is set, then op and all inside it passed,
// and nothing that those checks read has changed since. An operation's checks read its own attributes,
// the types and places of its operands, and its regions. So an edit clears the flag of the operation, of
// the users of its results and of its ancestors. Isolated operations do not tell their parents, and a
// terminator is checked against its parent: needsVerifying makes up for both.

// touch sends op and its ancestors back to the verifier. It stops at an isolated
// operation, since other goroutines work above that.
func (op *Op) touch() {
	for op != nil && op.verified {
		op.verified = false
		if op.Has(Isolated) {
			return
		}
		op = op.Parent()
	}
}

func (v *Value) touchUsers() {
	for use := v.firstUse; use != nil; use = use.next {
		use.owner.touch()
	}
}

// leave is for an operation that goes from its place, where its operands reached it and it reached its users.
func (op *Op) leave() {
	op.Parent().touch()
	for i := range op.resultList() {
		op.resultList()[i].touchUsers()
	}
	op.unverify()
}

// unverify sends op and all inside it back to the verifier, up to the next isolated operations.
func (op *Op) unverify() {
	op.verified = false
	if op.rare != nil && !op.Has(Isolated) {
		for _, region := range op.Regions() {
			region.unverify()
		}
	}
}

func (r *Region) unverify() {
	for _, b := range r.blocks {
		for op := b.first; op != nil; op = op.next {
			op.unverify()
		}
	}
}

// passesInParallel verifies the operations of a long block on all cores. If it reports false, the
// block is short or in error, and the caller's walk in the order of the text says which error comes first.
func (v *verifier) passesInParallel(b *Block) bool {
	starts := b.Batches()
	if starts == nil {
		return false
	}
	var failed atomic.Bool
	parallel.Each(len(starts)-1, func(i int) {
		// A rule may trip over an operand whose own error another batch has yet to find.
		defer func() {
			if recover() != nil {
				failed.Store(true)
			}
		}()
		own := newVerifier(v.waiver, v.passed.scope)
		defer own.release()
		for op := starts[i]; op != starts[i+1] && !failed.Load(); op = op.next {
			if op.needsVerifying() && own.verify(op) != nil {
				failed.Store(true)
			}
		}
	})
	return !failed.Load()
}
