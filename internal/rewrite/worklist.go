package rewrite

import (
	"tosa-opt/internal/ir"
)

// worklist is a stack of operations without duplicates. The Mark of a queued
// operation is its place in the stack; a stale Mark points at some other operation.
type worklist struct {
	scope *ir.Op
	stack []*ir.Op
}

// push queues op and then its ancestors inside the scope. A nil worklist ignores it.
func (w *worklist) push(op *ir.Op) {
	if w == nil {
		return
	}
	for ; op != nil && op != w.scope; op = op.Parent() {
		if at := int(op.Mark); at < 0 || at >= len(w.stack) || w.stack[at] != op {
			op.Mark, w.stack = int32(len(w.stack)), ir.Push(w.stack, op)
		}
	}
}

// pop returns the next operation that is not erased, or nil.
func (w *worklist) pop() *ir.Op {
	for len(w.stack) > 0 {
		op := w.stack[len(w.stack)-1]
		w.stack = w.stack[:len(w.stack)-1]
		if op.Block() != nil {
			return op
		}
	}
	return nil
}

func (w *worklist) reverse() {
	for i, j := 0, len(w.stack)-1; i < j; i, j = i+1, j-1 {
		w.stack[i], w.stack[j] = w.stack[j], w.stack[i]
		w.stack[i].Mark, w.stack[j].Mark = int32(i), int32(j)
	}
}
