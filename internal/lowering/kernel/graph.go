// Package kernel builds the code of one compute shader: a graph of scalar operations, loops, loads and stores.
//
// Equal nodes are made once, and each lies outside every loop that it does not depend on. So a caller asks for
// each element of a tile by itself, and the elements share their loads and their addresses. Nodes that no store
// needs are never written out.
//
// A node is a boolean, an i32, an i64 or an f32. Narrower numbers are held in those, and packed into words in
// memory, so that they need no optional feature of a device.
package kernel

import (
	"encoding/binary"
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
)

type kind uint8

const (
	operation kind = iota
	constant
	parameter  // a push constant
	coordinate // of the invocation
	load       // of a word
	carried    // the counter of a loop, or what it hands from one turn to the next
	loopResult
	highWord // the second result of its argument
	pair     // an i64 as its low and its high word, for a device without Int64
)

// identity is what makes two nodes equal.
type identity struct {
	kind kind
	def  *ir.OpDef
	typ  *ir.Type
	args [3]*Node
	// number is the bits of a constant, a predicate, or which parameter, coordinate or memory is meant.
	number uint64
}

// Node is a scalar value in a kernel.
type Node struct {
	identity
	id       int
	scope    *loop // the innermost loop that changes it
	producer *loop // of a loopResult
	value    *ir.Value
}

// loop counts from 0. The kernel's own body is the outermost one, and has only a block.
type loop struct {
	parent                 *loop
	depth                  int
	count                  *Node
	runs                   int64   // of its body, in one invocation
	inits, carried, yields []*Node // carried begins with the counter
	block                  *ir.Block
	op                     *ir.Op
}

// Graph is a kernel that is being built.
type Graph struct {
	hasInt64 bool
	// These say which nodes Write has written.
	usesInt64, usesFloats bool

	nodes         map[identity]*Node
	root, current *loop
	stores        []store
	condition     *Node // under which an invocation has work
	parameters    int
	turns         int64
	// trace records every step of the building. Graphs with equal traces are equal.
	trace []byte
}

// New returns an empty graph for a device with or without 64-bit integers.
func New(hasInt64 bool) *Graph {
	const usualNodes = 220
	root := &loop{runs: 1}
	return &Graph{hasInt64: hasInt64, nodes: make(map[identity]*Node, usualNodes), root: root, current: root}
}

// Fingerprint is the same for two graphs only if they are equal.
func (g *Graph) Fingerprint() string { return string(g.trace) }

// UsesInt64 reports whether the code that Write has written needs that capability.
func (g *Graph) UsesInt64() bool { return g.usesInt64 }

// UsesFloats reports whether the code that Write has written computes with floats.
func (g *Graph) UsesFloats() bool { return g.usesFloats }

// Turns returns the most turns that one invocation takes in all its loops, with one more each time that a loop ends.
func (g *Graph) Turns() int64 { return g.turns }

func (g *Graph) record(number uint64, nodes ...*Node) {
	g.trace = append(binary.AppendUvarint(g.trace, number), byte(len(nodes)))
	for _, n := range nodes {
		g.trace = binary.AppendUvarint(g.trace, uint64(n.id))
	}
}

func (id *identity) operands() []*Node {
	count := 0
	for count < len(id.args) && id.args[count] != nil {
		count++
	}
	return id.args[:count]
}

func (g *Graph) node(id identity) *Node {
	if n := g.nodes[id]; n != nil {
		return n
	}
	n := &Node{identity: id, id: len(g.nodes)}
	n.scope = g.innermost(n.operands())
	g.nodes[id] = n
	g.trace = append(g.trace, byte(id.kind), byte(id.typ.Kind()), byte(id.typ.Width()))
	if id.def != nil {
		g.record(uint64(id.def.ID))
	}
	g.record(id.number, n.operands()...)
	return n
}

func (g *Graph) innermost(nodes []*Node) *loop {
	scope := g.root
	for _, n := range nodes {
		if n.scope.depth > scope.depth {
			scope = n.scope
		}
	}
	return scope
}

// Loop runs a body count times. Each turn takes the results of the one before, and the first takes the inits.
func (g *Graph) Loop(count int64, inits []*Node, body func(counter *Index, carried []*Node) []*Node) []*Node {
	l := &loop{parent: g.current, depth: g.current.depth + 1, count: g.word(count), inits: inits}
	l.runs = l.parent.runs * count
	g.turns += l.runs + l.parent.runs
	fresh := func(kind kind, t *ir.Type, scope *loop) *Node {
		n := g.node(identity{kind: kind, typ: t, number: uint64(len(g.nodes))})
		n.scope, n.producer = scope, l
		return n
	}
	l.carried = []*Node{fresh(carried, ir.I32, l)}
	for _, init := range inits {
		l.carried = append(l.carried, fresh(carried, init.typ, l))
	}
	g.current = l
	l.yields = body(Bounded(l.carried[0], count-1), l.carried[1:])
	g.current = l.parent
	g.record(uint64(count), inits...)
	g.record(uint64(count), l.yields...)
	results := make([]*Node, len(inits))
	for i, init := range inits {
		results[i] = fresh(loopResult, init.typ, l.parent)
		results[i].number = uint64(i)
	}
	return results
}

// Parameter returns the next word of the push constants, which must be at most the given number.
func (g *Graph) Parameter(most int64) *Index {
	g.parameters++
	return Bounded(g.node(identity{kind: parameter, typ: ir.I32, number: uint64(g.parameters - 1)}), most)
}

// Coordinate returns the place of the invocation along axis 0, or that of its workgroup along axis 1 or 2.
func (g *Graph) Coordinate(axis int, count int64) *Index {
	return Bounded(g.node(identity{kind: coordinate, typ: ir.I32, number: uint64(axis)}), count-1)
}

// Limit guards the kernel by x < count, and returns x with that bound.
func (g *Graph) Limit(x *Index, count int64) *Index {
	if x.high < count {
		return x
	}
	g.condition = g.compare(arith.ULT, g.Value(x), g.word(count))
	g.record(0, g.condition)
	return Bounded(g.Value(x), count-1)
}

func (g *Graph) constant(t *ir.Type, bits uint64) *Node {
	if t == ir.I64 && !g.hasInt64 {
		return g.pair(g.constant(ir.I32, bits), g.constant(ir.I32, bits>>wordBits))
	}
	return g.node(identity{kind: constant, typ: t, number: t.Scalar().Wrap(bits)})
}

func (g *Graph) word(n int64) *Node { return g.constant(ir.I32, uint64(n)) }
func (g *Graph) float(x float64) *Node {
	return g.constant(ir.F32, uint64(math.Float32bits(float32(x))))
}

func (n *Node) isConstant(bits uint64) bool { return n.kind == constant && n.number == bits }

// op makes an operation whose result has the type of its first operand.
func (g *Graph) op(def *ir.OpDef, args ...*Node) *Node {
	if args[0].kind == pair {
		return pairOp(def)(g, args[0], args[len(args)-1])
	}
	if same := simplified(def, args); same != nil {
		return same
	}
	id := identity{def: def, typ: args[0].typ}
	copy(id.args[:], args)
	return g.node(id)
}

// opImm is op for a second operand that is a constant integer.
func (g *Graph) opImm(def *ir.OpDef, x *Node, n int64) *Node {
	return g.op(def, x, g.constant(x.typ, uint64(n)))
}

// simplified returns the operand that an operation is known to give, or nil.
func simplified(def *ir.OpDef, args []*Node) *Node {
	switch def {
	case arith.AddI, arith.OrI:
		if args[0].isConstant(0) {
			return args[1]
		}
		fallthrough
	case arith.SubI, arith.ShLI, arith.ShRSI, arith.ShRUI:
		if args[1].isConstant(0) {
			return args[0]
		}
	case arith.MulI:
		if args[1].isConstant(1) || args[0].isConstant(0) {
			return args[0]
		}
		if args[1].isConstant(0) {
			return args[1]
		}
	}
	return nil
}

func (g *Graph) cast(def *ir.OpDef, x *Node, to *ir.Type) *Node {
	return g.node(identity{def: def, typ: to, args: [3]*Node{x}})
}

func (g *Graph) compare(predicate arith.IntPredicate, x, y *Node) *Node {
	if x.kind == pair {
		return g.comparePairs(predicate, x, y)
	}
	return g.node(identity{def: arith.CmpI, typ: ir.I1, args: [3]*Node{x, y}, number: uint64(predicate)})
}

func (g *Graph) compareFloats(predicate arith.FloatPredicate, x, y *Node) *Node {
	return g.node(identity{def: arith.CmpF, typ: ir.I1, args: [3]*Node{x, y}, number: uint64(predicate)})
}

// Select returns x where the condition holds, and y elsewhere. A nil condition always holds.
func (g *Graph) Select(condition, x, y *Node) *Node {
	switch {
	case condition == nil || x == y:
		return x
	case x.kind == pair:
		return g.pair(g.Select(condition, x.low(), y.low()), g.Select(condition, x.high(), y.high()))
	default:
		return g.node(identity{def: arith.Select, typ: x.typ, args: [3]*Node{condition, x, y}})
	}
}

// And joins two conditions, of which a nil one always holds.
func (g *Graph) And(x, y *Node) *Node {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	default:
		return g.op(arith.AndI, x, y)
	}
}
