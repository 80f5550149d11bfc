package flatbuffer

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
)

// releaseOf080 is the LLVM release whose TOSA is 0.80. An operator of 0.80 gets the attributes
// that it had there, and package release takes it from that spelling to today's.
const releaseOf080 release.Release = 19

const operatorNames080 = `
	argmax avg_pool2d conv2d conv3d depthwise_conv2d fully_connected matmul max_pool2d transpose_conv2d clamp
	reserved sigmoid tanh add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv logical_and
	logical_left_shift logical_right_shift logical_or logical_xor maximum minimum mul pow sub table
	abs bitwise_not ceil clz exp floor log logical_not negate reciprocal
	rsqrt select equal greater greater_equal reduce_any reduce_all reduce_max reduce_min reduce_product
	reduce_sum concat pad reshape reverse slice tile transpose gather scatter
	resize cast rescale const identity custom cond_if while_loop fft2d rfft2d
	erf dim`

// operators080 lists the operators of 0.80 by their numbers.
func operators080() []operator {
	reading := func(read func(*operatorReader, fieldAt) *ir.Attr) *fieldKind { return &fieldKind{read: read} }
	zeroPoint := func(name string) field { return field{name, &fieldKind{read: int32Kind.read, optional: true}} }
	inputZP := zeroPoint("input_zp")
	weightZP := zeroPoint("weight_zp")
	outputZP := zeroPoint("output_zp")
	unused := field{kind: reading(func(*operatorReader, fieldAt) *ir.Attr { return nil })}
	shorts := reading(func(_ *operatorReader, f fieldAt) *ir.Attr { return ir.Array(ir.I64, f.int16s(f.index)) })
	intBound := reading(func(_ *operatorReader, f fieldAt) *ir.Attr { return ir.Int(ir.I64, f.signed(f.index)) })
	floatBound := reading(readFloat080)
	return numbered(operatorNames080, []layout{
		{"avg_pool2d", 1, []field{padField, kernelField, strideField, inputZP, outputZP, accTypeField}},
		{"max_pool2d", 1, []field{padField, kernelField, strideField, unused, unused, unused}},
		{"conv2d conv3d depthwise_conv2d", 2,
			[]field{padField, strideField, dilationField, inputZP, weightZP, localBoundField}},
		{"transpose_conv2d", 3,
			[]field{outPadField, strideField, {"out_shape", sizesKind}, inputZP, weightZP, localBoundField}},
		{"pad", 4, []field{{"padding", reading(readPadding080)}, {"pad_const_int", reading(readIntPad080)},
			{"pad_const_fp", reading(readFloatPad080)}}},
		{"argmax reduce_any reduce_all reduce_max reduce_min reduce_product reduce_sum concat reverse dim",
			5, []field{axisField}},
		{"reshape", 6, []field{{"new_shape", sizesKind}}},
		{"slice", 7, []field{{"start", sizesKind}, {"size", sizesKind}}},
		{"tile", 8, []field{{"multiples", sizesKind}}},
		{"resize", 9, []field{{"scale", shorts}, {"offset", shorts}, {"border", shorts}, modeField}},
		{"clamp", 10, []field{{"min_int", intBound}, {"max_int", intBound},
			{"min_fp", floatBound}, {"max_fp", floatBound}}},
		{rescaleOperator, 11, []field{
			inputZP, outputZP, {"multiplier", int32sKind}, {"shift", int32sKind},
			scale32Field, {"double_round", boolKind}, perChannelField,
			{"input_unsigned", flagKind}, {"output_unsigned", flagKind}, // without a flag, the type decides
		}},
		{"mul", 12, []field{{"shift", int32Kind}}},
		{"arithmetic_right_shift", 13, []field{roundField}},
		{"cond_if", 14, regionFieldsOf("then_branch", "else_branch")},
		{"while_loop", 15, regionFieldsOf("cond_branch", "body_branch")},
		{"transpose", 16, []field{permsField}},
		{"table", 17, []field{{"table", reading(readTable080)}}},
		{"matmul", 18, []field{zeroPoint("a_zp"), zeroPoint("b_zp")}},
		{"fully_connected", 19, []field{inputZP, weightZP}},
		{"negate", 20, []field{zeroPoint("input1_zp"), outputZP}},
		{"custom", 21, customFields()},
		{"fft2d", 22, []field{inverseField, localBoundField}},
		{"rfft2d", 23, []field{localBoundField}},
	})
}

// readFloat080 reads an f32 that only counts if the input is of floats.
func readFloat080(o *operatorReader, f fieldAt) *ir.Attr {
	if !o.inputElement().IsFloat() {
		return ir.Float(ir.F32, 0)
	}
	return ir.Number(ir.F32, f.packedNumber(ir.F32))
}

// The fields below are operands in every release.

func readPadding080(o *operatorReader, f fieldAt) *ir.Attr {
	amounts := f.int32s(f.index)
	if len(amounts) > tosa.MaxShapeRank {
		f.failf("%s has %d sizes, and at most %d are read", f.name, len(amounts), tosa.MaxShapeRank)
	}
	o.Operands = append(o.Operands, tosa.NewConstShape(&o.builder, amounts))
	return nil
}

func readIntPad080(o *operatorReader, f fieldAt) *ir.Attr {
	if !o.inputElement().IsFloat() {
		o.addIntegers(f, f.signed(f.index))
	}
	return nil
}

func readFloatPad080(o *operatorReader, f fieldAt) *ir.Attr {
	if elem := o.inputElement(); elem.IsFloat() {
		bits := elem.Scalar().FromFloat(readFloat080(o, f).Float())
		o.Operands = append(o.Operands, tosa.NewConst(&o.builder, ir.Splat(tosa.ScalarType(elem), bits)))
	}
	return nil
}

func readTable080(o *operatorReader, f fieldAt) *ir.Attr {
	o.addIntegers(f, f.int16s(f.index)...)
	return nil
}

// addIntegers appends a constant operand with the element type of the input.
func (o *operatorReader) addIntegers(f fieldAt, values ...int64) {
	elem := o.inputElement()
	for _, n := range values {
		if elem.IsFloat() || !elem.Scalar().Holds(n) {
			f.failf("%s holds %d, which is not a value of '%s'", f.name, n, elem)
		}
	}
	o.Operands = append(o.Operands,
		tosa.NewConst(&o.builder, ir.DenseInts(ir.Tensor([]int64{int64(len(values))}, elem), values)))
}
