package bytecode

import (
	"math"
	"testing"
)

func TestNumbersOnBothSidesOfEachSize(t *testing.T) {
	sizes := map[uint64]int{0: 1, math.MaxUint64: 9}
	for size := 1; size <= 8; size++ {
		sizes[1<<(7*size)-1], sizes[1<<(7*size)] = size, size+1
	}
	for n, size := range sizes {
		// With bytes after it, a number is read as a whole word.
		for _, behind := range []int{0, 8} {
			c := cursor{file: append(appendNumber(nil, n), make([]byte, behind)...)}
			if got := c.number(); got != n || c.pos != size {
				t.Errorf("%d in %d bytes is read as %d in %d", n, size, got, c.pos)
			}
		}
	}
	for _, n := range []int64{0, -1, 1, math.MinInt64, math.MaxInt64} {
		if c := (cursor{file: appendSigned(nil, n)}); c.signed() != n {
			t.Errorf("%d is not read back", n)
		}
	}
}
