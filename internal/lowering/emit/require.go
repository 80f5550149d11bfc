package emit

import (
	"cmp"
	"fmt"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// RequireRanks returns the reason why op cannot be lowered if one of its tensors has no rank.
func RequireRanks(op *ir.Op) error {
	const advice = "give the inputs shapes with --tosa-input-shape, and pass them on with --tosa-infer-shapes"
	for i := range op.NumOperands() {
		if t := op.Operand(i).Type(); t.IsTensor() && !t.HasRank() {
			return fmt.Errorf("operand #%d is '%s', whose rank is unknown: %s", i, t, advice)
		}
	}
	for i := range op.NumResults() {
		if t := op.Result(i).Type(); t.IsTensor() && !t.HasRank() {
			return fmt.Errorf("result #%d is '%s', whose rank is unknown: %s", i, t, advice)
		}
	}
	return nil
}

// RequireArithmetic is RequireRanks for an operation that computes, and so needs constants of its element types.
func RequireArithmetic(op *ir.Op) error {
	require := func(t *ir.Type) error {
		if elem := t.Storage(); !elem.IsNumber() && (elem.IsInteger() || elem.IsFloat()) {
			return fmt.Errorf("'%s' is no element type of TOSA: only numbers of 1 to 64 bits are lowered", elem)
		}
		return nil
	}
	err := cmp.Or(RequireRanks(op), tosa.CheckMXInt8(op))
	for i := 0; i < op.NumOperands() && err == nil; i++ {
		err = require(op.Operand(i).Type())
	}
	for i := 0; i < op.NumResults() && err == nil; i++ {
		err = require(op.Result(i).Type())
	}
	return err
}
