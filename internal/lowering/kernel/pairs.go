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
	return g.pair(low, g.op(arith.AddI, g.op(arith.AddI, x.high(), y.high()), g.isBelow(low, x.low())))
}

func (g *Graph) subtractPairs(x, y *Node) *Node {
	high := g.op(arith.SubI, g.op(arith.SubI, x.high(), y.high()), g.isBelow(x.low(), y.low()))
	return g.pair(g.op(arith.SubI, x.low(), y.low()), high)
}

func (g *Graph) multiplyPairs(x, y *Node) *Node {
	low := g.op(arith.MulUIExtended, x.low(), y.low())
	carry := g.node(identity{kind: highWord, typ: ir.I32, args: [3]*Node{low}})
	crossed := g.op(arith.AddI, g.op(arith.MulI, x.low(), y.high()), g.op(arith.MulI, x.high(), y.low()))
	return g.pair(low, g.op(arith.AddI, carry, crossed))
}

// shiftAmounts returns the amount within a word, 31 less that, and whether a whole word is shifted out too.
// The bits that cross between the words move by 1 and then by the second, since a shift by 32 is undefined.
func (g *Graph) shiftAmounts(amount *Node) (within, back, isFar *Node) {
	within = g.with(arith.AndI, amount.low(), wordBits-1)
	return within, g.with(arith.XOrI, within, wordBits-1), g.compare(arith.UGE, amount.low(), g.word(wordBits))
}

func (g *Graph) shiftPairLeft(x, amount *Node) *Node {
	within, back, isFar := g.shiftAmounts(amount)
	low := g.op(arith.ShLI, x.low(), within)
	crossing := g.op(arith.ShRUI, g.with(arith.ShRUI, x.low(), 1), back)
	high := g.op(arith.OrI, g.op(arith.ShLI, x.high(), within), crossing)
	return g.Select(isFar, g.pair(g.word(0), low), g.pair(low, high))
}

func (g *Graph) shiftPairRight(def *ir.OpDef, x, amount *Node) *Node {
	within, back, isFar := g.shiftAmounts(amount)
	high := g.op(def, x.high(), within)
	crossing := g.op(arith.ShLI, g.with(arith.ShLI, x.high(), 1), back)
	low := g.op(arith.OrI, g.op(arith.ShRUI, x.low(), within), crossing)
	fill := g.word(0)
	if def == arith.ShRSI {
		fill = g.with(arith.ShRSI, x.high(), wordBits-1)
	}
	return g.Select(isFar, g.pair(high, fill), g.pair(low, high))
}

// dividePairs is long division, a bit in each turn. The dividend leaves at the top of
// a pair, and the quotient enters at its bottom. The divisor must be below 2^63.
func (g *Graph) dividePairs(x, y *Node) *Node {
	doubled := func(low, high, entering *Node) *Node {
		return g.pair(g.op(arith.OrI, g.with(arith.ShLI, low, 1), entering),
			g.op(arith.OrI, g.with(arith.ShLI, high, 1), g.with(arith.ShRUI, low, wordBits-1)))
	}
	inits := []*Node{x.low(), x.high(), g.word(0), g.word(0)}
	results := g.Loop(2*wordBits, inits, func(_ *Index, words []*Node) []*Node {
		rest := doubled(words[2], words[3], g.with(arith.ShRUI, words[1], wordBits-1))
		fits := g.compare(arith.UGE, rest, y)
		quotient := doubled(words[0], words[1], g.cast(arith.ExtUI, fits, ir.I32))
		rest = g.Select(fits, g.subtractPairs(rest, y), rest)
		return []*Node{quotient.low(), quotient.high(), rest.low(), rest.high()}
	})
	return g.pair(results[0], results[1])
}

// comparePairs lets the high words decide, unless they are equal. The low words have no sign.
func (g *Graph) comparePairs(predicate arith.IntPredicate, x, y *Node) *Node {
	ofLow := predicate
	if at := slices.Index([]arith.IntPredicate{arith.SLT, arith.SLE, arith.SGT, arith.SGE}, predicate); at >= 0 {
		ofLow = []arith.IntPredicate{arith.ULT, arith.ULE, arith.UGT, arith.UGE}[at]
	}
	return g.Select(g.compare(arith.EQ, x.high(), y.high()),
		g.compare(ofLow, x.low(), y.low()), g.compare(predicate, x.high(), y.high()))
}
