// Package corehistory holds how the dialects around TOSA changed from release to release:
// func, arith, math, tensor, linalg and the like.
package corehistory

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// StandardDialect held arithmetic, calls and branches until LLVM 15. Custom forms left its name out.
const StandardDialect = "std"

// Rewordings lists the former custom forms of these dialects.
var Rewordings = []*change.Rewording{
	calledFill, bareExpansion, bareBufferExpansion, toBufferOfOneType, toTensorOfOneType,
}

// Changes holds the changes to the dialects that exporters mix into TOSA, and that it lowers to.
func Changes() []change.Change {
	return slices.Concat(standardDialectSplit(), companionSpellings(),
		companionArrivals(), neighbourChanges(), loopChanges(), genericSpellings())
}

// movedTo is the move of operations out of the standard dialect, each as "name" or "former:name".
func movedTo(dialect string, names string) (changes []change.Change) {
	for entry := range strings.FieldsSeq(names) {
		former, name, differs := strings.Cut(entry, ":")
		if !differs {
			name = former
		}
		changes = append(changes, change.Renamed(StandardDialect+"."+former, dialect+"."+name))
	}
	return changes
}

func standardDialectSplit() []change.Change {
	return slices.Concat(
		change.In(14, change.AddedTo(StandardDialect,
			"bitcast maxf minf maxsi minsi maxui minui")), // there only in snapshots
		change.In(14, movedTo("arith",
			`constant addf subf mulf divf remf negf addi subi muli cmpf cmpi index_cast bitcast
			and:andi or:ori xor:xori shift_left:shli shift_right_signed:shrsi shift_right_unsigned:shrui
			divi_signed:divsi divi_unsigned:divui remi_signed:remsi remi_unsigned:remui
			ceildivi_signed:ceildivsi floordivi_signed:floordivsi maxf minf maxsi minsi maxui minui
			fpext:extf fptrunc:truncf sexti:extsi zexti:extui trunci fptosi fptoui sitofp uitofp`)...),
		change.In(14, movedTo("math", "absf:abs ceilf:ceil floorf:floor fmaf:fma copysign")...),
		change.In(14, movedTo("tensor", "rank")...),
		change.In(14, change.Renamed("module", "builtin.module"), change.Renamed("func", "builtin.func")),
		change.In(14, change.Renamed("unrealized_conversion_cast", "builtin.unrealized_conversion_cast")),
		change.In(15, movedTo("arith", "select")...),
		change.In(15, vectorSplatMoved),
		change.In(15, movedTo("tensor", "splat")...),
		change.In(15, movedTo("func", "return call call_indirect")...),
		change.In(15, movedTo("cf", "br cond_br assert switch")...),
		change.In(15, change.InGenericForm(change.AttrRenamed("type", "function_type", "builtin.func", "func.func")),
			change.Renamed("builtin.func", "func.func")),
	)
}

func companionSpellings() []change.Change {
	const toMemref, toTensor = "bufferization.to_memref", "bufferization.to_tensor"
	return slices.Concat(
		change.In(14,
			change.Renamed("linalg.tensor_expand_shape", "tensor.expand_shape"),
			change.Renamed("linalg.tensor_collapse_shape", "tensor.collapse_shape"),
			change.Renamed("linalg.pad_tensor", "tensor.pad"),
			padYieldMoved,
			change.Renamed("iree.unfoldable_constant", "util.unfoldable_constant"),
			change.Renamed("memref.buffer_cast", toMemref), change.Renamed("memref.tensor_load", toTensor),
		),
		change.In(15, change.Reworded("linalg.fill", calledFill)),
		change.In(16,
			change.Renamed("math.abs", "math.absf"),
			initTensorMoved(),
			resourcesAdded("value", "tosa.const", "arith.constant"),
			change.AttrAdded("fastmath", "arith.*", "math.*"),
		),
		change.In(18,
			change.Renamed("arith.maxf", "arith.maximumf"), change.Renamed("arith.minf", "arith.minimumf"),
			change.AttrAdded("overflowFlags", "arith.*"),
		),
		change.In(19, expansionSizesAdded(), change.AttrAdded("roundingmode", "arith.truncf")),
		change.In(20, change.AttrAdded("indexing_maps", "linalg.matmul"), change.Reworded(toMemref, toBufferOfOneType),
			change.Reworded(toTensor, toTensorOfOneType)),
		change.In(21, change.AttrAdded("indexing_maps", "linalg.batch_matmul", "linalg.batch_reduce_matmul"),
			change.Renamed(toMemref, "bufferization.to_buffer")),
		change.In(22,
			transposedMatmulRemoved(linalg.Matmul, "a"), transposedMatmulRemoved(linalg.Matmul, "b"),
			transposedMatmulRemoved(linalg.BatchMatmul, "a"), transposedMatmulRemoved(linalg.BatchMatmul, "b"),
			mapSeesInit,
			change.AttrAdded("isExact", "arith.*"),
		),
	)
}

func companionArrivals() []change.Change {
	return slices.Concat(
		change.In(14,
			change.AddedTo("arith", "ceildivui"), change.AddedTo("math", "ctlz cttz ctpop erf"),
			change.AddedTo("linalg",
				`conv_1d conv_2d conv_3d conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q
				conv_3d_ndhwc_dhwcf depthwise_conv_1d_nwc_wc depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
				depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q pooling_nhwc_max_unsigned pooling_nhwc_min_unsigned`),
		),
		change.In(15,
			change.AddedTo("math", "round tan"), change.Added("func.constant", "ml_program.*"),
			change.AddedTo("linalg",
				`copy conv_2d_ngchw_fgchw conv_2d_nhwc_fhwc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw
				depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm pooling_nchw_sum`),
		),
		change.In(16,
			change.AddedTo("arith", "addui_extended mulsi_extended mului_extended index_castui"),
			change.AddedTo("math", "absi cbrt fpowi ipowi roundeven trunc"),
			change.Added("scf.index_switch", "index.*"),
			change.AddedTo("linalg",
				`map reduce transpose broadcast matmul_transpose_b batch_matmul_transpose_b batch_reduce_matmul
				conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q pooling_ncw_max pooling_ncw_sum pooling_nwc_sum
				pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned`),
		),
		change.In(17,
			change.Added("tensor.bitcast"),
			change.AddedTo("linalg",
				`abs add sub mul div div_unsigned max negf ceil floor exp log softmax matmul_transpose_a
				batch_matmul_transpose_a conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw`),
		),
		change.In(18,
			change.AddedTo("arith", "maxnumf minnumf"), change.AddedTo("math", "acos acosh asin asinh atanh cosh sinh"),
			change.Added("tensor.concat"),
			change.AddedTo("linalg", "batch_mmt4d batch_vecmat conv_2d_ngchw_gfchw conv_2d_nhwc_fhwc_q"),
		),
		change.In(19, change.AddedTo("linalg",
			"conv_2d_ngchw_gfchw_q erf min powf reciprocal round rsqrt select sqrt square tanh")),
		change.In(20, change.AddedTo("linalg", "conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q")),
		change.In(21, change.AddedTo("arith", "scaling_extf scaling_truncf"),
			change.AddedTo("math", "erfc isfinite isinf isnan isnormal")),
		change.In(22, change.AddedTo("math", "clampf sincos")),
	)
}

// genericSpellings holds the changes to attributes that custom forms spell in their own way.
func genericSpellings() []change.Change {
	segmented := []string{"linalg.*", "tensor.*", "cf.*", "memref.*", "scf.*", "bufferization.*"}
	slicing := []string{"tensor.extract_slice", "tensor.insert_slice", "memref.subview", "memref.reinterpret_cast"}
	changes := slices.Concat(
		change.In(16,
			change.AttrRespelled(change.FormerSegmentSizes, change.ArrayOfVector, change.VectorOfArray, segmented...),
			change.AttrRespelled("iterator_types",
				change.ForEachItem(change.CaseOfString(linalg.IteratorType)),
				change.ForEachItem(change.StringOfCase(linalg.IteratorType)), "linalg.generic"),
			sizesToArray("static_offsets", ir.Dynamic, slicing...),
			sizesToArray("static_strides", ir.Dynamic, slicing...),
			sizesToArray("static_sizes", formerDynamic, slicing...),
			sizesToArray("static_low", formerDynamic, "tensor.pad"),
			sizesToArray("static_high", formerDynamic, "tensor.pad"),
		),
		change.In(17, change.AttrRenamed(change.FormerSegmentSizes, ir.SegmentSizes.Name, segmented...)),
	)
	for i := range changes {
		changes[i].GenericOnly = true
	}
	return changes
}
