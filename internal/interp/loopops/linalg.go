package loopops

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	algebra "tosa-opt/internal/ir/affine"
)

func init() {
	for _, def := range linalg.StructuredDefs() {
		emitters.Set(def, (*program).structured)
	}
	emitters.Set(linalg.Index, func(p *program, op *ir.Op) {
		if counters := p.counters[op.Parent()]; counters != nil {
			p.move(p.all(op.Results()), counters[linalg.IndexOp{Op: op}.Loop():])
		} else {
			p.handOver(op)
		}
	})
}

func isBuffer(t *ir.Type) bool { return t.Kind() == ir.MemRefType }

// structured runs an operation on buffers as the loops that it stands for, so that operands may overlap.
func (p *program) structured(op *ir.Op) {
	types, nest := op.Operands().Types(), linalg.Structured{Op: op}.Nest()
	hasSymbols := slices.ContainsFunc(nest.Maps, func(m *ir.Attr) bool { return m.AffineMap().NumSymbols > 0 })
	if !slices.ContainsFunc(types, isBuffer) || slices.ContainsFunc(types, (*ir.Type).IsTensor) || hasSymbols {
		p.handOver(op)
		return
	}
	operands, args := p.used(op.Operands()), p.all(op.Body().Args())
	counters, sizes := temporaries(len(nest.Iterators)), temporaries(len(nest.Iterators))
	p.counters[op] = counters
	p.emit(func() { p.measure(op, nest, operands, sizes) })
	var loops []loop
	for i, counter := range counters {
		loops = append(loops, indexLoop(counter, constant(0), sizes[i], constant(1)))
	}
	p.nest(op, loops, func() {
		accesses := make([]*access, len(operands))
		for i, t := range types {
			if !isBuffer(t) {
				p.move(args[i:i+1], operands[i:])
				continue
			}
			accesses[i] = &access{p, op, t.Elem(), operands[i], p.subscripts(op, nest.Maps[i].AffineMap(), counters)}
			if i < len(args) && op.Body().Arg(i).IsUsed() {
				p.load(accesses[i], args[i])
			}
		}
		p.operations(op.Body())
		for i, element := range p.used(op.Body().Last().Operands()) {
			p.store(accesses[linalg.Structured{Op: op}.NumInputs()+i], element)
		}
	})
}

// measure gives each loop its size, which every axis that it runs along must have.
func (p *program) measure(op *ir.Op, nest linalg.Nest, operands, sizes []*register) {
	for loop, size := range sizes {
		place, ok := nest.Extent(loop)
		if !ok {
			p.at(op).Unsupportedf("no operand gives the size of loop %d", loop)
		}
		size.bits = uint64(operands[place.Operand].boxed.Shape[place.Axis])
	}
	for i, m := range nest.Maps {
		for axis, e := range m.AffineMap().Results {
			if size := operands[i].boxed.Shape[axis]; e.Kind == algebra.Dimension && size != sizes[e.Position].int() {
				p.at(op).Undefinedf("loop %d has size %d, but runs over an axis of size %d",
					e.Position, sizes[e.Position].int(), size)
			}
		}
	}
}
