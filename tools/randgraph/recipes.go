package randgraph

import "tosa-opt/internal/ir"

// recipes each add one operator to a graph, with whatever operands it lacks.
// Some are listed twice to be drawn more often.
var recipes = []func(*graph){
	unary(floats, "ceil", "floor", "reciprocal", "rsqrt", "exp", "log"),
	unary(floats, "sin", "cos", "erf", "sigmoid", "tanh"),
	unary(wide, "abs"), unary(integers, "bitwise_not"), unary(elems{ir.I32}, "clz"),
	unary(bools, "logical_not"), unary(anything, "identity"),
	binary(wide, "add", "sub"), binary(wide, "add", "sub"), division, binary(floats, "pow"),
	binary(integers, "bitwise_and", "bitwise_or", "bitwise_xor"),
	binary(bools, "logical_and", "logical_or", "logical_xor"),
	extreme, comparison, shift, mul, mul, negate, selection, clamp, clamp, cast, cast, rescale, table,
	concat, pad, reshape, reverse, slice, tile, transpose, transpose, gather, scatter,
	reduction(wide, "reduce_sum"), reduction(floats, "reduce_product"), reduction(numbers, "reduce_max", "reduce_min"),
	reduction(bools, "reduce_all", "reduce_any"), argMax,
	convolution("conv2d", 2), convolution("depthwise_conv2d", 2), convolution("conv3d", 3), transposedConvolution,
	maxPool, averagePool, matMul, resize, fourier, condIf, whileLoop, variable,
}
