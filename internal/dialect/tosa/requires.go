package tosa

import (
	"cmp"
	"math"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// CheckConstants returns the first REQUIRE of the specification that a constant operand of op breaks,
// whatever the other operands hold. The interpreter has no need of it: it checks each element as it computes.
func CheckConstants(op *ir.Op, known Knowledge, rigor Rigor) *diag.Diagnostic {
	var broken *diag.Diagnostic
	switch op.Def {
	case ArithmeticRightShift, LogicalLeftShift, LogicalRightShift:
		broken = requireWithin(op, 1, 0, int64(op.Operand(0).Type().Storage().Width())-1)
	case IntDiv:
		if _, found := firstInt(op.Operand(1), func(n int64) bool { return n == 0 }); found {
			broken = op.Errorf("requires input2 to hold no zero")
		}
	case Rescale:
		const multiplier, shift, leastShift, greatestShift = 1, 2, 2, 62
		broken = cmp.Or(requireWithin(op, multiplier, 0, math.MaxInt32), requireWithin(op, shift, leastShift, greatestShift))
	case Gather, RowGather:
		return CheckIndices(op, known)
	case Scatter:
		if indices := (Indexing{op}).Indices().Constant().Elements(); indices != nil && hasRepeats(indices) {
			broken = op.Errorf("indices values contain duplicates")
		}
		if broken == nil || rigor.spares(op) {
			return CheckIndices(op, known)
		}
	}
	if broken != nil && rigor.spares(op) {
		return nil
	}
	return broken
}

// CheckIndices finds a constant index of a Gather, a RowGather or a Scatter that lies outside the values.
func CheckIndices(op *ir.Op, known Knowledge) *diag.Diagnostic {
	x, last := Indexing{op}, int64(math.MaxInt64)
	if rows := known.Shape(x.Values()).Dim(1); rows != ir.Dynamic {
		last = rows - 1
	}
	if op.Def == RowGather {
		count, _ := ScalarValue(x.RowCount())
		last -= max(count, 1) - 1
	}
	return requireWithin(op, 1, 0, last)
}

func requireWithin(op *ir.Op, operand int, least, greatest int64) *diag.Diagnostic {
	n, found := firstInt(op.Operand(operand), func(n int64) bool { return n < least || n > greatest })
	switch name := op.Def.Operands[operand].Name; {
	case !found:
		return nil
	case greatest >= math.MaxInt32 && n < least:
		return op.Errorf("requires %s to be at least %d, but got: %d", name, least, n)
	default:
		return op.Errorf("requires %d <= %s && %[2]s <= %d, but got: %d", least, name, greatest, n)
	}
}

// firstInt returns the first element of a constant of integers that is wrong.
func firstInt(v *ir.Value, isWrong func(int64) bool) (int64, bool) {
	elements := v.Constant().Elements()
	if elements == nil || elements.Type().Scalar().IsFloat() {
		return 0, false
	}
	for i := 0; i < elements.Len() && (i == 0 || !elements.IsSplat()); i++ {
		if n := elements.Int(i); isWrong(n) {
			return n, true
		}
	}
	return 0, false
}

// hasRepeats reports whether a row of a matrix holds a number twice.
func hasRepeats(matrix *ir.Elements) bool {
	width := int(DimOf(matrix.Type(), 1))
	if width < 2 || matrix.IsSplat() {
		return width >= 2
	}
	for row := range slices.Chunk(matrix.Ints(), width) {
		slices.Sort(row)
		if len(slices.Compact(row)) < width {
			return true
		}
	}
	return false
}
