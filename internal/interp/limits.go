package interp

import (
	"fmt"
	"iter"
	"runtime"
	"slices"

	"tosa-opt/internal/parallel"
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
	// firstRunDiscount divides the cost of code that runs for the first time. That much
	// must end, so a large model has time without an endless loop having it too.
	firstRunDiscount = 64
	deepestCall      = 1000
	// batchSize is how many elements are worked on together: few enough to stay in the cache.
	batchSize = 512
	// leastSharedWork is the work below which another core costs more than it saves.
	leastSharedWork = 1 << 14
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

// Charge counts work, in elements, before it is done.
func (s *Step) Charge(work float64) {
	m := s.machine
	m.work += work
	if !m.repeating {
		work /= firstRunDiscount
	}
	if m.steps += work / workPerStep; m.steps > float64(m.Limits.Steps) {
		s.exhaust(fmt.Sprintf("the run takes more than %d steps", m.Limits.Steps), "if it is not an endless loop, raise --max-steps")
	}
}

// Reserve counts memory for some items, before it is allocated.
func (s *Step) Reserve(count, size int) {
	m, wanted := s.machine, float64(count)*float64(size)
	s.reserved += wanted
	if m.memory += wanted; m.memory <= float64(m.Limits.Memory) {
		return
	}
	// Nothing is counted as it dies. Only now is it worth finding what still lives.
	if m.memory = m.liveBytes() + s.reserved; m.memory > float64(m.Limits.Memory) {
		s.exhaust(fmt.Sprintf("the run needs %.0f bytes of memory, and may use %d", m.memory, m.Limits.Memory), "if the machine has that much, raise --max-memory")
	}
}

func (s *Step) exhaust(reason, advice string) {
	panic(&Fault{Exhausted, newFault(Exhausted, s.Op, reason).Notef(s.Loc.Pos, "%s", advice)})
}

func (m *Machine) liveBytes() (total float64) {
	counted := map[*byte]bool{}
	count := func(t *Tensor) {
		if len(t.data) > 0 && !counted[&t.data[0]] {
			counted[&t.data[0]] = true
			total += float64(len(t.data))
		}
	}
	for _, frame := range m.frames {
		for _, t := range frame {
			count(t)
		}
	}
	for _, t := range m.written {
		count(t)
	}
	return total
}

// New returns a tensor of zeros, if the limits allow it.
func (s *Step) New(elem scalar.Type, shape ...int) *Tensor {
	if slices.ContainsFunc(shape, isNegative) {
		s.Undefinedf("shape %s has a negative size", List(shape))
	}
	s.Reserve(Count(shape), elem.Size())
	s.Charge(float64(Count(shape)) / 8)
	return NewTensor(elem, shape...)
}

// Batches yields the start and the length of runs of consecutive items.
type Batches = iter.Seq2[int, int]

// Spread charges for count items of some work each, and shares them among the cores. Each call
// of job gets batches of its own, and must not use the machine. The first fault ends the run.
func (s *Step) Spread(count int, work float64, job func(Batches)) {
	total := float64(count) * max(work, 0.25)
	s.Charge(total)
	if total < leastSharedWork {
		job(batchesOf(0, count))
		return
	}
	shares := min(count, 4*runtime.GOMAXPROCS(0))
	faults := make([]*Fault, shares)
	parallel.Each(shares, func(i int) {
		faults[i] = catch(func() { job(batchesOf(i*count/shares, (i+1)*count/shares)) })
	})
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}

func batchesOf(start, end int) Batches {
	return func(yield func(int, int) bool) {
		for at := start; at < end && yield(at, min(batchSize, end-at)); {
			at += batchSize
		}
	}
}

// Each is Spread for a job that takes one item at a time.
func (s *Step) Each(count int, work float64, job func(i int)) {
	s.Spread(count, work, func(batches Batches) {
		for start, length := range batches {
			for i := start; i < start+length; i++ {
				job(i)
			}
		}
	})
}
