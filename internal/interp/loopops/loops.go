package loopops

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	defineEmitters(map[*ir.OpDef]func(*program, *ir.Op){
		scf.For: (*program).forLoop, scf.Parallel: (*program).parallel, scf.Forall: (*program).forall,
		affine.For: (*program).affineFor, affine.Parallel: (*program).affineParallel,
	})
}

// loop counts from lower to below upper.
type loop struct {
	counter, lower, upper, step *register
	// arithmetic is that of the counter.
	arithmetic scalar.Type
	backwards  bool
}

func indexLoop(counter, lower, upper, step *register) loop {
	return loop{counter: counter, lower: lower, upper: upper, step: step, arithmetic: ir.Index.Scalar()}
}

// nest compiles loops around what body emits, the outermost first.
func (p *program) nest(op *ir.Op, loops []loop, body func()) {
	if len(loops) == 0 {
		body()
		return
	}
	l, code := loops[0], p.apart(func() { p.nest(op, loops[1:], body) })
	counter, mask, cost := l.counter, l.arithmetic.MaxUnsigned(), len(code)+1
	p.emit(func() {
		turns := p.turnsOf(op, &l)
		value, step := l.lower.bits, l.step.bits
		if l.backwards {
			value, step = value+(turns-1)*step, -step
		}
		for range turns {
			counter.bits = value & mask
			run(code)
			p.spend(op, cost)
			value += step
		}
	})
}

func (p *program) turnsOf(op *ir.Op, l *loop) uint64 {
	p.require(op, l.lower)
	p.require(op, l.upper)
	p.require(op, l.step)
	t := l.arithmetic
	if t.Order(l.step.bits, 0) != scalar.Greater {
		p.at(op).Undefinedf("the step is not positive")
	}
	if t.Order(l.lower.bits, l.upper.bits) != scalar.Less {
		return 0
	}
	return (t.Wrap(l.upper.bits-l.lower.bits)-1)/l.step.bits + 1
}

// carrying compiles a loop whose body takes the counter, and then what it has last yielded.
func (p *program) carrying(op *ir.Op, l loop, inits ir.Uses) {
	carried := p.all(op.Body().Args()[1:])
	p.move(carried, p.used(inits))
	p.nest(op, []loop{l}, func() { p.region(op.Region(0), carried) })
	p.move(p.all(op.Results()), carried)
}

func (p *program) forLoop(op *ir.Op) {
	f := scf.ForOp{Op: op}
	if !isScalar(f.Counter().Type()) {
		p.refuse(op, "its counter is too wide")
		return
	}
	l := indexLoop(p.register(f.Counter()), p.register(f.Lower()), p.register(f.Upper()), p.register(f.Step()))
	l.arithmetic = scalar.Type{Width: f.Counter().Type().Width(), Unsigned: f.IsUnsigned()}
	p.carrying(op, l, f.Inits())
}

func (p *program) affineLoop(op *ir.Op, counter *ir.Value, lower, upper affine.Bound, step int64) loop {
	return indexLoop(p.register(counter), p.bound(op, lower, greatest), p.bound(op, upper, least), constant(step))
}

func (p *program) affineFor(op *ir.Op) {
	f := affine.ForOp{Op: op}
	lower, upper := f.Bounds()
	p.carrying(op, p.affineLoop(op, op.Body().Arg(0), lower, upper, f.Step()), f.Inits())
}

// inAnyOrder is nest for loops that promise that their order does not matter. They run backwards, so that a broken
// promise gives another result than the loop that they were made of. But a reduction keeps the order in which it
// rounds, and a body that may print keeps that of its lines.
func (p *program) inAnyOrder(op *ir.Op, loops []loop, reduces bool, body func()) {
	keepsOrder := reduces
	for inner := range op.Nested() {
		keepsOrder = keepsOrder || inner.Def == vector.Print || inner.Def == fn.Call
	}
	for i := range loops {
		loops[i].backwards = !keepsOrder
	}
	p.nest(op, loops, body)
}

func box(counters, lower, upper, steps []*register) (loops []loop) {
	for i, counter := range counters {
		loops = append(loops, indexLoop(counter, lower[i], upper[i], steps[i]))
	}
	return loops
}

func (p *program) parallel(op *ir.Op) {
	f, results, reduce := scf.ParallelOp{Op: op}, p.all(op.Results()), op.Body().Last()
	if reduce.Def != scf.Reduce {
		p.refuse(op, "its reductions have the form of a release before LLVM 18")
		return
	}
	lower, upper, steps := f.Bounds()
	p.move(results, p.used(f.Inits()))
	p.inAnyOrder(op, box(p.all(op.Body().Args()), p.used(lower), p.used(upper), p.used(steps)),
		len(results) > 0, func() {
			p.operations(op.Body())
			for i, region := range reduce.Regions() {
				p.move(p.all(region.Entry().Args()), []*register{results[i], p.register(reduce.Operand(i))})
				p.region(region, results[i:i+1])
			}
		})
}

// forall gives each turn the results themselves, which tensor.parallel_insert_slice writes to.
func (p *program) forall(op *ir.Op) {
	f, results := scf.ForallOp{Op: op}, p.all(op.Results())
	for i, output := range p.used(f.Outputs()) {
		p.emit(func() { results[i].boxed = p.at(op).Clone(output.boxed) })
	}
	p.move(p.all(f.Shared()), results)
	lower, upper, steps := f.Bounds()
	p.inAnyOrder(op, box(p.all(f.Counters()), p.sizes(lower), p.sizes(upper), p.sizes(steps)), false, func() {
		p.operations(op.Body())
		for write := range op.Body().Last().Body().Ops() {
			p.operation(write)
		}
	})
}

// reduction is one of affine.Reductions.
type reduction struct {
	name     string
	kernel   scalar.Kernel
	identity func(scalar.Type) uint64
}

func zero(scalar.Type) uint64 { return 0 }

func notANumber(t scalar.Type) uint64 { return t.FromFloat(math.NaN()) }

var reductions = []reduction{
	{"addf", scalar.AddF, zero}, {"mulf", scalar.MulF, scalar.Type.One},
	{"maximumf", scalar.MaximumF, scalar.Type.Lowest}, {"minimumf", scalar.MinimumF, scalar.Type.Highest},
	{"maxnumf", scalar.MaxNumF, notANumber}, {"minnumf", scalar.MinNumF, notANumber},
	{"addi", scalar.AddI, zero}, {"muli", scalar.MulI, scalar.Type.One},
	{"andi", scalar.AndI, scalar.Type.MaxUnsigned}, {"ori", scalar.OrI, zero}, {"xori", scalar.XOrI, zero},
	{"maxs", scalar.MaxSI, func(t scalar.Type) uint64 { return t.FromInt(t.MinSigned()) }},
	{"mins", scalar.MinSI, func(t scalar.Type) uint64 { return t.FromInt(t.MaxSigned()) }},
	{"maxu", scalar.MaxUI, zero}, {"minu", scalar.MinUI, scalar.Type.MaxUnsigned},
}

func (p *program) affineParallel(op *ir.Op) {
	f, results := affine.ParallelOp{Op: op}, p.all(op.Results())
	var kernels []scalar.Kernel
	for i, t := range op.ResultTypes() {
		name := f.Reduction(i)
		at := slices.IndexFunc(reductions, func(r reduction) bool { return r.name == name })
		if at < 0 || !isScalar(t) || t.IsFloat() != strings.HasSuffix(name, "f") {
			p.refuse(op, fmt.Sprintf("'%s' does not combine values of type '%s'", name, t))
			return
		}
		kernels = append(kernels, reductions[at].kernel)
		p.move(results[i:i+1], []*register{{bits: reductions[at].identity(t.Scalar())}})
	}
	var loops []loop
	lower, upper := f.Bounds()
	for i, step := range f.Steps() {
		loops = append(loops, p.affineLoop(op, op.Body().Arg(i), lower[i], upper[i], step))
	}
	p.inAnyOrder(op, loops, len(results) > 0, func() {
		p.operations(op.Body())
		for i, term := range p.used(op.Body().Last().Operands()) {
			total := &register{}
			types := scalar.Same(op.Result(i).Type().Scalar())
			p.formula(op, interp.Formula{Kernel: kernels[i]}, types, total, []*register{results[i], term})
			p.move(results[i:i+1], []*register{total})
		}
	})
}
