// Package randgraph draws random, valid TOSA programs for property tests. They use every
// operator of TOSA 1.0, constants with extreme values, and dynamic shapes. A seed always gives the same text.
package randgraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// dynamic is the size `?`. All such sizes in a graph are equal at run time.
const dynamic = -1

type elems = []*ir.Type

var (
	bools    = elems{ir.I1}
	integers = elems{ir.I8, ir.I16, ir.I32}
	floats   = elems{ir.F32, ir.F32, ir.F16, ir.BF16}
	numbers  = slices.Concat(integers, floats)
	wide     = append(elems{ir.I32, ir.I32}, floats...)
	fp8      = elems{ir.FloatOf(scalar.F8E4M3FN), ir.FloatOf(scalar.F8E5M2)}
	anything = slices.Concat(bools, numbers, numbers, fp8)
)

// value is a tensor that the graph has.
type value struct {
	name  string
	elem  *ir.Type
	shape []int
	typ   string // which in a varied graph may say less, or have other elements in the same bits
	used  bool
}

// typeOf spells the type of a tensor.
func typeOf(elem *ir.Type, shape []int) string { return tensorOf(elem.String(), shape) }

func tensorOf(elem string, shape []int) string {
	text := "tensor<"
	for _, size := range shape {
		text += strings.Replace(fmt.Sprint(size, "x"), "-1", "?", 1)
	}
	return text + elem + ">"
}

// operand is anything that an operation can use: a tensor or a shape.
type operand struct{ name, typ string }

func (v *value) operand() operand {
	v.used = true
	return operand{v.name, v.typ}
}

func (v *value) rank() int { return len(v.shape) }

// graph is a function while it is drawn.
type graph struct {
	*rand.Rand
	globals, params []string
	body            strings.Builder
	values          []*value // those in scope
	results         []operand
	names           int
	// constantShare and dynamicShare are the chances of a new operand being a constant, and of a size being dynamic.
	constantShare, dynamicShare float64
	variety
}

// Generate returns a module whose function @main has about the given number of operators, and returns
// every unused value.
func Generate(seed uint64, operators int) string { return newGraph(seed).generate(operators) }

func newGraph(seed uint64) *graph { return &graph{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (g *graph) generate(operators int) string {
	g.constantShare, g.dynamicShare = pick(g, 0.1, 0.4, 0.4, 0.95), pick(g, 0, 0, 0.2)
	var last func(*graph)
	for range operators {
		if last == nil || g.IntN(4) > 0 { // folds look for an operator next to its like
			last = pick(g, recipes...)
		}
		last(g)
	}
	for _, v := range g.values {
		if !v.used {
			g.results = append(g.results, v.operand())
		}
	}
	names, types := join(g.results)
	return fmt.Sprintf("%sfunc.func @main(%s) -> (%s) {\n%s  return %s : %s\n}\n",
		strings.Join(g.globals, ""), strings.Join(g.params, ", "), types, &g.body, names, types)
}

func pick[T any](g *graph, items ...T) T { return items[g.IntN(len(items))] }

// between draws a number from low to high, both included.
func (g *graph) between(low, high int) int { return low + g.IntN(high-low+1) }

func (g *graph) chance(share float64) bool { return g.Float64() < share }

func join(operands []operand) (names, types string) {
	var nameList, typeList []string
	for _, o := range operands {
		nameList, typeList = append(nameList, o.name), append(typeList, o.typ)
	}
	return strings.Join(nameList, ", "), strings.Join(typeList, ", ")
}

func (g *graph) linef(format string, args ...any) { fmt.Fprintf(&g.body, "  "+format+"\n", args...) }

func (g *graph) name() string {
	g.names++
	return fmt.Sprintf("%%v%d", g.names)
}

func (g *graph) define(elem *ir.Type, shape []int) *value {
	v := &value{name: g.name(), elem: elem, shape: shape, typ: g.typeOf(elem, shape)}
	g.values = append(g.values, v)
	return v
}

// emit writes an operator with one result.
func (g *graph) emit(name, attrs string, elem *ir.Type, shape []int, operands ...operand) *value {
	v := g.define(elem, shape)
	v.typ = g.lessKnown(elem, shape)
	names, types := join(operands)
	g.linef("%s = tosa.%s %s {%s} : (%s) -> %s", v.name, name, names, attrs, types, v.typ)
	return v
}

// input returns a tensor with one of the element types and a rank in a range: mostly a recent one.
func (g *graph) input(allowed elems, leastRank, mostRank int) *value {
	for _, v := range slices.Backward(g.values) {
		if slices.Contains(allowed, v.elem) && v.rank() >= leastRank &&
			v.rank() <= mostRank && g.chance(0.8) && isSmall(v.shape) {
			return v
		}
	}
	shape := make([]int, g.between(leastRank, mostRank))
	for axis := range shape {
		shape[axis] = g.between(1, 4)
		if g.chance(g.dynamicShare) {
			shape[axis] = dynamic
		}
	}
	return g.fresh(pick(g, allowed...), shape)
}

func isSmall(shape []int) bool { return interp.Count(concrete(shape, 4)) <= 1024 }

// concrete returns a shape with one size in place of the dynamic ones.
func concrete(shape []int, size int) []int {
	shape = slices.Clone(shape)
	for axis := range shape {
		if shape[axis] == dynamic {
			shape[axis] = size
		}
	}
	return shape
}

// batched is input for an operator that can have a dynamic size only on its first axis.
func (g *graph) batched(allowed elems, rank int) *value {
	v := g.input(allowed, rank, rank)
	if slices.Contains(v.shape[1:], dynamic) {
		return g.fresh(v.elem, append([]int{v.shape[0]}, concrete(v.shape[1:], 3)...))
	}
	return v
}

// like returns a tensor of exactly one type.
func (g *graph) like(elem *ir.Type, shape ...int) *value {
	for _, v := range g.values {
		if v.elem == elem && slices.Equal(v.shape, shape) && g.chance(0.4) {
			return v
		}
	}
	return g.fresh(elem, shape)
}

// fresh returns a new constant or argument.
func (g *graph) fresh(elem *ir.Type, shape []int) *value {
	if !slices.Contains(shape, dynamic) && g.chance(g.constantShare) {
		return g.constant(elem, shape, g.style())
	}
	return g.argument(elem, shape)
}

func (g *graph) style() inputs.Style { return inputs.Style(g.IntN(int(inputs.NumStyles))) }

func (g *graph) argument(elem *ir.Type, shape []int) *value {
	v := g.define(elem, shape)
	g.params = append(g.params, v.name+": "+v.typ)
	return g.castToLessKnown(v)
}

// draw returns elements in a style. Half the time they are all alike, which is what most folds want.
func (g *graph) draw(elem *ir.Type, shape []int, style inputs.Style) *interp.Tensor {
	t := inputs.Fill(interp.NewTensor(elem.Scalar(), shape...), style, g.Rand)
	if g.chance(0.5) {
		t.Fill(t.At(0))
	}
	return t
}

func (g *graph) constant(elem *ir.Type, shape []int, style inputs.Style) *value {
	v := g.constantOf(g.stored(elem), g.draw(g.stored(elem), shape, style), g.typeOf(elem, shape))
	v.elem = elem
	return v
}

func (g *graph) constantOf(elem *ir.Type, t *interp.Tensor, typ string) *value {
	v := &value{name: g.name(), elem: elem, shape: t.Shape, typ: typ}
	g.linef(`%s = "tosa.const"() <{values = %s}> : () -> %s`, v.name, literal(elem, t), typ)
	return v
}

func literal(elem *ir.Type, t *interp.Tensor) string { return t.Literal(ir.Tensor(nil, elem)) }

// list returns a constant of the given integers; for a float type they must be zeros.
func (g *graph) list(elem *ir.Type, shape []int, numbers ...int) operand {
	t := interp.NewTensor(elem.Scalar(), shape...)
	for i, n := range numbers {
		t.Set(i, t.Elem.FromInt(int64(n)))
	}
	return g.constantOf(elem, t, typeOf(elem, shape)).operand()
}

func (g *graph) one(elem *ir.Type, n int) operand { return g.list(elem, []int{1}, n) }

// zeroPoint draws one; only i8 can have another than 0.
func (g *graph) zeroPoint(elem *ir.Type) operand {
	if elem == ir.I8 {
		return g.one(g.stored(elem), pick(g, 0, -128, 127, g.between(-20, 20)))
	}
	return g.one(g.stored(elem), 0)
}

func (g *graph) shape(sizes ...int) operand {
	o, values := operand{g.name(), fmt.Sprintf("!tosa.shape<%d>", len(sizes))}, interp.List(sizes)
	if len(sizes) == 0 {
		values = ""
	}
	g.linef("%s = tosa.const_shape {values = dense<%s> : tensor<%dxindex>} : () -> %s",
		o.name, values, len(sizes), o.typ)
	return o
}

func array(name, elem string, numbers []int) string {
	return fmt.Sprintf("%s = array<%s: %s>", name, elem, strings.Trim(interp.List(numbers), "[]"))
}
