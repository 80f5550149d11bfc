package optimize

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
)

// swapped returns a reshape and a transpose that do what a transpose and a reshape do. That is possible if the
// reshape joins only axes that were neighbours before the transpose.
func swapped(transpose, reshape move) (first, second move, ok bool) {
	groups, ok := newRegrouping(reshape.from, reshape.to)
	if !ok || ir.CountDynamic(transpose.from) > 0 {
		return first, second, false
	}
	// place pairs an axis of the result with the input axis where its elements start. Input axes of size 1 are
	// not counted.
	type place struct{ source, axis int }
	var places []place
	perms := transpose.perms
	for _, g := range groups {
		var sources []int
		for _, axis := range perms[:len(g.from)] {
			if transpose.from[axis] != 1 {
				sources = append(sources, countLong(transpose.from[:axis]))
			}
		}
		source := -1
		for i := range sources {
			source = sources[0]
			if sources[i] != source+i {
				return first, second, false
			}
		}
		for range g.to {
			places = append(places, place{source, len(places)})
		}
		perms = perms[len(g.from):]
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.source, b.source) })
	middle, order := make([]int64, len(places)), make([]int64, len(places))
	for i, p := range places {
		middle[i], order[p.axis] = reshape.to[p.axis], int64(i)
	}
	return move{from: transpose.from, to: middle}, move{middle, reshape.to, order}, true
}

func countLong(shape []int64) (count int) {
	for _, size := range shape {
		if size != 1 {
			count++
		}
	}
	return count
}

// reshapeEarlier moves a reshape in front of a transpose, if one of them then merges with a neighbour.
func (o *optimizer) reshapeEarlier(op *ir.Op) bool {
	transpose, reshape, ok := movesInARow(op)
	if !ok || transpose.perms == nil {
		return false
	}
	first, second, ok := swapped(transpose, reshape)
	return ok && o.swapIfShorter(op, first, second)
}

// reshapeLater moves a reshape behind a transpose, if one of them then merges with a neighbour.
func (o *optimizer) reshapeLater(op *ir.Op) bool {
	reshape, transpose, ok := movesInARow(op)
	if !ok || reshape.perms != nil {
		return false
	}
	second, first, ok := swapped(transpose.inverse(), reshape.inverse())
	return ok && o.swapIfShorter(op, first.inverse(), second.inverse())
}

// movesInARow returns the move that defines the input of op, and the move of op. Only op may use that input.
func movesInARow(op *ir.Op) (first, second move, ok bool) {
	first, firstOK := moveOf(op.Operand(0).Op())
	second, secondOK := moveOf(op)
	return first, second, firstOK && secondOK && op.Operand(0).HasOneUse()
}

// swapIfShorter replaces op and the move before it by two others, if that leaves fewer operations.
func (o *optimizer) swapIfShorter(op *ir.Op, first, second move) bool {
	input, last := op.Operand(0).Op().Operand(0), op
	saves := first.isIdentity() || second.isIdentity()
	if earlier, ok := moveOf(input.Op()); ok && input.HasOneUse() {
		if both, ok := earlier.then(first); ok {
			input, first, saves = input.Op().Operand(0), both, true
		}
	}
	if later, ok := moveOf(op.Result(0).SoleUser()); ok {
		if both, ok := second.then(later); ok {
			last, second, saves = op.Result(0).SoleUser(), both, true
		}
	}
	if !saves {
		return false
	}
	o.Loc = last.Loc
	return o.replace(last, o.emit(second, o.emit(first, input)))
}
