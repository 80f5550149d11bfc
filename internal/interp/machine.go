package interp

import (
	"slices"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Machine runs the functions of a module. It belongs to one goroutine, and never changes the IR.
type Machine struct {
	Limits Limits
	Hooks

	symbols func() *ir.SymbolTable
	// Variables last from call to call. Until one is written, it has its initial value.
	initial, written map[string]*Tensor

	scopes  map[*ir.Op]*scope // by function
	frames  []*frame
	pool    pool
	current *ir.Op
	point   []int
	buffers

	repeating, prepaid  bool
	work, steps, memory float64
}

// NewMachine returns a machine that finds functions and variables in a module.
func NewMachine(module *ir.Op, limits Limits) *Machine {
	symbols := sync.OnceValue(func() *ir.SymbolTable { return ir.Symbols(module) })
	return &Machine{
		Limits: limits, symbols: symbols, initial: map[string]*Tensor{}, written: map[string]*Tensor{},
		buffers: newBuffers(),
	}
}

// Written returns the variables that have been written, by name.
func (m *Machine) Written() map[string]*Tensor { return m.written }

// Call runs a function that has a body, on arguments that fit its type. The error is a *Fault.
func (m *Machine) Call(function *ir.Op, args []*Tensor) ([]*Tensor, error) {
	return m.start(function, func() []*Tensor { return m.Step(function).Call(function, args) })
}

// start does some work on op within fresh limits, and returns the error that ends it.
func (m *Machine) start(op *ir.Op, work func() []*Tensor) (results []*Tensor, err error) {
	m.scopes, m.frames, m.repeating, m.steps, m.memory = map[*ir.Op]*scope{}, nil, false, 0, 0
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Fault:
			err = raised
		default:
			diag.NoteCrash()
			err = &Fault{Unsupported, m.current,
				m.current.Errorf("met an internal error in the interpreter: %v", raised)}
		}
	}()
	m.current = op
	return work(), nil
}

// Step returns a step for op that is in no function, and so has no operands.
func (m *Machine) Step(op *ir.Op) *Step {
	return &Step{Op: op, machine: m, frame: &frame{scope: newScope()}}
}

// Call runs a function in a frame of its own.
func (s *Step) Call(function *ir.Op, args []*Tensor) []*Tensor {
	m := s.machine
	if function == nil {
		s.Unsupportedf("the module has no such function")
	}
	if function.Body() == nil {
		s.Unsupportedf("the function %s has no body", ir.Symbol(function.SymbolName()))
	}
	if len(m.frames) == deepestCall {
		panic(newFault(Exhausted, s.Op, "calls are nested too deeply"))
	}
	if m.scopes[function] == nil {
		m.scopes[function] = newScope()
		m.scopes[function].hasBuffers = hasBuffers(function)
	}
	callee := &Step{Op: function, machine: m, frame: &frame{scope: m.scopes[function]}}
	m.frames = append(m.frames, callee.frame)
	results := callee.runFunction(args)
	m.frames = m.frames[:len(m.frames)-1]
	return results
}

// Run runs a region of the operation, and returns the terminator that left it and its operands.
func (s *Step) Run(region *ir.Region, args ...*Tensor) (*ir.Op, []*Tensor) {
	m := s.machine
	defer func(repeating bool) { m.repeating, m.current = repeating, s.Op }(m.repeating)
	for block := region.Entry(); ; {
		last := s.runBlock(block, args)
		if len(last.Successors()) == 0 {
			return last.Op, last.In
		}
		last.run()
		block, args = last.Successors()[last.successor], last.All(last.SuccessorOperands(last.successor))
	}
}

// RunAt runs the body of a nest of loops for one value of their counters, and returns what it yields.
func (s *Step) RunAt(point []int, args []*Tensor) []*Tensor {
	defer func(outer []int) { s.machine.point = outer }(s.machine.point)
	s.machine.point = point
	_, results := s.Run(s.Region(0), args...)
	return results
}

// Point returns the counters that the nearest RunAt was given.
func (s *Step) Point() []int { return s.machine.point }

// runBlock runs all but the terminator, for which it returns the step.
func (s *Step) runBlock(block *ir.Block, args []*Tensor) *Step {
	m := s.machine
	p, seen := s.frame.plans[block]
	if !seen {
		p = s.frame.newPlan(block, m.Intercept == nil && m.OnResults == nil)
		s.frame.plans[block] = p
	}
	m.repeating = m.repeating || seen
	if len(args) != len(block.Args()) {
		s.Unsupportedf("a region takes %d values, and is given %d", len(block.Args()), len(args))
	}
	for i, arg := range block.Args() {
		s.bind(arg, p.args[i], args[i])
	}
	for i := 0; i < len(p.entries); i++ {
		if f := p.entries[i].fusion; f != nil {
			s.executeFused(f, p.entries[i:i+len(f.Ops)])
			i += len(f.Ops) - 1
			continue
		}
		step := s.stepFor(&p.entries[i])
		if step.Op == block.Last() && step.Has(ir.Terminator) {
			return step
		}
		step.execute()
	}
	s.Unsupportedf("a block does not end in a known terminator")
	return nil
}

// Execute runs one operation from a region of s, whose operands all have values.
func (s *Step) Execute(op *ir.Op) { s.stepFor(new(s.frame.newEntry(op))).execute() }

func (s *Step) stepFor(e *entry) *Step {
	op := e.op
	step := &Step{Op: op, In: make([]*Tensor, len(e.operands)), machine: s.machine, frame: s.frame, entry: e}
	s.machine.current = op
	step.Charge(workPerStep)
	for i, slot := range e.operands {
		t := step.inSlot(slot)
		step.In[i] = t
		if isBuffer(t) && !takesBuffers.Get(op.Def) && !op.Has(ir.Terminator) {
			step.Unsupportedf("the interpreter has no definition for it on buffers")
		}
		if t.poison != nil && meanings.Get(op.Def).elementwise == nil {
			(&Column{poison: t.poison}).RequireValues()
		}
	}
	return step
}

func (s *Step) execute() {
	results := s.run()
	if len(results) != s.NumResults() {
		s.Unsupportedf("it has %d results, and computes %d", s.NumResults(), len(results))
	}
	isSeen := !slices.ContainsFunc(results, isBuffer)
	if s.machine.Intercept != nil && isSeen {
		results = slices.Clone(results) // they may be the operands themselves
		s.machine.Intercept(s, results)
	}
	for i, t := range results {
		s.bind(s.Result(i), s.entry.results[i], t)
	}
	if s.machine.OnResults != nil && isSeen {
		s.machine.OnResults(s.Op, results)
	}
	s.finish()
}

func (s *Step) run() []*Tensor {
	semantics := meanings.Get(s.Def).semantics
	if semantics == nil {
		s.Unsupportedf("the interpreter has no definition for it")
	}
	if guard := guards.Get(s.Def); guard != nil {
		guard(s)
	}
	return semantics(s)
}

// bind gives a value its tensor, which must be as its type says.
func (s *Step) bind(v *ir.Value, slot int, t *Tensor) {
	if isBuffer(t) || isBufferType(v.Type()) {
		s.bindBuffer(v, slot, t)
		return
	}
	elem := s.Elem(v.Type())
	if t.Elem.Width != elem.Width {
		s.Unsupportedf("it gives elements of %d bits for a value of type '%s'", t.Elem.Width, v.Type())
	}
	if !t.Fits(v.Type()) {
		s.Undefinedf("shape %s does not fit type '%s'", List(t.Shape), v.Type())
	}
	s.machine.pool.hold(t.buffer)
	s.frame.set(slot, t.As(elem))
}
