package toarith

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
)

// interval is the signed numbers from low to high.
type interval struct{ low, high int64 }

func (i interval) holds(n int64) bool { return i.low <= n && n <= i.high }

// rangeOf bounds the elements of a constant, an element that a linalg operation reads from
// one, and short sums of those and of counts of bits, by which an average pooling finds its shift.
func rangeOf(v *ir.Value) (interval, bool) {
	const deepest = 5
	return rangeWithin(v, deepest)
}

func rangeWithin(v *ir.Value, depth int) (found interval, known bool) {
	if loop := v.Block().Parent(); v.Op() == nil && linalg.IsStructured(loop) &&
		v.Index() < (linalg.Structured{Op: loop}).NumInputs() {
		v = loop.Operand(v.Index())
	}
	op, elem := v.Op(), v.Type().Elem()
	if op == nil || depth == 0 || !elem.IsInteger() || elem.Width() > ir.I32.Width() {
		return found, false
	}
	switch op.Def {
	case math.Ctlz:
		found, known = interval{0, int64(elem.Width())}, true
	case arith.TruncI:
		found, known = rangeWithin(op.Operand(0), depth-1)
	case arith.AddI, arith.SubI:
		x, hasX := rangeWithin(op.Operand(0), depth-1)
		y, hasY := rangeWithin(op.Operand(1), depth-1)
		if op.Def == arith.SubI {
			y = interval{-y.high, -y.low}
		}
		found, known = interval{x.low + y.low, x.high + y.high}, hasX && hasY
	default:
		found, known = rangeOfConstant(v)
	}
	// What may have wrapped around can be any number.
	return found, known && elem.Scalar().Holds(found.low) && elem.Scalar().Holds(found.high)
}

func rangeOfConstant(v *ir.Value) (interval, bool) {
	if n, ok := arith.IntValue(v); ok {
		return interval{n, n}, true
	}
	switch elements := v.Constant().Elements(); {
	case elements == nil || elements.Len() == 0:
		return interval{}, false
	case elements.IsSplat():
		return interval{elements.Int(0), elements.Int(0)}, true
	default:
		numbers := elements.Ints()
		return interval{slices.Min(numbers), slices.Max(numbers)}, true
	}
}
