// Package tosahistory holds how TOSA changed from release to release: its spellings, the checks
// that its verifier gained, and the repairs of what breaks those.
package tosahistory

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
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
	withNaNMode = []string{"tosa.argmax", clamp, maxPool, "tosa.maximum",
		"tosa.minimum", "tosa.reduce_max", "tosa.reduce_min"}
	withRounding = []string{rescale, "tosa.apply_scale"}
)

// Changes returns the changes to TOSA up to the default release.
func Changes() []change.Change {
	changes := slices.Concat(tosaBeforeCustomForms(), tosaBeforeV1(), tosaV1())
	return append(changes, arrivals(changes, change.Oldest, change.Default)...)
}

// RecentChanges returns those after the default release.
func RecentChanges() []change.Change {
	changes := slices.Concat(changesOf23(), change.In(24,
		inlineAttrsAdded,
		change.AttrAdded(tosa.InputUnsignedAttr, tosa.Cast.Name),
	))
	return append(changes, arrivals(changes, change.Default, change.Newest)...)
}

// arrivals has each operator arrive when its definition says, under any name that the changes give it.
func arrivals(changes []change.Change, after, upTo change.Release) (all []change.Change) {
	for def := range tosa.Operators(0) {
		if since := change.Release(tosa.OperatorOf(def).Since); after < since && since <= upTo {
			names := []string{def.Name}
			for _, c := range changes {
				if c.FormerName != "" && c.Ops[0] == def.Name {
					names = append(names, c.FormerName)
				}
			}
			arrival := change.Added(names...)
			if advice := downgradeAdvice[def]; advice != "" {
				arrival.Downgrade = change.Refuse("the operation does not exist there; " + advice)
			} else if since > change.Default {
				arrival.Downgrade = change.Refuse("the operation does not exist there; " + lowerAdvice)
			}
			all = append(all, change.In(since, arrival)...)
		}
	}
	return all
}

func tosaBeforeCustomForms() []change.Change {
	return slices.Concat(
		change.In(change.Oldest, matMulGotBatches),
		change.In(14, padValueAdded),
		change.In(15,
			convolutionZeroPoints.structured(), matMulZeroPoints.structured(), poolZeroPoints.structured(),
			negateZeroPoints.structured(), padZeroPoint.structured(),
			fourSidedOutputPadding,
		),
		change.In(16,
			outputPaddingGrows,
			rationalResize,
			reluNRemoved,
			change.ListToArray("pad", ir.I64, conv2D, conv3D, depthwise, avgPool, maxPool),
			change.ListToArray("stride", ir.I64, conv2D, conv3D, depthwise, transposeConv, avgPool, maxPool),
			change.ListToArray("dilation", ir.I64, conv2D, conv3D, depthwise),
			change.ListToArray("kernel", ir.I64, avgPool, maxPool),
			change.ListToArray("out_pad", ir.I64, transposeConv),
			change.ListToArray("out_shape", ir.I64, transposeConv),
			change.ListToArray("new_shape", ir.I64, "tosa.reshape"),
			change.ListToArray("start", ir.I64, "tosa.slice"), change.ListToArray("size", ir.I64, "tosa.slice"),
			change.ListToArray("multiples", ir.I64, "tosa.tile"),
			change.ListToArray("scale", ir.I64, resize), change.ListToArray("offset", ir.I64, resize),
			change.ListToArray("border", ir.I64, resize),
			change.ListToArray("multiplier", ir.I32, rescale), change.ListToArray("shift", ir.I32, rescale),
			customConfigAdded(), change.AttrRequired("implementation_attrs", emptyString, custom),
		),
		change.In(change.PropertiesRelease,
			spelledWith(ir.WithProperties, func(*change.Form) {}, "tosa.*", "func.*",
				"builtin.*", "arith.*", "tensor.*", "linalg.*"),
			change.AttrRequired("acc_type", poolAccumulator, avgPool),
		),
	)
}

func tosaBeforeV1() []change.Change {
	return slices.Concat(
		change.In(change.LastGenericRelease+1,
			spelledWith(ir.CustomForm, func(f *change.Form) { f.Syntax = change.GenericForm }, "tosa.*"),
			change.Narrowed("axis", ir.I64, ir.I32, withAxis...),
			change.Narrowed("shift", ir.I32, ir.I8, mul, rescale),
			change.AttrRenamed("identifier", "operator_name", custom),
			change.AttrRenamed("config", "domain_name", custom),
			change.AttrAdded("local_bound", conv2D, conv3D, depthwise, transposeConv, "tosa.fft2d", "tosa.rfft2d"),
		),
		change.In(19,
			change.Renamed("tosa.div", "tosa.int_div"),
		),
		change.In(20,
			change.AttrRequired("acc_type", convolutionAccumulator, convolutions...),
			nanModeAdded(),
			unsignedFlagsAdded,
			shiftOperand,
			paddingIsShape,
			shapeOperands("tosa.tile", "multiples"),
		),
	)
}

// tosaV1 holds the move to version 1.0 of the specification, and what came after.
func tosaV1() []change.Change {
	return slices.Concat(
		change.In(21,
			change.AttrRenamed("value", "values", constant, "tosa.const_shape"),
			change.Renamed("tosa.int_div", "tosa.intdiv"),
			change.Renamed("tosa.reduce_prod", "tosa.reduce_product"),
			change.Renamed("tosa.variable.read", "tosa.variable_read"),
			change.Renamed("tosa.variable.write", "tosa.variable_write"),
			change.InGenericForm(variableShapeSplit),
			fullyConnectedRemoved,
			outputShapeRemoved,
			convolutionZeroPoints.asOperands(), matMulZeroPoints.asOperands(),
			poolZeroPoints.asOperands(), negateZeroPoints.asOperands(),
			padValueRequired,
			shiftRequired,
			shapeOperands("tosa.reshape", "new_shape"),
			shapeOperands("tosa.slice", "start", "size"),
			shapeOperands(resize, "scale", "offset", "border"),
			permsAttribute,
			typedClampBounds,
			roundingModeAdded, unsignedFlagsRequired, scaleOperands, rescaleZeroPointOperands,
		),
		change.In(22, unsignedStorage()...),
		change.In(22,
			change.StringToEnum("nan_mode", tosa.NaNMode, withNaNMode...),
			change.StringToEnum("mode", tosa.ResizeMode, resize),
			change.StringToEnum("rounding_mode", tosa.RoundingMode, withRounding...),
			condIfNamesInputs(),
			change.InGenericForm(change.AttrRenamed("name", "sym_name", variable)),
		),
	)
}

// spelledWith is the arrival of a way to write operations, beside the one that was there.
func spelledWith(mark ir.Spelling, without func(*change.Form), ops ...string) change.Change {
	return change.Change{
		Ops: ops, Optional: true,
		Spelled:   func(f *change.Form) change.Era { return change.EraOf(false, f.Spelling&mark != 0) },
		Downgrade: change.Infallible(without),
	}
}
