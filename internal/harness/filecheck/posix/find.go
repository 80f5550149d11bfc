package posix

import "strings"

// Span is a stretch of a text.
type Span struct{ Start, End int }

// Find returns the longest of the first matches in text, or nil. If groups is set, the span of the match is followed by
// one for each group, which is filled in for those that stand outside all other groups and repeats.
func (r *Regexp) Find(text string, groups bool) ([]Span, error) {
	budget := mostSteps
	for from := 0; from <= len(text); {
		match, found := r.leftmostLongest(text, from)
		switch {
		case !found:
			return nil, nil
		case r.exact == nil && groups:
			return r.divide(text, match), nil
		case r.exact == nil:
			return []Span{match}, nil
		}
		if spans, err := r.backtrack(text, match, &budget); spans != nil || err != nil {
			return spans, err
		}
		from = match.Start + 1
	}
	return nil, nil
}

// thread is a state that a match from some start has reached.
type thread struct{ state, start int }

// visit is a state, and whether the way to it has passed the boundary of a word since its last byte.
type visit struct {
	state      int
	behindWord bool
}

// arrivals has, for either kind of visit, one more than the position of the last.
type arrivals struct{ freely, behindWord int }

// sweep runs all paths of the loose program in step, so that its time is linear in the text.
type sweep struct {
	*program
	text    string
	reached []arrivals // for each state
	pending []visit
	best    Span
	found   bool
}

func (r *Regexp) leftmostLongest(text string, from int) (Span, bool) {
	s := sweep{program: r.loose, text: text, reached: make([]arrivals, len(r.loose.states))}
	var now, next []thread // the earliest start first
	for at := from; ; at++ {
		if len(now) == 0 {
			skip := strings.Index(text[at:], r.prefix)
			if s.found || skip < 0 {
				break
			}
			at += skip
		}
		if !s.found {
			now = s.follow(now, thread{s.entries[0], at}, at)
		}
		if at == len(text) {
			break
		}
		for _, t := range now {
			if state := &s.states[t.state]; state.node.set.has(text[at]) && (!s.found || t.start <= s.best.Start) {
				next = s.follow(next, thread{state.next, t.start}, at+1)
			}
		}
		now, next = next, now[:0]
	}
	return s.best, s.found
}

// follow adds a thread for each state that t reaches without a byte and that wants one.
// As in LLVM, no boundary holds straight after one of a word, so `a[[:>:]]$` matches nothing.
func (s *sweep) follow(threads []thread, t thread, at int) []thread {
	for s.pending = append(s.pending, visit{state: t.state}); len(s.pending) > 0; {
		v := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		state, reached := &s.states[v.state], &s.reached[v.state].freely
		if v.behindWord && state.action != accept && state.action != consume {
			reached = &s.reached[v.state].behindWord
		}
		if *reached == at+1 {
			continue
		}
		*reached = at + 1
		switch state.action {
		case accept:
			s.best, s.found = Span{t.start, at}, true
		case consume:
			threads = append(threads, thread{v.state, t.start})
		case fork:
			s.pending = append(s.pending, visit{state.next, v.behindWord}, visit{state.other, v.behindWord})
		case check:
			if !v.behindWord && state.node.holds(s.text, at) {
				s.pending = append(s.pending, visit{state.next, state.node.ofWord})
			}
		default:
			s.pending = append(s.pending, visit{state.next, v.behindWord})
		}
	}
	return threads
}
