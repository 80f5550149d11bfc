package interp

import (
	"slices"

	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/heap"
)

const (
	// smallestBuffer is the size below which the collector serves as well.
	smallestBuffer = 4 << 10
	// loosestFit is how many times larger than a tensor its buffer may be.
	loosestFit = 4
	// mostSpares bounds the buffers that wait for a tensor.
	mostSpares = 16
	cacheLine  = 64
)

// buffer is memory that one tensor after another lies in, since a fresh page costs more than the work done on it.
//
// Its holders are the slots whose tensors lie in it, and the step that made it. A slot lets go only after the last
// use of its value. What leaves a region or enters a variable is thus held for good, and left to the collector.
type buffer struct {
	memory  []byte
	holders int
	owner   *pool
}

var fresh heap.Arena[byte]

// pool holds the spare buffers of a machine, oldest first.
type pool struct{ spares []*buffer }

// take returns the spare buffer that fits a size best, or a new one, which is all zeros.
func (p *pool) take(size int) (b *buffer, isNew bool) {
	best := -1
	for i, spare := range p.spares {
		if room := len(spare.memory); room >= size && room/loosestFit <= size &&
			(best < 0 || room <= len(p.spares[best].memory)) {
			best = i
		}
	}
	if best < 0 {
		return &buffer{memory: fresh.Take((size + cacheLine - 1) / cacheLine * cacheLine), holders: 1, owner: p}, true
	}
	b = p.spares[best]
	b.holders, p.spares = 1, slices.Delete(p.spares, best, best+1)
	return b, false
}

// hold and release pass over the buffers of other machines, which may be running.
func (p *pool) hold(b *buffer) {
	if b != nil && b.owner == p {
		b.holders++
	}
}

func (p *pool) release(b *buffer) {
	if b == nil || b.owner != p {
		return
	}
	b.holders--
	if b.holders == 0 {
		p.spares = append(p.spares, b)
		p.spares = slices.Delete(p.spares, 0, max(len(p.spares)-mostSpares, 0))
	}
}

// New returns a tensor of zeros, if the limits allow it.
func (s *Step) New(elem scalar.Type, shape ...int) *Tensor {
	t, isZero := s.allocate(elem, shape)
	if !isZero {
		clear(t.data)
	}
	return t
}

// Blank is New for a step that will write every element. Until then they hold anything.
func (s *Step) Blank(elem scalar.Type, shape ...int) *Tensor {
	t, _ := s.allocate(elem, shape)
	return t
}

func (s *Step) allocate(elem scalar.Type, shape []int) (t *Tensor, isZero bool) {
	if slices.ContainsFunc(shape, isNegative) {
		s.Undefinedf("shape %s has a negative size", List(shape))
	}
	count := Count(shape)
	s.Reserve(count, elem.Size())
	s.Charge(float64(count) * moveWork)
	size := count * elem.Size()
	if size < smallestBuffer || s.machine.Intercept != nil {
		return NewTensor(elem, shape...), true
	}
	b, isNew := s.machine.pool.take(size)
	s.made = append(s.made, b)
	return &Tensor{Elem: elem, Shape: shape, data: b.memory[:size:size], buffer: b}, isNew
}

// Writable returns an operand for the step to write to: the tensor itself if nothing else will read it, or else a copy.
func (s *Step) Writable(operand int) *Tensor {
	t := s.In[operand]
	if b := t.buffer; b != nil && b.owner == &s.machine.pool && b.holders == 1 &&
		s.Operand(operand).HasOneUse() && slices.Contains(s.entry.dead, s.entry.operands[operand]) {
		return t
	}
	return s.Clone(t)
}

// Keep holds the step's operands, and all that it has made, for good. A step that hands them to a hook must call it.
func (s *Step) Keep() {
	for _, t := range s.In {
		s.machine.pool.hold(t.buffer)
	}
	s.made = nil
}

// finish lets go of what the step has made, and of the values that it was the last to use.
func (s *Step) finish() {
	s.releaseMade()
	for _, slot := range s.entry.dead {
		if t := s.frame.get(slot); t != nil {
			s.machine.pool.release(t.buffer)
			s.frame.set(slot, nil)
		}
	}
}

func (s *Step) releaseMade() {
	for _, b := range s.made {
		s.machine.pool.release(b)
	}
}
