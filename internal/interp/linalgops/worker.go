package linalgops

import "tosa-opt/internal/interp"

const (
	// columnWork is the cost of starting on a column, whatever its length.
	columnWork = 4
	// sourceWork is the cost of loading or storing an element.
	sourceWork = 1.0 / interp.VectorDiscount
)

// run takes a batch of independent points through every turn of the other loops, in their order.
func (p *program) run() {
	independent, others := p.independentLoops()
	whole := interp.RowMajor(p.sizes)
	points, turns := whole.Axes(independent).Shape, interp.Count(whole.Axes(others).Shape)
	starts := float64(len(p.sources)+len(p.instructions)) * columnWork / float64(interp.Count(points))
	p.SpreadRows(points, float64(turns)*(p.work+float64(len(p.views))*sourceWork+starts), func(batches interp.Batches) {
		interp.WithColumns(p.numRegisters, func(columns []interp.Column) {
			w := worker{program: p, columns: columns, changed: make([]bool, len(columns))}
			for _, source := range p.sources {
				across := interp.View{Tensor: source.Tensor, Layout: source.Axes(independent)}
				across.Offset = source.Offset
				w.splits = append(w.splits, split{across.Cursor(), source.Axes(others)})
			}
			for start, count := range batches {
				for _, view := range w.splits {
					view.Seek(start, count)
				}
				for turn := range turns {
					w.step(turn)
				}
			}
		})
	})
}

// split is a view taken apart: a cursor over the independent loops, and a layout of the others.
type split struct {
	*interp.Cursor
	turns interp.Layout
}

// worker is the state of a program on one goroutine.
type worker struct {
	*program
	splits  []split // of the sources
	columns []interp.Column
	// changed says which registers differ from the step before. What depends on the others alone, such as
	// the rounding term of each channel's scale, is not computed again.
	changed  []bool
	operands []*interp.Column
}

func (w *worker) step(turn int) {
	for i, source := range w.sources {
		if reader := w.splits[i]; source.isRead {
			w.changed[source.register] = reader.Load(&w.columns[source.register], reader.turns.Position(turn))
		}
	}
	for i := range w.instructions {
		instruction, changed := &w.instructions[i], false
		w.operands = w.operands[:0]
		for _, register := range instruction.in {
			w.operands = append(w.operands, &w.columns[register])
			changed = changed || w.changed[register]
		}
		w.changed[instruction.out] = changed
		if changed {
			instruction.run(&w.columns[instruction.out], w.operands)
		}
	}
	for i, register := range w.yields {
		column, writer := &w.columns[register], w.splits[w.firstInit+i]
		column.RequireValues()
		writer.Store(column.Values, writer.turns.Position(turn))
	}
}
