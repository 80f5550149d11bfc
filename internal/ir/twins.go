package ir

import (
	"slices"
	"unsafe"
)

// Twins keeps one result for all operations that look alike. A model repeats a few hundred
// operations thousands of times, with other operands each time.
//
// Operations with the trait Local are twins if they have the same definition, attributes and
// types, and stand in the same kind of operation. If they have a region, it must have the same
// arguments and the same kind of terminator.
//
// The table never grows: an operation takes the place of any other with its hash.
// It belongs to one goroutine.
type Twins[Result any] struct {
	// Strict asks that the operands of twins also have the same origins; see originOf.
	Strict bool
	// scope keeps the twins under one waiver apart from those under another.
	scope *Waiver
	slots *[1 << twinBits]twinSlot[Result]
	// asked counts operations until the table is made. Misses counts those in a row that had no twin.
	asked, misses int
}

const (
	twinBits = 9
	// twinsRepay is how many operations it takes to repay the memory of the table.
	twinsRepay = 256
	// After so many misses in a row, the table is not searched for a while.
	mostMisses, pause = 256, 4096
)

type twinSlot[Result any] struct {
	result Result
	count  int
	traits [28]unsafe.Pointer
}

// Find returns the place of the result for op, and whether a twin has had that place before. The place is
// valid until the next call. It is nil for an operation that can have no twins.
func (t *Twins[Result]) Find(op *Op) (result *Result, isRepeat bool) {
	if !op.Has(Local) || !t.isWorthwhile() {
		return nil, false
	}
	var room [len(t.slots[0].traits)]unsafe.Pointer
	traits := t.appendTraits(room[:0], op)
	if traits == nil || len(traits) > len(room) {
		return nil, false
	}
	slot := &t.slots[hashAddresses(traits)>>(64-twinBits)]
	if slices.Equal(slot.traits[:slot.count], traits) {
		t.misses = 0
		return &slot.result, true
	}
	t.misses++
	var none Result
	slot.result = none
	slot.count = copy(slot.traits[:], traits)
	return &slot.result, false
}

func (t *Twins[Result]) isWorthwhile() bool {
	switch {
	case t.slots == nil:
		t.asked++
		if t.asked == twinsRepay {
			t.slots = new([1 << twinBits]twinSlot[Result])
		}
		return false
	case t.misses >= mostMisses:
		t.misses = (t.misses + 1) % (mostMisses + pause)
		return false
	default:
		return true
	}
}

// appendTraits appends all that twins share. A nil ends each list of types.
// It returns nil if op has what no twin may have.
func (t *Twins[Result]) appendTraits(traits []unsafe.Pointer, op *Op) []unsafe.Pointer {
	parent := op.Parent()
	if parent == nil {
		return nil
	}
	traits = append(traits, unsafe.Pointer(op.Def), unsafe.Pointer(parent.Def), unsafe.Pointer(t.scope))
	for _, a := range op.attrList() {
		traits = append(traits, unsafe.Pointer(a))
	}
	results := op.resultList()
	for i := range results {
		traits = append(traits, unsafe.Pointer(results[i].typ))
	}
	traits = append(traits, nil)
	operands := op.Operands()
	for i := range operands {
		traits = append(traits, unsafe.Pointer(operands[i].value.typ))
		if t.Strict {
			traits = append(traits, originOf(operands[i].value))
		}
	}
	if op.rare == nil {
		return traits
	}
	return op.rare.appendTraits(append(traits, nil))
}

func (rare *rareParts) appendTraits(traits []unsafe.Pointer) []unsafe.Pointer {
	if len(rare.successors) > 0 || len(rare.regions) > 1 {
		return nil
	}
	traits = append(traits, unsafe.Pointer(rare.discardable))
	if len(rare.regions) == 0 {
		return traits
	}
	blocks := rare.regions[0].blocks
	if len(blocks) != 1 || blocks[0].last == nil {
		return nil
	}
	traits = append(traits, unsafe.Pointer(blocks[0].last.Def))
	for _, arg := range blocks[0].args {
		traits = append(traits, unsafe.Pointer(arg.typ))
	}
	return traits
}

// originOf returns what a check may ask of an operand besides its type: its value if it is a constant, and else,
// for a dialect's type, the kind of operation that has made it.
func originOf(v *Value) unsafe.Pointer {
	switch {
	case v.op == nil:
		return nil
	case v.op.Has(Constant):
		return unsafe.Pointer(v.op.attrList()[0])
	case v.typ.kind == DialectType:
		return unsafe.Pointer(v.op.Def)
	default:
		return nil
	}
}

// hashAddresses has its best bits at the top.
func hashAddresses(addresses []unsafe.Pointer) (hash uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15
	for _, address := range addresses {
		hash = hash<<7 + hash>>57 + uint64(uintptr(address))
	}
	return (hash ^ hash>>29) * goldenRatio
}
