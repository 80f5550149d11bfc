package tokernels

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/vulkan"
)

// allocation is the memory of one tensor.
type allocation struct {
	typ, elem *ir.Type
	size      int64 // in bytes, a whole number of words
	// first and last are the times of its first and its last use; first is negative until there is one.
	first, last int
	// contents, if set, are there before the first step. A variable without any starts as zeros.
	contents   *ir.Elements
	isVariable bool

	buffer, offset int64
}

// memory plans the buffers of a function.
type memory struct {
	allocations []*allocation
	constants   map[*ir.Attr]*allocation
	variables   map[*ir.Op]*allocation
	// time counts the steps so far, in the order of the text.
	time    int
	buffers []buffer
}

type buffer struct {
	size    int64
	members []*allocation // by offset
	// persistent says that it holds constants and variables, which start from the weights and never share memory.
	persistent bool
}

func newMemory() memory {
	return memory{constants: map[*ir.Attr]*allocation{}, variables: map[*ir.Op]*allocation{}}
}

func (m *memory) newAllocation(t *ir.Type) *allocation {
	a := &allocation{typ: t, elem: t.Storage(), first: -1}
	a.reserve(t.NumElements())
	m.allocations = append(m.allocations, a)
	return a
}

// reserve makes room for a number of elements.
func (a *allocation) reserve(count int64) {
	a.size = max(a.size, ceilDiv(count*vulkan.ElementSize(a.elem), vulkan.WordSize)*vulkan.WordSize)
}

func (a *allocation) isPersistent() bool { return a.contents != nil || a.isVariable }

// touch notes a use at the current time.
func (m *memory) touch(used ...*allocation) {
	for _, a := range used {
		if a.first < 0 {
			a.first = m.time
		}
		a.last = m.time
	}
}

// extendOverLoop is called at the end of a loop. What was made before its start and is used in it must live until now.
func (m *memory) extendOverLoop(start int) {
	for _, a := range m.allocations {
		if a.first <= start && a.last > start {
			a.last = m.time
		}
	}
}

// assignBuffers places the largest tensors first, each in the first gap that is free for as long as it lives.
func (m *memory) assignBuffers() {
	bySize := slices.Clone(m.allocations)
	slices.SortStableFunc(bySize, func(a, b *allocation) int { return cmp.Compare(b.size, a.size) })
	for _, a := range bySize {
		if !a.isPersistent() {
			m.assignBuffer(a, 0)
		}
	}
	// In the order of their use, the weights of one kernel seldom lie in two buffers.
	for _, a := range m.allocations {
		if a.isPersistent() {
			m.assignBuffer(a, max(len(m.buffers)-1, 0))
		}
	}
}

// assignBuffer tries the buffers from a first one on, and adds one if none has room.
func (m *memory) assignBuffer(a *allocation, first int) {
	for a.buffer = int64(first); ; a.buffer++ {
		if a.buffer == int64(len(m.buffers)) {
			m.buffers = append(m.buffers, buffer{persistent: a.isPersistent()})
		}
		b := &m.buffers[a.buffer]
		if b.persistent != a.isPersistent() {
			continue
		}
		a.offset = b.firstGap(a)
		if a.offset == 0 || a.offset+a.size <= vulkan.MaxBufferSize {
			at, _ := slices.BinarySearchFunc(b.members, a, func(x, y *allocation) int {
				return cmp.Compare(x.offset, y.offset)
			})
			b.members = slices.Insert(b.members, at, a)
			b.size = max(b.size, a.offset+a.size, vulkan.WordSize)
			return
		}
	}
}

func (b *buffer) firstGap(a *allocation) (offset int64) {
	if b.persistent {
		return b.size
	}
	for _, other := range b.members {
		if other.last < a.first || a.last < other.first {
			continue
		}
		if offset+a.size <= other.offset {
			break
		}
		offset = max(offset, other.offset+other.size)
	}
	return offset
}

// layOut returns the buffers of the plan, and their first contents.
func (m *memory) layOut() (buffers []vulkan.Buffer, weights []byte) {
	total := int64(0)
	for _, b := range m.buffers {
		buffers = append(buffers, vulkan.Buffer{Size: b.size})
		if b.persistent {
			buffers[len(buffers)-1].Weights = new(total)
			total += b.size
		}
	}
	weights = make([]byte, total)
	for _, a := range m.allocations {
		if a.contents != nil {
			a.writeContents(weights[*buffers[a.buffer].Weights+a.offset:])
		}
	}
	return buffers, weights
}

func (a *allocation) writeContents(to []byte) {
	size := int(vulkan.ElementSize(a.elem))
	if !a.contents.IsSplat() && a.elem.Width() == 8*size {
		copy(to, a.contents.Bytes())
		return
	}
	for i := range a.contents.Len() {
		vulkan.PutElement(to, i, a.elem, a.contents.Bits(i))
	}
}
