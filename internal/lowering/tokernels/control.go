package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/ir"
)

// This file schedules branches and loops, whose conditions the host reads between dispatches.

// nested returns the steps that some work adds.
func (s *scheduler) nested(work func()) []step {
	outer := s.steps
	s.steps = nil
	work()
	inner := s.steps
	s.steps = outer
	return inner
}

// conditionOf returns the memory that the host reads a condition from.
func (s *scheduler) conditionOf(op *ir.Op) *allocation {
	condition := s.inMemory(op, op.Operand(0))
	s.time++
	s.touch(condition)
	return condition
}

func (s *scheduler) runIf(op scf.IfOp) {
	condition := s.conditionOf(op.Op)
	for _, result := range op.Results() {
		s.places[result] = s.allocate(op.Op, result.Type())
	}
	branch := func(block *ir.Block) []step {
		return s.nested(func() {
			if block == nil {
				return
			}
			s.runBlock(block)
			for i, result := range op.Results() {
				s.assign(op.Op, s.places[result], block.Last().Operand(i))
			}
		})
	}
	s.steps = append(s.steps, step{condition: condition, first: branch(op.Then()), second: branch(op.Else())})
}

// runWhile keeps each carried value in one place.
func (s *scheduler) runWhile(op scf.WhileOp) {
	carried := op.Before().Args()
	for i, arg := range carried {
		s.places[arg] = s.copied(op.Op, op.Operand(i))
	}
	start := s.time
	loop := step{isLoop: true}
	loop.first = s.nested(func() {
		s.runBlock(op.Before())
		for i, v := range op.Forwarded().Values() {
			s.places[op.Result(i)] = s.inMemory(op.Op, v)
			s.places[op.After().Arg(i)] = s.places[op.Result(i)]
		}
		loop.condition = s.conditionOf(op.Before().Last())
	})
	loop.second = s.nested(func() {
		s.runBlock(op.After())
		s.carryOver(op.After().Last(), carried)
	})
	s.extendOverLoop(start)
	s.steps = append(s.steps, loop)
}

// carryOver moves the yielded values into the carried ones. These may swap, so a source that is another
// destination is copied first.
func (s *scheduler) carryOver(yield *ir.Op, carried []*ir.Value) {
	sources := make([]*allocation, len(carried))
	for i, v := range yield.Operands().Values() {
		sources[i] = s.inMemory(yield, v)
		at := slices.IndexFunc(carried, func(arg *ir.Value) bool { return s.places[arg] == sources[i] })
		if at >= 0 && at != i {
			sources[i] = s.copied(yield, v)
		}
	}
	for i, arg := range carried {
		if sources[i] != s.places[arg] {
			s.move(yield, s.places[arg], sources[i])
		}
	}
}
