package ir

import (
	"math"
	"slices"
)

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

// A batch is enough work to be worth handing to another core: this many operations, where a function counts for several, and so do weights.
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
