package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// program is a body compiled for batches of points. Each value has a register, which holds a column.
type program struct {
	*nest
	registers    map[*ir.Value]int
	numRegisters int
	// sources fill registers from views: operands, values from outside the loops, and loop counters.
	sources      []source
	firstInit    int // among the sources
	instructions []instruction
	yields       []int
	work         float64 // of the instructions, at one point
}

// source is a view of the nest's shape. Without a tensor, it gives its positions themselves.
type source struct {
	interp.View
	register int
	isRead   bool // an init may be only written
}

type instruction struct {
	in  []int
	out int
	run func(out *interp.Column, in []*interp.Column)
}

// runCompiled runs the body on batches of independent points, if all its operations can.
func (n *nest) runCompiled() bool {
	if !n.linear {
		return false
	}
	p := &program{nest: n, registers: map[*ir.Value]int{}}
	for i, arg := range n.Body().Args() {
		if arg.IsUsed() || i >= n.numInputs {
			p.sources = append(p.sources, source{n.views[i], p.define(arg), arg.IsUsed()})
		}
	}
	p.firstInit = len(p.sources) - len(n.views[n.numInputs:])
	for op := range n.Body().Ops() {
		if !p.compile(op) {
			return false
		}
	}
	p.run()
	return true
}

func (p *program) define(v *ir.Value) int {
	p.registers[v] = p.numRegisters
	p.numRegisters++
	return p.registers[v]
}

// varies reports whether a value depends on the point.
func (p *program) varies(v *ir.Value) bool {
	_, ok := p.registers[v]
	return ok && v.Block() == p.Body()
}

// use returns the registers of scalar operands.
func (p *program) use(operands ir.Uses) (registers []int) {
	for _, v := range operands.Values() {
		if _, ok := p.registers[v]; !ok {
			p.sources = append(p.sources, source{p.Of(v).Broadcast(p.sizes), p.define(v), true})
		}
		registers = append(registers, p.registers[v])
	}
	return registers
}

func (p *program) compile(op *ir.Op) bool {
	formulas, operands := interp.FormulasOf(op), op.Operands()
	switch {
	case op.Def == linalg.Yield:
		p.yields = p.use(operands)
	case op.Def == linalg.Index:
		counter := interp.Layout{Shape: p.sizes, Strides: make([]int, len(p.sizes))}
		counter.Strides[linalg.IndexOp{Op: op}.Loop()] = 1
		p.sources = append(p.sources, source{interp.View{Layout: counter}, p.define(op.Result(0)), true})
	case op.IsPure() && len(op.Regions()) == 0 && !slices.ContainsFunc(operands.Values(), p.varies):
		p.Execute(op)
	case op.Def == tensor.Extract:
		read := extract(p.Machine().Step(op), p.Of(op.Operand(0)))
		p.work += float64(len(operands))
		p.instructions = append(p.instructions, instruction{p.use(operands[1:]), p.define(op.Result(0)), read})
	case op.NumResults() == 0 || slices.ContainsFunc(op.ResultTypes(), (*ir.Type).IsShaped):
		return false
	case op.Def == builtin.UnrealizedCast && len(operands) == 1 &&
		op.Operand(0).Type().Scalar().Width == op.Type().Scalar().Width:
		p.registers[op.Result(0)] = p.use(operands)[0]
	default:
		for i, formula := range formulas {
			types := scalar.Types{In: p.Elem(op.Operand(0).Type()), Out: p.Elem(op.Result(i).Type())}
			compute := formula.For(op, types)
			p.work += compute.Work()
			p.instructions = append(p.instructions, instruction{p.use(operands), p.define(op.Result(i)), compute.Apply})
		}
		return formulas != nil
	}
	return true
}

func extract(at *interp.Step, t *interp.Tensor) func(out *interp.Column, indices []*interp.Column) {
	return func(out *interp.Column, indices []*interp.Column) {
		for _, column := range indices {
			column.RequireValues()
		}
		values := out.Reset(len(indices[0].Values))
		for i := range values {
			position := 0
			for axis, size := range t.Shape {
				position = position*size + at.RequireIndex(int(indices[axis].Values[i]), size)
			}
			values[i] = t.At(position)
		}
	}
}
