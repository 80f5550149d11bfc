package shapes

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
)

// Exporters write a mean as a sum and a constant factor. The factor gets the new number of terms where it is
// plainly one over the old. Where it may hide that number, as in the scale of a rescale, the model is refused.

// terms says how many elements a sum has added up, before and after the resizing. Either may be ir.Dynamic.
type terms struct {
	old, now int64
	// of is the tensor whose elements those are.
	of *ir.Value
}

func (t terms) hasChanged() bool { return t.old > 1 && t.old != t.now }

func times(a, b int64) int64 {
	if a == ir.Dynamic || b == ir.Dynamic {
		return ir.Dynamic
	}
	return a * b
}

// followSums notes the sums among the results of op, and mends or refuses a factor that op gives to one.
func (r *resizing) followSums(op *ir.Op) error {
	if op.Def == tosa.ReduceSum {
		return r.noteSum(op)
	}
	for i, v := range op.Operands().Values() {
		sum, isSum := r.sums[v]
		switch {
		case !isSum:
		case op.Def == tosa.Reshape, op.Def == tosa.Transpose, op.Def == tosa.Identity, op.Def == tosa.Cast:
			r.sums[op.Result(0)] = sum
		case !sum.hasChanged():
		case op.Def == tosa.Mul && i < 2 && isFixed(op.Operand(1-i)),
			op.Def == tosa.IntDiv && i == 0 && isFixed(op.Operand(1)):
			return r.mendFactor(op, 1-i, sum)
		case op.Def == tosa.Rescale, op.Def == tosa.ArithmeticRightShift && i == 0, op.Def == tosa.MatMul,
			tosa.NumericsOf(op).Precision == tosa.WindowedSum:
			return hiddenCount(sum)
		}
	}
	return nil
}

func (r *resizing) noteSum(op *ir.Op) error {
	input := op.Operand(0)
	sum, isSum := r.sums[input]
	if !isSum {
		sum = terms{1, 1, input}
	}
	old := input.Type()
	if r.isResized(input) {
		old = r.former[input]
	}
	sum.old = times(sum.old, tosa.DimOf(old, tosa.Axis(op)))
	sum.now = times(sum.now, tosa.DimOf(input.Type(), tosa.Axis(op)))
	r.sums[op.Result(0)] = sum
	// The terms may have been divided beforehand.
	if product, ok := sum.of.DefinedBy(tosa.Mul); ok && sum.hasChanged() &&
		slices.ContainsFunc(tosa.DataOperands(product).Values(), func(v *ir.Value) bool {
			return isOneOver(v, sum.old)
		}) {
		return hiddenCount(sum)
	}
	return nil
}

func hiddenCount(sum terms) error {
	return fmt.Errorf("may be part of a mean of %d elements, which have become %s, and its constants cannot follow",
		sum.old, ir.AppendSize(nil, sum.now))
}

func (r *resizing) mendFactor(op *ir.Op, operand int, sum terms) error {
	factor := op.Operand(operand)
	t := factor.Type()
	var bits uint64
	switch n, isSplat := splatOf(factor); {
	case sum.now == ir.Dynamic || !t.IsStatic():
		return hiddenCount(sum)
	case op.Def == tosa.IntDiv && isSplat && n == float64(sum.old):
		bits = uint64(sum.now)
	case op.Def == tosa.Mul && isOneOver(factor, sum.old):
		bits = t.Scalar().FromFloat(1 / float64(sum.now))
	default:
		return hiddenCount(sum)
	}
	r.spent = append(r.spent, factor)
	op.SetOperand(operand, tosa.NewConst(&r.Builder, ir.Splat(t.WithShape(slices.Repeat([]int64{1}, t.Rank())), bits)))
	return nil
}

// isOneOver reports whether a float tensor holds only the reciprocal of a count, as exactly as its type can.
func isOneOver(v *ir.Value, count int64) bool {
	n, ok := splatOf(v)
	format := v.Type().Scalar().Format
	return ok && format != nil && math.Abs(n*float64(count)-1) <= format.Epsilon()
}

// splatOf returns the one number in a constant, also behind the operations that exporters leave on it.
func splatOf(v *ir.Value) (float64, bool) {
	if elements := v.Constant().Elements(); elements != nil && elements.IsSplat() {
		return bounds.Number(elements.Type(), elements.Bits(0)), true
	}
	switch op := v.Op(); {
	case op == nil:
	case op.Def == tosa.Reshape, op.Def == tosa.Cast && v.Type().Elem().IsFloat():
		return splatOf(op.Operand(0))
	case op.Def == tosa.Reciprocal:
		n, ok := splatOf(op.Operand(0))
		return 1 / n, ok
	}
	return 0, false
}

// isFixed reports whether a few operations compute v from constants alone.
func isFixed(v *ir.Value) bool {
	const most = 16
	pending := []*ir.Value{v}
	for i := 0; i < len(pending); i++ {
		op := pending[i].Op()
		if op == nil || i == most || !op.IsPure() {
			return false
		}
		pending = append(pending, op.Operands().Values()...)
	}
	return true
}
