package kernel

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/ir"
)

// This file computes with an i64 as two words. Rescaling, averaging and shifted products need that on a device
// without Int64, although none of their tensors is so wide.

func (g *Graph) pair(low, high *Node) *Node {
	return g.node(identity{kind: pair, typ: ir.I64, args: [3]*Node{low, high}})
}

func (n *Node) low() *Node  { return n.args[0] }
func (n *Node) high() *Node { return n.args[1] }

// pairOp returns how to compute an operation on two pairs, or nil.
func pairOp(def *ir.OpDef) func(g *Graph, x, y *Node) *Node {
	switch def {
	case arith.AddI:
		return (*Graph).addPairs
	case arith.SubI:
		return (*Graph).subtractPairs
	case arith.MulI:
		return (*Graph).multiplyPairs
	case arith.DivUI:
		return (*Graph).dividePairs
	case arith.ShLI:
		return (*Graph).shiftPairLeft
	case arith.ShRSI, arith.ShRUI:
		return func(g *Graph, x, y *Node) *Node { return g.shiftPairRight(def, x, y) }
	case arith.AndI, arith.OrI, arith.XOrI:
		return func(g *Graph, x, y *Node) *Node {
			return g.pair(g.op(def, x.low(), y.low()), g.op(def, x.high(), y.high()))
		}
	case arith.MaxSI:
		return firstIf(arith.SGT)
	case arith.MinSI:
		return firstIf(arith.SLT)
	case arith.MaxUI:
		return firstIf(arith.UGT)
	case arith.MinUI:
		return firstIf(arith.ULT)
	default:
		return nil
	}
}

func firstIf(predicate arith.IntPredicate) func(g *Graph, x, y *Node) *Node {
	return func(g *Graph, x, y *Node) *Node { return g.Select(g.compare(predicate, x, y), x, y) }
}

func worksOnPairs(def *ir.OpDef) bool {
	return pairOp(def) != nil || slices.Contains([]*ir.OpDef{
		arith.CmpI, arith.ExtSI, arith.ExtUI, arith.TruncI, arith.IndexCast, arith.IndexCastUI, builtin.UnrealizedCast,
	}, def)
}

// isBelow is 1 if x is below y, read as unsigned, and otherwise 0.
func (g *Graph) isBelow(x, y *Node) *Node {
	return g.cast(arith.ExtUI, g.compare(arith.ULT, x, y), ir.I32)
}

func (g *Graph) addPairs(x, y *Node) *Node {
	low := g.op(arith.AddI, x.low(), y.low())
	high := g.op(arith.AddI, x.high(), y.high())
	carry := g.isBelow(low, x.low())
	return g.pair(low, g.op(arith.AddI, high, carry))
}

func (g *Graph) subtractPairs(x, y *Node) *Node {
	low := g.op(arith.SubI, x.low(), y.low())
	high := g.op(arith.SubI, x.high(), y.high())
	borrow := g.isBelow(x.low(), y.low())
	return g.pair(low, g.op(arith.SubI, high, borrow))
}

func (g *Graph) multiplyPairs(x, y *Node) *Node {
	low := g.op(arith.MulUIExtended, x.low(), y.low())
	carry := g.node(identity{kind: highWord, typ: ir.I32, args: [3]*Node{low}})
	crossed := g.op(arith.AddI, g.op(arith.MulI, x.low(), y.high()), g.op(arith.MulI, x.high(), y.low()))
	return g.pair(low, g.op(arith.AddI, carry, crossed))
}

// shiftAmounts returns the amount modulo 32, 31 minus that, and whether the amount is 32 or more.
// The bits that cross between the words are shifted by 1 and then by back, since a shift by 32 is undefined.
func (g *Graph) shiftAmounts(amount *Node) (within, back, isFar *Node) {
	within = g.opImm(arith.AndI, amount.low(), wordBits-1)
	back = g.opImm(arith.XOrI, within, wordBits-1)
	return within, back, g.compare(arith.UGE, amount.low(), g.word(wordBits))
}

func (g *Graph) shiftPairLeft(x, amount *Node) *Node {
	within, back, isFar := g.shiftAmounts(amount)
	low := g.op(arith.ShLI, x.low(), within)
	crossing := g.op(arith.ShRUI, g.opImm(arith.ShRUI, x.low(), 1), back)
	high := g.op(arith.OrI, g.op(arith.ShLI, x.high(), within), crossing)
	return g.Select(isFar, g.pair(g.word(0), low), g.pair(low, high))
}

func (g *Graph) shiftPairRight(def *ir.OpDef, x, amount *Node) *Node {
	within, back, isFar := g.shiftAmounts(amount)
	high := g.op(def, x.high(), within)
	crossing := g.op(arith.ShLI, g.opImm(arith.ShLI, x.high(), 1), back)
	low := g.op(arith.OrI, g.op(arith.ShRUI, x.low(), within), crossing)
	fill := g.word(0)
	if def == arith.ShRSI {
		fill = g.opImm(arith.ShRSI, x.high(), wordBits-1)
	}
	return g.Select(isFar, g.pair(high, fill), g.pair(low, high))
}

// dividePairs is long division, a bit in each turn. The dividend leaves at the top of
// a pair, and the quotient enters at its bottom.
func (g *Graph) dividePairs(x, y *Node) *Node {
	doubled := func(low, high, entering *Node) *Node {
		return g.pair(g.op(arith.OrI, g.opImm(arith.ShLI, low, 1), entering),
			g.op(arith.OrI, g.opImm(arith.ShLI, high, 1), g.opImm(arith.ShRUI, low, wordBits-1)))
	}
	// Like any node, the loop lies outside those that do not change its operands. Its result may be used after them.
	caller := g.current
	g.current = g.innermost([]*Node{x, y})
	defer func() { g.current = caller }()
	inits := []*Node{x.low(), x.high(), g.word(0), g.word(0)}
	results := g.Loop(2*wordBits, inits, func(_ *Index, words []*Node) []*Node {
		rest := doubled(words[2], words[3], g.opImm(arith.ShRUI, words[1], wordBits-1))
		fits := g.compare(arith.UGE, rest, y)
		quotient := doubled(words[0], words[1], g.cast(arith.ExtUI, fits, ir.I32))
		rest = g.Select(fits, g.subtractPairs(rest, y), rest)
		return []*Node{quotient.low(), quotient.high(), rest.low(), rest.high()}
	})
	return g.pair(results[0], results[1])
}

// comparePairs lets the high words decide, unless they are equal. The low words have no sign.
func (g *Graph) comparePairs(predicate arith.IntPredicate, x, y *Node) *Node {
	isTie := g.compare(arith.EQ, x.high(), y.high())
	ofLow := g.compare(withoutSign(predicate), x.low(), y.low())
	ofHigh := g.compare(predicate, x.high(), y.high())
	return g.Select(isTie, ofLow, ofHigh)
}

func withoutSign(predicate arith.IntPredicate) arith.IntPredicate {
	switch predicate {
	case arith.SLT:
		return arith.ULT
	case arith.SLE:
		return arith.ULE
	case arith.SGT:
		return arith.UGT
	case arith.SGE:
		return arith.UGE
	default:
		return predicate
	}
}
