package ir

import "slices"

// CaseSegments is the attribute slot of a branch with any number of successors. The first has
// the operand slot FirstBranchSlot; the others share the next, and this says how many each has.
var CaseSegments = AttrSlot{Name: "case_operand_segments", Kind: DenseI32Array, InSyntax: true}

// Target returns the block that the edge leads to.
func (e Edge) Target() *Block { return e.Branch.Successors()[e.Index] }

// Operands returns what the edge passes to the arguments of its target.
func (e Edge) Operands() Uses {
	slot, start, end := e.extent()
	return e.Branch.Group(slot)[start:end]
}

// SetOperands changes what the edge passes.
func (e Edge) SetOperands(values ...*Value) {
	slot, start, end := e.extent()
	e.Branch.SetGroup(slot, slices.Replace(e.Branch.Group(slot).Values(), start, end, values...)...)
	if e.isCase() {
		sizes := slices.Clone(e.Branch.Named(CaseSegments.Name).ints)
		sizes[e.Index-1] = int64(len(values))
		e.Branch.SetNamed(CaseSegments.Name, Array(I32, sizes))
	}
}

func (e Edge) isCase() bool { return e.Branch.Def.Successors == AnyNumber && e.Index > 0 }

// extent returns the operand slot of the edge, and its place in that slot.
func (e Edge) extent() (slot, start, end int) {
	slot = e.Branch.Def.FirstBranchSlot
	if !e.isCase() {
		return slot + e.Index, 0, len(e.Branch.Group(slot + e.Index))
	}
	for _, size := range e.Branch.Named(CaseSegments.Name).ints[:e.Index] {
		start, end = end, end+int(size)
	}
	return slot + 1, start, end
}
