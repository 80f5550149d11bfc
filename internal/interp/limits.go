package interp

import (
	"fmt"

	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/scalar"
)

// Limits bound one call of a function.
type Limits struct {
	// Memory is the most bytes that tensors may hold at a time.
	Memory int64
	// Steps bounds the work. A step is an operation, or workPerStep elements that it computes.
	Steps int64
}

// DefaultLimits end an endless loop within seconds.
var DefaultLimits = Limits{Memory: 4 << 30, Steps: 10_000_000}

const (
	workPerStep = 48
	// firstRunDiscount divides the cost of code that runs for the first time. Only code that repeats can be an
	// endless loop, so one limit stops such a loop soon and still leaves room for a large model.
	firstRunDiscount = 64
	deepestCall      = 1000

	// VectorDiscount divides the cost of what a kernel of package simd does.
	VectorDiscount = 16
	// moveWork is the cost of clearing an element, or of copying it along with its neighbours.
	moveWork = 1.0 / 32
)

// Work returns the number of elements that the machine has computed, as a measure of its time.
func (m *Machine) Work() float64 { return m.work }

// Work returns the cost of applying a kernel once. Floats cost more, and most when the processor lacks their format.
func Work(types scalar.Types) (work float64) {
	for _, t := range []scalar.Type{types.In, types.Out} {
		switch t.Format {
		case nil:
			work += 0.5
		case scalar.F32, scalar.F64:
			work++
		default:
			work += 3
		}
	}
	return work
}

// VectorWork returns what is left of some work if a kernel can do it. Limits must not depend on
// the processor, so it does not matter whether this one has the kernel.
func VectorWork(k *simd.Kernel, work float64) float64 {
	if k.Exists() {
		return work / VectorDiscount
	}
	return work
}

// Charge counts work, in elements, before it is done.
func (s *Step) Charge(work float64) {
	m := s.machine
	if m.prepaid {
		return
	}
	m.work += work
	if !m.repeating {
		work /= firstRunDiscount
	}
	m.steps += work / workPerStep
	if m.steps > float64(m.Limits.Steps) {
		s.exhaust(fmt.Sprintf("the run takes more than %d steps", m.Limits.Steps),
			"if it is not an endless loop, raise --max-steps")
	}
}

// Prepay charges for a computation in advance, in place of what that charges itself.
// It is for one that takes different ways on different processors.
func (s *Step) Prepay(work float64, compute func()) {
	s.Charge(work)
	defer func(before bool) { s.machine.prepaid = before }(s.machine.prepaid)
	s.machine.prepaid = true
	compute()
}

// Reserve counts memory for some items, before it is allocated.
func (s *Step) Reserve(count, size int) {
	m, wanted := s.machine, float64(count)*float64(size)
	s.reserved += wanted
	m.memory += wanted
	if m.memory <= float64(m.Limits.Memory) {
		return
	}
	// Frees are not tracked; recount the live bytes on reaching the limit.
	m.memory, m.pool.spares = m.liveBytes()+s.reserved, nil
	if m.memory > float64(m.Limits.Memory) {
		s.exhaust(fmt.Sprintf("the run needs %.0f bytes of memory, and may use %d", m.memory, m.Limits.Memory),
			"if the machine has that much, raise --max-memory")
	}
}

func (s *Step) exhaust(reason, advice string) {
	panic(&Fault{Exhausted, s.Op, newFault(Exhausted, s.Op, reason).Notef(s.Loc.Pos, "%s", advice)})
}

func (m *Machine) liveBytes() (total float64) {
	counted := map[*byte]bool{}
	count := func(t *Tensor) {
		if t != nil && len(t.data) > 0 && !counted[&t.data[0]] {
			counted[&t.data[0]] = true
			total += float64(len(t.data))
		}
	}
	for _, frame := range m.frames {
		for _, t := range frame.values {
			count(t)
		}
	}
	for _, t := range m.written {
		count(t)
	}
	return total
}
