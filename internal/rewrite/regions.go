package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

// simplifyRegions drops the blocks, operations and block arguments inside op that nothing needs.
func simplifyRegions(rw *Rewriter, op *ir.Op, level RegionLevel) (changed bool) {
	for _, region := range op.Regions() {
		branching := len(region.Blocks()) > 1
		if branching {
			changed = eraseUnreachable(rw, region) || changed
		}
		// Backwards, so that a whole chain of dead operations goes in one sweep.
		for _, block := range slices.Backward(region.Blocks()) {
			for inner := block.Last(); inner != nil; {
				prev := inner.Prev()
				if inner.IsDead() {
					rw.Erase(inner)
					changed = true
				} else if len(inner.Regions()) > 0 {
					changed = simplifyRegions(rw, inner, level) || changed
				}
				inner = prev
			}
		}
		if branching {
			changed = eraseDeadArgs(rw, region) || changed
		}
		if branching && level == CompactRegions {
			changed = mergeEqualBlocks(region) || changed
			changed = eraseRedundantArgs(rw, region) || changed
		}
	}
	return changed
}

func eraseUnreachableBlocks(rw *Rewriter, scope *ir.Op) (changed bool) {
	for _, region := range scope.Regions() {
		changed = eraseUnreachable(rw, region) || changed
		for _, block := range region.Blocks() {
			for op := range block.Ops() {
				changed = eraseUnreachableBlocks(rw, op) || changed
			}
		}
	}
	return changed
}

func eraseUnreachable(rw *Rewriter, region *ir.Region) bool {
	order := region.PostOrder()
	if len(order) == len(region.Blocks()) {
		return false
	}
	reachable := map[*ir.Block]bool{}
	for _, block := range order {
		reachable[block] = true
	}
	region.EraseBlocks(func(block *ir.Block) bool {
		for !reachable[block] && block.Last() != nil {
			rw.Erase(block.Last())
		}
		return !reachable[block]
	})
	return true
}
