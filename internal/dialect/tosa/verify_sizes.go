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

// shape returns the sizes that the letters name.
func (s *namedSizes) shape(letters string) Shape {
	sizes := make(Shape, len(letters))
	for axis := range sizes {
		sizes[axis] = s.size(letters[axis])
	}
	return sizes
}

func (s *namedSizes) size(letter byte) int64 { return int64(*s.of(letter)) }

// admit returns the first axis of t that does not fit the extent that its letter names, or -1.
func (s *namedSizes) admit(t *ir.Type, letters string) int {
	for axis := range len(letters) {
		if !s.of(letters[axis]).admit(DimOf(t, axis)) {
			return axis
		}
	}
	return -1
}

// match checks the dimensions of an operand against the sizes that a letter for each names.
func (s *namedSizes) match(op *ir.Op, operand int, letters string) error {
	axis := s.admit(typeAt(op, operand), letters)
	if axis < 0 {
		return nil
	}
	slot := op.Def.Results[0]
	if operand != result {
		slot = op.Def.Operands[operand]
	}
	return op.Errorf("requires %s dimension %d to have size %d, got %d", slot.Name, axis, *s.of(letters[axis]), typeAt(op, operand).Dim(axis))
}

// shapeLength returns the number of sizes in a shape operand.
func shapeLength(shape *ir.Value) int {
	if !IsShapeType(shape.Type()) {
		return 0
	}
	return ShapeRank(shape.Type())
}

// appendSizes appends the sizes of a shape operand, or nothing if it is not a constant.
func appendSizes(sizes []int64, shape *ir.Value) []int64 {
	elements := ShapeElements(shape)
	for i := 0; elements != nil && i < shapeLength(shape); i++ {
		sizes = append(sizes, elements.Int(i))
	}
	return sizes
}

func hasAxis(t *ir.Type, axis int) bool { return axis >= 0 && axis < t.Rank() }
