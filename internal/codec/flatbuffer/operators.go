package flatbuffer

import (
	"strings"
	"sync"

	"tosa-opt/internal/dialect/tosa"
)

// operator is an operator of the format. Its inputs and outputs are the operands and results of the operation with its name.
type operator struct {
	name string // in the dialect, without the prefix
	// tag says which kind of table holds its fields.
	tag    uint8
	fields []field
}

const dialectPrefix = "tosa."

// The operators that reading or writing treats apart.
const (
	castOperator     = "cast"
	constOperator    = "const"
	shapeOperator    = "const_shape"
	identityOperator = "identity"
	rescaleOperator  = "rescale"
	declareOperator  = "variable"
	readOperator     = "variable_read"
	writeOperator    = "variable_write"
)

// lastOperatorOf10 is followed by the operators that 1.1 added.
const lastOperatorOf10 = shapeOperator

// operatorNames lists the operators of 1.0 and 1.1 in the order of their numbers, from 1.
const operatorNames = `
	argmax avg_pool2d conv2d conv3d depthwise_conv2d fft2d matmul max_pool2d rfft2d transpose_conv2d
	clamp erf sigmoid tanh add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv
	logical_and logical_left_shift logical_right_shift logical_or logical_xor maximum minimum mul pow sub
	table abs bitwise_not ceil clz cos exp floor log logical_not
	negate reciprocal rsqrt sin select equal greater greater_equal reduce_all reduce_any
	reduce_max reduce_min reduce_product reduce_sum concat pad reshape reverse slice tile
	transpose gather scatter resize cast rescale const identity custom cond_if
	while_loop variable variable_write variable_read const_shape matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled dim concat_shape
	add_shape sub_shape mul_shape slice_shape exp2_shape log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape
	div_ceil_shape div_floor_shape assert_equal_shape conv2d_block_scaled max_pool2d_adaptive avg_pool2d_adaptive
	reshape_block_scaled row_gather_block_scaled row_gather matmul_t argmin`

// layout gives some operators, named with spaces between them, their fields.
type layout struct {
	operators string
	tag       uint8 // zero since 1.0, where it is the number of the operator
	fields    []field
}

// The fields that several operators or versions have.
var (
	axisField       = field{"axis", int32Kind}
	padField        = field{"pad", sizesKind}
	outPadField     = field{"out_pad", sizesKind}
	kernelField     = field{"kernel", sizesKind}
	strideField     = field{"stride", sizesKind}
	dilationField   = field{"dilation", sizesKind}
	accTypeField    = field{"acc_type", typeKind}
	localBoundField = field{"local_bound", flagKind}
	nanModeField    = field{"nan_mode", nanModeKind}
	modeField       = field{"mode", resizeModeKind}
	inverseField    = field{"inverse", boolKind}
	roundField      = field{"round", boolKind}
	permsField      = field{"perms", int32sKind}
	scale32Field    = field{"scale32", boolKind}
	perChannelField = field{"per_channel", boolKind}
)

func customFields() []field {
	return []field{{"operator_name", stringKind}, {"domain_name", stringKind}, {"implementation_attrs", bytesKind}}
}

func regionFieldsOf(first, second string) []field {
	return []field{{first, regionKind}, {second, regionKind}}
}

// operators lists the operators of 1.0 and 1.1 by their numbers.
var operators = sync.OnceValue(func() []operator {
	all := numbered(operatorNames, []layout{
		{operators: "argmax reduce_max reduce_min", fields: []field{axisField, nanModeField}},
		{operators: "reduce_all reduce_any reduce_product reduce_sum concat reverse dim", fields: []field{axisField}},
		{operators: "maximum minimum max_pool2d_adaptive", fields: []field{nanModeField}},
		{operators: "avg_pool2d", fields: []field{kernelField, strideField, padField, accTypeField}},
		{operators: "avg_pool2d_adaptive", fields: []field{accTypeField}},
		{operators: "max_pool2d", fields: []field{kernelField, strideField, padField, nanModeField}},
		{operators: "conv2d conv3d depthwise_conv2d", fields: []field{padField, strideField, dilationField, localBoundField, accTypeField}},
		{operators: "transpose_conv2d", fields: []field{outPadField, strideField, localBoundField, accTypeField}},
		{operators: "fft2d", fields: []field{inverseField, localBoundField}},
		{operators: "rfft2d", fields: []field{localBoundField}},
		{operators: "clamp", fields: []field{{"min_val", elementKind}, {"max_val", elementKind}, nanModeField}},
		{operators: "arithmetic_right_shift", fields: []field{roundField}},
		{operators: "transpose", fields: []field{permsField}},
		{operators: "resize", fields: []field{modeField}},
		{operators: castOperator, fields: []field{{tosa.InputUnsignedAttr, flagKind}}},
		{operators: rescaleOperator, fields: []field{
			scale32Field, {"rounding_mode", roundingModeKind}, perChannelField, {"input_unsigned", boolKind}, {"output_unsigned", boolKind},
		}},
		{operators: "custom", fields: customFields()},
		{operators: "cond_if", fields: regionFieldsOf("then_graph", "else_graph")},
		{operators: "while_loop", fields: regionFieldsOf("cond_graph", "body_graph")},
		{operators: "matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled", fields: []field{{"block_size", blockSizeKind}}},
	})
	for n := range all {
		all[n].tag = uint8(n)
	}
	return all
})

// operatorNumbers gives the number of each operator of 1.0 and 1.1 by its name.
var operatorNumbers = sync.OnceValue(func() map[string]uint32 { return numbersOf(operators()) })

func numbered(names string, layouts []layout) []operator {
	all := []operator{{}}
	for name := range strings.FieldsSeq(names) {
		all = append(all, operator{name: name})
	}
	numbers := numbersOf(all)
	for _, l := range layouts {
		for name := range strings.FieldsSeq(l.operators) {
			all[numbers[name]] = operator{name, l.tag, l.fields}
		}
	}
	return all
}

func numbersOf(all []operator) map[string]uint32 {
	numbers := make(map[string]uint32, len(all))
	for n, o := range all {
		numbers[o.name] = uint32(n)
	}
	return numbers
}
