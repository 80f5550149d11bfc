package interp

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Code runs an operation, or a function on its arguments, in a way of its own. Only one run can be in it at a time.
type Code func(s *Step, args []*Tensor) []*Tensor

// Compiler makes the code for the operation of a step.
type Compiler func(*Step) Code

var (
	functionCompiler Compiler
	takesBuffers     ir.OpTable[bool]
)

// CompileFunctionsWith names what runs each function that has buffers. It is for package initialization.
func CompileFunctionsWith(compile Compiler) { functionCompiler = compile }

// AdmitBuffers says that the meanings of some operations know what to do with a buffer.
// It is for package initialization.
func AdmitBuffers(defs ...*ir.OpDef) {
	for _, def := range defs {
		takesBuffers.Set(def, true)
	}
}

// buffers is what a machine keeps for them.
type buffers struct {
	causes []*Fault
	// unwritten has the cause of the fresh memory of each operation.
	unwritten map[*ir.Op]Cause
	globals   map[string]*Tensor
	stack     []*Allocation
	// allocated counts the bytes that have not been freed.
	allocated   float64
	lastAddress int
	// idle holds the code that is not running.
	idle map[*ir.Op]Code
}

func newBuffers() buffers {
	return buffers{unwritten: map[*ir.Op]Cause{}, globals: map[string]*Tensor{}, idle: map[*ir.Op]Code{}}
}

// RunCompiled runs the operation of the step with code that is made once, and again only for a recursion.
func (s *Step) RunCompiled(compile Compiler, args []*Tensor) []*Tensor {
	m := s.machine
	code := m.idle[s.Op]
	if code == nil {
		code = compile(s)
	}
	delete(m.idle, s.Op)
	results := code(s, args)
	m.idle[s.Op] = code
	return results
}

func isBufferType(t *ir.Type) bool { return t.Kind() == ir.MemRefType }

func isBuffer(t *Tensor) bool { return t.MemRef != nil }

func hasBuffers(function *ir.Op) bool {
	for op := range function.Nested() {
		for i := range op.NumOperands() {
			if isBufferType(op.Operand(i).Type()) {
				return true
			}
		}
	}
	return slices.ContainsFunc(ir.TypesOf(function.Body().Args()), isBufferType)
}

// runFunction runs the function of the step.
func (s *Step) runFunction(args []*Tensor) (results []*Tensor) {
	if functionCompiler == nil || !s.frame.hasBuffers {
		_, results = s.Run(s.Region(0), args...)
		return results
	}
	if len(args) != len(s.Body().Args()) {
		s.Unsupportedf("a region takes %d values, and is given %d", len(s.Body().Args()), len(args))
	}
	s.Scoped(func() { results = s.RunCompiled(functionCompiler, args) })
	return results
}

// Bind gives a value a tensor, for Execute to find.
func (s *Step) Bind(v *ir.Value, t *Tensor) { s.bind(v, s.frame.slot(v), t) }

// For returns a step at which another operation can make faults and memory. It has no operands.
func (s *Step) For(op *ir.Op) *Step { return &Step{Op: op, machine: s.machine, frame: s.frame} }

// compiledDiscount divides what the limit on steps charges for compiled loops. Only they run a whole model
// one element at a time, and the limit must leave room for that.
const compiledDiscount = 4

// ChargeCompiled counts the work, in elements, that compiled code has done.
func (s *Step) ChargeCompiled(work float64) {
	m := s.machine
	defer func(repeating bool) { m.repeating = repeating }(m.repeating)
	m.repeating = true
	m.work += work - work/compiledDiscount
	s.Charge(work / compiledDiscount)
}
