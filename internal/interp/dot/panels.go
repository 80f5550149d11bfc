package dot

import (
	"encoding/binary"

	"tosa-opt/internal/interp/simd"
)

// panels is the factor that is packed into words, a few columns and terms at a time.
type panels struct {
	Factor
	columns []int
	words   []word
	// dense is set if the words are full, and their terms lie side by side.
	dense bool
}

// word says where a word of a panel comes from: the positions of its term, and of a second one if both fit.
type word struct {
	lower, upper int
	// upperMask is zero if there is no second term.
	upperMask uint32
}

// lay works out the words, and returns the position in the other factor for each, given that for each term.
// With pairs, two terms that are neighbours there share a word.
func (p *panels) lay(x axes, otherTerms []int, pairs bool) (otherWords []int) {
	terms := p.Axes(x.terms).Positions()
	p.columns, p.words, otherWords = p.Axes(x.columns).Positions(), make([]word, 0, len(terms)), otherTerms[:0]
	for k := 0; k < len(terms); k++ {
		w, position := word{lower: terms[k], upper: terms[k]}, otherTerms[k]
		if pairs && k+1 < len(terms) && otherTerms[k+1] == position+1 {
			k++
			w.upper, w.upperMask = terms[k], 0xFFFF0000
		}
		p.words, otherWords = append(p.words, w), append(otherWords, position)
	}
	perWord := 1
	if !p.Tensor.Elem.IsFloat() {
		perWord = 2
	}
	p.dense = len(terms) == perWord*len(p.words)
	for k, position := range terms {
		p.dense = p.dense && position == k
	}
	return otherWords
}

// pack fills a panel, for the batch at a position.
func (p *panels) pack(panel []uint32, batch, firstColumn, numColumns, firstWord, numWords int) {
	data, elem, width := p.Tensor.Bytes(), p.Tensor.Elem, simd.PanelWidth()
	columns := p.columns[firstColumn:][:numColumns]
	if p.dense && simd.Pack(panel, numWords, data, p.Offset+batch+p.words[firstWord].lower,
		columns, elem, p.ZeroPoint) {
		return
	}
	// An integer with its sign bit flipped has grown by that bit's value.
	flip := byte(elem.Lowest())
	zero := uint32(flip) + uint32(p.ZeroPoint)
	for k, w := range p.words[firstWord:][:numWords] {
		row := panel[k*width:][:len(columns)]
		lower := p.Offset + batch + w.lower
		upper := p.Offset + batch + w.upper
		if elem.IsFloat() {
			for j, column := range columns {
				row[j] = binary.LittleEndian.Uint32(data[4*(lower+column):])
			}
			continue
		}
		for j, column := range columns {
			row[j] = (uint32(data[lower+column]^flip)-zero)&0xFFFF | (uint32(data[upper+
				column]^flip)-zero)<<16&w.upperMask
		}
	}
}
