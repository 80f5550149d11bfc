package tokernels

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/vulkan"
)

// bind returns the buffers that a launch uses, and the binding of each of its arguments.
func (l *launch) bind() (buffers []int64, bindings []int) {
	bindings = make([]int, len(l.arguments))
	for i, arg := range l.arguments {
		if arg.allocation == nil {
			continue
		}
		if !slices.Contains(buffers, arg.buffer) {
			buffers = append(buffers, arg.buffer)
		}
		bindings[i] = slices.Index(buffers, arg.buffer)
	}
	return buffers, bindings
}

// firstOverLimits returns the first operation whose kernel goes beyond what every device allows, or nil.
func firstOverLimits(steps []step) *ir.Op {
	for _, s := range steps {
		if s.launch == nil {
			if op := cmp.Or(firstOverLimits(s.first), firstOverLimits(s.second)); op != nil {
				return op
			}
		} else if buffers, _ := s.bind(); len(buffers) > vulkan.MaxBindings || len(s.arguments) > vulkan.MaxConstants {
			return s.origin
		}
	}
	return nil
}

func (a *allocation) asTensor(name string, t *ir.Type) vulkan.Tensor {
	return vulkan.Tensor{Name: name, Type: vulkan.SpellType(t), Buffer: a.buffer, Offset: a.offset}
}

// program returns the plan and the weights of a function that has been scheduled.
func (s *scheduler) program(function *ir.Op, outputs []*allocation, lib *library) *vulkan.Program {
	p := &vulkan.Program{}
	p.Buffers, p.Weights = s.layOut()
	for i, arg := range function.Body().Args() {
		name := cmp.Or(fn.ArgumentName(function, i), fmt.Sprint("arg", i))
		p.Inputs = append(p.Inputs, s.places[arg].asTensor(name, arg.Type()))
	}
	for i, a := range outputs {
		name := cmp.Or(fn.ResultName(function, i), fmt.Sprint("result", i))
		p.Outputs = append(p.Outputs, a.asTensor(name, uncast(function.Body().Last().Operand(i)).Type()))
	}
	p.Steps = s.planSteps(s.steps, lib, vulkan.ValueNames(function))
	return p
}

func (s *scheduler) planSteps(steps []step, lib *library, names map[*ir.Value]string) []vulkan.Step {
	planned := make([]vulkan.Step, len(steps))
	for i, step := range steps {
		if step.launch != nil {
			planned[i] = s.planLaunch(step.launch, lib, names)
			continue
		}
		condition := step.condition.asTensor("", ir.I1)
		first, second := s.planSteps(step.first, lib, names), s.planSteps(step.second, lib, names)
		if step.isLoop {
			planned[i] = vulkan.Step{While: &condition, Before: first, Body: second}
		} else {
			planned[i] = vulkan.Step{If: &condition, Then: first, Else: second}
		}
	}
	return planned
}

func (s *scheduler) planLaunch(l *launch, lib *library, names map[*ir.Value]string) vulkan.Step {
	buffers, bindings := l.bind()
	planned := vulkan.Step{Entry: lib.entryFor(l, bindings), Groups: l.groups[:], Buffers: buffers}
	for _, arg := range l.arguments {
		if arg.allocation != nil {
			arg.number = arg.offset / vulkan.WordSize
		}
		planned.Constants = append(planned.Constants, arg.number)
	}
	for _, v := range l.results {
		planned.Results = append(planned.Results, s.places[v].asTensor(names[v], v.Type()))
	}
	return planned
}
