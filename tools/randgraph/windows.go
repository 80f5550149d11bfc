package randgraph

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// products says which types a sum of products has for an input type.
type products struct{ weight, accumulator, result *ir.Type }

var (
	multiplicands = append(elems{ir.I8, ir.I8, ir.I16}, floats...)
	productTypes  = map[*ir.Type]products{
		ir.I8: {ir.I8, ir.I32, ir.I32}, ir.I16: {ir.I8, ir.I48, ir.I48},
		ir.F32: {ir.F32, ir.F32, ir.F32}, ir.F16: {ir.F16, ir.F32, ir.F16}, ir.BF16: {ir.BF16, ir.F32, ir.BF16},
	}
)

// window is how a kernel moves along the spatial axes, and how many places it takes.
type window struct{ kernel, stride, dilation, pad, places []int }

// window draws one whose strides divide exactly, and whose padding is smaller than its kernel.
func (g *graph) window(space []int, mostDilation int) (w window) {
	for _, size := range space {
		var kernel, dilation, before, after int
		travel := -1
		for travel < 0 {
			kernel, dilation = g.between(1, 3), g.between(1, mostDilation)
			before, after = g.IntN(kernel), g.IntN(kernel)
			travel = size - 1 + before + after - (kernel-1)*dilation
		}
		stride := g.between(1, 3)
		for travel%stride != 0 {
			stride--
		}
		w.kernel, w.stride, w.dilation = append(w.kernel, kernel), append(w.stride,
			stride), append(w.dilation, dilation)
		w.pad, w.places = append(w.pad, before, after), append(w.places, travel/stride+1)
	}
	return w
}

func attrList(attrs ...string) string { return strings.Join(attrs, ", ") }

// convolve writes any of the convolutions.
func (g *graph) convolve(name, attrs string, x *value, weights, places []int, channels int) {
	types := productTypes[x.elem]
	weight := g.like(types.weight, weights...)
	bias := g.like(types.result, pick(g, channels, channels, 1))
	g.emit(name, attrList(attrs, "acc_type = "+types.accumulator.String()), types.result,
		slices.Concat(x.shape[:1], places, []int{channels}),
		x.operand(), weight.operand(), bias.operand(), g.zeroPoint(x.elem), g.zeroPoint(types.weight))
}

func convolution(name string, spatialAxes int) func(*graph) {
	return func(g *graph) {
		x := g.batched(multiplicands, spatialAxes+2)
		w := g.window(x.shape[1:1+spatialAxes], 2)
		depth := x.shape[x.rank()-1]
		channels := g.between(1, 5)
		weights := slices.Concat([]int{channels}, w.kernel, []int{depth})
		if name == "depthwise_conv2d" {
			weights, channels = slices.Concat(w.kernel, []int{depth, channels}), depth*channels
		}
		attrs := attrList(array("pad", "i64", w.pad), array("stride", "i64", w.stride),
			array("dilation", "i64", w.dilation))
		g.convolve(name, attrs, x, weights, w.places, channels)
	}
}

func transposedConvolution(g *graph) {
	x, channels := g.batched(multiplicands, 4), g.between(1, 3)
	var w window
	for _, size := range x.shape[1:3] {
		kernel, stride := g.between(1, 3), g.between(1, 3)
		before, after := g.between(1-kernel, 1), g.between(0, 2)
		w.kernel, w.stride, w.pad = append(w.kernel, kernel), append(w.stride, stride), append(w.pad, before, after)
		w.places = append(w.places, (size-1)*stride+before+after+kernel)
	}
	attrs := attrList(array("out_pad", "i64", w.pad), array("stride", "i64", w.stride))
	g.convolve("transpose_conv2d", attrs, x, []int{channels, w.kernel[0], w.kernel[1], x.shape[3]}, w.places, channels)
}

func (g *graph) pool(name, attr string, x *value, zeroPoints ...operand) {
	w := g.window(x.shape[1:3], 1)
	attrs := attrList(array("kernel", "i64", w.kernel), array("stride", "i64", w.stride),
		array("pad", "i64", w.pad), attr)
	g.emit(name, attrs, x.elem, []int{x.shape[0], w.places[0], w.places[1], x.shape[3]},
		append([]operand{x.operand()}, zeroPoints...)...)
}

func maxPool(g *graph) { g.pool("max_pool2d", g.nanMode(), g.batched(multiplicands, 4)) }

func averagePool(g *graph) {
	x, accumulator := g.batched(multiplicands, 4), "f32"
	if x.elem.IsInteger() {
		accumulator = "i32"
	}
	g.pool("avg_pool2d", "acc_type = "+accumulator, x, g.zeroPoint(x.elem), g.zeroPoint(x.elem))
}

func matMul(g *graph) {
	a, columns := g.input(multiplicands, 3, 3), g.between(1, 6)
	b, result := g.like(a.elem, a.shape[0], a.shape[2], columns), productTypes[a.elem].accumulator
	if a.elem == ir.F16 {
		result = pick(g, ir.F16, ir.F32)
	}
	g.emit("matmul", "", result, with(a.shape, 2, columns), a.operand(),
		b.operand(), g.zeroPoint(a.elem), g.zeroPoint(a.elem))
}

func resize(g *graph) {
	x := g.batched(multiplicands, 4)
	shape := slices.Clone(x.shape)
	var scale, offset, border []int
	for axis := 1; axis <= 2; axis++ {
		var up, down, first, last int
		for travel := -1; travel < 0 || travel%down != 0; {
			up, down = g.between(1, 4), g.between(1, 3)
			first, last = g.between(-up, up-1), g.between(-up, up-1)
			travel = (x.shape[axis]-1)*up - first + last
			shape[axis] = travel/down + 1
		}
		scale, offset, border = append(scale, up, down), append(offset, first), append(border, last)
	}
	mode, result := pick(g, "NEAREST_NEIGHBOR", "BILINEAR"), x.elem
	if mode == "BILINEAR" {
		result = productTypes[x.elem].result
	}
	g.emit("resize", "mode = "+mode, result, shape, x.operand(), g.shape(scale...),
		g.shape(offset...), g.shape(border...))
}

// fourier keeps its results from later operators, which could turn their rounding errors into any difference.
func fourier(g *graph) {
	shape := []int{g.between(1, 2), 1 << g.IntN(3), 1 << g.IntN(3)}
	name, attrs, operands := "rfft2d", "", []operand{g.fresh(ir.F32, shape).operand()}
	if g.chance(0.5) {
		name, attrs = "fft2d", fmt.Sprint("inverse = ", g.chance(0.5))
		operands = append(operands, g.constant(ir.F32, shape, inputs.Ordinary).operand())
	} else {
		shape = with(shape, 2, shape[2]/2+1)
	}
	re, im := operand{g.name(), typeOf(ir.F32, shape)}, operand{g.name(), typeOf(ir.F32, shape)}
	names, types := join(operands)
	g.linef("%s, %s = tosa.%s %s {%s} : (%s) -> (%s, %s)", re.name, im.name, name, names, attrs, types, re.typ, im.typ)
	g.results = append(g.results, re, im)
}
