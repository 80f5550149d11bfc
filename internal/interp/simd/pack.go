package simd

import "tosa-opt/internal/scalar"

const (
	stripColumns  = 8
	shortestStrip = 4
)

// strip is the columns of a panel that are transposed together.
type strip struct {
	columns         [stripColumns]*byte
	panel           *uint32
	words, rowBytes int
	integers        bool
	// An integer has flip flipped, and then zero taken from it.
	flip, zero uint16
}

// Pack fills some words of a panel for Products, unless it declines. Each column has its elements side by side in data,
// from first plus its position. They are f32, or 8-bit integers, which go two to a word and less a zero point.
func Pack(
	panel []uint32, words int, data []byte, first int, columns []int, elem scalar.Type, zeroPoint int,
) (done bool) {
	if level == Portable || words < shortestStrip {
		return false
	}
	s, length := strip{words: words, rowBytes: 4 * PanelWidth()}, 4*words
	if !elem.IsFloat() {
		s.integers, s.flip, length = true, uint16(byType.sign(elem)), 2*words
		s.zero = s.flip + uint16(zeroPoint)
	}
	for left := 0; left < len(columns); left += stripColumns {
		for i := range s.columns {
			start := (first + columns[min(left+i, len(columns)-1)]) * elem.Size()
			s.columns[i] = &data[start : start+length : len(data)][0]
		}
		s.panel = &panel[left : left+(words-1)*PanelWidth()+stripColumns : len(panel)][0]
		packStrip(&s)
	}
	return true
}
