package interp

import (
	"slices"

	"tosa-opt/internal/ir"
)

// plan is what running a block needs to know beforehand.
type plan struct {
	ops      []*ir.Op
	lastUses [][]*ir.Value // for each operation, the values that are dead after it
}

func newPlan(block *ir.Block) *plan {
	p := &plan{ops: slices.Collect(block.Ops())}
	p.lastUses = make([][]*ir.Value, len(p.ops))
	order := make(map[*ir.Op]int, len(p.ops))
	for i, op := range p.ops {
		order[op] = i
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
		p.lastUses[last] = append(p.lastUses[last], v)
	}
	for i, op := range p.ops {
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
