package emit

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// RequireRanks returns the reason why op cannot be lowered if one of its tensors has no rank.
func RequireRanks(op *ir.Op) error {
	for i := range op.NumOperands() {
		if v := op.Operand(i); isUnranked(v) {
			return fmt.Errorf("operand #%d is '%s', whose rank is unknown: %s", i, v.Type(), rankAdvice(v))
		}
	}
	for i := range op.NumResults() {
		if v := op.Result(i); isUnranked(v) {
			return fmt.Errorf("result #%d is '%s', whose rank is unknown: %s", i, v.Type(), rankAdvice(v))
		}
	}
	return nil
}

func isUnranked(v *ir.Value) bool { return v.Type().IsTensor() && !v.Type().HasRank() }

// rankAdvice follows a tensor without a rank back to where the rank was lost, and says what would help there.
func rankAdvice(v *ir.Value) string {
	for op := v.Op(); op != nil; op = v.Op() {
		operands := op.Operands().Values()
		i := slices.IndexFunc(operands, isUnranked)
		switch {
		case !tosa.Is(op) || op.Def == tosa.Custom || i < 0 && len(op.Regions()) > 0:
			return fmt.Sprintf("'%s' gives it none, so tensor.cast that result to a type with a rank", op.Name())
		case i < 0:
			return "--tosa-infer-shapes works it out"
		}
		v = operands[i]
	}
	return "give the inputs shapes with --tosa-input-shape, and pass them on with --tosa-infer-shapes"
}

// RequireArithmetic is RequireRanks for an operation that computes, and so needs constants of its element types.
func RequireArithmetic(op *ir.Op) error {
	require := func(t *ir.Type) error {
		if elem := t.Storage(); !elem.IsNumber() && (elem.IsInteger() || elem.IsFloat()) {
			return fmt.Errorf("'%s' is no element type of TOSA: only numbers of 1 to 64 bits are lowered", elem)
		}
		return nil
	}
	err := cmp.Or(RequireRanks(op), tosa.CheckMicroScaled(op))
	for i := 0; i < op.NumOperands() && err == nil; i++ {
		err = require(op.Operand(i).Type())
	}
	for i := 0; i < op.NumResults() && err == nil; i++ {
		err = require(op.Result(i).Type())
	}
	return err
}
