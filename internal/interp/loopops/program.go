// Package loopops gives their meaning to buffers and to the loops over them: memref, bufferization, affine,
// linalg on buffers, and the parallel loops of scf.
//
// Such code computes one element at a time, which the machine would take a microsecond for. So a function that has
// buffers is compiled into closures over registers. Control flow, scalars, loads and stores get instructions of
// their own; every other operation is handed back to the machine.
package loopops

import (
	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

type (
	step   = interp.Step
	tensor = interp.Tensor
)

// emitters compile the operations that have instructions of their own.
var emitters ir.OpTable[func(*program, *ir.Op)]

func defineEmitters(table map[*ir.OpDef]func(*program, *ir.Op)) {
	for def, emit := range table {
		emitters.Set(def, emit)
	}
}

func init() {
	interp.CompileFunctionsWith(compileFunction)
	interp.AdmitBuffers(fn.Call)
	// These have no other meaning, and may also stand in a function without buffers, or in a body on tensors.
	for _, def := range []*ir.OpDef{
		affine.For, affine.If, affine.Parallel, affine.DelinearizeIndex,
		affine.LinearizeIndex, affine.Load, affine.Store,
		scf.Parallel, scf.Forall, memref.Load, memref.Store, memref.AllocaScope,
	} {
		interp.AdmitBuffers(def)
		interp.Define(def, func(s *step) []*tensor { return s.RunCompiled(compileOperation, nil) })
	}
}

// register holds a value: a scalar, with the cause if it has no value, or else a tensor or a buffer.
type register struct {
	bits  uint64
	cause interp.Cause
	boxed *tensor
}

func (r *register) int() int { return int(r.bits) }

func constant(n int64) *register { return &register{bits: uint64(n)} }

type instruction func()

func run(code []instruction) {
	for _, next := range code {
		next()
	}
}

// program is an operation while it is compiled, and the state that its instructions share.
type program struct {
	// step belongs to the current run.
	step      *step
	registers map[*ir.Value]*register
	// code gets the instructions that are emitted.
	code []instruction
	// counters holds the loop counters of each linalg operation, for linalg.index.
	counters map[*ir.Op][]*register
	// unpaid counts the instructions that have run since the machine was last charged.
	unpaid int
}

func newProgram(s *step) *program {
	return &program{step: s, registers: map[*ir.Value]*register{}, counters: map[*ir.Op][]*register{}}
}

func compileFunction(s *step) interp.Code {
	p, params := newProgram(s), s.Body().Args()
	types := interp.Function{Op: s.Op}.Declared().Results()
	results := temporaries(len(types))
	p.region(s.Region(0), results)
	return func(s *step, args []*tensor) []*tensor { return p.start(s, params, args, results, types) }
}

func compileOperation(s *step) interp.Code {
	p, inputs := newProgram(s), inputsOf(s.Op)
	p.operation(s.Op)
	results, types := p.all(s.Results()), s.ResultTypes()
	return func(s *step, _ []*tensor) []*tensor {
		values := make([]*tensor, len(inputs))
		for i, v := range inputs {
			values[i] = s.Of(v)
		}
		return p.start(s, inputs, values, results, types)
	}
}

func inputsOf(op *ir.Op) []*ir.Value { return append(op.Operands().Values(), op.Captured()...) }

func (p *program) start(
	s *step, inputs []*ir.Value, values []*tensor, results []*register, types []*ir.Type,
) []*tensor {
	p.step = s
	for i, v := range inputs {
		p.unbox(p.register(v), v.Type(), values[i])
	}
	run(p.code)
	p.pay(s.Op)
	boxes := make([]*tensor, len(results))
	for i, r := range results {
		boxes[i] = p.box(r, types[i])
	}
	return boxes
}

func isScalar(t *ir.Type) bool { return !t.IsShaped() && t.Storage().IsNumber() }

func (p *program) unbox(r *register, t *ir.Type, value *tensor) {
	if isScalar(t) {
		*r = register{bits: value.At(0), cause: p.step.CauseAt(value, 0)}
	} else {
		r.boxed = value
	}
}

func (p *program) box(r *register, t *ir.Type) *tensor {
	if !isScalar(t) {
		return r.boxed
	}
	value := interp.Scalar(t.Scalar(), r.bits)
	p.step.Taint(value, 0, r.cause)
	return value
}

func (p *program) register(v *ir.Value) *register {
	if p.registers[v] == nil {
		p.registers[v] = &register{}
	}
	return p.registers[v]
}

func (p *program) all(values []*ir.Value) []*register {
	registers := make([]*register, len(values))
	for i, v := range values {
		registers[i] = p.register(v)
	}
	return registers
}

func (p *program) used(operands ir.Uses) []*register { return p.all(operands.Values()) }

func temporaries(count int) []*register {
	registers := make([]*register, count)
	for i := range registers {
		registers[i] = &register{}
	}
	return registers
}

func (p *program) emit(next instruction) { p.code = append(p.code, next) }

// apart returns the instructions that compile emits, and leaves them out of the current code.
func (p *program) apart(compile func()) []instruction {
	outer := p.code
	p.code = nil
	compile()
	inner := p.code
	p.code = outer
	return inner
}

// at returns the step at which an operation fails.
func (p *program) at(op *ir.Op) *step { return p.step.For(op) }

// require ends the run unless a register, which op depends on, has a value.
func (p *program) require(op *ir.Op, r *register) {
	if r.cause != 0 {
		p.at(op).Blame(r.cause)
	}
}

const (
	// instructionWork is the cost of an instruction, in the elements that interp.Step.Charge counts.
	instructionWork = 0.5
	// mostUnpaid is how many instructions run between two charges, so that most iterations make no call.
	mostUnpaid = 1 << 14
	// handOverCost is the cost of running an operation on the machine, in instructions.
	handOverCost = 200
)

// spend counts the instructions of one turn of a loop.
func (p *program) spend(loop *ir.Op, instructions int) {
	p.unpaid += instructions
	if p.unpaid > mostUnpaid {
		p.pay(loop)
	}
}

func (p *program) pay(op *ir.Op) {
	p.at(op).ChargeCompiled(float64(p.unpaid) * instructionWork)
	p.unpaid = 0
}

// operations compiles all of a block but its terminator.
func (p *program) operations(block *ir.Block) {
	for op := block.First(); op != block.Last(); op = op.Next() {
		p.operation(op)
	}
}

func (p *program) operation(op *ir.Op) {
	if emit := emitters.Get(op.Def); emit != nil {
		emit(p, op)
	} else if !p.scalarOperation(op) {
		p.handOver(op)
	}
}

// handOver has the machine run an operation.
func (p *program) handOver(op *ir.Op) {
	if !interp.IsDefined(op.Def) {
		p.refuse(op, "the interpreter has no definition for it")
		return
	}
	inputs, outputs := inputsOf(op), op.Results()
	in, out := p.all(inputs), p.all(outputs)
	p.emit(func() {
		p.spend(op, handOverCost)
		for i, v := range inputs {
			p.step.Bind(v, p.box(in[i], v.Type()))
		}
		p.step.Execute(op)
		for i, v := range outputs {
			p.unbox(out[i], v.Type(), p.step.Of(v))
		}
	})
}

// refuse ends the run if it gets to an operation.
func (p *program) refuse(op *ir.Op, reason string) {
	p.emit(func() { p.at(op).Unsupportedf("%s", reason) })
}

// move copies registers as if all at once.
func (p *program) move(to, from []*register) {
	switch len(to) {
	case 0:
	case 1:
		target, source := to[0], from[0]
		p.emit(func() { *target = *source })
	default:
		saved := make([]register, len(to))
		p.emit(func() {
			for i, source := range from {
				saved[i] = *source
			}
			for i, target := range to {
				*target = saved[i]
			}
		})
	}
}
