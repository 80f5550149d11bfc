package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

// edgeTable holds the edges into each block of a region.
type edgeTable map[*ir.Block][]ir.Edge

// canChangeArgs reports whether it is known what each edge into a block passes.
func (t edgeTable) canChangeArgs(block *ir.Block) bool {
	return len(t[block]) > 0 && !slices.ContainsFunc(t[block], func(e ir.Edge) bool {
		return e.Branch.Has(ir.Unregistered)
	})
}

func (t edgeTable) eraseArg(arg *ir.Value) {
	for _, edge := range t[arg.Block()] {
		edge.SetOperands(slices.Delete(edge.Operands().Values(), arg.Index(), arg.Index()+1)...)
	}
	arg.Block().EraseArg(arg.Index())
}

// eraseDeadArgs drops the block arguments that reach nothing but themselves and one another, with the
// operations between them.
func eraseDeadArgs(rw *Rewriter, region *ir.Region) (changed bool) {
	live := liveness{region: region, edges: region.IncomingEdges(), ops: map[*ir.Op]bool{}, args: map[*ir.Value]bool{}}
	live.find()
	for _, block := range region.Blocks() {
		for op := range block.Ops() {
			if !live.ops[op] {
				rw.Erase(op)
				changed = true
			}
		}
		for _, arg := range slices.Backward(slices.Clone(block.Args())) {
			if !live.args[arg] && live.edges.canChangeArgs(block) {
				live.edges.eraseArg(arg)
				changed = true
			}
		}
	}
	return changed
}

// liveness finds the operations and block arguments of one region that some effect or result needs.
type liveness struct {
	region *ir.Region
	edges  edgeTable
	ops    map[*ir.Op]bool
	args   map[*ir.Value]bool
	needed []*ir.Value
}

func (l *liveness) find() {
	for _, block := range l.region.Blocks() {
		for op := range block.Ops() {
			if !op.IsRemovable() {
				l.keep(op)
			}
		}
		if !l.edges.canChangeArgs(block) {
			l.needed = append(l.needed, block.Args()...)
		}
	}
	for len(l.needed) > 0 {
		v := l.needed[len(l.needed)-1]
		l.needed = l.needed[:len(l.needed)-1]
		switch {
		case v.Block().Region() != l.region || l.args[v]:
		case v.Op() != nil:
			l.keep(v.Op())
		default:
			l.args[v] = true
			for _, edge := range l.edges[v.Block()] {
				if !edge.Branch.Has(ir.Unregistered) {
					l.needed = append(l.needed, edge.Operands()[v.Index()].Value())
				}
			}
		}
	}
}

// keep needs all that op uses, except what a branch only passes on.
func (l *liveness) keep(op *ir.Op) {
	if l.ops[op] {
		return
	}
	l.ops[op] = true
	operands := op.Operands()
	if len(op.Successors()) > 0 && !op.Has(ir.Unregistered) {
		operands = operands[:op.Def.FirstBranchSlot]
	}
	l.needed = append(l.needed, operands.Values()...)
	for inner := range op.Nested() {
		l.needed = append(l.needed, inner.Operands().Values()...)
	}
}

// eraseRedundantArgs replaces each block argument for which all edges pass one value.
func eraseRedundantArgs(rw *Rewriter, region *ir.Region) (changed bool) {
	edges := edgeTable(region.IncomingEdges())
	for _, block := range region.Blocks() {
		for i := len(block.Args()) - 1; i >= 0 && edges.canChangeArgs(block); i-- {
			passed := edges[block][0].Operands()[i].Value()
			if !slices.ContainsFunc(edges[block], func(e ir.Edge) bool { return e.Operands()[i].Value() != passed }) {
				rw.ReplaceUses(block.Arg(i), passed)
				edges.eraseArg(block.Arg(i))
				changed = true
			}
		}
	}
	return changed
}
