package tosa

import (
	"math"
	"slices"

	"tosa-opt/internal/ir"
)

var (
	broadcastRules = rules(rule(BroadcastRule, verifyBroadcast), rule(BroadcastResultRule, verifyBroadcastResult),
		rule(SameRankRule, verifySameRank))
	unaryRules      = rules(ir.SameShape, ir.SameElementType)
	binaryRules     = append(rules(ir.SameElementType), broadcastRules...)
	comparisonRules = append(rules(rule(ElementTypesRule, verifyComparedTypes)), broadcastRules...)
	selectRules     = slices.Concat(broadcastRules, rules(keepsElementType(1, 2)))
	clampRules      = slices.Concat(unaryRules,
		rules(rule(ClampTypesRule, verifyClampTypes), rule(ClampRangeRule, verifyClampRange)))
	negateRules = append(rules(keepsElementType(0), rule(OutputShapeRule, verifyNegateShape)),
		zeroPointRules(1, "input1", result, "output")...)
	tableRules = rules(keepsRank("expected input tensor rank to equal result tensor rank"),
		rule(OutputShapeRule, verifyTableShape))
	mulRules = rules(rule(ElementTypesRule, verifyMulTypes), rule(ZeroPointRule, verifyMulShift),
		rule(SameRankRule, verifyMulOperandRanks), rule(BroadcastRule, verifyMulBroadcast),
		rule(SameRankRule, verifyMulResultRank), rule(RuleOf23, verifyMulShape))
)

// hasOneType is the common case, in which nothing is broadcast.
func hasOneType(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if op.Operand(i).Type() != op.Type() {
			return false
		}
	}
	return true
}

func verifyBroadcast(op *ir.Op) error {
	if hasOneType(op) {
		return nil
	}
	if _, ok := Broadcast(make([]int64, 0, shapeRoom), op.Operands()); !ok {
		return op.Errorf("operands don't have broadcast-compatible shapes")
	}
	return nil
}

func verifyBroadcastResult(op *ir.Op) error {
	if hasOneType(op) || !op.Type().HasRank() {
		return nil
	}
	shape, ok := Broadcast(make([]int64, 0, shapeRoom), op.Operands())
	if actual := op.Type().Shape(); ok && !ir.CompatibleSizes(shape, actual[max(len(actual)-len(shape), 0):]) {
		return op.Errorf("result type '%s' not broadcast compatible with broadcasted operands's shapes '%s'",
			ir.JoinSizes(actual, "x"), ir.JoinSizes(shape, "x"))
	}
	return nil
}

func verifySameRank(op *ir.Op) error {
	first := inputType(op)
	for i := 1; i < op.NumOperands(); i++ {
		if t := op.Operand(i).Type(); !first.HasRank() {
			first = t
		} else if ranksDiffer(first, t) {
			return op.Errorf("operands don't have matching ranks")
		}
	}
	if ranksDiffer(first, op.Type()) {
		return op.Errorf("result type has different rank than operands")
	}
	return nil
}

func verifyComparedTypes(op *ir.Op) error {
	if typeAt(op, 0).Elem() != typeAt(op, 1).Elem() {
		return op.Errorf("requires the same element type for all operands")
	}
	return nil
}

func verifyClampTypes(op *ir.Op) error {
	clamp, elem := ClampOp{Op: op}, inputType(op).Storage()
	if clamp.Min().Type() != elem || clamp.Max().Type() != elem {
		return op.Errorf("min/max attributes types are incompatible with input/output element types.")
	}
	return nil
}

func verifyClampRange(op *ir.Op) error {
	low, high := ClampOp{Op: op}.Min(), ClampOp{Op: op}.Max()
	var reversed bool
	switch {
	case low.Type() != high.Type():
	case low.Type().IsUnsigned():
		reversed = high.Bits() < low.Bits()
	case !low.Type().IsFloat():
		reversed = high.Int() < low.Int()
	case math.IsNaN(low.Float()) || math.IsNaN(high.Float()):
		return op.Errorf("min/max attributes should not be 'NaN', got min_val=%s, max_val=%s", low, high)
	default:
		reversed = high.Float() < low.Float()
	}
	if reversed {
		return op.Errorf("expected min_val <= max_val, got min_val=%s, max_val=%s", low, high)
	}
	return nil
}

func verifyNegateShape(op *ir.Op) error {
	if !ir.CompatibleShapes(inputType(op), op.Type()) {
		return op.Errorf("requires the same shape for input1 and output")
	}
	return nil
}

func verifyTableShape(op *ir.Op) error {
	for axis, size := range inputType(op).Shape() {
		if out := DimOf(op.Type(), axis); out != ir.Dynamic && out != size {
			return op.Errorf("dim(result, %d) = %d doesn't match dim(input, %d) = %d", axis, out, axis, size)
		}
	}
	return nil
}

// verifyMulTypes lets integers widen, as i8 × i8 does to i32.
func verifyMulTypes(op *ir.Op) error {
	lhs, rhs, out := typeAt(op, 0), typeAt(op, 1), op.Type().Elem()
	switch {
	case !out.IsInteger() && (lhs.Elem() != out || rhs.Elem() != out):
		return op.Errorf("requires the same element type for all operands and results")
	case !out.IsInteger():
		return nil
	case !lhs.Storage().IsInteger() || lhs.Storage() != rhs.Storage():
		return op.Errorf("requires the same element type for all operands")
	case lhs.Storage().Width() > out.Width():
		return op.Errorf("invalid data type size for operands or result")
	default:
		return nil
	}
}

func verifyMulShift(op *ir.Op) error {
	if shift, _ := ScalarValue(MulOp{Op: op}.Shift()); shift != 0 && !op.Type().Elem().IsInteger() {
		return op.Errorf("require shift to be 0 for float type")
	}
	return nil
}

func verifyMulOperandRanks(op *ir.Op) error {
	if a, b := typeAt(op, 0), typeAt(op, 1); ranksDiffer(a, b) {
		return op.Errorf("a and b operands don't have matching ranks, got %d and %d", a.Rank(), b.Rank())
	}
	return nil
}

func verifyMulBroadcast(op *ir.Op) error {
	if _, ok := Broadcast(make([]int64, 0, shapeRoom), op.Operands()[:2]); !ok {
		return op.Errorf("a and b operands don't have broadcast-compatible shapes, got '%s' and '%s'",
			typeAt(op, 0), typeAt(op, 1))
	}
	return nil
}

func verifyMulResultRank(op *ir.Op) error {
	for i, name := range [...]string{"a", "b"} {
		if t := typeAt(op, i); ranksDiffer(t, op.Type()) {
			return op.Errorf("result type has different rank than %s, got %d vs %d", name, op.Type().Rank(), t.Rank())
		}
	}
	return nil
}

func verifyMulShape(op *ir.Op) error {
	a, b := typeAt(op, 0), typeAt(op, 1)
	if a == op.Type() && b == a || !a.HasRank() || !b.HasRank() {
		return nil
	}
	shape, ok := Broadcast(make([]int64, 0, shapeRoom), op.Operands()[:2])
	if !ok || !op.Type().HasRank() || ir.CompatibleSizes(shape, op.Type().Shape()) {
		return nil
	}
	return verifyOutputShape(op, slices.Clone(shape))
}
