package rounding

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
)

// SignedZeros says for each result of a function whether IEEE 754 fixes the sign of a zero in it.
// It does not once the result depends on a long sum, which may or may not start from +0,
// or on an operation that may pick either of two zeros.
func SignedZeros(function *ir.Op) []bool {
	if len(function.Region(0).Blocks()) != 1 {
		return nil
	}
	isFree := map[*ir.Value]bool{}
	for op := range function.Body().Ops() {
		inputs := trace.AllInputs(op)
		if fixesZeros(op) && !slices.ContainsFunc(inputs, func(v *ir.Value) bool { return isFree[v] }) {
			continue
		}
		for _, result := range op.Results() {
			isFree[result] = result.Type().Scalar().IsFloat() || result.Type().Kind() == ir.DialectType
		}
	}
	var fixed []bool
	for _, result := range function.Body().Last().Operands().Values() {
		fixed = append(fixed, !isFree[result])
	}
	return fixed
}

// picksEitherZero are the elementwise operations outside TOSA that may give a zero of either sign.
var picksEitherZero = []*ir.OpDef{arith.MaxNumF, arith.MinNumF, mathops.ClampF}

// withFixedZeros are the classes of TOSA's operators that may not.
var withFixedZeros = []tosa.Precision{tosa.Exact, tosa.Rounded, tosa.TwoTermSum, tosa.Elementary, tosa.ThroughZero}

func fixesZeros(op *ir.Op) bool {
	switch dialect := op.Def.Dialect; {
	case slices.Contains(picksEitherZero, op.Def):
		return false
	case dialect == "arith" || dialect == "math":
		return !arith.HasFlag(op, "nsz")
	case linalg.IsStructured(op) && slices.Contains(linalg.Structured{Op: op}.Nest().Iterators, linalg.Reduction):
		return false
	case len(op.Regions()) > 0:
		return !slices.ContainsFunc(slices.Collect(op.Nested()), func(inner *ir.Op) bool { return !fixesZeros(inner) })
	case tosa.Is(op):
		return slices.Contains(withFixedZeros, tosa.NumericsOf(op).Precision) && op.IsPure()
	default:
		return dialect == "tensor" || op.Has(ir.Terminator) || op.Def == linalg.Index
	}
}
