package tokernels

import (
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/mlprogram"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/kernel"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
)

// launch is a dispatch of a kernel.
type launch struct {
	graph     *kernel.Graph
	label     string
	origin    *ir.Op
	groupSize int64
	groups    [3]int64
	arguments []argument
	// results are the values that it completes.
	results []*ir.Value
}

// argument is a push constant: where a tensor starts, or else a number.
type argument struct {
	*allocation
	number int64
}

// step is a launch, or a branch or a loop on a condition, with its two lists of steps.
type step struct {
	*launch
	isLoop        bool
	condition     *allocation
	first, second []step
}

// scheduler turns a function into steps.
type scheduler struct {
	target target
	fusion fusion
	memory
	symbols *ir.SymbolTable
	places  map[*ir.Value]*allocation
	steps   []step
	err     error // the first
}

// compileFunction returns the plan and the weights of a function, and adds its kernels to a library.
func compileFunction(function *ir.Op, t target, lib *library) (*vulkan.Program, error) {
	if len(function.Region(0).Blocks()) > 1 || function.Body().Last().Def != fn.Return {
		return nil, function.Errorf("cannot be compiled for Vulkan: it must be one block that returns")
	}
	if err := checkTypes(function, t); err != nil {
		return nil, err
	}
	// Which buffers a kernel binds is known only after planning. If some has too many, try again without fusion.
	var overLimits *ir.Op
	for _, unfused := range []bool{false, true} {
		s, outputs := schedule(function, t, unfused)
		if s.err != nil {
			return nil, s.err
		}
		overLimits = firstOverLimits(s.steps)
		if overLimits == nil {
			return s.program(function, outputs, lib), nil
		}
	}
	return nil, overLimits.Errorf("reads more tensors and buffers than every device lets a kernel have")
}

func schedule(function *ir.Op, t target, unfused bool) (s *scheduler, outputs []*allocation) {
	s = &scheduler{
		target: t, fusion: fusion{map[*ir.Op]access{}, unfused}, memory: newMemory(),
		symbols: ir.Symbols(function.Parent()), places: map[*ir.Value]*allocation{},
	}
	s.fusion.plan(function.Body())
	for _, arg := range function.Body().Args() {
		s.places[arg] = s.allocate(function, arg.Type())
		s.touch(s.places[arg])
	}
	s.runBlock(function.Body())
	end := function.Body().Last()
	for _, v := range end.Operands().Values() {
		outputs = append(outputs, s.inMemory(end, uncast(v)))
	}
	s.time++
	s.touch(outputs...)
	s.assignBuffers()
	return s, outputs
}

func (s *scheduler) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scheduler) allocate(op *ir.Op, t *ir.Type) *allocation {
	a := s.newAllocation(t)
	if a.size > vulkan.MaxBufferSize {
		s.fail(op.Failf("'%s' takes %d bytes, and a buffer of Vulkan may be limited to %d",
			t, a.size, vulkan.MaxBufferSize).
			Notef(diag.NoPos, "use a smaller batch, or split the tensor"))
	}
	return a
}

// stored returns the memory that holds a value, or nil if kernels compute it as they go.
func (s *scheduler) stored(v *ir.Value) *allocation {
	for isView(v.Op()) {
		v = v.Op().Operand(0)
	}
	if value := v.Constant(); value != nil && v.Type().IsTensor() && !isUniform(v.Op()) {
		if s.constants[value] == nil {
			s.constants[value] = s.allocate(v.Op(), v.Type())
			s.constants[value].contents = value.Elements()
		}
		return s.constants[value]
	}
	return s.places[v]
}

// inMemory returns the memory that holds a value. If there is none yet, it launches a kernel that fills some.
func (s *scheduler) inMemory(user *ir.Op, v *ir.Value) *allocation {
	if a := s.stored(v); a != nil {
		return a
	}
	return s.copied(user, v)
}

// copied returns new memory that holds a value.
func (s *scheduler) copied(user *ir.Op, v *ir.Value) *allocation {
	a := s.allocate(user, v.Type())
	s.assign(user, a, v)
	return a
}

func (s *scheduler) assign(user *ir.Op, to *allocation, v *ir.Value) {
	s.launch(user, user, []*allocation{to}, nil, func(e *evaluator, points []point) []*kernel.Node {
		return e.elements(v, points)
	})
}

func (s *scheduler) move(user *ir.Op, to, from *allocation) {
	s.launch(user, user, []*allocation{to}, nil, func(e *evaluator, points []point) []*kernel.Node {
		return e.load(from, to.typ, points)
	})
}

// launch adds a step that fills tensors of one shape. compute returns the elements of the first output at all points,
// then those of the second, and so on. An output that is nil is not stored.
func (s *scheduler) launch(
	origin, heaviest *ir.Op, outputs []*allocation, p *part, compute func(*evaluator, []point) []*kernel.Node,
) *launch {
	l := &launch{graph: kernel.New(s.target.has(spirv.Int64)), origin: origin, label: labelOf(heaviest)}
	var shape []int64
	perWord := int64(1)
	for _, a := range outputs {
		if a != nil {
			shape, perWord = a.typ.Shape(), max(perWord, kernel.PerWord(a.elem))
		}
	}
	if ir.NumElements(shape) == 0 || s.err != nil {
		return l
	}
	e := &evaluator{
		launch: l, stored: s.stored, part: p, memories: map[*allocation]kernel.Memory{},
		scalars: map[*ir.Value]*kernel.Node{}, computed: map[*ir.Op][]computation{},
	}
	t := e.divide(shape, perWord, heaviest, s.target)
	elements := compute(e, t.points)
	for i, a := range outputs {
		if a == nil {
			continue
		}
		// A tile fills words of the narrowest tensor, and so may reach past the end of a wider one.
		a.reserve(ceilDiv(a.typ.NumElements(), perWord) * perWord)
		own := elements[i*len(t.points):]
		run := int(kernel.PerWord(a.elem))
		for at := 0; at < len(t.points); at += run {
			l.graph.Store(e.memory(a), t.places[at], own[at:at+run])
		}
	}
	s.fail(e.err)
	if l.graph.Turns() > driverTurns {
		s.fail(heaviest.Errorf("needs %d turns of loops for one element, and a driver may stop at %d",
			l.graph.Turns(), driverTurns).
			Notef(diag.NoPos, "without the Int64 capability, each division of 64 bits is a loop"))
	}
	s.time++
	for _, arg := range l.arguments {
		if arg.allocation != nil {
			s.touch(arg.allocation)
		}
	}
	s.steps = append(s.steps, step{launch: l})
	return l
}

func labelOf(op *ir.Op) string {
	if !isFusible(op) {
		return "copy"
	}
	return strings.TrimPrefix(op.Name(), op.Def.Dialect+".")
}

func (s *scheduler) runBlock(block *ir.Block) {
	for op := block.First(); op != block.Last() && s.err == nil; op = op.Next() {
		switch {
		case s.fusion.isStored(op):
			s.runKernel(op)
		case isFusible(op) || isView(op) || isUniform(op) || op.Has(ir.Constant):
			// The kernels that read it compute it.
		case op.Def == scf.If:
			s.runIf(scf.IfOp{Op: op})
		case op.Def == scf.While:
			s.runWhile(scf.WhileOp{Op: op})
		case op.Def == mlprogram.GlobalLoad || op.Def == mlprogram.GlobalLoadConst:
			// The value is copied, since the variable may be written before a kernel reads it.
			s.places[op.Result(0)] = s.allocate(op, op.Type())
			s.move(op, s.places[op.Result(0)], s.variable(op))
		case op.Def == mlprogram.GlobalStore:
			s.assign(op, s.variable(op), op.Operand(0))
		case !op.Has(ir.Pure) || op.NumResults() != 1 || op.Type().IsShaped() || len(op.Regions()) > 0:
			s.fail(op.Errorf("cannot be compiled for Vulkan").
				Notef(diag.NoPos, "a function may hold TOSA, and the linalg, tensor and scf that --%s makes of it",
					Prepare))
		}
	}
}

// runKernel launches the kernel of a fused group, given its root.
func (s *scheduler) runKernel(op *ir.Op) {
	var (
		outputs []*allocation
		last    *launch
	)
	compute := func(e *evaluator, points []point) []*kernel.Node { return e.compute(op, points) }
	for _, p := range partsOf(op) {
		if p != nil {
			p.earlier = outputs
		}
		outputs = make([]*allocation, op.NumResults())
		for i, result := range op.Results() {
			if result.IsUsed() || p != nil { // the next part reads all results
				outputs[i] = s.allocate(op, result.Type())
			}
		}
		last = s.launch(op, s.fusion.accesses[op].heaviest, outputs, p, compute)
	}
	for i, a := range outputs {
		if a != nil {
			s.places[op.Result(i)] = a
			last.results = append(last.results, op.Result(i))
		}
	}
}

func (s *scheduler) variable(op *ir.Op) *allocation {
	global := mlprogram.GlobalOp{Op: s.symbols.Lookup(mlprogram.GlobalName(op))}
	if s.variables[global.Op] == nil {
		a := s.allocate(op, global.ValueType())
		a.isVariable, a.contents = true, global.Initial().Elements()
		if global.Initial() != nil && a.contents == nil {
			s.fail(global.Failf("the file does not hold the initial value of this variable"))
		}
		s.variables[global.Op] = a
	}
	return s.variables[global.Op]
}
