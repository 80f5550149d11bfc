package rounding

import (
	"math"
	"strings"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/arith"
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// IsInexactScalar is IsInexact for an operation on floats in a compiled loop.
func IsInexactScalar(op *ir.Op) bool {
	if op.Def != affine.Parallel {
		return rules.Get(op.Def) != nil
	}
	for i := range op.NumResults() {
		if kind := (affine.ParallelOp{Op: op}).Reduction(i); strings.HasPrefix(kind, "add") ||
			strings.HasPrefix(kind, "mul") {
			return true
		}
	}
	return false
}

// ShakeScalar is Allowance.Shake for such an operation, each time that it runs.
// Along a loop, the errors of the additions grow to those of a long sum.
func ShakeScalar(op *ir.Op, shake int, salt uint64) interp.Rounder {
	t, turn := op.Type().Scalar(), uint64(0)
	if !t.IsFloat() {
		return nil
	}
	return func(result uint64, operands [3]uint64) uint64 {
		x := t.Float(result)
		turn++
		allowed := scalarAllowance(op, t, math.Abs(x), operands)
		if allowed == 0 || !(allowed <= math.MaxFloat64) {
			return result
		}
		return t.FromFloat(x + directionOf(shake, salt, turn)*allowed)
	}
}

func scalarAllowance(op *ir.Op, t scalar.Type, size float64, operands [3]uint64) float64 {
	const elementaryUlps = 4
	epsilon := t.Format.Epsilon()
	magnitude := func(i int) float64 { return math.Abs(t.Float(operands[i])) }
	switch op.Def {
	case arith.AddF, arith.SubF, affine.Parallel:
		return epsilon * max(magnitude(0)+magnitude(1), size)
	case mathops.Fma:
		return epsilon * (magnitude(0)*magnitude(1) + magnitude(2))
	case arith.MulF, arith.DivF, mathops.Sqrt, mathops.Rsqrt:
		return basicUlps * epsilon * size
	case mathops.Exp, mathops.Exp2:
		return max((elementaryUlps+magnitude(0))*epsilon*size, t.Format.SmallestNormal())
	default:
		return epsilon * max(elementaryUlps*size, 1)
	}
}
