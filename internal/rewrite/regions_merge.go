package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

// outline is what blocks must share before they are compared in full.
type outline struct {
	first, last *ir.OpDef
	successor   *ir.Block
}

// mergeEqualBlocks makes one block of those that differ only in the values that they take from outside.
// Those values become arguments.
func mergeEqualBlocks(region *ir.Region) (changed bool) {
	edges := edgeTable(region.IncomingEdges())
	var groups [][]*ir.Block
	byOutline := map[outline][]int{}
	for _, block := range region.Blocks() {
		if !edges.canChangeArgs(block) || !isSelfContained(block) {
			continue
		}
		key := outline{first: block.First().Def, last: block.Last().Def}
		if successors := block.Successors(); len(successors) > 0 {
			key.successor = successors[0]
		}
		alike := byOutline[key]
		if i := slices.IndexFunc(alike, func(g int) bool { return doTheSame(groups[g][0], block) }); i >= 0 {
			groups[alike[i]] = append(groups[alike[i]], block)
		} else {
			byOutline[key] = append(alike, len(groups))
			groups = append(groups, []*ir.Block{block})
		}
	}
	merged := map[*ir.Block]bool{} // true for a block that goes, and false for one that takes the place of others
	isTouched := func(block *ir.Block) bool {
		_, touched := merged[block]
		return touched
	}
	for _, group := range groups {
		// A merge changes the branches into the group, so the blocks that end in those wait for the next round.
		if len(group) > 1 && !slices.ContainsFunc(group[0].Successors(), isTouched) {
			mergeGroup(group, edges)
			for i, block := range group {
				merged[block] = i > 0
			}
		}
	}
	region.EraseBlocks(func(block *ir.Block) bool { return merged[block] })
	return len(merged) > 0
}

// isSelfContained reports whether a block has no regions or loop of its own, and no value that another uses.
func isSelfContained(block *ir.Block) bool {
	values := slices.Clone(block.Args())
	for op := range block.Ops() {
		values = append(values, op.Results()...)
		if len(op.Regions()) > 0 {
			return false
		}
	}
	for _, v := range values {
		for use := range v.Uses() {
			if use.Owner().Block() != block {
				return false
			}
		}
	}
	return !slices.Contains(block.Successors(), block)
}

func doTheSame(a, b *ir.Block) bool {
	if !slices.Equal(ir.TypesOf(a.Args()), ir.TypesOf(b.Args())) || !slices.Equal(a.Successors(), b.Successors()) {
		return false
	}
	twin := ir.Mapping{}
	for i, arg := range a.Args() {
		twin[arg] = b.Arg(i)
	}
	correspond := func(x, y *ir.Value) bool {
		return twin[x] == y || x.Block() != a && y.Block() != b && x.Type() == y.Type()
	}
	x, y := a.First(), b.First()
	for ; x != nil && y != nil; x, y = x.Next(), y.Next() {
		if x.Def != y.Def || !x.SameAttrs(y) || !slices.Equal(x.ResultTypes(), y.ResultTypes()) ||
			!slices.EqualFunc(x.Operands().Values(), y.Operands().Values(), correspond) {
			return false
		}
		for i, result := range x.Results() {
			twin[result] = y.Result(i)
		}
	}
	return x == y
}

// mergeGroup sends the edges into all blocks of a group to the first.
func mergeGroup(group []*ir.Block, edges edgeTable) {
	operands := make([][]*ir.Use, len(group))
	for i, block := range group {
		for op := range block.Ops() {
			for j := range op.NumOperands() {
				operands[i] = append(operands[i], &op.Operands()[j])
			}
		}
	}
	leader, firstNew := group[0], len(group[0].Args())
	var added [][]*ir.Value // for each new argument, the value that each block used in its place
	for place, use := range operands[0] {
		values := make([]*ir.Value, len(group))
		for i := range group {
			values[i] = operands[i][place].Value()
		}
		if v := values[0]; v.Block() != leader && slices.ContainsFunc(values, func(other *ir.Value) bool {
			return other != v
		}) {
			i := slices.IndexFunc(added, func(earlier []*ir.Value) bool { return slices.Equal(earlier, values) })
			if i < 0 {
				i, added = len(added), append(added, values)
				leader.AddArg(v.Type(), v.Loc())
			}
			use.Set(leader.Arg(firstNew + i))
		}
	}
	for i, block := range group {
		for _, edge := range edges[block] {
			passed := edge.Operands().Values()
			for _, values := range added {
				passed = append(passed, values[i])
			}
			edge.SetOperands(passed...)
			edge.Branch.SetSuccessor(edge.Index, leader)
		}
	}
}
