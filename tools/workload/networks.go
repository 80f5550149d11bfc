package workload

import (
	"fmt"
	"io"

	"tosa-opt/internal/ir"
)

// Generator writes a model whose size is proportional to a count.
type Generator func(out io.Writer, count int)

// Transformer is one function of count decoder layers, about 140 operations each, whose weights are arguments.
func Transformer(out io.Writer, count int) {
	g := newGraph(1)
	x := g.arg(ir.F32, 1, 64, 512)
	for range count {
		x = g.decoderLayer(x)
	}
	g.write(out, "main", x)
}

// Functions is count functions of one layer each, with many different shapes.
func Functions(out io.Writer, count int) {
	for i := range count {
		g := newGraph(uint64(i))
		g.write(out, fmt.Sprint("part", i),
			g.decoderLayer(g.arg(ir.F32, 1, 4+4*g.rng.Int64N(100), 64+64*g.rng.Int64N(12))))
	}
}

func (g *graph) decoderLayer(x value) value {
	const heads = 8
	tokens, width := x.dim(1), x.dim(2)
	normal := g.rmsNorm(x)
	byHead := func(perms ...int64) value {
		split := g.transpose(g.reshape(g.project(normal, width), 1, tokens, heads, width/heads), 0, 2, 1, 3)
		split = g.transpose(split, perms...)
		return g.reshape(split, split.typ.Shape()[1:]...)
	}
	scores := g.matmul(byHead(0, 1, 2, 3), byHead(0, 1, 3, 2))
	scores = g.each("exp", g.each("sub", scores, g.reduceLast("reduce_max", scores)))
	scores = g.each("mul", scores, g.each("reciprocal", g.reduceLast("reduce_sum", scores)))
	attended := g.reshape(g.transpose(g.matmul(scores, byHead(0, 1, 2, 3)), 1, 0, 2), 1, tokens, width)
	x = g.each("add", x, g.project(attended, width))

	normal = g.rmsNorm(x)
	gate := g.project(normal, 3*width)
	gated := g.each("mul", g.each("mul", gate, g.each("sigmoid", gate)), g.project(normal, 3*width))
	return g.each("add", x, g.project(gated, width))
}

func (g *graph) rmsNorm(x value) value {
	share := g.each("reciprocal", g.constant(fmt.Sprintf("%d.0", x.dim(2)), ir.F32, 1, 1, 1))
	mean := g.each("mul", g.reduceLast("reduce_sum", g.each("mul", x, x)), share)
	scale := g.each("rsqrt", g.each("add", mean, g.constant("1.0e-06", ir.F32, 1, 1, 1)))
	return g.each("mul", g.each("mul", x, scale), g.reshape(g.arg(ir.F32, x.dim(2)), 1, 1, x.dim(2)))
}

func (g *graph) project(x value, width int64) value {
	matrix := g.reshape(g.transpose(g.arg(ir.F32, width, x.dim(2)), 1, 0), 1, x.dim(2), width)
	rows := g.reshape(g.reshape(x, x.dim(1), x.dim(2)), x.typ.Shape()...)
	return g.each("cast", g.matmul(rows, matrix))
}

func (g *graph) matmul(a, b value) value {
	return g.op("matmul", "", a.typ.WithShape([]int64{a.dim(0), a.dim(1), b.dim(2)}),
		a, b, g.zero(ir.F32), g.zero(ir.F32))
}

// Weights is count residual convolutions in f32, each with 4.7 MB of weights in hex.
func Weights(out io.Writer, count int) {
	const channels = 256
	g := newGraph(1)
	x := g.arg(ir.F32, 1, 14, 14, channels)
	for range count {
		y := g.convolve("conv2d", x, g.weights(ir.F32, channels, 3, 3, channels), channels, ir.F32)
		x = g.op("clamp", "{min_val = 0.0 : f32, max_val = 6.0 : f32} ", x.typ, g.each("add", x, y))
	}
	g.write(out, "main", x)
}

// TransposedWeights is count linear layers that transpose 4 MB of weights, as PyTorch exports them.
func TransposedWeights(out io.Writer, count int) {
	const width = 1024
	g := newGraph(1)
	x := g.arg(ir.F32, 1, 16, width)
	for range count {
		x = g.matmul(x, g.transpose(g.weights(ir.F32, 1, width, width), 0, 2, 1))
	}
	g.write(out, "main", x)
}

// Quantized is count inverted bottlenecks in int8, with a rescale for each channel.
func Quantized(out io.Writer, count int) {
	const narrow, wide = 96, 576
	g := newGraph(1)
	x := g.arg(ir.I8, 1, 14, 14, narrow)
	for range count {
		x = g.requantize(g.convolve("conv2d", x, g.weights(ir.I8, wide, 1, 1, narrow), wide, ir.I32))
		x = g.requantize(g.convolve("depthwise_conv2d", x, g.weights(ir.I8, 3, 3, wide, 1), wide, ir.I32))
		x = g.requantize(g.convolve("conv2d", x, g.weights(ir.I8, narrow, 1, 1, wide), narrow, ir.I32))
	}
	g.write(out, "main", x)
}

// convolve keeps the height and width, with a square kernel.
func (g *graph) convolve(name string, x, kernel value, channels int64, acc *ir.Type) value {
	margin := kernel.dim(1) / 2
	attrs := fmt.Sprintf("{acc_type = %s, dilation = array<i64: 1, 1>, pad = %s, stride = array<i64: 1, 1>} ",
		acc, ir.Array(ir.I64, []int64{margin, margin, margin, margin}))
	t := ir.Tensor([]int64{1, x.dim(1), x.dim(2), channels}, acc)
	return g.op(name, attrs, t, x, kernel, g.weights(acc, channels), g.zero(x.typ.Elem()), g.zero(x.typ.Elem()))
}

func (g *graph) requantize(x value) value {
	multipliers := make([]int64, x.dim(3))
	for i := range multipliers {
		multipliers[i] = 1<<30 + g.rng.Int64N(1<<30)
	}
	const attrs = "{input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} "
	x = g.op("rescale", attrs, x.typ.WithElem(ir.I8), x,
		g.constant("["+ir.JoinSizes(multipliers, ", ")+"]", ir.I32, x.dim(3)),
		g.constant("40", ir.I8, x.dim(3)), g.zero(ir.I32), g.constant("-5", ir.I8, 1))
	return g.op("clamp", "{min_val = -5 : i8, max_val = 127 : i8} ", x.typ, x)
}

// Kernels is count functions of 50 math and arith operations, for SPIR-V.
func Kernels(out io.Writer, count int) {
	steps := []string{
		"math.exp %s", "math.sqrt %s", "math.tanh %s", "math.log1p %s", "math.cos %s", "math.absf %s", "math.floor %s",
		"math.powf %s, %%arg1", "math.fma %s, %%arg0, %%arg1", "arith.addf %s, %%arg0", "arith.mulf %s, %%arg1",
	}
	fmt.Fprintln(out, "module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {")
	for i := range count {
		g := newGraph(uint64(i))
		x := value{"%arg0", []*ir.Type{ir.F32, ir.Vector([]int64{4}, ir.F32)}[i%2]}
		g.args = []string{"%arg0: " + x.typ.String(), "%arg1: " + x.typ.String()}
		for range 50 {
			x = g.line(x.typ, fmt.Sprintf(steps[g.rng.IntN(len(steps))], x.name)+" : "+x.typ.String())
		}
		g.write(out, fmt.Sprint("kernel", i), x)
	}
	fmt.Fprintln(out, "}")
}
