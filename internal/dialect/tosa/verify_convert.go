package tosa

import (
	"tosa-opt/internal/ir"
)

var (
	rescaleRules = rules(rule(ElementTypesRule, verifyRescaledTypes),
		rule(ZeroPointTypeRule, verifyRescaleZeroPointTypes),
		rule(ZeroPointRule, verifyRescaleZeroPoints), rule(ElementTypesRule, verifyMultiplierType),
		rule(OperandLengthRule, verifyChannels))
	applyScaleRules = rules(rule(OperandShapesRule, verifyMappable))
)

// rescaleSide is the input or the output of a Rescale.
type rescaleSide struct {
	name      string
	elem      *ir.Type
	zeroPoint *ir.Value
}

func sidesOf(op *ir.Op) [2]rescaleSide {
	r := RescaleOp{Op: op}
	return [2]rescaleSide{{"input", inputType(op).Storage(), r.InputZP()},
		{"output", op.Type().Storage(), r.OutputZP()}}
}

func verifyRescaledTypes(op *ir.Op) error {
	for _, side := range sidesOf(op) {
		if !side.elem.IsInteger() {
			return op.Errorf("expect %s to have integer element type, got '%s'", side.name, side.elem)
		}
	}
	return nil
}

func verifyRescaleZeroPointTypes(op *ir.Op) error {
	for _, side := range sidesOf(op) {
		if t := side.zeroPoint.Type().Storage(); !isIntegerOfWidth(t, side.elem.Width()) {
			return op.Errorf("expected %[1]s and %[1]s_zp to both be integer of the same bitwidth, but got '%s' vs. '%s'", side.name, side.elem, t)
		}
	}
	return nil
}

func verifyRescaleZeroPoints(op *ir.Op) error {
	return at(op, RescaleOp{Op: op}.CheckZeroPoints(FromTypes{}))
}

func verifyMultiplierType(op *ir.Op) error {
	r, want := RescaleOp{Op: op}, ir.I16
	if r.Scale32() {
		want = ir.I32
	}
	if t := r.Multiplier().Type().Elem(); t != want {
		return op.Errorf("expect %s element type for multiplier for scale32=%t, got '%s'", want, r.Scale32(), t)
	}
	return nil
}

// verifyChannels asks for a multiplier and a shift for each channel, or for one of each.
func verifyChannels(op *ir.Op) error {
	r, input, channels := RescaleOp{Op: op}, inputType(op), int64(1)
	if !input.HasRank() {
		return nil
	}
	if r.PerChannel() {
		channels = lastDim(input)
		if input.Rank() == 0 {
			return op.Errorf("requires input to be at least rank 1 when per_channel is true, but got rank 0")
		}
	}
	return at(op, CheckChannels(channels, lastDim(r.Multiplier().Type()), lastDim(r.Shift().Type())))
}

// verifyMappable lets an operation on scalars apply to vectors or tensors of one shape.
func verifyMappable(op *ir.Op) error {
	out, shaped := op.Type(), false
	for i := range op.NumOperands() {
		switch t := typeAt(op, i); {
		case !t.IsShaped():
		case !out.IsShaped():
			return op.Errorf("if an operand is non-scalar, then there must be at least one non-scalar result")
		case t.Kind() != out.Kind() || t.HasRank() != out.HasRank() || !ir.CompatibleShapes(t, out):
			return op.Errorf("all non-scalar operands/results must have the same shape and base type")
		default:
			shaped = true
		}
	}
	if out.IsShaped() && !shaped {
		return op.Errorf("if a result is non-scalar, then at least one operand must be non-scalar")
	}
	return nil
}
