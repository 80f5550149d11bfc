package workload

import (
	"fmt"
	"io"

	"tosa-opt/internal/ir"
)

// These are the chains that take quadratic time when each link is joined to all before it.

// DynamicAdditions is count additions of unknown sizes, each of which lowers to Ifs on the same sizes.
func DynamicAdditions(out io.Writer, count int) {
	g := newGraph(1)
	x, y := g.arg(ir.F32, ir.Dynamic, ir.Dynamic), g.arg(ir.F32, ir.Dynamic, ir.Dynamic)
	for range count {
		x = g.each("add", x, y)
	}
	g.write(out, "main", x)
}

// AdjacentIfs is count Ifs on a condition or its opposite, each of which uses the result of the one before.
func AdjacentIfs(out io.Writer, count int) {
	fmt.Fprintf(out, "func.func @main(%%c0: i1, %%v0: i32) -> i32 {\n  %%true = arith.constant true\n  %%c1 = arith.xori %%c0, %%true : i1\n")
	for i := range count {
		fmt.Fprintf(out, `  %%v%d = scf.if %%c%d -> i32 {
    %%a = arith.addi %%v%d, %%v0 : i32
    scf.yield %%a : i32
  } else {
    %%a = arith.muli %%v%[3]d, %%v0 : i32
    scf.yield %%a : i32
  }
`, i+1, i%3/2, i)
	}
	fmt.Fprintf(out, "  return %%v%d : i32\n}\n", count)
}

// CallChain is count private functions, each of which calls the next.
func CallChain(out io.Writer, count int) {
	name := func(i int) string { return fmt.Sprint("f", i) }
	for i := range count + 1 {
		g := newGraph(1)
		x := g.each("add", g.arg(ir.I32, 4), g.constant(fmt.Sprint(i%7+1), ir.I32, 4))
		if i < count {
			x = g.line(x.typ, fmt.Sprintf("call @%s(%s) : (%s) -> %[3]s", name(i+1), x.name, x.typ))
		}
		if i == 0 {
			g.write(out, "main", x)
		} else {
			g.writeAs(out, "private @"+name(i), x)
		}
	}
}

// ConcatChain is count concats, each of which adds an element to the one before.
func ConcatChain(out io.Writer, count int) {
	g := newGraph(1)
	x := g.arg(ir.F32, 1)
	elements := []value{x, g.arg(ir.F32, 1)}
	for i := range count {
		x = g.op("concat", "{axis = 0 : i32} ", x.typ.WithShape([]int64{x.dim(0) + 1}), x, elements[i%3/2])
	}
	g.write(out, "main", x)
}
