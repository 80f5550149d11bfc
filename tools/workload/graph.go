// Package workload writes the models that benchmarks time: real networks in outline,
// with seeded weights and the redundancy that exporters leave in them.
package workload

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/hextext"
	"tosa-opt/internal/support/layout"
)

// value is a name in the text, with its type.
type value struct {
	name string
	typ  *ir.Type
}

func (v value) dim(axis int) int64 { return v.typ.Dim(axis) }

// graph gathers the text of one function.
type graph struct {
	rng   *rand.Rand
	args  []string
	body  []byte
	count int
}

func newGraph(seed uint64) *graph { return &graph{rng: rand.New(rand.NewPCG(seed, 0))} }

func (g *graph) arg(elem *ir.Type, shape ...int64) value {
	v := value{fmt.Sprintf("%%arg%d", len(g.args)), ir.Tensor(shape, elem)}
	g.args = append(g.args, v.name+": "+v.typ.String())
	return v
}

func (g *graph) line(t *ir.Type, text string) value {
	v := value{fmt.Sprintf("%%%d", g.count), t}
	g.count++
	g.body = fmt.Appendf(g.body, "  %s = %s\n", v.name, text)
	return v
}

// op adds a TOSA operation. Its attributes are written with their braces, or empty.
func (g *graph) op(name, attrs string, t *ir.Type, operands ...value) value {
	var names, types []string
	for _, v := range operands {
		names, types = append(names, v.name), append(types, v.typ.String())
	}
	return g.line(t, fmt.Sprintf("tosa.%s %s %s: (%s) -> %s", name,
		strings.Join(names, ", "), attrs, strings.Join(types, ", "), t))
}

func (g *graph) constant(literal string, elem *ir.Type, shape ...int64) value {
	t := ir.Tensor(shape, elem)
	return g.line(t, fmt.Sprintf(`"tosa.const"() <{values = dense<%s> : %s}> : () -> %[2]s`, literal, t))
}

func (g *graph) weights(elem *ir.Type, shape ...int64) value {
	var data []byte
	for range ir.NumElements(shape) {
		bits := uint32(g.rng.IntN(200) - 100)
		if elem == ir.F32 {
			bits = math.Float32bits(g.rng.Float32()/8 - 1.0/16)
		}
		data = binary.LittleEndian.AppendUint32(data, bits)[:len(data)+elem.Scalar().Size()]
	}
	return g.constant(`"0x`+string(hextext.Append(nil, data))+`"`, elem, shape...)
}

func (g *graph) zero(elem *ir.Type) value {
	return g.constant(string(elem.Scalar().AppendText(nil, 0)), elem, 1)
}

func (g *graph) reshape(x value, shape ...int64) value {
	t := tosa.ShapeType(len(shape))
	sizes := g.op("const_shape",
		fmt.Sprintf("{values = dense<[%s]> : tensor<%dxindex>} ", ir.JoinSizes(shape, ", "), len(shape)), t)
	return g.op("reshape", "", x.typ.WithShape(shape), x, sizes)
}

func (g *graph) transpose(x value, perms ...int64) value {
	shape := layout.Permute(x.typ.Shape(), perms)
	return g.op("transpose", fmt.Sprintf("{perms = %s} ", ir.Array(ir.I32, perms)), x.typ.WithShape(shape), x)
}

// each applies an elementwise operation whose result has the type of its first operand.
func (g *graph) each(name string, operands ...value) value {
	if name == "mul" {
		operands = append(operands, g.zero(ir.I8))
	}
	return g.op(name, "", operands[0].typ, operands...)
}

func (g *graph) reduceLast(name string, x value) value {
	last := x.typ.Rank() - 1
	shape := append(slices.Clone(x.typ.Shape()[:last]), 1)
	return g.op(name, fmt.Sprintf("{axis = %d : i32} ", last), x.typ.WithShape(shape), x)
}

func (g *graph) write(out io.Writer, name string, result value) { g.writeAs(out, "@"+name, result) }

func (g *graph) writeAs(out io.Writer, symbol string, result value) {
	fmt.Fprintf(out, "func.func %s(%s) -> %s {\n%s  return %s : %[3]s\n}\n", symbol,
		strings.Join(g.args, ", "), result.typ, g.body, result.name)
}
