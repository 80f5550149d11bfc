package ir

// Every edit calls one of these, so that the verifier can skip what no edit has reached.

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
