package ir

import (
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
