package dot

import (
	"slices"
	"sync"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/scalar"
)

const (
	// tallestBlock rows meet each panel: enough to repay packing it, and few enough for their sums to
	// stay in the cache.
	tallestBlock = 96 * simd.TileRows
	// panelTerms is the length of a panel that fits the first cache.
	panelTerms = 256

	// The cost of one term, and of packing one word, in the elements that interp.Step.Charge counts.
	vectorWork, packWork = blockedWork / interp.VectorDiscount, 0.25
)

// axes sorts the axes of a product by the part that they play in simd.Products.
type axes struct {
	batches, rows, columns, terms []int
	lanewise                      bool
}

// sortAxes chooses as columns the axes along which the sums lie side by side, while a either stays
// or does so too. It fails if there are none. Nothing is asked of b, which is packed.
func sortAxes(sum, a, b interp.Layout) (x axes, ok bool) {
	var others []int
	for axis, size := range sum.Shape {
		if size > 1 {
			others = append(others, axis)
		}
	}
	for width := 1; ; {
		i := slices.IndexFunc(others, func(axis int) bool { return sum.Strides[axis] == width })
		if i < 0 {
			break
		}
		axis := others[i]
		x.lanewise = x.lanewise || width == 1 && a.Strides[axis] == 1 && b.Strides[axis] != 0
		if x.lanewise && a.Strides[axis] != width || !x.lanewise && a.Strides[axis] != 0 {
			break
		}
		x.columns, others, width = slices.Insert(x.columns, 0, axis), slices.Delete(others,
			i, i+1), width*sum.Shape[axis]
	}
	for _, axis := range others {
		switch {
		case sum.Strides[axis] == 0:
			x.terms = append(x.terms, axis)
		case b.Strides[axis] == 0:
			x.rows = append(x.rows, axis)
		default:
			x.batches = append(x.batches, axis)
		}
	}
	return x, len(x.columns) > 0
}

// accumulateInVectors is Accumulate for the types and layouts that package simd has a kernel for.
// It costs the same number of steps on a processor that lacks the kernel.
func accumulateInVectors(s *interp.Step, sum interp.View, a, b Factor) bool {
	elem := sum.Tensor.Elem
	suits := func(f Factor) bool {
		if t := f.Tensor.Elem; elem.IsFloat() {
			return elem.Format == scalar.F32 && t.IsFloat() && t.Width <= elem.Width
		}
		return elem.Width == 32 && !f.Tensor.Elem.IsFloat() && f.Tensor.Elem.Width == 8 && f.magnitude() < 1<<15
	}
	if !suits(a) || !suits(b) {
		return false
	}
	x, ok := sortAxes(sum.Layout, a.Layout, b.Layout)
	if !ok {
		a, b = b, a
		x, ok = sortAxes(sum.Layout, a.Layout, b.Layout)
		if !ok {
			return false
		}
	}
	terms, rows := float64(interp.Count(sum.Shape)), float64(interp.Count(sum.Axes(x.rows).Shape))
	work := terms * (vectorWork + packWork/min(rows, tallestBlock))
	s.Prepay(work, func() {
		if simd.PanelWidth() == 0 {
			accumulatePortably(s, sum, a, b)
			return
		}
		v := vectorProduct{axes: x, sum: sum, a: a.View, panels: panels{Factor: b}}
		if elem.IsFloat() {
			v.a.Tensor, v.panels.Tensor = s.Cast(a.Tensor, elem), s.Cast(b.Tensor, elem)
		} else {
			v.a.Tensor = centered(s, a)
		}
		v.run(s)
	})
	return true
}

// centered returns the integers of a factor as simd.Products takes them.
func centered(s *interp.Step, f Factor) *interp.Tensor {
	const piece = 16 << 10
	in, out := f.Tensor.Bytes(), s.Blank(scalar.Type{Width: 16}, f.Tensor.Len()+simd.WidestPanel)
	s.Each((len(in)+piece-1)/piece, float64(min(len(in), piece))/(2*interp.VectorDiscount), func(i int) {
		simd.Center(out.Bytes()[2*i*piece:], in[i*piece:min((i+1)*piece, len(in))], f.Tensor.Elem, f.ZeroPoint)
	})
	return out
}

// vectorProduct reads a and the sums where they lie, and packs b a panel at a time.
type vectorProduct struct {
	axes
	sum, a interp.View
	panels panels
}

// workspace is what one core needs for a block.
type workspace struct {
	panel          [panelTerms * simd.WidestPanel]uint32
	sumRows, aRows []int
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// run spreads tasks over the cores, each a block of rows by a panel of columns in one batch.
func (v *vectorProduct) run(s *interp.Step) {
	count := func(axes []int) int { return interp.Count(v.sum.Axes(axes).Shape) }
	rows, columns, width := count(v.rows), count(v.columns), simd.PanelWidth()
	s.Reserve(count(v.terms), 4*8)
	s.Reserve(columns, 8)
	integers := !v.sum.Tensor.Elem.IsFloat()
	aTerms := v.panels.lay(v.axes, v.a.Axes(v.terms).Positions(), integers && !v.lanewise)
	blocks, panels := (rows+tallestBlock-1)/tallestBlock, (columns+width-1)/width
	work := float64(len(aTerms)*min(columns, width)) * (packWork + vectorWork*float64(rows/blocks))
	work += float64(rows/blocks*min(columns, width)) / interp.VectorDiscount
	sumRows, aRows := v.sum.Axes(v.rows), v.a.Axes(v.rows)
	sumBatches := v.sum.Axes(v.batches)
	aBatches := v.a.Axes(v.batches)
	bBatches := v.panels.Axes(v.batches)
	s.Spread(count(v.batches)*blocks*panels, work, func(batches interp.Batches) {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		p := simd.Products{
			Integers: integers, Lanewise: v.lanewise, Sum: v.sum.Tensor.Bytes(),
			A: v.a.Tensor.Bytes(), Panel: w.panel[:],
		}
		for start, length := range batches {
			for task := start; task < start+length; task++ {
				batch, block, column := task/panels/blocks, task/panels%blocks, task%panels*width
				sumRows, aRows := sumRows, aRows
				sumRows.Offset, aRows.Offset = v.sum.Offset+sumBatches.Position(batch)+
					column, v.a.Offset+aBatches.Position(batch)
				if v.lanewise {
					aRows.Offset += column
				}
				top, bottom := block*rows/blocks, (block+1)*rows/blocks
				w.sumRows, w.aRows = wholeTiles(w.sumRows, sumRows, top,
					bottom), wholeTiles(w.aRows, aRows, top, bottom)
				p.SumRows, p.ARows, p.Columns = w.sumRows, w.aRows, min(width, columns-column)
				for term := 0; term < len(aTerms); term += panelTerms {
					p.Terms = aTerms[term:min(term+panelTerms, len(aTerms))]
					v.panels.pack(p.Panel, bBatches.Position(batch), column, p.Columns, term, len(p.Terms))
					p.Accumulate()
				}
			}
		}
	})
}

// wholeTiles puts the positions of some rows in a slice, and repeats the last to fill its tile.
func wholeTiles(positions []int, rows interp.Layout, top, bottom int) []int {
	positions = rows.AppendPositions(positions[:0], top, bottom)
	for len(positions)%simd.TileRows != 0 {
		positions = append(positions, positions[len(positions)-1])
	}
	return positions
}
