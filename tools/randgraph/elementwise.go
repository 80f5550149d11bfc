package randgraph

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

const mostAxes = 4

func unary(allowed elems, names ...string) func(*graph) {
	return func(g *graph) {
		x := g.input(allowed, 0, mostAxes)
		g.emit(pick(g, names...), "", x.elem, x.shape, x.operand())
	}
}

// narrowed returns a shape that broadcasts to the given one.
func (g *graph) narrowed(shape []int) []int {
	shape = slices.Clone(shape)
	for axis := range shape {
		if g.chance(0.25) {
			shape[axis] = 1
		}
	}
	return shape
}

// pair returns x and a tensor that broadcasts to it, in either order.
func (g *graph) pair(x *value) []operand {
	operands := []operand{x.operand(), g.like(x.elem, g.narrowed(x.shape)...).operand()}
	if g.chance(0.3) {
		slices.Reverse(operands)
	}
	return operands
}

func binary(allowed elems, names ...string) func(*graph) {
	return func(g *graph) {
		x := g.input(allowed, 0, mostAxes)
		g.emit(pick(g, names...), "", x.elem, x.shape, g.pair(x)...)
	}
}

// division has no zero in a constant divisor, which would break the specification whatever the inputs are.
func division(g *graph) {
	x := g.input(elems{ir.I32}, 0, mostAxes)
	shape := g.narrowed(x.shape)
	if slices.Contains(shape, dynamic) || !g.chance(g.constantShare) {
		g.emit("intdiv", "", x.elem, x.shape, x.operand(), g.argument(x.elem, shape).operand())
		return
	}
	divisors := g.draw(g.stored(x.elem), shape, g.style())
	for i := range divisors.Len() {
		divisors.Set(i, cmp.Or(divisors.At(i), 1))
	}
	g.emit("intdiv", "", x.elem, x.shape, x.operand(),
		g.constantOf(g.stored(x.elem), divisors, g.typeOf(x.elem, shape)).operand())
}

func (g *graph) nanMode() string { return "nan_mode = " + pick(g, "PROPAGATE", "PROPAGATE", "IGNORE") }

func extreme(g *graph) {
	x := g.input(wide, 0, mostAxes)
	g.emit(pick(g, "maximum", "minimum"), g.nanMode(), x.elem, x.shape, g.pair(x)...)
}

func comparison(g *graph) {
	x := g.input(wide, 0, mostAxes)
	g.emit(pick(g, "equal", "greater", "greater_equal"), "", ir.I1, x.shape, g.pair(x)...)
}

func shift(g *graph) {
	x := g.input(integers, 0, mostAxes)
	by := g.constant(x.elem, concrete(g.narrowed(x.shape), 1), pick(g, inputs.Positive, inputs.Binary))
	name, attrs := pick(g, "logical_left_shift", "logical_right_shift"), ""
	if g.chance(0.5) {
		name, attrs = "arithmetic_right_shift", fmt.Sprint("round = ", g.chance(0.5))
	}
	g.emit(name, attrs, x.elem, x.shape, x.operand(), by.operand())
}

func mul(g *graph) {
	x := g.input(numbers, 0, mostAxes)
	result, by := x.elem, 0
	if x.elem.IsInteger() {
		result = ir.I32
	}
	if x.elem == ir.I32 {
		by = pick(g, 0, 0, 1, 7, 31, 40)
	}
	g.emit("mul", "", result, x.shape, append(g.pair(x), g.one(ir.I8, by))...)
}

func negate(g *graph) {
	x := g.input(numbers, 0, mostAxes)
	g.emit("negate", "", x.elem, x.shape, x.operand(), g.zeroPoint(x.elem), g.zeroPoint(x.elem))
}

func selection(g *graph) {
	x := g.input(slices.Concat(numbers, bools), 0, mostAxes)
	condition := g.like(ir.I1, g.narrowed(x.shape)...)
	g.emit("select", "", x.elem, x.shape, append([]operand{condition.operand()}, g.pair(x)...)...)
}

func clamp(g *graph) {
	x := g.input(append(elems{ir.I8, ir.I16}, floats...), 0, mostAxes)
	t := g.stored(x.elem).Scalar()
	bounds := inputs.Fill(interp.NewTensor(t, 2), pick(g, inputs.Small, inputs.Boundary), g.Rand)
	low, _ := scalar.MinimumNumber(scalar.Same(t), bounds.At(0), bounds.At(1), 0)
	high, _ := scalar.MaximumNumber(scalar.Same(t), bounds.At(0), bounds.At(1), 0)
	if t.Order(low, high) == scalar.Unordered {
		low, high = t.Lowest(), t.Highest()
	}
	attrs := fmt.Sprintf("min_val = %s, max_val = %s, %s", ir.Number(g.stored(x.elem), low),
		ir.Number(g.stored(x.elem), high), g.nanMode())
	g.emit("clamp", attrs, x.elem, x.shape, x.operand())
}

func cast(g *graph) {
	x, targets := g.input(anything, 0, mostAxes), slices.Concat(numbers, fp8)
	switch {
	case x.elem == ir.I1:
		targets = integers
	case x.elem.IsInteger():
		targets = slices.Concat(numbers, bools, elems{ir.I64})
	case slices.Contains(fp8, x.elem):
		targets = floats
	}
	g.emit("cast", "", pick(g, targets...), x.shape, x.operand())
}

func rescale(g *graph) {
	x, result := g.input(append(elems{ir.I48}, integers...), 0, mostAxes), pick(g, integers...)
	channels, scale32 := 1, x.elem != ir.I48 && g.chance(0.8)
	perChannel := x.rank() > 0 && x.shape[x.rank()-1] != dynamic && g.chance(0.4)
	if perChannel {
		channels = x.shape[x.rank()-1]
	}
	multiplier, rounding := ir.I16, "SINGLE_ROUND"
	if scale32 {
		multiplier, rounding = ir.I32, pick(g, "SINGLE_ROUND", "DOUBLE_ROUND")
	}
	multipliers, shifts := make([]int, channels), make([]int, channels)
	for c := range channels {
		half := 1 << (multiplier.Width() - 2)
		multipliers[c], shifts[c] = pick(g, half, half+g.IntN(half)), multiplier.Width()+g.between(-3, 8)
	}
	unsigned := x.elem.Width() < 32 && result != ir.I32 && g.chance(0.4)
	inputUnsigned := unsigned && g.chance(0.5)
	outputUnsigned := unsigned && !inputUnsigned
	if g.guises != nil && g.chance(0.7) { // mostly the flags say what the types do
		inputUnsigned, outputUnsigned = g.stored(x.elem).IsUnsigned(), g.stored(result).IsUnsigned()
	}
	attrs := fmt.Sprintf("scale32 = %t, rounding_mode = %s, per_channel = %t, input_unsigned = %t, output_unsigned = %t",
		scale32, rounding, perChannel, inputUnsigned, outputUnsigned)
	g.emit("rescale", attrs, result, x.shape, x.operand(),
		g.list(multiplier, []int{channels}, multipliers...), g.list(ir.I8, []int{channels}, shifts...),
		g.zeroPoint(x.elem), g.zeroPoint(result))
}

func table(g *graph) {
	x := g.input(elems{ir.I8, ir.I16}, 0, mostAxes)
	result, entries := ir.I8, 256
	if x.elem == ir.I16 {
		result, entries = ir.I32, 513
	}
	g.emit("table", "", result, x.shape, x.operand(), g.constant(x.elem, []int{entries}, inputs.Ordinary).operand())
}
