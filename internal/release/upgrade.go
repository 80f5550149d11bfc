package release

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// everyOp lists module and the operations inside it as they are now, in the order of the text.
func everyOp(module *ir.Op) []*ir.Op {
	ops := []*ir.Op{module}
	for op := range module.Nested() {
		ops = ir.Push(ops, op)
	}
	return ops
}

// upgrade takes each operation through the changes that it is older than, and narrows down the release.
// The editor that it returns has yet to sweep.
func (o *Origin) upgrade(ops []*ir.Op, given Release) *change.Editor {
	f, h := &change.Form{Editor: &change.Editor{Given: given}}, historyAfter(given)
	for _, op := range ops {
		if !op.Has(ir.Unregistered) {
			o.earliest = max(o.earliest, corehistory.RecentTypesSince(op))
			f.Load(op)
			o.upgradeOne(f, h)
		}
	}
	return f.Editor
}

func (o *Origin) upgradeOne(f *change.Form, h *history) {
	changed := false
	for c := range h.forwards(f) {
		switch c.EraOf(f) {
		case change.Either:
		case change.Newer:
			o.earliest = max(o.earliest, c.Since)
		case change.Older:
			changed = true
			if !c.Optional {
				o.latest = min(o.latest, max(c.Since-1, Oldest))
			}
			if err := c.Upgrade(f); err != nil {
				o.noteFormerOperands(f)
				o.leave(f, leftover{c, err, f.Op.Loc.Pos})
				return
			}
		}
	}
	if changed {
		o.noteFormerOperands(f)
		f.Commit(ir.Lookup(f.Name))
		f.Op.FillDefaults()
	}
}

func (o *Origin) noteFormerOperands(f *change.Form) {
	if o.formerOperands == nil {
		return
	}
	user := f.Op.Loc.Pos
	for i := range f.Op.NumOperands() {
		if v := f.Op.Operand(i); change.IsWrittenConstant(v) && !slices.Contains(f.Operands, v) {
			o.formerOperands[user] = append(o.formerOperands[user], v.Op().Loc.Pos)
		}
	}
}

// leftover is the change that an operation could not follow, and why.
type leftover struct {
	at     *change.Change
	reason error
	pos    diag.Pos
}

// leave keeps an operation as far as it got, under a definition that no pass knows.
func (o *Origin) leave(f *change.Form, why leftover) {
	def := inert(f.Op.Def)
	def.Name, def.Attrs = f.Name, nil
	if f.Op.Next() != nil { // it has become a terminator since
		def.Traits &^= ir.Terminator
	}
	if tosa.Is(f.Op) {
		def.Syntax = syntax.Functional
	}
	made := ir.Describe(def)
	if o.leftovers == nil {
		o.leftovers = map[*ir.OpDef]leftover{}
	}
	o.leftovers[made] = why
	f.Commit(made)
}

// inert returns a definition like def that takes any operands and checks nothing.
func inert(def *ir.OpDef) ir.OpDef {
	anyValues := []ir.Slot{{Arity: ir.Variadic}}
	return ir.OpDef{
		Name: def.Name, Operands: anyValues, Attrs: def.Attrs, Results: anyValues, Regions: def.Regions,
		Traits: def.Traits & (ir.Pure | ir.Terminator),
	}
}

// afterRetrying upgrades the leftovers that passes have given the constants or
// the sizes that they lacked, and returns the origin with those that remain.
func (o *Origin) afterRetrying(module *ir.Op) *Origin {
	if o.leftovers == nil {
		return o
	}
	retried := *o
	retried.leftovers = nil
	left := slices.DeleteFunc(everyOp(module), func(op *ir.Op) bool { return o.leftovers[op.Def].at == nil })
	retried.upgrade(left, 0).Sweep()
	return &retried
}

// Explain adds to the errors at operations that could not be upgraded the reason why.
func (o *Origin) Explain(err error) {
	for _, failure := range diag.List(err) {
		for _, left := range o.leftovers {
			if left.pos == failure.Pos {
				_ = failure.Notef(diag.NoPos, "the operation has had no equal since LLVM %d: %s",
					left.at.Since, left.reason)
			}
		}
	}
}
