package randgraph

import (
	"fmt"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

func axisAttr(axis int) string { return fmt.Sprintf("axis = %d : i32", axis) }

// with returns a shape with one size changed.
func with(shape []int, axis, size int) []int {
	shape = slices.Clone(shape)
	shape[axis] = size
	return shape
}

func concat(g *graph) {
	x := g.input(anything, 1, mostAxes)
	axis := g.IntN(x.rank())
	operands, total := []operand{x.operand()}, x.shape[axis]
	for i := g.IntN(3); i > 0 && total != dynamic; i-- {
		size := pick(g, x.shape[axis], g.between(1, 3))
		operands = append(operands, g.like(x.elem, with(x.shape, axis, size)...).operand())
		total += size
	}
	g.emit("concat", axisAttr(axis), x.elem, with(x.shape, axis, total), operands...)
}

func pad(g *graph) {
	x := g.input(anything, 1, mostAxes)
	shape, padding, spatial := slices.Clone(x.shape), make([]int, 2*x.rank()), g.chance(0.5)
	for i := range padding {
		if axis := i / 2; shape[axis] != dynamic && (!spatial || axis > 0 && axis < x.rank()-1) {
			padding[i] = g.IntN(3)
			shape[axis] += padding[i]
		}
	}
	filler := g.constant(x.elem, []int{1}, pick(g, inputs.Zero, inputs.Small, inputs.Boundary))
	g.emit("pad", "", x.elem, shape, x.operand(), g.shape(padding...), filler.operand())
}

// reshape deals the prime factors of the sizes out anew. A dynamic size keeps an axis to itself.
func reshape(g *graph) {
	x := g.batched(anything, g.between(1, mostAxes))
	shape := slices.Repeat([]int{1}, g.between(1, mostAxes))
	count := interp.Count(concrete(x.shape, 1))
	if count == 1 && g.chance(0.3) {
		shape = nil
	}
	for factor := 2; count > 1; factor++ {
		for ; count%factor == 0; count /= factor {
			shape[g.IntN(len(shape))] *= factor
		}
	}
	sizes := slices.Clone(shape)
	if x.shape[0] == dynamic {
		shape = slices.Insert(shape, g.IntN(len(shape)+1), dynamic)
		sizes = shape
	} else if len(sizes) > 0 && g.chance(0.2) {
		sizes[g.IntN(len(sizes))] = dynamic
	}
	g.emit("reshape", "", x.elem, shape, x.operand(), g.shape(sizes...))
}

func reverse(g *graph) {
	x := g.input(anything, 1, mostAxes)
	g.emit("reverse", axisAttr(g.IntN(x.rank())), x.elem, x.shape, x.operand())
}

func slice(g *graph) {
	x := g.input(anything, 1, mostAxes)
	start, shape := make([]int, x.rank()), slices.Clone(x.shape)
	for axis, size := range shape {
		if size != dynamic && g.chance(0.6) {
			start[axis] = g.IntN(size)
			shape[axis] = g.between(1, size-start[axis])
		}
	}
	g.emit("slice", "", x.elem, shape, x.operand(), g.shape(start...), g.shape(shape...))
}

func tile(g *graph) {
	x := g.input(anything, 1, mostAxes)
	multiples, shape := slices.Repeat([]int{1}, x.rank()), slices.Clone(x.shape)
	for axis, size := range shape {
		if size != dynamic {
			multiples[axis] = pick(g, 1, 1, 2, 3)
			shape[axis] *= multiples[axis]
		}
	}
	g.emit("tile", "", x.elem, shape, x.operand(), g.shape(multiples...))
}

func transpose(g *graph) {
	x := g.input(anything, 1, mostAxes)
	perms, shape := g.Perm(x.rank()), make([]int, x.rank())
	for axis, from := range perms {
		shape[axis] = x.shape[from]
	}
	g.emit("transpose", array("perms", "i32", perms), x.elem, shape, x.operand())
}

// indices returns some distinct rows for each batch of values.
func (g *graph) indices(values *value, count int) operand {
	if values.shape[0] == dynamic {
		return g.fresh(ir.I32, []int{dynamic, count}).operand()
	}
	var rows []int
	for range values.shape[0] {
		rows = append(rows, g.Perm(values.shape[1])[:count]...)
	}
	return g.list(ir.I32, []int{values.shape[0], count}, rows...)
}

func gather(g *graph) {
	x := g.batched(numbers, 3)
	count := g.between(1, x.shape[1])
	g.emit("gather", "", x.elem, with(x.shape, 1, count), x.operand(), g.indices(x, count))
}

func scatter(g *graph) {
	x := g.batched(numbers, 3)
	count := g.between(1, x.shape[1])
	g.emit("scatter", "", x.elem, x.shape, x.operand(), g.indices(x, count),
		g.like(x.elem, with(x.shape, 1, count)...).operand())
}

func reduction(allowed elems, names ...string) func(*graph) {
	return func(g *graph) {
		x, name := g.input(allowed, 1, mostAxes), pick(g, names...)
		axis := g.IntN(x.rank())
		attrs := axisAttr(axis)
		if name == "reduce_max" || name == "reduce_min" {
			attrs += ", " + g.nanMode()
		}
		g.emit(name, attrs, x.elem, with(x.shape, axis, 1), x.operand())
	}
}

func argMax(g *graph) {
	x := g.input(append(elems{ir.I8, ir.I16}, floats...), 1, mostAxes)
	axis := g.IntN(x.rank())
	g.emit("argmax", axisAttr(axis)+", "+g.nanMode(), ir.I32,
		slices.Delete(slices.Clone(x.shape), axis, axis+1), x.operand())
}
