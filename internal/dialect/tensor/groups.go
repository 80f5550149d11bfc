package tensor

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Groups lists, for each axis of a collapsed shape, the axes of the expanded shape that make it up.
type Groups [][]int

// Collapse returns the shape that the groups make of an expanded one.
func (groups Groups) Collapse(expanded []int64) []int64 {
	shape := make([]int64, len(groups))
	for i, group := range groups {
		shape[i] = productOf(sizesIn(expanded, group))
	}
	return shape
}

func productOf(sizes []int64) int64 {
	if slices.Contains(sizes, ir.Dynamic) {
		return ir.Dynamic
	}
	return ir.NumElements(sizes)
}

func (groups Groups) attr() *ir.Attr {
	lists, axes := make([]*ir.Attr, len(groups)), make([]*ir.Attr, 0, 8)
	for i, group := range groups {
		axes = axes[:0]
		for _, axis := range group {
			axes = append(axes, ir.Int(ir.I64, int64(axis)))
		}
		lists[i] = ir.List(axes...)
	}
	return ir.List(lists...)
}

// sizesIn returns the items that belong to the axes of a group.
func sizesIn[S ~[]E, E int64 | Size | []int](items S, group []int) S {
	return items[group[0] : group[0]+len(group)]
}

// GroupsEndingAt returns the groups that each stop in front of one of the ends.
func GroupsEndingAt(ends ...int) Groups {
	groups, axes := make(Groups, len(ends)), make([]int, 0, 8)
	for i, end := range ends {
		start := len(axes)
		for len(axes) < end {
			axes = append(axes, len(axes))
		}
		groups[i] = axes[start:end:end]
	}
	return groups
}

// within returns which of the groups make up each of the coarse ones, if none of them straddles two.
func (groups Groups) within(coarse Groups) (Groups, bool) {
	ends := make([]int, len(coarse))
	for i, outer := range coarse {
		last := slices.IndexFunc(groups, func(inner []int) bool { return inner[len(inner)-1] == outer[len(outer)-1] })
		if last < 0 {
			return nil, false
		}
		ends[i] = last + 1
	}
	return GroupsEndingAt(ends...), true
}

// groupedShape is the expanded side of a collapse or an expansion.
type groupedShape struct {
	shape  []int64
	groups Groups
}

// collapseTo returns the groups that turn g into a shape of lower rank, whose groups have the same products as its own.
func (g groupedShape) collapseTo(lower groupedShape) (Groups, bool) {
	if len(g.groups) == 0 {
		g.groups, lower.groups = GroupsEndingAt(len(g.shape)), GroupsEndingAt(len(lower.shape))
	}
	if len(lower.shape) == 0 {
		return nil, true
	}
	var ends []int
	for i, group := range g.groups {
		from, to := sizesIn(g.shape, group), sizesIn(lower.shape, lower.groups[i])
		runs, ok := matchRuns(from, to)
		if !ok || ir.CountDynamic(from) > 1 && ir.CountDynamic(to) > 1 {
			return nil, false
		}
		for _, end := range runs {
			ends = append(ends, group[0]+end)
		}
	}
	return GroupsEndingAt(ends...), true
}

// matchRuns cuts from into runs whose products are the sizes of to, and returns their ends. Matching
// from the back must agree, axes of size 1 aside: otherwise dynamic sizes leave the answer open.
func matchRuns(from, to []int64) (ends []int, ok bool) {
	ends, ok = matchRunsForward(from, to)
	backward, okBackward := matchRunsForward(reversed(from), reversed(to))
	if !ok || !okBackward {
		return nil, false
	}
	for i, end := range ends[:len(ends)-1] {
		other := len(from) - backward[len(ends)-2-i]
		if productOf(from[min(end, other):max(end, other)]) != 1 {
			return nil, false
		}
	}
	return ends, true
}

// matchRunsForward gives each size the shortest run that it can have. A dynamic one also takes what the next cannot.
func matchRunsForward(from, to []int64) (ends []int, ok bool) {
	start := 0
	for i, size := range to {
		end := runEnd(from, start, size)
		for ; end < 0 && start < len(from) && i > 0 && to[i-1] == ir.Dynamic; end = runEnd(from, start, size) {
			start++
			ends[i-1] = start
		}
		if end < 0 {
			return nil, false
		}
		ends, start = append(ends, end), end
	}
	ends[len(ends)-1] = len(from)
	return ends, to[len(to)-1] == ir.Dynamic || productOf(from[start:]) == 1
}

// runEnd returns the end of the shortest run from start whose product is size, or -1.
func runEnd(sizes []int64, start int, size int64) int {
	for end := start + 1; end <= len(sizes); end++ {
		if productOf(sizes[start:end]) == size {
			return end
		}
	}
	return -1
}

func reversed(sizes []int64) []int64 {
	sizes = slices.Clone(sizes)
	slices.Reverse(sizes)
	return sizes
}
