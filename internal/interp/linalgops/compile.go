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
	instructions []instruction
	yields       []int
	work         float64 // of the formulas, at one point
}

// source is a view of the nest's shape. Without a tensor, it gives its positions themselves.
type source struct {
	interp.View
	register int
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
		if arg.IsUsed() {
			p.sources = append(p.sources, source{n.views[i], p.define(arg)})
		}
	}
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
			p.sources = append(p.sources, source{p.Of(v).Broadcast(p.sizes), p.define(v)})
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
		p.sources = append(p.sources, source{interp.View{Layout: counter}, p.define(op.Result(0))})
	case op.IsPure() && len(op.Regions()) == 0 && !slices.ContainsFunc(operands.Values(), p.varies):
		p.Execute(op)
	case op.Def == tensor.Extract:
		read := extract(p.Machine().Step(op), p.Of(op.Operand(0)))
		p.instructions = append(p.instructions, instruction{p.use(operands[1:]), p.define(op.Result(0)), read})
	case op.NumResults() == 0 || slices.ContainsFunc(op.ResultTypes(), (*ir.Type).IsShaped):
		return false
	case op.Def == builtin.UnrealizedCast && len(operands) == 1 && op.Operand(0).Type().Scalar().Width == op.Type().Scalar().Width:
		p.registers[op.Result(0)] = p.use(operands)[0]
	default:
		for i, formula := range formulas {
			types := scalar.Types{In: p.Elem(op.Operand(0).Type()), Out: p.Elem(op.Result(i).Type())}
			p.work += interp.Work(types)
			apply := func(out *interp.Column, in []*interp.Column) { formula.Apply(op, types, out, in) }
			p.instructions = append(p.instructions, instruction{p.use(operands), p.define(op.Result(i)), apply})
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

// split is a view taken apart: a cursor over the independent loops, and a layout of the others.
type split struct {
	*interp.Cursor
	turns interp.Layout
}

// run takes a batch of independent points through every turn of the other loops, in their order.
func (p *program) run() {
	independent, others := p.independentLoops()
	splitView := func(v interp.View) split {
		across := interp.View{Tensor: v.Tensor, Layout: v.Axes(independent)}
		across.Offset = v.Offset
		return split{across.Cursor(), v.Axes(others)}
	}
	whole := interp.RowMajor(p.sizes)
	points, turns := interp.Count(whole.Axes(independent).Shape), interp.Count(whole.Axes(others).Shape)
	work := float64(turns) * (p.work + float64(len(p.sources)+len(p.instructions)+1)*(0.25+4/float64(points)))
	p.Spread(points, work, func(batches interp.Batches) {
		w := worker{program: p, columns: make([]interp.Column, p.numRegisters)}
		for _, source := range p.sources {
			w.readers = append(w.readers, splitView(source.View))
		}
		for _, init := range p.views[p.numInputs:] {
			w.writers = append(w.writers, splitView(init))
		}
		for start, count := range batches {
			for _, view := range slices.Concat(w.readers, w.writers) {
				view.Seek(start, count)
			}
			for turn := range turns {
				w.step(turn)
			}
		}
	})
}

// worker is the state of a program on one goroutine.
type worker struct {
	*program
	columns          []interp.Column
	readers, writers []split
	operands         []*interp.Column
}

func (w *worker) step(turn int) {
	for i, source := range w.sources {
		column, reader := &w.columns[source.register], w.readers[i]
		if delta := reader.turns.Position(turn); source.Tensor != nil {
			reader.Load(column, delta)
		} else {
			for k := range column.Reset(len(reader.Positions)) {
				column.Values[k] = uint64(reader.Positions[k] + delta)
			}
		}
	}
	for _, instruction := range w.instructions {
		w.operands = w.operands[:0]
		for _, register := range instruction.in {
			w.operands = append(w.operands, &w.columns[register])
		}
		instruction.run(&w.columns[instruction.out], w.operands)
	}
	for i, writer := range w.writers {
		column := &w.columns[w.yields[i]]
		column.RequireValues()
		writer.Store(column.Values, writer.turns.Position(turn))
	}
}
