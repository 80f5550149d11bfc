package ir

import (
	"iter"
	"slices"
)

// Region is a list of blocks that belongs to an operation. The first is its entry.
type Region struct {
	owner  *Op
	blocks []*Block
}

// Parent returns the operation that has the region, or nil.
func (r *Region) Parent() *Op { return r.owner }

// Blocks returns the blocks of r. The slice is shared: do not change it.
func (r *Region) Blocks() []*Block { return r.blocks }

// Entry returns the first block, or nil if r is empty.
func (r *Region) Entry() *Block {
	if len(r.blocks) == 0 {
		return nil
	}
	return r.blocks[0]
}

// Append adds a block that no region holds.
func (r *Region) Append(b *Block) { r.Insert(len(r.blocks), b) }

// Insert adds blocks that no region holds, at index i.
func (r *Region) Insert(i int, blocks ...*Block) {
	for _, b := range blocks {
		b.region = r
	}
	r.blocks = slices.Insert(r.blocks, i, blocks...)
	r.owner.touch()
}

// TakeBlocks empties r, and returns its blocks for another region to hold.
func (r *Region) TakeBlocks() []*Block {
	r.unverify()
	blocks := r.blocks
	r.blocks = nil
	r.owner.touch()
	return blocks
}

// EraseBlocks erases the blocks for which dead returns true.
func (r *Region) EraseBlocks(dead func(*Block) bool) {
	r.blocks = slices.DeleteFunc(r.blocks, func(b *Block) bool {
		if !dead(b) {
			return false
		}
		b.eraseOps()
		b.region = nil
		return true
	})
	r.owner.touch()
}

// Edge is one way from a terminator to a block: successor number Index of Branch.
type Edge struct {
	Branch *Op
	Index  int
}

// IncomingEdges returns the edges into each block of r, in the order of the text.
func (r *Region) IncomingEdges() map[*Block][]Edge {
	edges := map[*Block][]Edge{}
	for _, b := range r.blocks {
		for i, successor := range b.Successors() {
			edges[successor] = append(edges[successor], Edge{b.last, i})
		}
	}
	return edges
}

// PostOrder returns the blocks that the entry can reach, each after its successors, back edges aside.
func (r *Region) PostOrder() []*Block {
	if len(r.blocks) <= 1 {
		return slices.Clone(r.blocks)
	}
	var order []*Block
	followed := map[*Block]int{r.blocks[0]: 0}
	for path := []*Block{r.blocks[0]}; len(path) > 0; {
		b := path[len(path)-1]
		if followed[b] == len(b.Successors()) {
			order, path = append(order, b), path[:len(path)-1]
			continue
		}
		next := b.Successors()[followed[b]]
		followed[b]++
		if _, seen := followed[next]; !seen {
			followed[next], path = 0, append(path, next)
		}
	}
	return order
}

// Nested yields every operation inside op, each before those inside it. The loop
// may erase the one that it is given; what it inserts next to that one is not visited.
func (op *Op) Nested() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield, true) }
}

// NestedPostOrder is Nested, but yields each operation after those inside it.
func (op *Op) NestedPostOrder() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield, false) }
}

func (op *Op) walk(yield func(*Op) bool, preOrder bool) bool {
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for inner := b.first; inner != nil; {
				next := inner.next
				if preOrder && !yield(inner) || inner.rare != nil && !inner.walk(yield, preOrder) || !preOrder && !yield(inner) {
					return false
				}
				inner = next
			}
		}
	}
	return true
}

// IsPure reports whether op does nothing but compute its results.
func (op *Op) IsPure() bool { return op.hasEffectsWithin(Pure) }

// IsDead reports whether erasing op changes nothing.
func (op *Op) IsDead() bool { return !op.IsUsed() && op.IsRemovable() }

// IsRemovable reports whether op would be dead if nothing used it.
func (op *Op) IsRemovable() bool { return !op.Has(Terminator) && op.hasEffectsWithin(Pure|ReadOnly) }

func (op *Op) hasEffectsWithin(allowed Trait) bool {
	if !op.Has(RecursiveEffects) {
		return op.Has(allowed)
	}
	for i := range op.operands {
		if op.operands[i].value.typ.kind == MemRefType {
			return false
		}
	}
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for inner := b.first; inner != nil; inner = inner.next {
				if !inner.hasEffectsWithin(allowed) {
					return false
				}
			}
		}
	}
	return true
}
