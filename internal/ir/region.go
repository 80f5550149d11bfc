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

// Edge is one way from a terminator to a block: successor number Index of Branch.
type Edge struct {
	Branch *Op
	Index  int
}

// CaseSegments is the attribute slot of a branch with any number of successors. The first has
// the operand slot FirstBranchSlot; the others share the next, and this says how many each has.
var CaseSegments = AttrSlot{Name: "case_operand_segments", Kind: DenseI32Array, Hidden: true}

// Target returns the block that the edge leads to.
func (e Edge) Target() *Block { return e.Branch.Successors()[e.Index] }

// Operands returns what the edge passes to the arguments of its target.
func (e Edge) Operands() Uses {
	slot, start, end := e.extent()
	return e.Branch.OperandSegment(slot)[start:end]
}

// SetOperands changes what the edge passes.
func (e Edge) SetOperands(values ...*Value) {
	slot, start, end := e.extent()
	e.Branch.SetOperandSegment(slot, slices.Replace(e.Branch.OperandSegment(slot).Values(), start, end, values...)...)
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
		return slot + e.Index, 0, len(e.Branch.OperandSegment(slot + e.Index))
	}
	for _, size := range e.Branch.Named(CaseSegments.Name).ints[:e.Index] {
		start, end = end, end+int(size)
	}
	return slot + 1, start, end
}

// SetSuccessor makes op branch to another block.
func (op *Op) SetSuccessor(i int, block *Block) {
	Edge{op, i}.unlink()
	op.rare.successors[i] = block
	Edge{op, i}.link()
	op.touch()
}

// SuccessorOperands returns what op passes to the arguments of successor i.
func (op *Op) SuccessorOperands(i int) Uses { return Edge{op, i}.Operands() }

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

// NumIncoming returns the number of edges into b.
func (b *Block) NumIncoming() int { return len(b.incoming) }

// OnlyIncoming returns the edge into b, if there is exactly one.
func (b *Block) OnlyIncoming() (Edge, bool) {
	for edge := range b.incoming {
		return edge, len(b.incoming) == 1
	}
	return Edge{}, false
}

// linkEdges tells the successors of an operation that it has come into a block.
func (op *Op) linkEdges() {
	for i := range op.Successors() {
		Edge{op, i}.link()
	}
}

func (op *Op) unlinkEdges() {
	for i := range op.Successors() {
		Edge{op, i}.unlink()
	}
}

func (e Edge) link() {
	if e.Target().incoming == nil {
		e.Target().incoming = map[Edge]bool{}
	}
	e.Target().incoming[e] = true
}

func (e Edge) unlink() { delete(e.Target().incoming, e) }
