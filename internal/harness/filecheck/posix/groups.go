package posix

import (
	"errors"
	"slices"
	"strings"
)

// mostSteps bounds the search with back-references, which can take exponential time.
const mostSteps = 200_000_000

// walk follows the paths of a program one at a time, within a match of the loose program.
type walk struct {
	*program
	text  string
	room  Span
	saved []int
	// admit is asked at each step whether the path goes on.
	admit func(state, at int) bool
}

func newWalk(p *program, text string, room Span) *walk {
	return &walk{program: p, text: text, room: room, saved: slices.Repeat([]int{-1}, p.slots)}
}

// paths calls arrive at the end of each path from one state to another, the greediest first, until it returns false.
func (w *walk) paths(from, to, start int, arrive func(at int) bool) {
	// A task goes on from a state, or, for the complement of a slot, puts back what that held.
	type task struct{ state, at int }
	for tasks := []task{{from, start}}; len(tasks) > 0; {
		index, at := tasks[len(tasks)-1].state, tasks[len(tasks)-1].at
		tasks = tasks[:len(tasks)-1]
		if index < 0 {
			w.saved[^index] = at
			continue
		}
		alive := true
		for ; alive && index != to; index = w.states[index].next {
			switch s := &w.states[index]; {
			case !w.admit(index, at):
				alive = false
			case s.action == fork:
				tasks = append(tasks, task{s.other, at})
			case s.action == save:
				tasks, w.saved[s.slot] = append(tasks, task{^s.slot, w.saved[s.slot]}), at
			default:
				at, alive = w.pass(s, at)
			}
		}
		if alive && !arrive(at) {
			return
		}
	}
}

// pass returns the position after a state that tests the text.
func (w *walk) pass(s *state, at int) (int, bool) {
	switch s.action {
	case consume:
		return at + 1, at < w.room.End && s.node.set.has(w.text[at])
	case check:
		return at, s.node.holds(w.text, at)
	case advance:
		return at, at > w.saved[s.slot]
	default:
		start, end := w.saved[s.slot], w.saved[s.slot+1]
		return at + end - start, start >= 0 && end >= start &&
			strings.HasPrefix(w.text[at:w.room.End], w.text[start:end])
	}
}

// divide gives each atom in turn the longest text that leaves the others a way to the end of the match.
func (r *Regexp) divide(text string, match Span) []Span {
	w, spans := newWalk(r.loose, text, match), make([]Span, r.Groups+1)
	// A state is met at a position again only after all that follows from there has failed.
	type place struct{ state, word int }
	seen := map[place]uint64{}
	w.admit = func(state, at int) bool {
		key, bit := place{state, at / 64}, uint64(1)<<(at%64)
		before := seen[key]
		seen[key] = before | bit
		return before&bit == 0
	}
	var fit func(i, at int) bool
	fit = func(i, at int) bool {
		for ; i < len(r.atoms) && r.atoms[i].kind == oneByte; i, at = i+1, at+1 {
			if at == match.End || !r.atoms[i].set.has(text[at]) {
				return false
			}
		}
		if i == len(r.atoms) {
			return at == match.End
		}
		var ends []int
		w.paths(w.entries[i], w.entries[i+1], at, func(end int) bool { ends = append(ends, end); return true })
		slices.Sort(ends)
		for _, end := range slices.Backward(ends) {
			if fit(i+1, end) {
				if r.atoms[i].kind == group {
					spans[r.atoms[i].number] = Span{at, end}
				}
				return true
			}
		}
		return false
	}
	fit(0, match.Start)
	spans[0] = match
	return spans
}

// backtrack returns the longest exact match at the start of room, or nil.
func (r *Regexp) backtrack(text string, room Span, budget *int) (spans []Span, err error) {
	w := newWalk(r.exact, text, room)
	*budget -= room.End - room.Start
	w.admit = func(int, int) bool { *budget--; return *budget > 0 }
	w.paths(w.entries[0], 0, room.Start, func(end int) bool {
		if spans == nil || end > spans[0].End {
			spans = append(spans[:0], Span{room.Start, end})
			for number := 1; number <= r.Groups; number++ {
				spans = append(spans, Span{w.saved[2*number], w.saved[2*number+1]})
			}
		}
		return end < room.End
	})
	if *budget <= 0 {
		return nil, errors.New("gave up: what this pattern repeats can match in too many ways")
	}
	return spans, nil
}
