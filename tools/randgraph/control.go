package randgraph

import (
	"fmt"

	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// region writes a block with arguments like the given values.
// It sees no value from outside, and yields what body returns.
func (g *graph) region(like []*value, body func(args []*value) []operand) {
	outer := g.values
	var args []*value
	declarations := make([]string, len(like))
	for i, v := range like {
		args = append(args, g.defineLike(v))
		declarations[i] = args[i].name + ": " + v.typ
	}
	g.linef("^bb0(%s):", attrList(declarations...))
	names, types := join(body(args))
	g.linef("tosa.yield %s : %s", names, types)
	g.values = outer
}

// changed returns something other than x, of its type.
func (g *graph) changed(x *value) operand {
	other := g.constant(x.elem, concrete(g.narrowed(x.shape), 1), inputs.Small)
	return g.emit(pick(g, "add", "sub", "maximum"), "", x.elem, x.shape, x.operand(), other.operand()).operand()
}

func condIf(g *graph) {
	x, condition := g.input(wide, 0, mostAxes), g.like(ir.I1)
	names, types := join([]operand{condition.operand(), x.operand()})
	branch := func(args []*value) []operand { return []operand{g.changed(args[0])} }
	g.linef(`%s = "tosa.cond_if"(%s) ({`, g.defineLike(x).name, names)
	g.region([]*value{x}, branch)
	g.linef("}, {")
	g.region([]*value{x}, branch)
	g.linef("}) : (%s) -> %s", types, x.operand().typ)
}

func whileLoop(g *graph) {
	x, counter := g.input(wide, 0, mostAxes), g.constant(ir.I32, nil, inputs.Zero)
	carried := []*value{counter, x}
	names, types := join([]operand{counter.operand(), x.operand()})
	g.linef(`%s, %s = "tosa.while_loop"(%s) ({`, g.name(), g.defineLike(x).name, names)
	g.region(carried, func(args []*value) []operand {
		return []operand{g.emit("greater", "", ir.I1, nil, g.list(ir.I32, nil, g.IntN(4)), args[0].operand()).operand()}
	})
	g.linef("}, {")
	g.region(carried, func(args []*value) []operand {
		return []operand{g.emit("add", "", ir.I32, nil, args[0].operand(), g.list(ir.I32, nil, 1)).operand(),
			g.changed(args[1])}
	})
	g.linef("}) : (%s) -> (%s)", types, types)
}

// variable swaps a tensor with what a new variable holds.
func variable(g *graph) {
	x := g.input(elems{ir.I8, ir.F16, ir.F32}, 1, mostAxes)
	name := fmt.Sprint("@state", len(g.globals))
	x = g.like(x.elem, concrete(x.shape, 2)...)
	stored := x.operand()
	g.globals = append(g.globals, fmt.Sprintf("tosa.variable %s = %s\n", name,
		literal(g.stored(x.elem), g.draw(g.stored(x.elem), x.shape, inputs.Ordinary))))
	for _, writes := range []bool{true, false} {
		g.linef("%s = tosa.variable_read %s : %s", g.defineLike(x).name, name, stored.typ)
		if writes {
			g.linef("tosa.variable_write %s, %s : %s", name, stored.name, stored.typ)
		}
	}
}
