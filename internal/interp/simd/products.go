package simd

import "slices"

const (
	// TileRows rows of sums, each two vectors wide, stay in registers while their terms go by.
	TileRows = 6
	// WidestPanel is the most that PanelWidth returns.
	WidestPanel = 32
)

// PanelWidth returns how many columns Products takes at once, or 0 if this processor cannot run it.
func PanelWidth() int {
	return [...]int{Portable: 0, AVX2: WidestPanel / 2, AVX512: WidestPanel}[level]
}

// Rows are the positions of the rows of a block. They fill whole tiles.
type Rows struct {
	positions []int
	// offset is added to each position.
	offset          int
	least, greatest int
}

// Room returns an empty slice in which to build the next positions for Set.
func (r *Rows) Room() []int { return r.positions[:0] }

// Set takes over at least one position, and repeats the last to fill its tile.
func (r *Rows) Set(positions []int) {
	for len(positions)%TileRows != 0 {
		positions = append(positions, positions[len(positions)-1])
	}
	*r = Rows{positions: positions, least: slices.Min(positions), greatest: slices.Max(positions)}
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.positions) }

// Moved returns the rows that lie some elements further on.
func (r *Rows) Moved(by int) Rows {
	return Rows{r.positions, r.offset + by, r.least + by, r.greatest + by}
}

// Products is a block of sums of products: for each row, column and term, in the order of the terms,
//
//	Sum[SumRows[row] + column] += A[ARows[row] + Terms[term]] × Panel[term × PanelWidth() + column]
//
// Floats are f32. A product is rounded before it is added, as in the plainest loop, so there is no FMA.
type Products struct {
	// Integers makes the sums 32-bit integers that wrap around, and A 16-bit integers. A word of the panel
	// then holds two, and the upper one multiplies the next element of A. A must go on for WidestPanel
	// elements after the last that counts.
	Integers bool
	// Lanewise moves along A with the column too, as in a depthwise convolution. The upper integers then do not count.
	Lanewise bool

	Sum, A []byte
	// Start, if set, is what the sums of each row start as, in place of what they hold.
	Start          *[WidestPanel]uint32
	SumRows, ARows Rows
	Terms          []int
	Panel          []uint32
	Columns        int
}

// Accumulate adds the products to the sums. It panics unless all that it would touch lies in the slices.
func (p *Products) Accumulate() {
	size, reach := 4, 1
	switch {
	case p.Integers:
		size, reach = 2, PanelWidth()
	case p.Lanewise:
		reach = p.Columns
	}
	if p.Columns < 1 || p.Columns > PanelWidth() || len(p.Panel) < len(p.Terms)*PanelWidth() ||
		p.SumRows.Len() == 0 || p.ARows.Len() != p.SumRows.Len() ||
		p.SumRows.least < 0 || p.SumRows.greatest+p.Columns > len(p.Sum)/4 ||
		p.ARows.least+slices.Min(p.Terms) < 0 || p.ARows.greatest+slices.Max(p.Terms)+reach > len(p.A)/size {
		panic("simd: a block of products leaves its operands")
	}
	runProducts(p)
}
