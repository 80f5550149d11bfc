package interp

import (
	"slices"

	"tosa-opt/internal/ir"
)

// scope is what the calls of one function share: a slot for each value met so far, and a plan for each block.
type scope struct {
	slots map[*ir.Value]int
	plans map[*ir.Block]*plan
	// hasBuffers is set for a function that is compiled.
	hasBuffers bool
}

func newScope() *scope { return &scope{slots: map[*ir.Value]int{}, plans: map[*ir.Block]*plan{}} }

func (s *scope) slot(v *ir.Value) int {
	slot, ok := s.slots[v]
	if !ok {
		slot = len(s.slots)
		s.slots[v] = slot
	}
	return slot
}

func (s *scope) slotsOf(values []*ir.Value) []int {
	slots := make([]int, len(values))
	for i, v := range values {
		slots[i] = s.slot(v)
	}
	return slots
}

// plan is what running a block needs to know beforehand.
type plan struct {
	args    []int
	entries []entry
}

// entry is an operation with the slots that it reads, that it writes, and that are dead after it.
type entry struct {
	op                      *ir.Op
	operands, results, dead []int
	// fusion is set on the first entry of one.
	fusion *Fusion
}

func (s *scope) newEntry(op *ir.Op) entry {
	return entry{op: op, operands: s.slotsOf(op.Operands().Values()), results: s.slotsOf(op.Results())}
}

func (s *scope) newPlan(block *ir.Block, mayFuse bool) *plan {
	ops := slices.Collect(block.Ops())
	var fusions map[*ir.Op]*Fusion
	if mayFuse {
		ops, fusions = fuse(ops)
	}
	p := &plan{s.slotsOf(block.Args()), make([]entry, len(ops))}
	order := make(map[*ir.Op]int, len(ops))
	for i, op := range ops {
		p.entries[i], order[op] = s.newEntry(op), i
		p.entries[i].fusion = fusions[op]
	}
	schedule := func(v *ir.Value, last int) {
		for use := range v.Uses() {
			user := use.Owner()
			for user != nil && user.Block() != block {
				user = user.Parent()
			}
			if user == nil {
				return // another block needs it
			}
			last = max(last, order[user])
		}
		p.entries[last].dead = append(p.entries[last].dead, s.slot(v))
	}
	for i, op := range ops {
		defined := op.Results()
		if i == 0 {
			defined = append(defined, block.Args()...)
		}
		for _, v := range defined {
			schedule(v, i)
		}
	}
	return p
}

// frame holds the live values of one call, by slot.
type frame struct {
	*scope
	values []*Tensor
}

func (f *frame) get(slot int) *Tensor {
	if slot >= len(f.values) {
		return nil
	}
	return f.values[slot]
}

func (f *frame) set(slot int, t *Tensor) {
	if slot >= len(f.values) {
		f.values = append(f.values, make([]*Tensor, len(f.slots)-len(f.values))...)
	}
	f.values[slot] = t
}
