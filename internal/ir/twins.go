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
	// ComparesOrigins asks that the operands of twins also have the same origins; see appendOrigin.
	ComparesOrigins bool
	// scope keeps the twins under one waiver apart from those under another.
	scope *Waiver
	slots *[1 << twinBits]twinSlot[Result]
	// asked counts operations until the table is made. Misses counts those in a row that had no twin.
	asked, misses int
}

const (
	twinBits = 9
	// opsBeforeTable is how many operations it takes to repay the memory of the table.
	opsBeforeTable = 256
	// After so many misses in a row, the table is not searched for a while.
	mostMisses = 256
	opsToSkip  = 4096
)

type twinSlot[Result any] struct {
	result Result
	count  int
	key    [28]unsafe.Pointer
}

// Find returns the slot of the result for op, and whether a twin already had it. The slot is
// valid until the next call. It is nil for an operation that can have no twins.
func (t *Twins[Result]) Find(op *Op) (result *Result, isRepeat bool) {
	if !op.Has(Local) || !t.isWorthwhile() {
		return nil, false
	}
	var room [len(t.slots[0].key)]unsafe.Pointer
	key := t.appendKey(room[:0], op)
	if key == nil || len(key) > len(room) {
		return nil, false
	}
	slot := &t.slots[hashAddresses(key)>>(64-twinBits)]
	if slices.Equal(slot.key[:slot.count], key) {
		t.misses = 0
		return &slot.result, true
	}
	t.misses++
	var none Result
	slot.result = none
	slot.count = copy(slot.key[:], key)
	return &slot.result, false
}

func (t *Twins[Result]) isWorthwhile() bool {
	switch {
	case t.slots == nil:
		t.asked++
		if t.asked == opsBeforeTable {
			t.slots = new([1 << twinBits]twinSlot[Result])
		}
		return false
	case t.misses >= mostMisses:
		t.misses = (t.misses + 1) % (mostMisses + opsToSkip)
		return false
	default:
		return true
	}
}

// appendKey appends all that twins share. A nil ends each list of types.
// It returns nil if op has what no twin may have.
func (t *Twins[Result]) appendKey(key []unsafe.Pointer, op *Op) []unsafe.Pointer {
	parent := op.Parent()
	if parent == nil {
		return nil
	}
	key = append(key, unsafe.Pointer(op.Def), unsafe.Pointer(parent.Def), unsafe.Pointer(t.scope))
	for _, a := range op.attrList() {
		key = append(key, unsafe.Pointer(a))
	}
	results := op.resultList()
	for i := range results {
		key = append(key, unsafe.Pointer(results[i].typ))
	}
	key = append(key, nil)
	operands := op.Operands()
	for i := range operands {
		key = append(key, unsafe.Pointer(operands[i].value.typ))
		if t.ComparesOrigins {
			key = appendOrigin(key, operands[i].value)
		}
	}
	if op.rare == nil {
		return key
	}
	return op.rare.appendKey(append(key, nil))
}

func (rare *rareParts) appendKey(key []unsafe.Pointer) []unsafe.Pointer {
	if len(rare.successors) > 0 || len(rare.regions) > 1 {
		return nil
	}
	key = append(key, unsafe.Pointer(rare.discardable))
	if len(rare.regions) == 0 {
		return key
	}
	blocks := rare.regions[0].blocks
	if len(blocks) != 1 || blocks[0].last == nil {
		return nil
	}
	key = append(key, unsafe.Pointer(blocks[0].last.Def))
	for _, arg := range blocks[0].args {
		key = append(key, unsafe.Pointer(arg.typ))
	}
	return key
}

// appendOrigin appends what a check may ask of an operand besides its type: its value if it is a constant,
// and, if it has a dialect's type, the kind of operation that has made it.
func appendOrigin(key []unsafe.Pointer, v *Value) []unsafe.Pointer {
	key = append(key, unsafe.Pointer(v.Constant()))
	if v.typ.kind != DialectType {
		return key
	}
	var maker *OpDef
	if v.op != nil {
		maker = v.op.Def
	}
	return append(key, unsafe.Pointer(maker))
}

// hashAddresses has its best bits at the top.
func hashAddresses(addresses []unsafe.Pointer) (hash uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15
	for _, address := range addresses {
		hash = hash<<7 + hash>>57 + uint64(uintptr(address))
	}
	return (hash ^ hash>>29) * goldenRatio
}
