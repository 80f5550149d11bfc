package kernel

import (
	"cmp"
	"math/bits"
	"slices"

	"tosa-opt/internal/dialect/arith"
)

// Index is a constant plus multiples of nodes, within known bounds. In that form, splitting an index and joining
// its parts again cancels out, and neighbouring elements can be seen to lie in one word. An Index never changes.
type Index struct {
	terms     []term // by the depth of their loops, so that partial sums stay outside inner loops
	offset    int64
	low, high int64
}

// term is a multiple of a node that lies from 0 to most.
type term struct {
	node         *Node
	factor, most int64
}

// Fixed returns a constant.
func Fixed(n int64) *Index { return &Index{offset: n, low: n, high: n} }

// Bounded returns a node that is known to lie from 0 to most.
func Bounded(n *Node, most int64) *Index {
	if most <= 0 {
		return Fixed(0)
	}
	return &Index{terms: []term{{n, 1, most}}, high: most}
}

// Shifted returns x + n.
func (x *Index) Shifted(n int64) *Index {
	if n == 0 {
		return x
	}
	return &Index{x.terms, x.offset + n, x.low + n, x.high + n}
}

// Times returns x × n.
func (x *Index) Times(n int64) *Index { return Fixed(0).Plus(x, n) }

// Plus returns x + y × n.
func (x *Index) Plus(y *Index, n int64) *Index {
	if len(y.terms) == 0 || n == 0 {
		return x.Shifted(y.offset * n)
	}
	sum := &Index{
		terms:  append(make([]term, 0, len(x.terms)+len(y.terms)), x.terms...),
		offset: x.offset + y.offset*n,
		low:    x.low + min(y.low*n, y.high*n),
		high:   x.high + max(y.low*n, y.high*n),
	}
	for _, t := range y.terms {
		t.factor *= n
		at, found := slices.BinarySearchFunc(sum.terms, t, func(a, b term) int {
			return cmp.Or(a.node.scope.depth-b.node.scope.depth, a.node.id-b.node.id)
		})
		switch {
		case !found:
			sum.terms = slices.Insert(sum.terms, at, t)
		case sum.terms[at].factor == -t.factor:
			sum.terms = slices.Delete(sum.terms, at, at+1)
		default:
			sum.terms[at].factor += t.factor
		}
	}
	return sum
}

// Value computes an index.
func (g *Graph) Value(x *Index) *Node {
	sum := g.word(0)
	for _, t := range x.terms {
		sum = g.op(arith.AddI, sum, g.opImm(arith.MulI, t.node, t.factor))
	}
	return g.opImm(arith.AddI, sum, x.offset)
}

// DivMod divides an index that is never negative by a positive number.
func (g *Graph) DivMod(x *Index, divisor int64) (quotient, remainder *Index) {
	if divisor == 1 {
		return x, Fixed(0)
	}
	if x.high < divisor {
		return Fixed(0), x
	}
	// Multiples of the divisor go to the quotient as they are.
	rest := Fixed((x.offset%divisor + divisor) % divisor)
	quotient = Fixed((x.offset - rest.offset) / divisor)
	for _, t := range x.terms {
		part := quotient
		if t.factor%divisor == 0 {
			t.factor /= divisor
		} else {
			part = rest
		}
		part.terms = append(part.terms, t)
		part.low += min(0, t.factor*t.most)
		part.high += max(0, t.factor*t.most)
	}
	// The division below is unsigned, and gains nothing if the rest has wider bounds than x. Then it takes all of x.
	if rest.low < 0 || rest.high > x.high+divisor {
		quotient, rest = Fixed(0), x
	}
	if rest.high >= divisor {
		more := Bounded(g.divide(g.Value(rest), divisor), rest.high/divisor)
		quotient, rest = quotient.Plus(more, 1), rest.Plus(more, -divisor)
		rest.low, rest.high = 0, divisor-1
	}
	quotient.low, quotient.high = max(x.low, 0)/divisor, x.high/divisor
	return quotient, rest
}

func (g *Graph) divide(x *Node, divisor int64) *Node {
	if divisor&(divisor-1) == 0 {
		return g.opImm(arith.ShRUI, x, int64(bits.TrailingZeros64(uint64(divisor))))
	}
	return g.opImm(arith.DivUI, x, divisor)
}

// Split returns the indices of the element at a place in the row-major order of a shape.
func (g *Graph) Split(place *Index, shape []int64) []*Index {
	indices := make([]*Index, len(shape))
	for axis := len(shape) - 1; axis > 0; axis-- {
		place, indices[axis] = g.DivMod(place, shape[axis])
	}
	if len(shape) > 0 {
		indices[0] = place
	}
	return indices
}

// Join is the reverse of Split.
func Join(indices []*Index, shape []int64) *Index {
	place, stride := Fixed(0), int64(1)
	for axis := len(shape) - 1; axis >= 0; axis-- {
		place = place.Plus(indices[axis], stride)
		stride *= shape[axis]
	}
	return place
}

// Confine forces x into the range from 0 to size-1. It also returns the condition that x was inside, or nil if it
// always is.
func (g *Graph) Confine(x *Index, size int64) (confined *Index, inside *Node) {
	if x.low >= 0 && x.high < size {
		return x, nil
	}
	value := g.Value(x)
	return g.IndexBelow(value, size), g.compare(arith.ULT, value, g.word(size))
}

// IndexBelow makes an index of an i32. One that is out of bounds becomes size-1, so no kernel reads outside a tensor.
func (g *Graph) IndexBelow(n *Node, size int64) *Index {
	return Bounded(g.opImm(arith.MinUI, n, size-1), size-1)
}

// IsZero returns the condition that x is 0, or nil if it always is.
func (g *Graph) IsZero(x *Index) *Node {
	if x.low == 0 && x.high == 0 {
		return nil
	}
	return g.compare(arith.EQ, g.Value(x), g.word(0))
}
