package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/lowering/kernel"
)

const (
	// driverTurns is how many turns of all its loops an invocation may take. Some drivers silently stop it there,
	// and others reset a device that is busy for long.
	driverTurns = 1<<16 - 1
	// maxTurns is the share of those for reductions. The rest is for the loops that divide an i64 in two words.
	maxTurns = 1 << 15
	// maxUnrolled is the longest loop that is written out.
	maxUnrolled = 4
)

// reduction is a loop of a structured operation that does not index its result.
type reduction struct {
	loop   int
	extent int64
	// unrolled is how many values of the counter one turn takes.
	unrolled int64
}

func (r reduction) turns() int64 { return r.extent / r.unrolled }

func reductionsOf(op *ir.Op) (reductions []reduction) {
	if !linalg.IsStructured(op) {
		return nil
	}
	nest := linalg.Structured{Op: op}.Nest()
	written := nest.Maps[len(nest.Maps)-1].AffineMap().Results
	for loop := range nest.Iterators {
		if !slices.Contains(written, affine.Dim(loop)) {
			place, _ := nest.Extent(loop)
			if extent := op.Operand(place.Operand).Type().Dim(place.Axis); extent != 1 {
				reductions = append(reductions, reduction{loop, extent, 1})
			}
		}
	}
	if len(reductions) > 0 {
		// A short loop is written out. A long one takes as many terms as one load brings.
		last := &reductions[len(reductions)-1]
		last.unrolled = largestDivisor(last.extent, kernel.PerWord(op.Operand(0).Type()), 1)
		if last.extent > 0 && last.extent <= maxUnrolled {
			last.unrolled = last.extent
		}
	}
	return reductions
}

// largestDivisor returns the greatest divisor of n that is a multiple of a step and not above a limit, or the step.
func largestDivisor(n, limit, step int64) int64 {
	for d := limit / step * step; d > step; d -= step {
		if n%d == 0 {
			return d
		}
	}
	return step
}

// turnsOf counts the turns of the loops of op, and one more each time that a loop ends. It saturates above maxTurns.
func turnsOf(op *ir.Op) (turns int64) {
	for _, r := range slices.Backward(reductionsOf(op)) {
		turns = min(r.turns()*(turns+1)+1, maxTurns+1)
	}
	return turns
}

// termsOf returns the extents of the reductions of op.
func termsOf(op *ir.Op) (extents []int64) {
	for _, r := range reductionsOf(op) {
		extents = append(extents, r.extent)
	}
	return extents
}

// bodyArgument returns the element of an operand in the body of a structured operation, or nil if that is unused.
func bodyArgument(op *ir.Op, operand int) *ir.Value {
	if args := op.Body().Args(); operand < len(args) && args[operand].IsUsed() {
		return args[operand]
	}
	return nil
}

// nest computes a structured operation at some points of its results, all in one set of loops.
type nest struct {
	*evaluator
	linalg.Structured
	maps []*ir.Attr
	// counters has the value of every loop, for each point.
	counters []point
}

// structured returns the elements of the first result at all points, then those of the second, and so on.
func (e *evaluator) structured(op *ir.Op, points []point) []*kernel.Node {
	n := &nest{evaluator: e, Structured: linalg.Structured{Op: op}}
	n.maps = n.Nest().Maps
	written := n.maps[len(n.maps)-1].AffineMap()
	zero := kernel.Fixed(0) // shared, since read compares counters by their pointers
	if !n.writesEachElementOnce() {
		return e.refuse(op, "a kernel needs results that have one indexing map, along loops of their own",
			op.ResultTypes(), len(points))
	}
	for _, p := range points {
		counters := slices.Repeat(point{zero}, len(n.Nest().Iterators))
		for axis, index := range written.Results {
			if index.Kind == affine.Dimension {
				counters[index.Position] = p[axis]
			}
		}
		n.counters = append(n.counters, counters)
	}
	var sums []*kernel.Node
	for i, init := range n.Inits().Values() {
		switch {
		case e.part.isOf(op) && e.part.earlier != nil:
			sums = append(sums, e.load(e.part.earlier[i], init.Type(), points)...)
		case bodyArgument(op, n.NumInputs()+i) != nil:
			sums = append(sums, e.elements(init, points)...)
		default:
			sums = append(sums, e.zeros(init.Type(), len(points))...)
		}
	}
	if e.part.isOf(op) {
		return n.reducePart(sums)
	}
	return n.reduce(reductionsOf(op), sums)
}

func (n *nest) writesEachElementOnce() bool {
	written := n.maps[len(n.maps)-1]
	for axis, index := range written.AffineMap().Results {
		isOwnLoop := index.Kind == affine.Dimension && slices.Index(written.AffineMap().Results, index) == axis
		if !isOwnLoop && n.Type().Dim(axis) != 1 {
			return false
		}
	}
	return !slices.ContainsFunc(n.maps[n.NumInputs():], func(m *ir.Attr) bool { return m != written })
}

func (n *nest) setCounter(loop int, value *kernel.Index) {
	for _, counters := range n.counters {
		counters[loop] = value
	}
}

// reduce adds the terms in the order of the loops, as the interpreter does.
func (n *nest) reduce(reductions []reduction, sums []*kernel.Node) []*kernel.Node {
	if len(reductions) == 0 {
		return n.step(sums)
	}
	r := reductions[0]
	turn := func(counter *kernel.Index, sums []*kernel.Node) []*kernel.Node {
		for i := range r.unrolled {
			n.setCounter(r.loop, counter.Times(r.unrolled).Shifted(i))
			sums = n.reduce(reductions[1:], sums)
		}
		return sums
	}
	if r.turns() == 1 {
		return turn(kernel.Fixed(0), sums)
	}
	return n.graph.Loop(r.turns(), sums, turn)
}

// part is a run of the terms of a reduction that is too long for one dispatch.
type part struct {
	op           *ir.Op
	first, count int64
	// earlier holds the results of the terms before it, or is nil.
	earlier []*allocation
}

// partsOf splits the reduction of op, if that is too long. Otherwise it returns one nil part, for the whole.
func partsOf(op *ir.Op) (parts []*part) {
	if turnsOf(op) <= maxTurns {
		return []*part{nil}
	}
	const termsInPart = maxTurns - 1
	terms := ir.NumElements(termsOf(op))
	for first := int64(0); first < terms; first += termsInPart {
		parts = append(parts, &part{op: op, first: first, count: min(termsInPart, terms-first)})
	}
	return parts
}

func (p *part) isOf(op *ir.Op) bool { return p != nil && p.op == op }

func (n *nest) reducePart(sums []*kernel.Node) []*kernel.Node {
	extents := termsOf(n.Op)
	first := n.parameter(n.part.first, ir.NumElements(extents)-n.part.count)
	return n.graph.Loop(n.part.count, sums, func(counter *kernel.Index, sums []*kernel.Node) []*kernel.Node {
		indices := n.graph.Split(first.Plus(counter, 1), extents)
		for i, r := range reductionsOf(n.Op) {
			n.setCounter(r.loop, indices[i])
		}
		return n.step(sums)
	})
}

// step runs the body once for each point.
func (n *nest) step(sums []*kernel.Node) []*kernel.Node {
	count, inputs := len(n.counters), n.NumInputs()
	elements := make([][]*kernel.Node, n.NumOperands())
	for operand := range elements {
		switch {
		case bodyArgument(n.Op, operand) == nil:
		case operand < inputs:
			elements[operand] = n.read(operand)
		default:
			elements[operand] = sums[(operand-inputs)*count:]
		}
	}
	next := make([]*kernel.Node, len(sums))
	for at, counters := range n.counters {
		for operand, column := range elements {
			if column != nil {
				n.scalars[n.Body().Arg(operand)] = column[at]
			}
		}
		n.runBody(n.Body(), counters)
		for result := range n.NumResults() {
			next[result*count+at] = n.scalar(n.Body().Last().Operand(result))
		}
	}
	return next
}

// read returns the element of an input for each point. Most points of a tile ask for the same few.
func (n *nest) read(operand int) []*kernel.Node {
	indices := n.maps[operand].AffineMap().Results
	var (
		loops            []int
		distinct, points []point
	)
	for _, index := range indices {
		loops = appendLoops(loops, index)
	}
	choices := make([]int, len(n.counters))
	for at, counters := range n.counters {
		choices[at] = slices.IndexFunc(distinct, func(other point) bool {
			return !slices.ContainsFunc(loops, func(loop int) bool { return other[loop] != counters[loop] })
		})
		if choices[at] >= 0 {
			continue
		}
		p := make(point, len(indices))
		for axis, index := range indices {
			p[axis] = n.evaluate(index, counters)
		}
		choices[at] = len(points)
		distinct = append(distinct, counters)
		points = append(points, p)
	}
	found := n.elements(n.Operand(operand), points)
	elements := make([]*kernel.Node, len(choices))
	for at, choice := range choices {
		elements[at] = found[choice]
	}
	return elements
}

func appendLoops(loops []int, index *affine.Expr) []int {
	switch {
	case index.Kind == affine.Dimension:
		return append(loops, index.Position)
	case index.LHS != nil:
		return appendLoops(appendLoops(loops, index.LHS), index.RHS)
	default:
		return loops
	}
}

func (n *nest) evaluate(index *affine.Expr, counters point) *kernel.Index {
	switch {
	case index.Kind == affine.Dimension:
		return counters[index.Position]
	case index.Kind == affine.Constant:
		return kernel.Fixed(index.Value)
	case index.Kind == affine.Add:
		return n.evaluate(index.LHS, counters).Plus(n.evaluate(index.RHS, counters), 1)
	case index.Kind == affine.Mul && index.RHS.Kind == affine.Constant:
		return n.evaluate(index.LHS, counters).Times(index.RHS.Value)
	default:
		n.refuse(n.Op, "a kernel needs indexing maps that only add and scale", nil, 0)
		return kernel.Fixed(0)
	}
}
