package simd

import (
	"slices"

	"tosa-opt/internal/scalar"
)

// Epilogue makes results of the sums of one panel, while those are in the cache.
// An f32 gets a bias, and is clamped. An integer is scaled, gets a zero point, and is clamped to a signed byte.
type Epilogue struct {
	Integers bool
	// Low and High are the bounds, as 32 bits. For floats, Low is not -0 and High is no zero.
	Low, High uint32
	ZeroPoint int32
	// Bias is for floats, by column.
	Bias [WidestPanel]uint32

	// The kernel takes the upper half of ((sum << left) × multiplier + rounding), and shifts that right.
	// For a negative sum, it takes ifNegative from the rounding.
	left, multiplier, ifNegative, right [WidestPanel]uint32
	evenRounding, oddRounding           [WidestPanel / 2]uint64
	// doubts is not zero for a column with a NaN, or with a sum that is too large to scale.
	doubts [WidestPanel]uint32
}

// SetScale gives a column a scale with a multiplier of 32 bits, which has passed Check.
func (e *Epilogue) SetScale(column int, scale scalar.Scale) {
	const half = 32
	shift := uint32(scale.Shift)
	e.multiplier[column] = uint32(scale.Multiplier)
	e.left[column], e.right[column] = half-min(shift, half), max(shift, half)-half
	rounding := uint64(1) << (max(shift, half) - 1)
	e.ifNegative[column] = 0
	if scale.DoubleRound && shift >= half {
		rounding += 1 << 30
		e.ifNegative[column] = 1 << 31
	}
	if column%2 == 0 {
		e.evenRounding[column/2] = rounding
	} else {
		e.oddRounding[column/2] = rounding
	}
}

// Apply writes the results of some columns to the rows of out. The sums have PanelWidth in each row, and
// are overwritten. It reports whether it is sure of the results, and panics unless all rows lie in the slices.
func (e *Epilogue) Apply(out []byte, rows Rows, sums []byte, columns int) (sure bool) {
	size, width, lanes := 4, PanelWidth(), PanelWidth()/2
	if e.Integers {
		size = 1
	}
	if columns > width || len(rows.positions) == 0 || len(sums) < 4*width*len(rows.positions) ||
		rows.least < 0 || (rows.greatest+columns)*size > len(out) {
		panic("simd: an epilogue leaves its operands")
	}
	for first := 0; first < columns; first += lanes {
		if columns-first >= lanes {
			runEpilogue(e, first, &sums[4*first], &out[size*(rows.offset+first)], rows.positions)
			continue
		}
		// A whole vector would write beyond the last column, so the results go in the place of their sums first.
		runEpilogue(e, first, &sums[4*first], nil, rows.positions)
		for i, position := range rows.positions {
			position += rows.offset
			copy(out[size*(position+first):size*(position+columns)], sums[4*(i*width+first):])
		}
	}
	return slices.Max(e.doubts[:columns]) == 0
}
