package randgraph

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// GenerateNetwork returns a function in which each operator takes the result of the one before, as the layers
// of an export do. Its constants are ordinary, and its neighbours are often those that an optimizer can merge,
// or nearly so.
func GenerateNetwork(seed uint64, layers int) string {
	g := newGraph(seed)
	shape := make([]int, pick(g, 2, 3, 4, 4))
	for axis := range shape {
		shape[axis] = pick(g, 1, 2, 2, 3, 4)
	}
	v := g.argument(pick(g, ir.F32, ir.F32, ir.F32, ir.F16, ir.BF16, ir.I8, ir.I32), shape)
	// A few kinds of layer meet each other more often than all would.
	kinds := []layer{pick(g, networkLayers...), pick(g, networkLayers...), pick(g, networkLayers...)}
	for range layers {
		next := pick(g, kinds...)
		if g.chance(0.2) {
			next = pick(g, networkLayers...)
		}
		if isSmall(v.shape) {
			v = next(g, v)
		}
		if g.chance(0.1) {
			g.results = append(g.results, v.operand())
		}
	}
	// Weights that are only returned let the others grow.
	g.results = append(g.results, v.operand(), g.list(ir.I32, []int{1024}))
	names, types := join(g.results)
	return fmt.Sprintf("func.func @main(%s) -> (%s) {\n%s  return %s : %s\n}\n",
		strings.Join(g.params, ", "), types, &g.body, names, types)
}

// layer adds operators behind a value, and returns their result. It returns the value if that does not suit it.
type layer func(*graph, *value) *value

var networkLayers = []layer{
	(*graph).stepLayer, (*graph).stepLayer, (*graph).stepLayer, (*graph).weightedLayer, (*graph).weightedLayer,
	(*graph).transposeLayer, (*graph).transposeLayer, (*graph).reshapeLayer, (*graph).reshapeLayer,
	(*graph).detourLayer, (*graph).detourLayer, (*graph).boundLayer, (*graph).castLayer, (*graph).rescaleLayer,
	(*graph).boxLayer, (*graph).joinLayer, (*graph).unaryLayer,
}

// numbers returns a constant whose elements are drawn.
func (g *graph) numbers(elem *ir.Type, shape []int, draw func() float64) operand {
	t := interp.NewTensor(elem.Scalar(), shape...)
	for i := range t.Len() {
		if elem.IsFloat() {
			t.Set(i, t.Elem.FromFloat(draw()))
		} else {
			t.Set(i, t.Elem.FromInt(int64(draw())))
		}
	}
	return g.constantOf(elem, t, typeOf(elem, shape)).operand()
}

func (g *graph) weights(elem *ir.Type, shape ...int) operand {
	return g.numbers(elem, shape, func() float64 { return 3 * g.NormFloat64() })
}

func (g *graph) splat(elem *ir.Type, shape []int, n float64) operand {
	return g.numbers(elem, shape, func() float64 { return n })
}

func onesLike(shape []int) []int { return slices.Repeat([]int{1}, len(shape)) }

// smaller returns a shape that broadcasts to another.
func (g *graph) smaller(shape []int) []int {
	small := onesLike(shape)
	for axis, size := range shape {
		if g.chance(0.15) || axis == len(shape)-1 && g.chance(0.6) {
			small[axis] = size
		}
	}
	return small
}

// arithmetic emits an add, a sub or a mul.
func (g *graph) arithmetic(name string, elem *ir.Type, shape []int, lhs, rhs operand) *value {
	if g.chance(0.3) {
		lhs, rhs = rhs, lhs
	}
	if name == "mul" {
		return g.emit(name, "", elem, shape, lhs, rhs, g.one(ir.I8, 0))
	}
	return g.emit(name, "", elem, shape, lhs, rhs)
}

func isWide(v *value) bool { return slices.Contains(wide, v.elem) }

func (g *graph) stepLayer(v *value) *value {
	if !isWide(v) {
		return v
	}
	name, shape := pick(g, "add", "sub", "mul", "mul"), slices.Clone(v.shape)
	if g.chance(0.8) {
		return g.arithmetic(name, v.elem, shape, v.operand(), g.weights(v.elem, g.smaller(shape)...))
	}
	if axis := slices.Index(shape, 1); axis >= 0 && g.chance(0.5) {
		shape[axis] = 2
	}
	return g.arithmetic(name, v.elem, shape, v.operand(), g.splat(v.elem, shape, pick(g, 0.0, 1)))
}

func (g *graph) weightedLayer(v *value) *value {
	shape, result, accumulator := slices.Clone(v.shape), v.elem, "f32"
	switch {
	case v.elem == ir.I8:
		result, accumulator = ir.I32, "i32"
	case !v.elem.IsFloat():
		return v
	}
	zero, channels := g.one(v.elem, 0), g.between(1, 3)
	switch {
	case v.rank() == 3 && v.elem != ir.BF16 && g.chance(0.3):
		shape[1] = channels
		return g.emit("matmul", "", result, shape, g.weights(v.elem, shape[0], channels, v.shape[1]),
			v.operand(), zero, zero)
	case v.rank() == 3 && v.elem != ir.BF16:
		shape[2] = channels
		return g.emit("matmul", "", result, shape, v.operand(),
			g.weights(v.elem, shape[0], v.shape[2], channels), zero, zero)
	case v.rank() != 4:
		return v
	}
	height, pad := g.between(1, shape[1]), g.between(0, 1)
	name, kernel := "conv2d", []int{channels, height, 1, shape[3]}
	if g.chance(0.4) {
		name = "depthwise_conv2d"
		kernel = []int{height, 1, shape[3], channels}
		channels = shape[3] * channels
	}
	shape[1], shape[3] = shape[1]+pad-height+1, channels
	attrs := fmt.Sprintf("acc_type = %s, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, %s",
		accumulator, array("pad", "i64", []int{pad, 0, 0, 0}))
	return g.emit(name, attrs, result, shape,
		v.operand(), g.weights(v.elem, kernel...), g.weights(result, pick(g, 1, channels, channels)), zero, zero)
}

func (g *graph) transposed(v *value, perms []int) *value {
	shape := layout.Permute(v.shape, interp.Convert[int64](perms))
	return g.emit("transpose", array("perms", "i32", perms), v.elem, shape, v.operand())
}

func (g *graph) transposeLayer(v *value) *value { return g.transposed(v, g.Perm(v.rank())) }

func (g *graph) reshaped(v *value, shape []int) *value {
	return g.emit("reshape", "", v.elem, shape, v.operand(), g.shape(shape...))
}

// reshapeLayer joins two axes, splits one, or adds one of size 1.
func (g *graph) reshapeLayer(v *value) *value {
	shape, axis := slices.Clone(v.shape), g.IntN(v.rank())
	switch {
	case axis > 0 && (g.chance(0.5) || v.rank() > 4):
		shape = slices.Replace(shape, axis-1, axis+1, shape[axis-1]*shape[axis])
	case v.rank() > 4:
	case shape[axis]%2 == 0 && g.chance(0.6):
		shape = slices.Replace(shape, axis, axis+1, 2, shape[axis]/2)
	default:
		shape = slices.Insert(shape, axis, 1)
	}
	return g.reshaped(v, shape)
}

// detourLayer works in another layout, and goes back if it can.
func (g *graph) detourLayer(v *value) *value {
	work := func(w *value) *value {
		for range g.between(1, 3) {
			w = pick(g, (*graph).stepLayer, (*graph).boundLayer, (*graph).rescaleLayer, (*graph).boxLayer,
				(*graph).joinLayer, (*graph).unaryLayer)(g, w)
		}
		return w
	}
	if g.chance(0.5) {
		perms, back := g.Perm(v.rank()), make([]int, v.rank())
		for axis, from := range perms {
			back[from] = axis
		}
		return g.transposed(work(g.transposed(v, perms)), back)
	}
	w, shape := work(g.reshapeLayer(v)), slices.Clone(v.shape)
	axis := g.IntN(len(shape))
	shape[axis] = 1
	if interp.Count(w.shape)%interp.Count(shape) != 0 {
		return w
	}
	shape[axis] = interp.Count(w.shape) / interp.Count(shape)
	return g.reshaped(w, shape)
}

func (g *graph) boundLayer(v *value) *value {
	low, mode := g.between(-6, 3), "nan_mode = "+pick(g, "PROPAGATE", "PROPAGATE", "IGNORE")
	if isWide(v) && (v.elem == ir.I32 || g.chance(0.6)) {
		return g.emit(pick(g, "maximum", "minimum"), mode, v.elem, v.shape,
			v.operand(), g.splat(v.elem, onesLike(v.shape), float64(low)))
	}
	format := "%s, min_val = %d : %s, max_val = %d : %[3]s"
	if v.elem.IsFloat() {
		format = strings.ReplaceAll(format, "%d", "%d.0")
	}
	return g.emit("clamp", fmt.Sprintf(format, mode, low, v.elem, low+g.between(0, 9)), v.elem, v.shape, v.operand())
}

func (g *graph) castLayer(v *value) *value {
	elem := pick(g, numbers...)
	if elem == v.elem || elem.IsFloat() && v.elem.IsFloat() && elem != ir.F32 && v.elem != ir.F32 {
		return v
	}
	return g.emit("cast", "", elem, v.shape, v.operand())
}

func (g *graph) rescaleLayer(v *value) *value {
	if v.elem.IsFloat() {
		return v
	}
	elem, channels, perChannel := pick(g, integers...), 1, g.chance(0.3)
	if perChannel {
		channels = v.shape[v.rank()-1]
	}
	multiplier := func() float64 { return 1 << 30 }
	if g.chance(0.4) {
		multiplier = func() float64 { return float64(g.between(1<<30, 1<<31-1)) }
	}
	attrs := fmt.Sprintf("scale32 = true, rounding_mode = %s, per_channel = %t, input_unsigned = false, output_unsigned = false",
		pick(g, "SINGLE_ROUND", "DOUBLE_ROUND"), perChannel)
	return g.emit("rescale", attrs, elem, v.shape, v.operand(), g.numbers(ir.I32, []int{channels}, multiplier),
		g.splat(ir.I8, []int{channels}, pick(g, 30.0, 30, 30, 28, 26, 31, 34)), g.zeroPoint(v.elem), g.zeroPoint(elem))
}

// boxLayer changes the size of one axis, or its order.
func (g *graph) boxLayer(v *value) *value {
	shape, axis := slices.Clone(v.shape), g.IntN(v.rank())
	along := fmt.Sprintf("axis = %d : i32", axis)
	switch g.IntN(5) {
	case 0:
		padding := make([]int, 2*v.rank())
		padding[2*axis+g.IntN(2)] = 1
		shape[axis]++
		return g.emit("pad", "", v.elem, shape, v.operand(), g.shape(padding...),
			g.splat(v.elem, []int{1}, pick(g, 0.0, 0, 1)))
	case 1:
		start := make([]int, v.rank())
		shape[axis] = g.between(1, shape[axis])
		start[axis] = g.between(0, v.shape[axis]-shape[axis])
		return g.emit("slice", "", v.elem, shape, v.operand(), g.shape(start...), g.shape(shape...))
	case 2:
		multiples := onesLike(shape)
		multiples[axis], shape[axis] = 2, 2*shape[axis]
		return g.emit("tile", "", v.elem, shape, v.operand(), g.shape(multiples...))
	case 3:
		return g.emit("reverse", along, v.elem, shape, v.operand())
	default:
		shape[axis] = 1
		if isWide(v) && g.chance(0.5) {
			return g.emit("reduce_sum", along, v.elem, shape, v.operand())
		}
		return g.emit("reduce_max", along, v.elem, shape, v.operand())
	}
}

// joinLayer brings in an earlier value, or a new argument.
func (g *graph) joinLayer(v *value) *value {
	other := g.like(v.elem, v.shape...)
	if isWide(v) && g.chance(0.7) {
		return g.arithmetic(pick(g, "add", "add", "sub", "mul"), v.elem, v.shape, v.operand(), other.operand())
	}
	shape, axis := slices.Clone(v.shape), g.IntN(v.rank())
	shape[axis] *= 2
	return g.emit("concat", fmt.Sprintf("axis = %d : i32", axis), v.elem, shape, v.operand(), other.operand())
}

func (g *graph) unaryLayer(v *value) *value {
	if !v.elem.IsFloat() {
		return g.emit(pick(g, "identity", "bitwise_not"), "", v.elem, v.shape, v.operand())
	}
	switch name := pick(g, "identity", "abs", "tanh", "sigmoid", "negate", "negate", "pow"); name {
	case "negate":
		return g.emit(name, "", v.elem, v.shape, v.operand(), g.one(v.elem, 0), g.one(v.elem, 0))
	case "pow":
		base := g.emit("sigmoid", "", v.elem, v.shape, v.operand())
		exponent := g.splat(v.elem, onesLike(v.shape), pick(g, 1, 2, 3, 4, 5, -1, -0.5, 0.5))
		return g.emit(name, "", v.elem, v.shape, base.operand(), exponent)
	default:
		return g.emit(name, "", v.elem, v.shape, v.operand())
	}
}
