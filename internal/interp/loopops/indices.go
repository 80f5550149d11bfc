package loopops

import (
	"slices"

	"tosa-opt/internal/dialect/affine"
	tensors "tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	algebra "tosa-opt/internal/ir/affine"
)

func init() {
	extreme := func(pick func(a, b int) int) func(*program, *ir.Op) {
		return func(p *program, op *ir.Op) {
			value := p.bound(op, affine.Bound{Map: affine.MapOf(op), Operands: op.Operands()}, pick)
			p.move(p.all(op.Results()), []*register{value})
		}
	}
	defineEmitters(map[*ir.OpDef]func(*program, *ir.Op){
		affine.Apply: (*program).apply, affine.Min: extreme(least), affine.Max: extreme(greatest),
		affine.DelinearizeIndex: (*program).delinearize, affine.LinearizeIndex: (*program).linearize,
	})
}

func least(a, b int) int    { return min(a, b) }
func greatest(a, b int) int { return max(a, b) }

func (p *program) apply(op *ir.Op) {
	m, out := affine.MapOf(op), p.register(op.Result(0))
	if value := p.expression(op, m, m.Results[0], p.used(op.Operands()), out); value != out {
		p.move([]*register{out}, []*register{value})
	}
}

// subscripts returns the results of a map.
func (p *program) subscripts(op *ir.Op, m *algebra.Map, inputs []*register) (results []*register) {
	for _, e := range m.Results {
		results = append(results, p.expression(op, m, e, inputs, &register{}))
	}
	return results
}

// expression compiles an expression of a map, and returns its register: out, unless it is a constant or an input.
func (p *program) expression(op *ir.Op, m *algebra.Map, e *algebra.Expr, inputs []*register, out *register) *register {
	switch e.Kind {
	case algebra.Constant:
		return constant(e.Value)
	case algebra.Dimension:
		return inputs[e.Position]
	case algebra.Symbol:
		return inputs[m.NumDims+e.Position]
	default:
		lhs := p.expression(op, m, e.LHS, inputs, &register{})
		rhs := p.expression(op, m, e.RHS, inputs, &register{})
		return p.binary(op, e.Kind, lhs, rhs, out)
	}
}

func (p *program) binary(op *ir.Op, kind algebra.Kind, a, b, out *register) *register {
	switch kind {
	case algebra.Add:
		p.emit(func() { out.bits, out.cause = a.bits+b.bits, max(a.cause, b.cause) })
	case algebra.Mul:
		p.emit(func() { out.bits, out.cause = a.bits*b.bits, max(a.cause, b.cause) })
	default:
		division := algebra.Binary(kind, algebra.Sym(0), algebra.Sym(1))
		p.emit(func() {
			p.require(op, b)
			result, ok := division.Eval(nil, []int64{int64(a.bits), int64(b.bits)})
			if !ok {
				p.at(op).Undefinedf("it divides by a number that is not positive")
			}
			out.bits, out.cause = uint64(result), a.cause
		})
	}
	return out
}

// bound returns the register that holds the least or the greatest result of a map.
func (p *program) bound(op *ir.Op, b affine.Bound, pick func(a, b int) int) *register {
	candidates := p.subscripts(op, b.Map, p.used(b.Operands))
	if len(candidates) == 1 {
		return candidates[0]
	}
	out := &register{}
	p.emit(func() {
		*out = *candidates[0]
		for _, other := range candidates[1:] {
			out.bits, out.cause = uint64(pick(out.int(), other.int())), max(out.cause, other.cause)
		}
	})
	return out
}

func (p *program) sizes(list tensors.Sizes) (registers []*register) {
	for _, size := range list {
		if size.IsStatic() {
			registers = append(registers, constant(size.N))
		} else {
			registers = append(registers, p.register(size.Value))
		}
	}
	return registers
}

// innerSizes returns the basis of a linear index without the size of the first axis, which bounds nothing.
func (p *program) innerSizes(op *ir.Op, axes int) []*register {
	basis := p.sizes(affine.BasisOf(op))
	return basis[len(basis)-(axes-1):]
}

func (p *program) delinearize(op *ir.Op) {
	rest, indices := p.register(op.Operand(0)), p.all(op.Results())
	for axis, size := range slices.Backward(p.innerSizes(op, len(indices))) {
		p.binary(op, algebra.Mod, rest, size, indices[axis+1])
		rest = p.binary(op, algebra.FloorDiv, rest, size, &register{})
	}
	p.move(indices[:1], []*register{rest})
}

func (p *program) linearize(op *ir.Op) {
	indices := p.used(op.OperandSegment(0))
	total := indices[0]
	for axis, size := range p.innerSizes(op, len(indices)) {
		scaled := p.binary(op, algebra.Mul, total, size, &register{})
		total = p.binary(op, algebra.Add, scaled, indices[axis+1], &register{})
	}
	p.move(p.all(op.Results()), []*register{total})
}
