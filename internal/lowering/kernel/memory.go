package kernel

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/vulkan"
)

// Memory is a tensor in a buffer. Where it starts is a push constant, so kernels that differ only in that are equal.
type Memory struct {
	number int
	start  *Index // in words
	elem   *ir.Type
}

type store struct {
	memory        int
	address, word *Node
}

// NewMemory takes the next parameter for the start of a tensor. Write takes a binding under the same number.
func (g *Graph) NewMemory(elem *ir.Type) Memory {
	number := g.parameters
	return Memory{number, g.Parameter(vulkan.MaxBufferSize / vulkan.WordSize), elem.Storage()}
}

// PerWord returns how many elements of a type share a word, or 1.
func PerWord(t *ir.Type) int64 { return max(1, vulkan.WordSize/vulkan.ElementSize(t)) }

func (g *Graph) address(m Memory, word *Index) *Node { return g.Value(m.start.Plus(word, 1)) }

func (g *Graph) loadWord(m Memory, word *Index) *Node {
	return g.node(identity{kind: load, typ: ir.I32, args: [3]*Node{g.address(m, word)}, number: uint64(m.number)})
}

// Load returns the element at a place in row-major order.
func (g *Graph) Load(m Memory, place *Index) *Node {
	if RegisterType(m.elem) == ir.I64 {
		low := g.resize(g.loadWord(m, place.Times(2)), ir.I64, arith.ExtUI)
		high := g.resize(g.loadWord(m, place.Times(2).Shifted(1)), ir.I64, arith.ExtUI)
		return g.wrap(g.op(arith.OrI, low, g.opImm(arith.ShLI, high, wordBits)), m.elem)
	}
	at, lane := g.DivMod(place, PerWord(m.elem))
	word := g.loadWord(m, at)
	start := lane.Times(8 * vulkan.ElementSize(m.elem))
	// The element moves to the top of the word, so that a shift back down extends its sign.
	spare := int64(wordBits - widthOf(m.elem))
	atTop := g.op(arith.ShLI, word, g.Value(Fixed(spare).Plus(start, -1)))
	switch m.elem {
	case ir.I1:
		return g.compare(arith.SLT, atTop, g.word(0))
	case ir.F32:
		return g.floatOf(word)
	case ir.BF16:
		return g.floatOf(g.opImm(arith.AndI, atTop, -1<<spare))
	case ir.F16:
		return g.decodeHalf(g.op(arith.ShRUI, word, g.Value(start)))
	default:
		return g.opImm(arith.ShRSI, atTop, spare)
	}
}

// Store writes the PerWord elements that start at a place, which must be the first of its word.
// Invocations run at once, so no two may write parts of one word.
func (g *Graph) Store(m Memory, place *Index, elements []*Node) {
	if RegisterType(m.elem) == ir.I64 {
		x := g.extended(elements[0], m.elem)
		high := g.opImm(arith.ShRUI, x, wordBits)
		g.storeWord(m, place.Times(2), g.resize(x, ir.I32, nil))
		g.storeWord(m, place.Times(2).Shifted(1), g.resize(high, ir.I32, nil))
		return
	}
	word, size := g.word(0), 8*vulkan.ElementSize(m.elem)
	for lane, x := range elements {
		shifted := g.opImm(arith.ShLI, g.encode(x, m.elem), int64(lane)*size)
		word = g.op(arith.OrI, word, shifted)
	}
	at, _ := g.DivMod(place, PerWord(m.elem))
	g.storeWord(m, at, word)
}

// extended returns an integer zero-extended if its type is unsigned, and otherwise sign-extended.
func (g *Graph) extended(x *Node, t *ir.Type) *Node {
	if t.IsUnsigned() {
		return g.unsigned(x, t)
	}
	return x
}

// encode returns the bytes of an element, in a word that is otherwise clear.
func (g *Graph) encode(x *Node, t *ir.Type) *Node {
	switch {
	case x.typ == ir.I1:
		return g.cast(arith.ExtUI, x, ir.I32)
	case t == ir.F16:
		return g.encodeHalf(x)
	case t.IsFloat():
		return g.opImm(arith.ShRUI, g.bitsOf(x), int64(wordBits-t.Width()))
	default:
		wholeBytes := ir.Integer(int(8*vulkan.ElementSize(t)), ir.Signless)
		return g.unsigned(g.extended(x, t), wholeBytes)
	}
}

func (g *Graph) storeWord(m Memory, at *Index, word *Node) {
	s := store{m.number, g.address(m, at), word}
	g.stores = append(g.stores, s)
	g.record(uint64(s.memory), s.address, s.word)
}
