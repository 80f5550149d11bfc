package dot

import (
	"sync"
	"sync/atomic"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
)

// workspace is what one core needs for a block.
type workspace struct {
	panel          [panelTerms * simd.WidestPanel]uint32
	sumRows, aRows simd.Rows

	// With an epilogue, the sums of a block lie here, in the rows of ownRows.
	sums     [4 * tallestBlock * simd.WidestPanel]byte
	ownRows  simd.Rows
	start    [simd.WidestPanel]uint32
	epilogue simd.Epilogue
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// run spreads tasks over the cores, each a block of rows by a panel of columns in one batch.
// It reports whether it is sure of the results, as it always is without an epilogue.
func (v *vectorProduct) run(s *interp.Step) (sure bool) {
	v.widen(s)
	rows, columns, width := v.count(v.rows), v.count(v.columns), simd.PanelWidth()
	s.Reserve(v.count(v.terms), 4*8)
	s.Reserve(columns, 8)
	v.aTerms = v.panels.lay(v.axes, v.a.Axes(v.terms).Positions(), v.integers && !v.lanewise)
	blocks, panels := (rows+tallestBlock-1)/tallestBlock, (columns+width-1)/width
	work := float64(len(v.aTerms)*min(columns, width)) * (packWork + vectorWork*float64(rows/blocks))
	work += float64(rows/blocks*min(columns, width)) / interp.VectorDiscount
	sumBatches := v.sum.Axes(v.batches)
	aBatches := v.a.Axes(v.batches)
	bBatches := v.panels.Axes(v.batches)
	var doubtful atomic.Bool
	s.Spread(v.count(v.batches)*blocks*panels, work, func(batches interp.Batches) {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		laid := -1
		for start, length := range batches {
			for task := start; task < start+length; task++ {
				batch, block, column := task/panels/blocks, task/panels%blocks, task%panels*width
				if block != laid {
					v.layRows(w, block*rows/blocks, (block+1)*rows/blocks)
					laid = block
				}
				at := corner{
					sum: v.sum.Offset + sumBatches.Position(batch) + column,
					a:   v.a.Offset + aBatches.Position(batch),
					b:   bBatches.Position(batch), column: column,
				}
				if !v.runBlock(w, at, min(width, columns-column)) {
					doubtful.Store(true)
				}
			}
		}
	})
	return !doubtful.Load()
}

// corner is where a block starts: its positions in each tensor, before those of its rows, and its first column.
type corner struct{ sum, a, b, column int }

func (v *vectorProduct) layRows(w *workspace, top, bottom int) {
	w.sumRows.Set(v.sum.Axes(v.rows).AppendPositions(w.sumRows.Room(), top, bottom))
	w.aRows.Set(v.a.Axes(v.rows).AppendPositions(w.aRows.Room(), top, bottom))
	if v.epilogue != nil {
		own := interp.Layout{Shape: []int{w.sumRows.Len()}, Strides: []int{simd.PanelWidth()}}
		w.ownRows.Set(own.AppendPositions(w.ownRows.Room(), 0, w.sumRows.Len()))
	}
}

func (v *vectorProduct) runBlock(w *workspace, at corner, columns int) (sure bool) {
	if v.lanewise {
		at.a += at.column
	}
	sums := v.sum.Tensor.Bytes()
	p := simd.Products{
		Integers: v.integers, Lanewise: v.lanewise, Columns: columns, Panel: w.panel[:],
		Sum: sums, SumRows: w.sumRows.Moved(at.sum), A: v.a.Tensor.Bytes(), ARows: w.aRows.Moved(at.a),
	}
	if v.epilogue != nil {
		v.epilogue.load(w, at.sum, columns)
		p.Sum, p.SumRows, p.Start = w.sums[:], w.ownRows, &w.start
	}
	for term := 0; term < len(v.aTerms); term += panelTerms {
		p.Terms = v.aTerms[term:min(term+panelTerms, len(v.aTerms))]
		v.panels.pack(p.Panel, at.b, at.column, columns, term, len(p.Terms))
		p.Accumulate()
		p.Start = nil
	}
	return v.epilogue == nil || w.epilogue.Apply(sums, w.sumRows.Moved(at.sum), w.sums[:], columns)
}
