package posix

import (
	"errors"
	"slices"
)

const mostStates = 1 << 20

// Regexp is a compiled expression. Neither . nor [^x] takes a line break, and ^ and $ match at each.
type Regexp struct {
	// Groups is the number of groups in the expression.
	Groups int
	// atoms follow one another to make the expression.
	atoms []*node
	// prefix is the text that every match begins with.
	prefix string
	// loose takes a back-reference for anything that its group allows.
	// Only an expression with one has an exact program.
	loose, exact *program
}

// Compile reads an expression.
func Compile(expression string, ignoreCase bool) (*Regexp, error) {
	p := &parser{rest: expression, ignoreCase: ignoreCase}
	root := p.alternatives()
	if p.err != nil {
		return nil, p.err
	}
	r := &Regexp{Groups: len(p.groups), atoms: []*node{root}}
	if root.kind == sequence {
		r.atoms = root.parts
	}
	var prefix []byte
	for _, atom := range r.atoms {
		c, ok := atom.set.only()
		if !ok {
			break
		}
		prefix = append(prefix, c)
	}
	r.prefix, r.loose = string(prefix), r.compile(false)
	if len(r.loose.states) > mostStates {
		return nil, errors.New("the expression is too large")
	}
	if p.refersBack {
		r.exact = r.compile(true)
	}
	return r, nil
}

type action uint8

const (
	accept  action = iota
	consume        // a byte of the node's set
	check          // the node's boundary
	fork           // to next, and failing that to other
	save           // the position, in a slot
	advance        // past the position in a slot, so that a loop ends
	recall         // the text between the positions in a slot and the next
)

type state struct {
	action            action
	node              *node
	next, other, slot int
}

// program is an automaton, whose first state accepts.
type program struct {
	states []state
	// entries has the first state of each atom, and then the accepting one.
	entries []int
	// slots counts the positions that a path saves: the start and the end of each group, and then one for each loop.
	slots int
	exact bool
}

func (r *Regexp) compile(exact bool) *program {
	p := &program{
		states: []state{{action: accept}}, entries: make([]int, len(r.atoms)+1),
		slots: 2 * (r.Groups + 1), exact: exact,
	}
	for i, atom := range slices.Backward(r.atoms) {
		p.entries[i] = p.emit(atom, p.entries[i+1])
	}
	return p
}

func (p *program) add(s state) int {
	p.states = append(p.states, s)
	return len(p.states) - 1
}

// emit adds the states that match n and go on to next, and returns the first.
func (p *program) emit(n *node, next int) int {
	switch {
	case len(p.states) > mostStates:
		return next
	case n.kind == oneByte:
		return p.add(state{action: consume, node: n, next: next})
	case n.kind == boundary:
		return p.add(state{action: check, node: n, next: next})
	case n.kind == choice:
		first := p.emit(n.parts[len(n.parts)-1], next)
		for _, branch := range slices.Backward(n.parts[:len(n.parts)-1]) {
			first = p.add(state{action: fork, next: p.emit(branch, next), other: first})
		}
		return first
	case n.kind == repeat:
		return p.emitRepeat(n, next)
	case n.kind == backReference && p.exact:
		return p.add(state{action: recall, slot: 2 * n.number, next: next})
	case n.kind == sequence:
		return p.emitParts(n, next)
	default:
		end := p.add(state{action: save, slot: 2*n.number + 1, next: next})
		return p.add(state{action: save, slot: 2 * n.number, next: p.emitParts(n, end)})
	}
}

func (p *program) emitParts(n *node, next int) int {
	for _, part := range slices.Backward(n.parts) {
		next = p.emit(part, next)
	}
	return next
}

func (p *program) emitRepeat(n *node, next int) int {
	first := next
	if n.most == unbounded {
		first = p.add(state{action: fork, other: next})
		body := p.emitRound(n, first)
		p.states[first].next = body
	}
	for range n.most - n.least {
		first = p.add(state{action: fork, next: p.emitParts(n, first), other: next})
	}
	for range n.least {
		first = p.emitParts(n, first)
	}
	// An atom that is repeated 0 times needs a state too, or nested counts could take for ever to reach the limit.
	return p.add(state{action: save, next: first})
}

// emitRound emits the body of a loop. The exact program may visit a state twice, so its rounds must make progress.
func (p *program) emitRound(n *node, loop int) int {
	if !p.exact {
		return p.emitParts(n, loop)
	}
	slot := p.slots
	p.slots++
	return p.add(state{
		action: save, slot: slot, next: p.emitParts(n, p.add(state{action: advance, slot: slot, next: loop})),
	})
}
