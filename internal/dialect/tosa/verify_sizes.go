package tosa

import (
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// shapeRoom is a capacity that keeps the shapes of real models off the heap.
const shapeRoom = 8

func ranksDiffer(a, b *ir.Type) bool { return a.HasRank() && b.HasRank() && a.Rank() != b.Rank() }

func lastDim(t *ir.Type) int64 { return DimOf(t, t.Rank()-1) }

// listed spells numbers as messages show them.
func listed(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(words, ", ")
}

// extent is a size that several dimensions share. It starts as ir.Dynamic, and the first static one sets it.
type extent int64

// admit reports whether a dimension fits.
func (e *extent) admit(size int64) bool {
	if int64(*e) == ir.Dynamic {
		*e = extent(size)
	}
	return ir.CompatibleDims(int64(*e), size)
}

// namedSizes holds the extents of one operation by the capital letters that the specification gives them.
type namedSizes ['Z' - 'A' + 1]extent

func newNamedSizes() (s namedSizes) {
	for i := range s {
		s[i] = extent(ir.Dynamic)
	}
	return s
}

func (s *namedSizes) of(letter byte) *extent { return &s[letter-'A'] }

// admit returns the first axis of t that does not fit the extent that its letter names, or -1.
func (s *namedSizes) admit(t *ir.Type, letters string) int {
	for axis := range len(letters) {
		if !s.of(letters[axis]).admit(DimOf(t, axis)) {
			return axis
		}
	}
	return -1
}
