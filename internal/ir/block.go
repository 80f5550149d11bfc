package ir

import (
	"iter"
	"math"
	"slices"
)

// Block is a list of operations, with arguments.
type Block struct {
	region      *Region
	first, last *Op
	args        []*Value
	argLocs     []Loc
	incoming    map[Edge]bool
	unordered   bool
	batches     *[]*Op // what Batches gave, until an operation comes or goes
	// Mark belongs to the algorithm that is running on the enclosing function; see Op.Mark.
	Mark int32
}

// Region returns the region that holds b, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the operation whose region holds b. It is nil if there is none, or b is nil.
func (b *Block) Parent() *Op {
	if b == nil || b.region == nil {
		return nil
	}
	return b.region.owner
}

// First returns the first operation of b, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last operation of b, usually its terminator, or nil.
func (b *Block) Last() *Op { return b.last }

// Ops yields the operations of b in order. The loop may erase or move the one that it is given.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// Args returns the arguments of b. The slice is shared: do not change it.
func (b *Block) Args() []*Value { return b.args }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// AddArg appends an argument.
func (b *Block) AddArg(t *Type, loc Loc) *Value {
	arg := &Value{typ: t, block: b, index: int32(len(b.args))}
	b.args, b.argLocs = append(b.args, arg), append(b.argLocs, loc)
	b.Parent().touch()
	return arg
}

// SetArgLoc changes where argument i is said to come from.
func (b *Block) SetArgLoc(i int, loc Loc) { b.argLocs[i] = loc }

// EraseArg removes an argument that nothing uses.
func (b *Block) EraseArg(i int) {
	b.args, b.argLocs = slices.Delete(b.args, i, i+1), slices.Delete(b.argLocs, i, i+1)
	for _, later := range b.args[i:] {
		later.index--
	}
	b.Parent().touch()
}

// Successors returns the blocks that b can branch to.
func (b *Block) Successors() []*Block {
	if b.last == nil {
		return nil
	}
	return b.last.Successors()
}

// Insert moves op in front of another operation of b, or to the end if that is nil.
func (b *Block) Insert(op, before *Op) {
	if op == before {
		return
	}
	op.Detach()
	op.block, op.next, op.prev = b, before, b.last
	if before == nil {
		b.last = op
	} else {
		op.prev, before.prev = before.prev, op
	}
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next = op
	}
	b.placeInOrder(op)
	b.batches = nil
	op.linkEdges()
	b.Parent().touch()
	if op.next == nil && op.prev != nil {
		op.prev.touch() // it may be a terminator
	}
}

// Absorb moves all operations of a block that no region holds, and that has not been verified, to the end of b.
func (b *Block) Absorb(other *Block) {
	if other.first == nil {
		return
	}
	for op := other.first; op != nil; op = op.next {
		op.block = b
	}
	other.first.prev = b.last
	if b.last == nil {
		b.first = other.first
	} else {
		b.last.next = other.first
	}
	b.last, b.unordered, b.batches = other.last, true, nil
	other.first, other.last = nil, nil
	b.Parent().touch()
}

// Detach takes op out of its block, keeping its operands.
func (op *Op) Detach() {
	b := op.block
	if b == nil {
		return
	}
	if op.prev == nil {
		b.first = op.next
	} else {
		op.prev.next = op.next
	}
	if op.next == nil {
		b.last = op.prev
	} else {
		op.next.prev = op.prev
	}
	b.batches = nil
	op.leave()
	op.unlinkEdges()
	op.block, op.prev, op.next = nil, nil, nil
}

// Erase takes op out of its block, and it and all inside it off the use lists.
// Its operands can still be read afterwards.
func (op *Op) Erase() {
	for _, region := range op.Regions() {
		for _, block := range region.blocks {
			block.eraseOps()
		}
	}
	op.Detach()
	for i := range op.Operands() {
		op.Operands()[i].detach()
	}
}

// Erase takes b out of its region, and erases its operations.
func (b *Block) Erase() {
	i := slices.Index(b.region.blocks, b)
	b.eraseOps()
	b.region.blocks = slices.Delete(b.region.blocks, i, i+1)
	b.region.owner.touch()
	b.region = nil
}

func (b *Block) eraseOps() {
	for b.last != nil {
		b.last.Erase()
	}
}

// orderStride leaves room between the order numbers of neighbours, so that most insertions renumber nothing.
const orderStride = 16

func (b *Block) placeInOrder(op *Op) {
	var low uint64
	if op.prev != nil {
		low = uint64(op.prev.order)
	}
	high := low + 2*orderStride
	if op.next != nil {
		high = uint64(op.next.order)
	}
	op.order = uint32((low + high) / 2)
	b.unordered = b.unordered || high < low+2 || high > math.MaxUint32
}

// IsBefore reports whether op comes before another operation of its block.
func (op *Op) IsBefore(other *Op) bool {
	op.block.order()
	return op.order < other.order
}

func (b *Block) order() {
	if !b.unordered {
		return
	}
	order := uint32(0)
	for op := b.first; op != nil; op = op.next {
		order += orderStride
		op.order = order
	}
	b.unordered = false
}

// A batch is enough work to be worth handing to another core: this many operations, where a function counts for
// several, and so do weights.
const (
	batchWeight    = 2048
	functionWeight = 128
	bytesPerWeight = 512
)

// Weight returns about how many plain operations take as long to verify and print as op does.
func (op *Op) Weight() int {
	switch {
	case op.rare != nil && op.Has(Isolated):
		return functionWeight
	case op.Has(Constant) && op.Attr(0).Is(DenseAttr) && !op.Attr(0).elements.splat:
		return 1 + op.Attr(0).elements.size()/bytesPerWeight
	default:
		return 1
	}
}

// Batches cuts the operations of b into runs of about equal work. It returns the first of each, and then nil;
// or nothing, if the work is too little to share. The slice is shared: do not change it.
func (b *Block) Batches() []*Op {
	if b.batches != nil {
		return *b.batches
	}
	var starts []*Op
	weight := 0
	order := uint32(0)
	for op := b.first; op != nil; op = op.next {
		if weight >= batchWeight {
			starts, weight = append(starts, op), 0
		}
		weight += op.Weight()
		// The walk is most of the cost of ordering a block, and the batches may then ask for the order at once.
		order += orderStride
		op.order = order
	}
	b.unordered = false
	if starts != nil {
		b.batches = new(slices.Concat([]*Op{b.first}, starts, []*Op{nil}))
		return *b.batches
	}
	return nil
}
