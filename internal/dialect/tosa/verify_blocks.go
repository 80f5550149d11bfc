package tosa

import (
	"cmp"
	"strings"

	"tosa-opt/internal/ir"
)

var (
	blocksOf32 = rule(StructureRule, func(op *ir.Op) error { return verifyBlockSize(op, BlockSize32) })

	matMulBlockScaledRules = rules(blocksOf32, rule(ElementTypesRule, verifyBlockDataTypes),
		rule(OperandShapesRule, verifyBlockScaledProduct))
	fromBlockScaledRules = rules(blocksOf32, rule(OutputShapeRule, verifyBlockData),
		rule(OperandShapesRule, func(op *ir.Op) error {
			return verifyScales(op, "input", typeAt(op, 0), typeAt(op, 1))
		}))
	toBlockScaledRules = rules(blocksOf32, rule(OutputShapeRule, verifyBlockData),
		rule(OutputShapeRule, func(op *ir.Op) error {
			return verifyScales(op, "output", op.Result(0).Type(), op.Result(1).Type())
		}))

	convBlockScaledRules = rules(resolvableShapes, blocksOf32, rule(ElementTypesRule, verifyBlockConvolutionTypes),
		rule(OperandShapesRule, verifyBlockConvolution), rule(OperandShapesRule, verifyConditions))
	blockListRules = rules(resolvableShapes, rule(StructureRule, verifyBlockList))
)

func verifyBlockSize(op *ir.Op, wanted *ir.Attr) error {
	number := func(size *ir.Attr) string { return strings.TrimPrefix(size.Body(), "BLOCK_SIZE_") }
	if size := op.Named(blockSizeAttr.Name); size != wanted {
		return op.Errorf("expect block size to be %s, got %s", number(wanted), number(size))
	}
	return nil
}

// verifyBlockList checks an operator that takes plain values, or values and their scales, and gives the same.
func verifyBlockList(op *ir.Op) error {
	list := op.OperandSegment(0).Types()
	switch {
	case len(list) == 0:
		return op.Errorf("requires at least one input")
	case len(list) > 2:
		return op.Errorf("requires at most two inputs")
	case len(list) != op.NumResults():
		return op.Errorf("requires number of results to match inputs")
	}
	for i, t := range list {
		if from, to := t.Elem(), op.Result(i).Type().Elem(); from != to {
			return op.Errorf("expect input and output to have same element type, got '%s' and '%s'", from, to)
		}
	}
	size := BlockSize32
	if len(list) == 1 {
		size = BlockSize1
	}
	return cmp.Or(verifyBlockSize(op, size), verifyConditions(op))
}

func verifyBlockConvolutionTypes(op *ir.Op) error {
	c := BlockConvolution{op}
	return cmp.Or(sameElementType(op, "input_data and weight_data", c.Input().Type(), c.Weight().Type()),
		sameElementType(op, "bias and output", c.Bias().Type(), op.Type()))
}

func verifyBlockConvolution(op *ir.Op) error {
	_, err := admitOperands(op, axisNouns, blockConvolutionLayouts[:]...)
	return err
}

func verifyBlockScaledCast(op *ir.Op) error {
	plain, scaled := inputType(op).Elem(), op.Type().Elem()
	if IsBlockScaled(plain) {
		plain, scaled = scaled, plain
	}
	switch {
	case !IsBlockScaled(scaled) || plain.IsFloat():
		return nil
	case IsBlockScaled(plain):
		return op.Errorf("requires exactly one of input or output to have block scaled element type")
	default:
		return op.Errorf("requires non-block-scaled element type to be floating-point when casting to or from block scaled element type, got '%s'", plain)
	}
}

// hasScaleForEachBlock reports whether a static block-scaled type lists as many scales as it has blocks.
func hasScaleForEachBlock(t *ir.Type) bool {
	scales := ScalesOf(t.Elem())
	return scales != nil && hasWholeBlocks(t) && int64(scales.Len()) == t.NumElements()/BlockLength
}

func verifyBlockScaledConst(op *ir.Op) error {
	values := op.Attr(0).Type()
	switch given, made := values.Elem(), op.Type().Elem(); {
	case !IsBlockScaled(given):
		return op.Errorf("expected same attr/result element types")
	case ScalesOf(given) == nil:
		return op.Errorf("attribute block scaled type must have scale values")
	case !hasScaleForEachBlock(values):
		return op.Errorf("block scaled attribute type is not valid, got '%s'", values)
	case !IsBlockScaled(made):
		return op.Errorf("result type must be block scaled type if attribute is block scaled type")
	case BlockValueType(given) != BlockValueType(made):
		return op.Errorf("expected block scaled element type to be compatible between attr and result, got '%s' vs. '%s'", given, made)
	case op.Attr(0).Is(ir.DenseAttr) || op.Attr(0).Is(ir.SparseAttr):
		return op.Errorf("requires block scaled values to be written as dense<type : elements>")
	default:
		return nil
	}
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

var axisNouns = map[byte]string{
	'N': "batch", 'D': "batch", 'H': "height", 'W': "width", 'C': "channels", 'S': "C/block_size",
	'O': "output channels", 'Y': "kernel height", 'X': "kernel width",
}

func verifyBlockScaledProduct(op *ir.Op) error {
	sizes, err := admitOperands(op, axisNouns, BlockScaledLayouts[:]...)
	if err != nil {
		return err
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
