package ir

// IsPure reports whether op does nothing but compute its results.
func (op *Op) IsPure() bool { return op.hasEffectsWithin(Pure) }

// IsDead reports whether erasing op changes nothing.
func (op *Op) IsDead() bool { return !op.IsUsed() && op.IsRemovable() }

// IsRemovable reports whether op would be dead if nothing used it.
func (op *Op) IsRemovable() bool { return !op.Has(Terminator) && op.hasEffectsWithin(Pure|ReadOnly) }

func (op *Op) hasEffectsWithin(allowed Trait) bool {
	if !op.Has(RecursiveEffects) {
		return op.Has(allowed)
	}
	for i := range op.Operands() {
		if op.Operands()[i].value.typ.kind == MemRefType {
			return false
		}
	}
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for inner := b.first; inner != nil; inner = inner.next {
				if !inner.hasEffectsWithin(allowed) {
					return false
				}
			}
		}
	}
	return true
}
