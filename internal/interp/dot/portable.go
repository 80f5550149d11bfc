package dot

import "tosa-opt/internal/interp"

const (
	// A tile of sums stays in registers while its terms go by.
	tileRows, tileColumns = 2, 4
	// blockRows rows of a are laid side by side, and meet each panel of b while that is in the cache.
	blockRows = 16

	// The cost of one term, in the elements that interp.Step.Charge counts.
	blockedWork, directWork, roundedWork = 0.06, 0.25, 10
)

// times multiplies. The conversion forbids the compiler to fuse that with an addition, which would round less.
func times[T number](a, b T) T { return T(a * b) } //nolint:unconvert // see above

// direct reads the operands where they lie. It suits depthwise convolutions and
// matrix-vector products, which use each element too seldom to repay packing it.
func (p product[T]) direct(s *interp.Step, round func(T) T) {
	work := directWork
	if round != nil {
		work = roundedWork
	}
	columns, aTerms, bTerms := len(p.sum.columns), p.a.terms, p.b.terms[:len(p.a.terms)]
	s.Each(len(p.sum.rows)*columns, work*float64(len(p.sum.batches)*len(aTerms)), func(i int) {
		row, column := i/columns, i%columns
		for batch, position := range p.sum.batches {
			sum := &p.sum.data[position+p.sum.rows[row]+p.sum.columns[column]]
			a := p.a.batches[batch] + p.a.rows[row]
			b := p.b.batches[batch] + p.b.columns[column]
			total := *sum
			for k, term := range aTerms {
				if product := times(p.a.data[a+term], p.b.data[b+bTerms[k]]); round == nil {
					total += product
				} else {
					total = round(total + round(product))
				}
			}
			*sum = total
		}
	})
}

// blocked copies the operands into the order in which tile reads them.
func (p product[T]) blocked(s *interp.Step) {
	rows, terms := len(p.sum.rows), len(p.a.terms)
	panels := (len(p.sum.columns) + tileColumns - 1) / tileColumns
	s.Reserve(panels*terms, 8*tileColumns)
	b := make([][tileColumns]T, panels*terms)
	for batch := range p.sum.batches {
		s.Each(len(p.sum.columns), directWork*float64(terms), func(column int) {
			panel := b[column/tileColumns*terms:][:terms]
			first := p.b.batches[batch] + p.b.columns[column]
			for k, term := range p.b.terms {
				panel[k][column%tileColumns] = p.b.data[first+term]
			}
		})
		s.Spread((rows+blockRows-1)/blockRows,
			blockedWork*float64(blockRows*tileColumns*len(b)), func(blocks interp.Batches) {
				a := make([][tileRows]T, blockRows/tileRows*terms)
				for start, count := range blocks {
					for block := start; block < start+count; block++ {
						p.block(batch, block*blockRows, min((block+1)*blockRows, rows), a, b)
					}
				}
			})
	}
}

// block computes some rows of one batch. It packs them into a; b is packed already.
func (p product[T]) block(batch, firstRow, endRow int, a [][tileRows]T, b [][tileColumns]T) {
	terms := len(p.a.terms)
	for row := firstRow; row < endRow; row++ {
		strip, first := a[(row-firstRow)/tileRows*terms:][:terms], p.a.batches[batch]+p.a.rows[row]
		for k, term := range p.a.terms {
			strip[k][row%tileRows] = p.a.data[first+term]
		}
	}
	data := p.sum.data[p.sum.batches[batch]:]
	for column := 0; column < len(p.sum.columns); column += tileColumns {
		columns := p.sum.columns[column:min(column+tileColumns, len(p.sum.columns))]
		for row := firstRow; row < endRow; row += tileRows {
			rows := p.sum.rows[row:min(row+tileRows, endRow)]
			var sums [tileRows][tileColumns]T
			for i, r := range rows {
				for j, c := range columns {
					sums[i][j] = data[r+c]
				}
			}
			tile(&sums, a[(row-firstRow)/tileRows*terms:][:terms], b[column/tileColumns*terms:][:terms])
			for i, r := range rows {
				for j, c := range columns {
					data[r+c] = sums[i][j]
				}
			}
		}
	}
}

func tile[T number](sums *[tileRows][tileColumns]T, a [][tileRows]T, b [][tileColumns]T) {
	s00, s01, s02, s03 := sums[0][0], sums[0][1], sums[0][2], sums[0][3]
	s10, s11, s12, s13 := sums[1][0], sums[1][1], sums[1][2], sums[1][3]
	b = b[:len(a)]
	for k := range a {
		x, y := &a[k], &b[k]
		s00, s01, s02, s03 = s00+times(x[0], y[0]), s01+times(x[0], y[1]), s02+times(x[0], y[2]), s03+times(x[0], y[3])
		s10, s11, s12, s13 = s10+times(x[1], y[0]), s11+times(x[1], y[1]), s12+times(x[1], y[2]), s13+times(x[1], y[3])
	}
	*sums = [tileRows][tileColumns]T{{s00, s01, s02, s03}, {s10, s11, s12, s13}}
}
