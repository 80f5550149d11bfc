package release

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
)

// standardDialect held arithmetic, calls and branches until LLVM 15. Custom forms left its name out.
const standardDialect = "std"

// companionChanges holds the changes to the dialects that exporters mix into TOSA, and that it lowers to.
func companionChanges() []change {
	return slices.Concat(standardDialectSplit(), companionSpellings(), companionArrivals(), genericSpellings())
}

// movedTo is the move of operations out of the standard dialect, each as "name" or "former:name".
func movedTo(dialect string, names string) (changes []change) {
	for entry := range strings.FieldsSeq(names) {
		former, name, differs := strings.Cut(entry, ":")
		if !differs {
			name = former
		}
		changes = append(changes, renamed(standardDialect+"."+former, dialect+"."+name))
	}
	return changes
}

func standardDialectSplit() []change {
	return slices.Concat(
		in(14, addedTo(standardDialect, "bitcast maxf minf maxsi minsi maxui minui")), // there only in snapshots
		in(14, movedTo("arith", `constant addf subf mulf divf remf negf addi subi muli cmpf cmpi index_cast bitcast
			and:andi or:ori xor:xori shift_left:shli shift_right_signed:shrsi shift_right_unsigned:shrui
			divi_signed:divsi divi_unsigned:divui remi_signed:remsi remi_unsigned:remui
			ceildivi_signed:ceildivsi floordivi_signed:floordivsi maxf minf maxsi minsi maxui minui
			fpext:extf fptrunc:truncf sexti:extsi zexti:extui trunci fptosi fptoui sitofp uitofp`)...),
		in(14, movedTo("math", "absf:abs ceilf:ceil floorf:floor fmaf:fma copysign")...),
		in(14, movedTo("tensor", "rank")...),
		in(14, renamed("module", "builtin.module"), renamed("func", "builtin.func")),
		in(15, movedTo("arith", "select")...),
		in(15, movedTo("tensor", "splat")...),
		in(15, movedTo("func", "return call call_indirect")...),
		in(15, movedTo("cf", "br cond_br assert switch")...),
		in(15, inGenericForm(attrRenamed("type", "function_type", "builtin.func", "func.func")), renamed("builtin.func", "func.func")),
	)
}

func companionSpellings() []change {
	const toMemref, toTensor = "bufferization.to_memref", "bufferization.to_tensor"
	return slices.Concat(
		in(14,
			renamed("linalg.tensor_expand_shape", "tensor.expand_shape"),
			renamed("linalg.tensor_collapse_shape", "tensor.collapse_shape"),
			renamed("linalg.pad_tensor", "tensor.pad"),
			padYieldMoved,
			renamed("iree.unfoldable_constant", "util.unfoldable_constant"),
			renamed("memref.buffer_cast", toMemref), renamed("memref.tensor_load", toTensor),
		),
		in(15, reworded("linalg.fill", &calledFill)),
		in(16,
			renamed("math.abs", "math.absf"),
			initTensorMoved(),
			resourcesAdded("value", constant, "arith.constant"),
			attrAdded("fastmath", "arith.*", "math.*"),
		),
		in(18,
			renamed("arith.maxf", "arith.maximumf"), renamed("arith.minf", "arith.minimumf"),
			attrAdded("overflowFlags", "arith.*"),
		),
		in(19, expansionSizesAdded(), attrAdded("roundingmode", "arith.truncf")),
		in(20, attrAdded("indexing_maps", "linalg.matmul"), reworded(toMemref, &toBufferOfOneType), reworded(toTensor, &toTensorOfOneType)),
		in(21, attrAdded("indexing_maps", "linalg.batch_matmul", "linalg.batch_reduce_matmul"), renamed(toMemref, "bufferization.to_buffer")),
		in(22,
			transposedMatmulRemoved(linalg.Matmul, "a"), transposedMatmulRemoved(linalg.Matmul, "b"),
			transposedMatmulRemoved(linalg.BatchMatmul, "a"), transposedMatmulRemoved(linalg.BatchMatmul, "b"),
			mapSeesInit,
			attrAdded("isExact", "arith.*"),
		),
	)
}

// addedTo is the arrival of operations in one dialect.
func addedTo(dialect, names string) change {
	ops := strings.Fields(names)
	for i, name := range ops {
		ops[i] = dialect + "." + name
	}
	return added(ops...)
}

func companionArrivals() []change {
	return slices.Concat(
		in(14,
			addedTo("arith", "ceildivui"), addedTo("math", "ctlz cttz ctpop erf"),
			addedTo("linalg", `conv_1d conv_2d conv_3d conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q
				conv_3d_ndhwc_dhwcf depthwise_conv_1d_nwc_wc depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
				depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q pooling_nhwc_max_unsigned pooling_nhwc_min_unsigned`),
		),
		in(15,
			addedTo("math", "round tan"), added("func.constant", "ml_program.*"),
			addedTo("linalg", `copy conv_2d_ngchw_fgchw conv_2d_nhwc_fhwc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw
				depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm pooling_nchw_sum`),
		),
		in(16,
			addedTo("arith", "addui_extended mulsi_extended mului_extended index_castui"),
			addedTo("math", "absi cbrt fpowi ipowi roundeven trunc"), added("scf.index_switch", "index.*"),
			addedTo("linalg", `map reduce transpose broadcast matmul_transpose_b batch_matmul_transpose_b batch_reduce_matmul
				conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q pooling_ncw_max pooling_ncw_sum pooling_nwc_sum
				pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned`),
		),
		in(17,
			added("tensor.bitcast"),
			addedTo("linalg", `abs add sub mul div div_unsigned max negf ceil floor exp log softmax matmul_transpose_a
				batch_matmul_transpose_a conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw`),
		),
		in(18,
			addedTo("arith", "maxnumf minnumf"), addedTo("math", "acos acosh asin asinh atanh cosh sinh"),
			added("tensor.concat"),
			addedTo("linalg", "batch_mmt4d batch_vecmat conv_2d_ngchw_gfchw conv_2d_nhwc_fhwc_q"),
		),
		in(19, addedTo("linalg", "conv_2d_ngchw_gfchw_q erf min powf reciprocal round rsqrt select sqrt square tanh")),
		in(20, addedTo("linalg", "conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q")),
		in(21, addedTo("arith", "scaling_extf scaling_truncf"), addedTo("math", "erfc isfinite isinf isnan isnormal")),
		in(22, addedTo("math", "clampf sincos")),
	)
}

// genericSpellings holds the changes to attributes that custom forms spell in their own way.
func genericSpellings() []change {
	segmented := []string{"linalg.*", "tensor.*", "cf.*", "memref.*"}
	slicing := []string{"tensor.extract_slice", "tensor.insert_slice"}
	changes := slices.Concat(
		in(16,
			attrRespelled(formerSegmentSizes, arrayOfVector, vectorOfArray, segmented...),
			attrRespelled("iterator_types",
				forEachItem(caseOfString(linalg.IteratorType)), forEachItem(stringOfCase(linalg.IteratorType)), "linalg.generic"),
			sizesToArray("static_offsets", ir.Dynamic, slicing...), sizesToArray("static_strides", ir.Dynamic, slicing...),
			sizesToArray("static_sizes", formerDynamic, slicing...),
			sizesToArray("static_low", formerDynamic, "tensor.pad"), sizesToArray("static_high", formerDynamic, "tensor.pad"),
		),
		in(17, attrRenamed(formerSegmentSizes, ir.SegmentSizes.Name, segmented...)),
	)
	for i := range changes {
		changes[i].genericOnly = true
	}
	return changes
}
