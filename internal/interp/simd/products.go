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

// Products is a block of sums of products: for each row, column and term, in the order of the terms,
//
//	Sum[SumRows[row] + column] += A[ARows[row] + Terms[term]] × Panel[term × PanelWidth() + column]
//
// Floats are f32. A product is rounded before it is added, as in the plainest loop, so there is no fusing.
type Products struct {
	// Integers makes the sums 32-bit integers that wrap around, and A 16-bit integers. A word of the panel
	// then holds two, and the upper one multiplies the next element of A. A must go on for WidestPanel
	// elements after the last that counts.
	Integers bool
	// Lanewise moves along A with the column too, as in a depthwise convolution. The upper integers then do not count.
	Lanewise bool

	Sum, A []byte
	// The rows fill whole tiles; the last tile may repeat one for that.
	SumRows, ARows []int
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
		len(p.SumRows)%TileRows != 0 || len(p.ARows) != len(p.SumRows) ||
		slices.Min(p.SumRows) < 0 || slices.Max(p.SumRows)+p.Columns > len(p.Sum)/4 ||
		slices.Min(p.ARows)+slices.Min(p.Terms) < 0 || slices.Max(p.ARows)+slices.Max(p.Terms)+reach > len(p.A)/size {
		panic("simd: a block of products leaves its operands")
	}
	runProducts(p)
}
