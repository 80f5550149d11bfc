package ir

import (
	"iter"
	"slices"
)

// Nested yields every operation inside op, each before those inside it. The loop
// may erase the one that it is given; what it inserts next to that one is not visited.
func (op *Op) Nested() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield, true) }
}

// NestedPostOrder is Nested, but yields each operation after those inside it.
func (op *Op) NestedPostOrder() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield, false) }
}

// NestedBatches cuts what Nested yields into pieces that several cores can read at once. A small program is one piece.
func (op *Op) NestedBatches() (batches []iter.Seq[*Op]) {
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			batches = b.appendBatches(batches)
		}
	}
	return batches
}

func (b *Block) appendBatches(batches []iter.Seq[*Op]) []iter.Seq[*Op] {
	if starts := b.Batches(); starts != nil {
		for i := range len(starts) - 1 {
			batches = append(batches, opsBetween(starts[i], starts[i+1]))
		}
		return batches
	}
	// Among a few functions, one may be long.
	first := b.first
	for op := b.first; op != nil && b.Parent().Has(HasSymbols); op = op.next {
		if inner := op.NestedBatches(); len(inner) > 1 {
			batches = append(batches, opsBetween(first, op), slices.Values([]*Op{op}))
			batches = append(batches, inner...)
			first = op.next
		}
	}
	return append(batches, opsBetween(first, nil))
}

// opsBetween yields the operations from first up to end, and those inside them.
func opsBetween(first, end *Op) iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := first; op != end; op = op.next {
			if !yield(op) || op.rare != nil && !op.walk(yield, true) {
				return
			}
		}
	}
}

// Captured returns the values from outside op that its regions use, each once.
func (op *Op) Captured() (captured []*Value) {
	seen := map[*Value]bool{}
	for inner := range op.Nested() {
		for i := range inner.NumOperands() {
			if v := inner.Operand(i); !seen[v] && !op.Contains(v.Block().Parent()) {
				seen[v], captured = true, append(captured, v)
			}
		}
	}
	return captured
}

func (op *Op) walk(yield func(*Op) bool, preOrder bool) bool {
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for inner := b.first; inner != nil; {
				next := inner.next
				if preOrder && !yield(inner) {
					return false
				}
				if inner.rare != nil && !inner.walk(yield, preOrder) {
					return false
				}
				if !preOrder && !yield(inner) {
					return false
				}
				inner = next
			}
		}
	}
	return true
}

// Walk calls visit for a and for each attribute in it or in its type, outermost
// first. It leaves out the members of an attribute for which visit returns false.
func (a *Attr) Walk(visit func(*Attr) bool) {
	if !visit(a) || a.kind == SparseAttr || a.kind == SymbolAttr {
		return
	}
	for _, member := range a.members {
		member.Walk(visit)
	}
	for _, entry := range a.entries {
		entry.Value.Walk(visit)
	}
	if a.typ != nil {
		a.typ.walkStyled(visit)
	}
}

// walkStyled walks the attributes in t, if any is styled.
func (t *Type) walkStyled(visit func(*Attr) bool) {
	if !t.styled {
		return
	}
	for _, inner := range [][]*Type{t.inputs, t.results} {
		for _, member := range inner {
			member.walkStyled(visit)
		}
	}
	if t.elem != nil {
		t.elem.walkStyled(visit)
	}
	for _, param := range t.params {
		param.Walk(visit)
	}
}
