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

	matMulBlockScaledRules = rules(rule(ElementTypesRule, verifyBlockDataTypes),
		rule(OperandShapesRule, verifyBlockScaledProduct))
	fromBlockScaledRules = rules(rule(OutputShapeRule, verifyBlockData),
		rule(OperandShapesRule, func(op *ir.Op) error {
			return verifyScales(op, "input", typeAt(op, 0), typeAt(op, 1))
		}))
	toBlockScaledRules = rules(rule(OutputShapeRule, verifyBlockData), rule(OutputShapeRule, func(op *ir.Op) error {
		return verifyScales(op, "output", op.Result(0).Type(), op.Result(1).Type())
	}))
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

func verifyBlockData(op *ir.Op) error {
	input := inputType(op)
	if !ir.CompatibleShapes(input, op.Type()) {
		return op.Errorf("require compatible shapes for input_data ('%s') and output_data ('%s')", input, op.Type())
	}
	if size := lastDim(input); size != ir.Dynamic && size%BlockLength != 0 {
		return op.Errorf("expect last dimension of input_data (%d) to be divisible by block_size (%d)",
			size, BlockLength)
	}
	return nil
}

// verifyScales asks for one scale for each block of the last axis.
func verifyScales(op *ir.Op, side string, data, scale *ir.Type) error {
	last := data.Rank() - 1
	if last < 0 || !scale.HasRank() {
		return nil
	}
	if scale.Rank() != data.Rank() || !ir.CompatibleSizes(data.Shape()[:last], scale.Shape()[:last]) {
		return op.Errorf("require compatible shapes for %[1]s_data ('%[2]s') and %[1]s_scale ('%[3]s') except for the last dimension", side, data, scale)
	}
	if blocks := data.Dim(last) / BlockLength; data.Dim(last) != ir.Dynamic &&
		!ir.CompatibleDims(scale.Dim(last), blocks) {
		return op.Errorf("expect last dimension of %[1]s_scale (%[2]d) to be equal to last dimension of %[1]s_data / block_size (%[3]d)", side, scale.Dim(last), blocks)
	}
	return nil
}

func verifyBlockDataTypes(op *ir.Op) error {
	return sameElementType(op, "A_data and B_data", typeAt(op, 0), typeAt(op, 2))
}

var blockScaledNames = map[byte]string{
	'N': "batch", 'D': "batch", 'H': "height", 'W': "width", 'C': "channels", 'S': "C/block_size",
}

func verifyBlockScaledProduct(op *ir.Op) error {
	sizes := NewNamedSizes()
	for i, letters := range BlockScaledLayouts {
		if axis := sizes.Admit(typeAt(op, i).Shape(), letters); axis >= 0 {
			return op.Errorf("expected %s of %s to match size %d, got %d",
				blockScaledNames[letters[axis]], op.Def.Operands[i].Name,
				sizes.Size(letters[axis]), typeAt(op, i).Dim(axis))
		}
	}
	switch c, scales, broken := sizes.Size('C'), sizes.Size('S'), sizes.ShareBatches(); {
	case broken != nil:
		return at(op, broken)
	case c != ir.Dynamic && c%BlockLength != 0:
		return op.Errorf("expect C to be a multiple of block size, got C=%d, block_size=%d", c, BlockLength)
	case c != ir.Dynamic && !ir.CompatibleDims(c/BlockLength, scales):
		return op.Errorf("expect scale operands dimension 2 to equal C/block_size (%d/%d), got %d",
			c, BlockLength, scales)
	}
	want := sizes.Shape("NHW")
	want[0] = FirstStatic(want[0], sizes.Size('D'))
	if !want.Fits(op.Type()) {
		return op.Errorf("expected output shape %s to be compatible with expected output shape %s",
			ir.JoinSizes(op.Type().Shape(), ", "), ir.JoinSizes(want, ", "))
	}
	return nil
}
