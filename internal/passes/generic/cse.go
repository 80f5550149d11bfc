package generic

import (
	"hash/maphash"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// cse replaces each pure operation by an equal one that dominates it.
var cse = &passes.Pass{
	Name:        "cse",
	Class:       "CSE",
	Summary:     "Merge operations that compute the same values",
	Anchor:      passes.OnAny,
	PerFunction: true,
	New: passes.Plain(func(op *ir.Op, _ *passes.Context) error {
		EliminateCommon(op)
		return nil
	}),
}

// available holds the operations that dominate the current one, by hash.
type available struct {
	seed     maphash.Seed
	byHash   map[uint64][]*ir.Op
	added    []uint64 // in order, so that leaving a block can take its own away
	needless []*ir.Op
	open     map[*ir.Block]bool // the blocks whose values reach the current operation
}

// EliminateCommon merges the equal operations inside an isolated one.
func EliminateCommon(isolated *ir.Op) {
	a := &available{seed: maphash.MakeSeed(), byHash: map[uint64][]*ir.Op{}, open: map[*ir.Block]bool{}}
	a.regions(isolated)
	// Erasing last, as mlir-opt does, decides which operations with regions count as equal.
	for _, op := range a.needless {
		op.Erase()
	}
}

func (a *available) regions(op *ir.Op) {
	for _, region := range op.Regions() {
		switch len(region.Blocks()) {
		case 0:
		case 1:
			a.block(region.Entry(), nil)
		default:
			a.block(region.Entry(), ir.DominatorsOf(region))
		}
	}
}

// block merges within a block, and then within those that it dominates.
func (a *available) block(block *ir.Block, tree *ir.Dominators) {
	outer := len(a.added)
	a.open[block] = true
	defer delete(a.open, block)
	for op := range block.Ops() {
		if op.Has(ir.Isolated) || op.Has(ir.Unregistered) && len(op.Regions()) > 0 { // which may be isolated
			EliminateCommon(op)
		} else {
			a.regions(op)
		}
		if op.IsDead() {
			a.needless = append(a.needless, op)
		} else if op.IsPure() && !op.Has(ir.Terminator) && !rewrite.IsElided(op) {
			a.merge(op)
		}
	}
	if tree != nil {
		for _, child := range tree.Children(block) {
			a.block(child, tree)
		}
	}
	for _, hash := range a.added[outer:] {
		a.byHash[hash] = a.byHash[hash][:len(a.byHash[hash])-1]
	}
	a.added = a.added[:outer]
}

func (a *available) merge(op *ir.Op) {
	hash := a.hash(op, false)
	for _, earlier := range a.byHash[hash] {
		if equivalent(earlier, op, ir.Mapping{}) {
			for i := range op.NumResults() {
				op.Result(i).ReplaceUses(earlier.Result(i))
			}
			a.needless = append(a.needless, op)
			return
		}
	}
	a.byHash[hash] = append(a.byHash[hash], op)
	a.added = append(a.added, hash)
}

// hash is a sum, so that the order of operands does not matter. Operations that differ only
// inside their regions, as the Ifs on one condition do, differ in the values that they take in.
func (a *available) hash(op *ir.Op, nested bool) uint64 {
	sum := maphash.Comparable(a.seed, op.Def) + maphash.Comparable(a.seed, op.Discardable())
	for i := range op.NumOperands() {
		if v := op.Operand(i); !nested || a.open[v.Block()] {
			sum += maphash.Comparable(a.seed, v)
		}
	}
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for inner := range block.Ops() {
				sum += a.hash(inner, true)
			}
		}
	}
	for i := range op.NumResults() {
		sum += maphash.Comparable(a.seed, op.Result(i).Type())
	}
	for slot := range op.Def.Attrs {
		sum += maphash.Comparable(a.seed, op.Attr(slot))
	}
	return sum
}

// equivalent reports whether x and y compute the same. It maps the values inside x to those inside y.
func equivalent(x, y *ir.Op, inner ir.Mapping) bool {
	if x.Def != y.Def || !x.SameAttrs(y) || !slices.Equal(x.ResultTypes(), y.ResultTypes()) ||
		x.NumOperands() != y.NumOperands() || rewrite.IsElided(x) {
		return false
	}
	ours, theirs := x.Operands().Values(), y.Operands().Values()
	for i, v := range ours {
		ours[i] = inner.Lookup(v)
	}
	if x.Has(ir.Commutative) && len(ours) >= 2 && ours[0] != theirs[0] {
		ours[0], ours[1] = ours[1], ours[0]
	}
	return slices.Equal(ours, theirs) && slices.EqualFunc(x.Regions(), y.Regions(), func(r, s *ir.Region) bool {
		return len(r.Blocks()) <= 1 && slices.EqualFunc(r.Blocks(), s.Blocks(), func(b, c *ir.Block) bool {
			return equivalentBlocks(b, c, inner)
		})
	})
}

func equivalentBlocks(b, c *ir.Block, inner ir.Mapping) bool {
	if !slices.Equal(ir.TypesOf(b.Args()), ir.TypesOf(c.Args())) {
		return false
	}
	for i, arg := range b.Args() {
		inner[arg] = c.Arg(i)
	}
	x, y := b.First(), c.First()
	for ; x != nil && y != nil && equivalent(x, y, inner); x, y = x.Next(), y.Next() {
		for i := range x.NumResults() {
			inner[x.Result(i)] = y.Result(i)
		}
	}
	return x == nil && y == nil
}
