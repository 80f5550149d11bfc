package ir

import "slices"

// Dominators is the dominator tree of the reachable blocks of a region.
type Dominators struct {
	children map[*Block][]*Block
	spans    map[*Block][2]int // when a walk of the tree enters and leaves each block
}

// DominatorsOf computes the tree of a region that is not empty, by iterating to a fixed point.
func DominatorsOf(r *Region) *Dominators {
	order := r.PostOrder()
	rank := make(map[*Block]int, len(order))
	for i, b := range order {
		rank[b] = i
	}
	entry, edges := r.Entry(), r.IncomingEdges()
	parent := map[*Block]*Block{entry: entry}
	commonAncestor := func(a, b *Block) *Block {
		for a != nil && a != b {
			if rank[a] < rank[b] {
				a = parent[a]
			} else {
				b = parent[b]
			}
		}
		return b
	}
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(order[:len(order)-1]) {
			var found *Block
			// The last edge usually comes from deepest in the tree, so each of the others takes few steps.
			for _, edge := range slices.Backward(edges[b]) {
				if from := edge.Branch.block; parent[from] != nil {
					found = commonAncestor(found, from)
				}
			}
			changed = changed || parent[b] != found
			parent[b] = found
		}
	}
	d := &Dominators{children: map[*Block][]*Block{}, spans: map[*Block][2]int{}}
	for _, b := range slices.Backward(order[:len(order)-1]) {
		d.children[parent[b]] = append(d.children[parent[b]], b)
	}
	d.number(entry, 0)
	return d
}

func (d *Dominators) number(b *Block, enter int) (leave int) {
	leave = enter + 1
	for _, child := range d.children[b] {
		leave = d.number(child, leave)
	}
	d.spans[b] = [2]int{enter, leave}
	return leave
}

// Children returns the blocks that b immediately dominates.
func (d *Dominators) Children(b *Block) []*Block { return d.children[b] }

// IsReachable reports whether a path from the entry leads to b.
func (d *Dominators) IsReachable(b *Block) bool {
	_, reachable := d.spans[b]
	return reachable
}

// Dominates reports whether every path to b goes through a, as is so for any b that no path reaches.
func (d *Dominators) Dominates(a, b *Block) bool {
	inner, reachable := d.spans[b]
	outer := d.spans[a]
	return !reachable || outer[0] <= inner[0] && inner[1] <= outer[1]
}
