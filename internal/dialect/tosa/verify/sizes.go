package verify

import (
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// shapeRoom is a capacity that keeps the shapes of real models off the heap.
const shapeRoom = 8

func ranksDiffer(a, b *ir.Type) bool { return a.HasRank() && b.HasRank() && a.Rank() != b.Rank() }

func lastDim(t *ir.Type) int64 { return tosa.DimOf(t, t.Rank()-1) }

// listed spells numbers as messages show them.
func listed(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(words, ", ")
}

// appendSizes appends the sizes of a shape operand, or nothing if it is not a constant.
func appendSizes(sizes []int64, shape *ir.Value) []int64 {
	elements := tosa.ShapeElements(shape)
	for i := 0; elements != nil && i < shapeLength(shape); i++ {
		sizes = append(sizes, elements.Int(i))
	}
	return sizes
}

func hasAxis(t *ir.Type, axis int) bool { return axis >= 0 && axis < t.Rank() }

// matchLayout checks the sizes of an operand, or of the result, against those that a letter for each axis names.
func matchLayout(op *ir.Op, sizes *tosa.NamedSizes, operand int, letters string) error {
	slot := op.Def.Results[0]
	if operand != result {
		slot = op.Def.Operands[operand]
	}
	return at(op, sizes.Match(slot.Name, typeAt(op, operand).Shape(), letters))
}

func shapeLength(shape *ir.Value) int { return tosa.ShapeRank(shape.Type()) }
