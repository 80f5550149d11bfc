package interp

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Cause says why an element has no value, as a number that one machine has given to a fault.
// Zero means that it has one.
// Like poison, a cause follows the element through memory and arithmetic, and ends the run only once it matters.
type Cause uint32

// Unwritten is set in the cause of memory that nothing has written. A load puts a cause of its own in its place.
const Unwritten Cause = 1 << 31

// NewCause returns one that blames the operation of the step.
func (s *Step) NewCause(reason string) Cause {
	return s.machine.causeOf(newFault(Unpredictable, s.Op, reason))
}

func (m *Machine) causeOf(failure *Fault) Cause {
	if failure == nil {
		return 0
	}
	if last := len(m.causes); last == 0 || m.causes[last-1] != failure {
		m.causes = append(m.causes, failure)
	}
	return Cause(len(m.causes))
}

func (m *Machine) faultOf(c Cause) *Fault { return m.causes[c&^Unwritten-1] }

// Blame ends the run at the origin of an element without a value, which the step cannot do without.
func (s *Step) Blame(c Cause) {
	failure := s.machine.faultOf(c)
	_ = failure.Notef(s.Loc.Pos, "'%s' needs that value", s.Name())
	panic(failure)
}

// CauseAt returns why element i of a tensor is poison, or zero.
func (s *Step) CauseAt(t *Tensor, i int) Cause {
	if t.poison == nil {
		return 0
	}
	return s.machine.causeOf(t.poison[i])
}

// Taint makes element i of a new tensor poison, unless the cause is zero.
func (s *Step) Taint(t *Tensor, i int, c Cause) {
	if c == 0 {
		return
	}
	if t.poison == nil {
		t.poison = make([]*Fault, t.Len())
	}
	t.poison[i] = s.machine.faultOf(c)
}

// Lifetime says who may write and free an allocation.
type Lifetime uint8

// The lifetimes.
const (
	OnHeap   Lifetime = iota
	OnStack           // freed at the end of its function or scope
	Static            // never freed
	ReadOnly          // never freed, and never written
)

// Allocation is the memory that one operation has made, and that any number of buffers show.
type Allocation struct {
	Origin   *ir.Op
	Lifetime Lifetime
	// Address tells it from all others.
	Address int
	// FreedBy is nil while it lives.
	FreedBy *ir.Op
	// IsOpen is set from the first write until it is freed, so that a store has only this to check.
	IsOpen bool
	// Whole is its memory as it was made.
	Whole *Memory
}

// Memory is an allocation as a row of elements.
type Memory struct {
	*Allocation
	Cells Tensor
	// Causes has Span entries for each cell. That is more than one where bytes are shown as a wider type.
	Causes []Cause
	Span   int
	// Shift is the byte of the allocation that the cells begin at.
	Shift int
}

// MemRef is the value of a buffer: a layout over memory.
type MemRef struct {
	*Memory
	Layout
}

// Value returns the tensor that stands for the buffer. It has no elements of its own.
func (b MemRef) Value() *Tensor { return &Tensor{Elem: b.Cells.Elem, Shape: b.Shape, MemRef: &b} }

// CauseAt returns why a cell has no value, or zero.
func (m *Memory) CauseAt(position int) Cause {
	if m.Span == 1 {
		return m.Causes[position]
	}
	return slices.Max(m.Causes[position*m.Span:][:m.Span])
}

// Put writes a cell.
func (m *Memory) Put(position int, bits uint64, c Cause) {
	m.Cells.Set(position, bits)
	for i := range m.Span {
		m.Causes[position*m.Span+i] = c
	}
}

// Len returns the number of cells.
func (m *Memory) Len() int { return len(m.Causes) / m.Span }

// As returns the bytes of m, from one of them on, as cells of another type.
func (m *Memory) As(elem scalar.Type, first int) *Memory {
	count := (m.Len() - first) / elem.Size()
	end := first + count*elem.Size()
	return &Memory{
		Allocation: m.Allocation, Cells: *FromBytes(elem, []int{count}, m.Cells.data[first:end]),
		Causes: m.Causes[first:end], Span: elem.Size(), Shift: m.Shift + first,
	}
}

const causeSize = 4

// Allocate returns memory that nothing has written, with room for a layout.
func (s *Step) Allocate(elem scalar.Type, layout Layout, lifetime Lifetime) MemRef {
	m := s.machine
	if slices.ContainsFunc(layout.Shape, isNegative) {
		s.Undefinedf("shape %s has a negative size", List(layout.Shape))
	}
	least, greatest := layout.reach()
	if least < 0 {
		s.Unsupportedf("its layout reaches in front of its memory")
	}
	needed := (greatest + 1) * float64(elem.Size()+causeSize)
	m.allocated += needed
	if m.allocated > float64(m.Limits.Memory) {
		s.exhaust(fmt.Sprintf("the run needs %.0f bytes of memory, and may use %d", m.allocated, m.Limits.Memory),
			"if the machine has that much, raise --max-memory")
	}
	count := int(greatest) + 1
	s.Charge(float64(count) * moveWork)
	if m.unwritten[s.Op] == 0 {
		m.unwritten[s.Op] = Unwritten | s.NewCause("an element of its buffer is used, and nothing has written it")
	}
	const alignment = 4096
	address := m.lastAddress + alignment
	m.lastAddress = address + int(needed)/alignment*alignment
	memory := &Memory{
		Allocation: &Allocation{Origin: s.Op, Lifetime: lifetime, Address: address},
		Cells:      *NewTensor(elem, count).Fill(elem.Wrap(Junk)),
		Causes:     slices.Repeat([]Cause{m.unwritten[s.Op]}, count),
		Span:       1,
	}
	memory.Whole = memory
	if lifetime == OnStack {
		m.stack = append(m.stack, memory.Allocation)
	}
	return MemRef{memory, layout}
}

// reach returns the least and the greatest position of a layout, as floats, which cannot wrap around.
// Those of an empty one are 0 and -1.
func (l Layout) reach() (least, greatest float64) {
	if slices.Contains(l.Shape, 0) {
		return 0, -1
	}
	least, greatest = float64(l.Offset), float64(l.Offset)
	for axis, size := range l.Shape {
		distance := float64(size-1) * float64(l.Strides[axis])
		least, greatest = least+min(distance, 0), greatest+max(distance, 0)
	}
	return least, greatest
}

// Free ends an allocation.
func (s *Step) Free(a *Allocation) {
	if a.FreedBy != nil {
		s.faultWith(a.FreedBy, "it is first freed here", "the buffer has been freed before")
	}
	s.machine.allocated -= float64(a.Whole.Len() * (a.Whole.Cells.Elem.Size() + causeSize))
	a.FreedBy, a.IsOpen = s.Op, false
	a.Whole.Cells.data, a.Whole.Causes = nil, nil
}

// Scoped does some work, and then frees what that has put on the stack.
func (s *Step) Scoped(work func()) {
	m := s.machine
	depth := len(m.stack)
	work()
	for _, a := range m.stack[depth:] {
		s.Free(a)
	}
	m.stack = m.stack[:depth]
}

// faultWith ends the run, with a note at another operation.
func (s *Step) faultWith(other *ir.Op, note, reason string) {
	failure := newFault(Unpredictable, s.Op, reason)
	_ = failure.Notef(other.Loc.Pos, "%s", note)
	panic(failure)
}

// RequireAlive ends the run if an allocation has been freed.
func (s *Step) RequireAlive(a *Allocation) {
	if a.FreedBy != nil {
		s.faultWith(a.FreedBy, "it is freed here", "the buffer has been freed")
	}
}

// Open prepares an allocation for a write, or ends the run.
func (s *Step) Open(a *Allocation) {
	s.RequireAlive(a)
	if a.Lifetime == ReadOnly {
		s.faultWith(a.Origin, "it comes from here", "it writes to a constant buffer")
	}
	a.IsOpen = true
}

// RequireInside ends the run unless all elements of a buffer can be reached.
func (s *Step) RequireInside(b *MemRef) {
	s.RequireAlive(b.Allocation)
	if least, greatest := b.reach(); least < 0 || greatest >= float64(b.Len()) {
		s.faultWith(b.Origin, "the memory comes from here",
			fmt.Sprintf("the buffer reaches from element %.0f to %.0f of memory that has %d", least, greatest, b.Len()))
	}
}

// Read returns the elements of a buffer. Those without a value are poison.
func (s *Step) Read(b *MemRef) *Tensor {
	s.RequireInside(b)
	t := s.Collect(View{&b.Cells, b.Layout})
	for i, position := range b.Positions() {
		s.Taint(t, i, b.CauseAt(position))
	}
	return t
}

// Write puts the elements of a tensor of the same shape in a buffer.
func (s *Step) Write(b *MemRef, t *Tensor) {
	s.prepareWrite(b, t.Shape)
	for i, position := range b.Positions() {
		b.Put(position, t.At(i), s.CauseAt(t, i))
	}
}

// Transfer puts the elements of one buffer in another of the same shape.
func (s *Step) Transfer(to, from *MemRef) {
	s.RequireInside(from)
	s.prepareWrite(to, from.Shape)
	sources := from.Positions()
	for i, position := range to.Positions() {
		to.Put(position, from.Cells.At(sources[i]), from.CauseAt(sources[i]))
	}
}

func (s *Step) prepareWrite(b *MemRef, shape []int) {
	if !slices.Equal(b.Shape, shape) {
		s.Undefinedf("shape %s does not fit a buffer of shape %s", List(shape), List(b.Shape))
	}
	s.RequireInside(b)
	s.Open(b.Allocation)
	s.Charge(float64(Count(shape)))
}

// Holding returns a new buffer with the elements of a tensor. Nothing counts as written to it yet.
func (s *Step) Holding(t *Tensor, layout Layout, lifetime Lifetime) MemRef {
	b := s.Allocate(t.Elem, layout, Static)
	s.Write(&b, t)
	b.Lifetime, b.IsOpen = lifetime, false
	return b
}

// GlobalBuffer returns the buffer with a name, which create makes when it is first asked for.
func (s *Step) GlobalBuffer(name string, create func() MemRef) *Tensor {
	m := s.machine
	if m.globals[name] == nil {
		m.globals[name] = create().Value()
	}
	return m.globals[name]
}
