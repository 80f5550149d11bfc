package release

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// The operations that several changes name.
const (
	avgPool        = "tosa.avg_pool2d"
	clamp          = "tosa.clamp"
	constant       = "tosa.const"
	conv2D         = "tosa.conv2d"
	conv3D         = "tosa.conv3d"
	custom         = "tosa.custom"
	depthwise      = "tosa.depthwise_conv2d"
	fullyConnected = "tosa.fully_connected"
	maxPool        = "tosa.max_pool2d"
	mul            = "tosa.mul"
	pad            = "tosa.pad"
	rescale        = "tosa.rescale"
	resize         = "tosa.resize"
	transposeConv  = "tosa.transpose_conv2d"
	variable       = "tosa.variable"
)

var (
	convolutions = []string{conv2D, conv3D, depthwise, transposeConv}
	withAxis     = []string{
		"tosa.argmax", "tosa.concat", "tosa.reverse", "tosa.reduce_all", "tosa.reduce_any",
		"tosa.reduce_max", "tosa.reduce_min", "tosa.reduce_prod", "tosa.reduce_product", "tosa.reduce_sum",
	}
	withNaNMode  = []string{"tosa.argmax", clamp, maxPool, "tosa.maximum", "tosa.minimum", "tosa.reduce_max", "tosa.reduce_min"}
	withRounding = []string{rescale, "tosa.apply_scale"}
)

func tosaChanges() []change { return slices.Concat(tosaBeforeCustomForms(), tosaBeforeV1(), tosaV1()) }

func tosaBeforeCustomForms() []change {
	return slices.Concat(
		in(14, padValueAdded),
		in(15,
			convolutionZeroPoints.structured(), matMulZeroPoints.structured(), poolZeroPoints.structured(),
			negateZeroPoints.structured(), padZeroPoint.structured(),
			fourSidedOutputPadding,
		),
		in(16,
			outputPaddingGrows,
			rationalResize,
			reluNRemoved,
			listToArray("pad", ir.I64, conv2D, conv3D, depthwise, avgPool, maxPool),
			listToArray("stride", ir.I64, conv2D, conv3D, depthwise, transposeConv, avgPool, maxPool),
			listToArray("dilation", ir.I64, conv2D, conv3D, depthwise),
			listToArray("kernel", ir.I64, avgPool, maxPool),
			listToArray("out_pad", ir.I64, transposeConv), listToArray("out_shape", ir.I64, transposeConv),
			listToArray("new_shape", ir.I64, "tosa.reshape"),
			listToArray("start", ir.I64, "tosa.slice"), listToArray("size", ir.I64, "tosa.slice"),
			listToArray("multiples", ir.I64, "tosa.tile"),
			listToArray("scale", ir.I64, resize), listToArray("offset", ir.I64, resize), listToArray("border", ir.I64, resize),
			listToArray("multiplier", ir.I32, rescale), listToArray("shift", ir.I32, rescale),
			customConfigAdded(), attrRequired("implementation_attrs", emptyString, custom),
			added("tosa.rfft2d"),
		),
		in(propertiesRelease,
			spelledWith(ir.WithProperties, func(*form) {}, "tosa.*", "func.*", "builtin.*", "arith.*", "tensor.*", "linalg.*"),
			attrRequired("acc_type", poolAccumulator, avgPool),
			added("tosa.erf", "tosa.fft2d"),
		),
	)
}

func tosaBeforeV1() []change {
	return slices.Concat(
		in(lastGenericRelease+1,
			spelledWith(ir.CustomForm, func(f *form) { f.syntax = genericForm }, "tosa.*"),
			narrowed("axis", ir.I64, ir.I32, withAxis...),
			narrowed("shift", ir.I32, ir.I8, mul, rescale),
			attrRenamed("identifier", "operator_name", custom), attrRenamed("config", "domain_name", custom),
			attrAdded("local_bound", conv2D, conv3D, depthwise, transposeConv, "tosa.fft2d", "tosa.rfft2d"),
			added(variable, "tosa.variable.read", "tosa.variable.write"),
		),
		in(19,
			renamed("tosa.div", "tosa.int_div"),
			added("tosa.cos", "tosa.sin"),
		),
		in(20,
			attrRequired("acc_type", convolutionAccumulator, convolutions...),
			nanModeAdded(),
			unsignedFlagsAdded,
			shiftOperand,
			paddingIsShape,
			shapeOperands("tosa.tile", "multiples"),
			added("tosa.const_shape"),
		),
	)
}

// tosaV1 holds the move to version 1.0 of the specification, and what came after.
func tosaV1() []change {
	return slices.Concat(
		in(21,
			attrRenamed("value", "values", constant, "tosa.const_shape"),
			renamed("tosa.int_div", "tosa.intdiv"),
			renamed("tosa.reduce_prod", "tosa.reduce_product"),
			renamed("tosa.variable.read", "tosa.variable_read"), renamed("tosa.variable.write", "tosa.variable_write"),
			inGenericForm(variableShapeSplit),
			fullyConnectedRemoved,
			outputShapeRemoved,
			convolutionZeroPoints.asOperands(), matMulZeroPoints.asOperands(), poolZeroPoints.asOperands(), negateZeroPoints.asOperands(),
			padValueRequired,
			shiftRequired,
			shapeOperands("tosa.reshape", "new_shape"),
			shapeOperands("tosa.slice", "start", "size"),
			shapeOperands(resize, "scale", "offset", "border"),
			permsAttribute,
			typedClampBounds,
			roundingModeAdded, unsignedFlagsRequired, scaleOperands, rescaleZeroPointOperands,
		),
		in(22, unsignedStorage()...),
		in(22,
			stringToEnum("nan_mode", tosa.NaNMode, withNaNMode...),
			stringToEnum("mode", tosa.ResizeMode, resize),
			stringToEnum("rounding_mode", tosa.RoundingMode, withRounding...),
			condIfNamesInputs(),
			inGenericForm(attrRenamed("name", "sym_name", variable)),
			added("tosa.matmul_t_block_scaled", "tosa.cast_from_block_scaled", "tosa.cast_to_block_scaled",
				"tosa.dim", "tosa.concat_shape", "tosa.slice_shape", "tosa.add_shape", "tosa.sub_shape", "tosa.mul_shape",
				"tosa.div_ceil_shape", "tosa.div_floor_shape", "tosa.mod_shape", "tosa.max_shape", "tosa.min_shape",
				"tosa.exp2_shape", "tosa.log2_ceil_shape", "tosa.log2_floor_shape"),
		),
	)
}

// spelledWith is the arrival of a way to write operations, beside the one that was there.
func spelledWith(mark ir.Spelling, without func(*form), ops ...string) change {
	return change{
		ops: ops, optional: true,
		spelled:   func(f *form) era { return eraOf(false, f.spelling&mark != 0) },
		downgrade: infallible(without),
	}
}
