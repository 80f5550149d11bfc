package release

import (
	"slices"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/tosahistory"
)

// waiverOf leaves out the rules that came after r.
func waiverOf(r Release) ir.Waiver {
	return func(op *ir.Op, rule string) bool { return tosahistory.RequiredSince(op, rule) > r }
}

// excuses is the waiver of the part.
func (o *Origin) excuses(op *ir.Op, rule string) bool {
	if tosahistory.RequiredSince(op, rule) <= o.checkedAs {
		return false
	}
	if rule != tosa.QuestionOf23 {
		o.excused.Store(true)
	}
	return true
}

// verify checks a part as its own release would, and hides from the passes what they could
// not cope with. A rule that the part breaks shows that it is older than the rule.
func (o *Origin) verify(module *ir.Op) error {
	var mu sync.Mutex
	illFormed := map[*ir.Op]bool{}
	err := ir.Verify(module, func(op *ir.Op, rule string) bool {
		if !o.excuses(op, rule) {
			return false
		}
		mu.Lock()
		defer mu.Unlock()
		o.latest = min(o.latest, tosahistory.RequiredSince(op, rule)-1)
		if tosahistory.EndangersPasses(op, rule) {
			illFormed[op] = true
		}
		return true
	})
	if err == nil {
		o.hide(inTextOrder(module, illFormed))
	}
	return err
}

// inTextOrder lists a set of operations, since the order of edits decides that of uses, and so of later rewrites.
func inTextOrder(module *ir.Op, set map[*ir.Op]bool) []*ir.Op {
	if len(set) == 0 {
		return nil
	}
	return slices.DeleteFunc(everyOp(module), func(op *ir.Op) bool { return !set[op] })
}

// hide sets operations aside under definitions that no pass knows, unless they do nothing.
func (o *Origin) hide(ops []*ir.Op) {
	var e change.Editor
	o.quarantined = map[*ir.OpDef]*ir.OpDef{}
	for _, op := range ops {
		if tosahistory.IsScalarIdentity(op) {
			e.Dropped = append(e.Dropped, op.Operands().Values()...)
			op.SetOperands(op.Operand(0))
			op.Rebuild(tosa.Identity, op.Discardable().Entries())
		} else {
			def := ir.Describe(inert(op.Def))
			o.quarantined[def] = op.Def
			op.Redefine(def)
		}
	}
	e.Sweep()
}

// newestAccepting returns the newest release whose rules a part that failed keeps, or zero.
func (o *Origin) newestAccepting(module *ir.Op) Release {
	// The verifier remembers what has passed, so it is asked about a copy.
	module = new(ir.Builder).Clone(module, ir.Mapping{})
	for r := o.checkedAs - 1; r >= Oldest; r-- {
		if ir.Verify(module, waiverOf(r)) == nil {
			return r
		}
	}
	return 0
}
