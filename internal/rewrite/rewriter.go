package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Rewriter makes the edits of a pattern, and tells the driver what to look at again.
// The zero value serves a pass that runs no driver.
type Rewriter struct {
	ir.Builder
	work *worklist // nil without a driver
	// offsets holds the answers of Offsets.
	offsets map[*ir.Op][]int64
}

// Replace redirects the uses of the results of op to values, and erases op.
func (rw *Rewriter) Replace(op *ir.Op, values ...*ir.Value) {
	for i, v := range values {
		rw.ReplaceUses(op.Result(i), v)
	}
	rw.Erase(op)
}

// ReplaceUses redirects every use of v.
func (rw *Rewriter) ReplaceUses(v, with *ir.Value) {
	for use := range v.Uses() {
		use.Set(with)
		rw.Changed(use.Owner())
	}
}

// SetOperand changes one operand.
func (rw *Rewriter) SetOperand(op *ir.Op, i int, v *ir.Value) {
	op.SetOperand(i, v)
	rw.Changed(op)
}

// SetOperands changes all operands; see ir.Op.SetOperands.
func (rw *Rewriter) SetOperands(op *ir.Op, values ...*ir.Value) {
	op.SetOperands(values...)
	rw.Changed(op)
}

// Changed must follow any edit made to op directly.
func (rw *Rewriter) Changed(op *ir.Op) {
	rw.forget(op)
	rw.work.push(op)
}

// Offsets returns where each operand of op ends in its result. It calls measure only once until op changes,
// so that a pattern on each of many users need not go through all operands.
func (rw *Rewriter) Offsets(op *ir.Op, measure func(*ir.Op) []int64) []int64 {
	if rw.offsets == nil {
		rw.offsets = map[*ir.Op][]int64{}
	}
	if _, known := rw.offsets[op]; !known {
		rw.offsets[op] = measure(op)
	}
	return rw.offsets[op]
}

func (rw *Rewriter) forget(op *ir.Op) {
	if len(rw.offsets) > 0 {
		delete(rw.offsets, op)
	}
}

// Erase erases an operation whose results are unused, with all that is inside it.
func (rw *Rewriter) Erase(op *ir.Op) {
	for _, region := range slices.Backward(op.Regions()) {
		for _, block := range slices.Backward(region.Blocks()) {
			for block.Last() != nil {
				rw.Erase(block.Last())
			}
		}
	}
	for i := range op.NumOperands() {
		// With one user left, or none, the definition may be dead or open to a new pattern.
		if v := op.Operand(i); rw.work != nil && v.Op() != nil && hasAtMostOneOtherUser(v, op) {
			rw.work.push(v.Op())
		}
	}
	if point := rw.Point(); point.Before == op {
		rw.MoveTo(ir.After(op))
	}
	rw.forget(op)
	op.Erase()
}

func hasAtMostOneOtherUser(v *ir.Value, op *ir.Op) bool {
	var other *ir.Op
	for use := range v.Uses() {
		if user := use.Owner(); user != op && user != other {
			if other != nil {
				return false
			}
			other = user
		}
	}
	return true
}

// Move puts op at another point.
func (rw *Rewriter) Move(op *ir.Op, to ir.Point) {
	to.Block.Insert(op, to.Before)
	rw.Changed(op)
}

// InlineBlock moves all operations of a block to a point, with values in place of its arguments.
func (rw *Rewriter) InlineBlock(block *ir.Block, to ir.Point, args ...*ir.Value) {
	for i, v := range args {
		rw.ReplaceUses(block.Arg(i), v)
	}
	for op := range block.Ops() {
		rw.Move(op, to)
	}
}
