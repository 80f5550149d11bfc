package interp

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Fusion is some operations of a block that can run as one, without the tensors between them.
// A machine with a hook that sees those tensors fuses nothing.
type Fusion struct {
	// Ops each have one static result, which only a later one of them uses. That of the last is the fusion's.
	Ops []*ir.Op
	// Run gets a step for each operation, in which the results of the others have a shape but no elements.
	// It returns the elements of the last result. If it returns nil or meets an error,
	// the operations run one by one, and so each reports its own errors.
	Run func(steps []*Step) *Tensor
}

var fusions ir.OpTable[func(*ir.Op) *Fusion]

// DefineFusion gives an operation a function that finds the fusion around it, or returns nil.
// It is for package initialization.
func DefineFusion(def *ir.OpDef, find func(*ir.Op) *Fusion) { fusions.Set(def, find) }

// CanFuse reports whether op has the one static result that an operation in a Fusion needs.
func CanFuse(op *ir.Op) bool {
	return op.NumResults() == 1 && op.Type().IsTensor() && op.Type().IsStatic() && op.Type().NumElements() > 0
}

// Follower returns the operation that can come after op in a Fusion, or nil. Only constants and their like
// may stand between the two, since a fusion runs at the place of its last operation.
func Follower(op *ir.Op) *ir.Op {
	next := op.Next()
	for next != nil && next.NumOperands() == 0 && len(next.Regions()) == 0 && next.IsPure() {
		next = next.Next()
	}
	if next == nil || !op.Result(0).HasOneUse() || op.Result(0).SoleUser() != next || !CanFuse(next) {
		return nil
	}
	return next
}

// fuse moves the operations of each fusion next to its last, and returns the fusions by their first.
func fuse(ops []*ir.Op) (ordered []*ir.Op, byFirst map[*ir.Op]*Fusion) {
	byMember := map[*ir.Op]*Fusion{}
	for _, op := range ops {
		find := fusions.Get(op.Def)
		if find == nil || !CanFuse(op) {
			continue
		}
		f := find(op)
		if f == nil || slices.ContainsFunc(f.Ops, func(member *ir.Op) bool { return byMember[member] != nil }) {
			continue
		}
		for _, member := range f.Ops {
			byMember[member] = f
		}
	}
	byFirst = map[*ir.Op]*Fusion{}
	for _, op := range ops {
		switch f := byMember[op]; {
		case f == nil:
			ordered = append(ordered, op)
		case op == f.Ops[len(f.Ops)-1]:
			ordered, byFirst[f.Ops[0]] = append(ordered, f.Ops...), f
		}
	}
	return ordered, byFirst
}

// KeepCharges says that a fusion has been charged for in full. Its operations are then not charged again if
// it gives up, so the limits do not depend on whether the processor has its kernels.
func (s *Step) KeepCharges() { s.paidInFull = true }

// executeFused runs the entries of a fusion, as one if it can.
func (s *Step) executeFused(f *Fusion, entries []entry) {
	var steps []*Step
	var result *Tensor
	_ = catch(func() { // the operation that has the error will meet it again
		for i := range entries {
			steps = append(steps, s.outline(&entries[i]))
		}
		result = f.Run(steps)
	})
	if result != nil {
		last := steps[len(steps)-1]
		last.bind(last.Result(0), last.entry.results[0], result.Reshaped(last.Of(last.Result(0)).Shape...))
		for _, step := range steps {
			step.finish()
		}
		return
	}
	for _, step := range steps {
		step.releaseMade()
	}
	oneByOne := func() {
		for i := range entries {
			s.stepFor(&entries[i]).execute()
		}
	}
	if slices.ContainsFunc(steps, func(step *Step) bool { return step.paidInFull }) {
		s.Prepay(0, oneByOne)
	} else {
		oneByOne()
	}
}

// outline checks the operands of an entry, and gives its result a shape but no elements.
func (s *Step) outline(e *entry) *Step {
	step := s.stepFor(e)
	if guard := guards.Get(step.Def); guard != nil {
		guard(step)
	}
	s.frame.set(e.results[0], &Tensor{Elem: step.ResultElem(), Shape: Convert[int](step.Type().Shape())})
	return step
}
