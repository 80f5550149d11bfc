package syntax

import (
	"slices"

	"tosa-opt/internal/ir"
)

// plan is a format that is bound to one kind of operation.
type plan struct {
	steps []step
	// isComplete says that a directive gives the operation its operands and result types.
	isComplete bool
	segmented  bool
}

// step is a literal, a directive or an optional group, whose anchor is its first argument.
type step struct {
	token     string // to read
	text      string // to write: a literal with its space, or the space in front of a directive
	directive *Directive
	args      []Arg
	group     []step
	isAnchor  bool
}

// The places in ir.ParseState.Pending: all operands, all results, each operand slot and each result slot.
const (
	allOperands = iota
	allResults
	firstSlot
)

func (p *plan) write(w ir.Writer, op *ir.Op) { writeSteps(w, op, p.steps) }

func writeSteps(w ir.Writer, op *ir.Op, steps []step) {
	for i := range steps {
		s := &steps[i]
		if s.text != "" {
			w.Text(s.text)
		}
		if s.directive != nil && s.directive.Write != nil {
			s.directive.Write(w, op, s.args)
		} else if s.group != nil && s.args[0].isPresent(op) {
			writeSteps(w, op, s.group)
		}
	}
}

func (p *plan) read(r ir.Reader, s *ir.ParseState) {
	count := firstSlot + len(s.Def.Operands) + len(s.Def.Results)
	s.Pending = slices.Grow(s.Pending[:0], count)[:count]
	clear(s.Pending)
	readSteps(r, s, p.steps)
	if p.isComplete {
		return
	}
	resolveOperands(r, s)
	resolveResults(s)
	if p.segmented {
		sizes := make([]int, 0, 8)
		for _, slot := range operandSlots(s) {
			sizes = append(sizes, len(slot.Refs))
		}
		s.Attrs = append(s.Attrs, ir.Segments(sizes...))
	}
}

func readSteps(r ir.Reader, s *ir.ParseState, steps []step) {
	for i := range steps {
		switch next := &steps[i]; {
		case next.token != "":
			r.Expect(next.token)
		case next.directive != nil:
			next.directive.Read(r, s, next.args)
		case next.group != nil && next.group[0].isAhead(r):
			readSteps(r, s, next.group)
		}
	}
}

func (s *step) isAhead(r ir.Reader) bool {
	if s.token != "" {
		return r.At(s.token)
	}
	return s.directive.Ahead(r)
}

func operandSlots(s *ir.ParseState) []ir.Pending { return s.Pending[firstSlot:][:len(s.Def.Operands)] }

// allRefs returns the operands that have been read, together or slot by slot.
func allRefs(s *ir.ParseState) []ir.Ref {
	refs := slices.Clip(s.Pending[allOperands].Refs)
	for _, slot := range operandSlots(s) {
		refs = append(refs, slot.Refs...)
	}
	return refs
}

func resolveOperands(r ir.Reader, s *ir.ParseState) {
	all, slots := s.Pending[allOperands], operandSlots(s)
	if all.Type != nil || all.Types != nil {
		all.Refs = allRefs(s)
		resolve(r, s, all)
		return
	}
	if len(all.Refs) > 0 && len(all.Refs) != len(slots) {
		r.Expectedf(all.Refs[0].Pos, "%d operands, but found %d", len(slots), len(all.Refs))
	}
	for i, slot := range slots {
		if len(all.Refs) > 0 {
			slot.Refs = all.Refs[i : i+1]
		}
		if slot.Type == nil {
			slot.Type = onlyType(s.Def.Operands[i])
		}
		resolve(r, s, slot)
	}
}

func resolve(r ir.Reader, s *ir.ParseState, operands ir.Pending) {
	if operands.Types == nil && operands.Type != nil {
		r.Resolve(s, operands.Type, operands.Refs...)
	} else {
		r.ResolveEach(s, operands.Types, operands.Refs)
	}
}

func resolveResults(s *ir.ParseState) {
	all := s.Pending[allResults]
	s.Types = append(s.Types, all.Types...)
	if all.Types != nil {
		return
	}
	for i, slot := range s.Pending[firstSlot+len(s.Def.Operands):] {
		switch {
		case slot.Types != nil:
			s.Types = append(s.Types, slot.Types...)
		case slot.Type != nil:
			s.Types = append(s.Types, slot.Type)
		case all.Type != nil:
			s.Types = append(s.Types, all.Type)
		case s.Def.Results[i].Arity == ir.One:
			s.Types = append(s.Types, onlyType(s.Def.Results[i]))
		}
	}
}

// onlyType returns the one type that a slot allows, or nil.
func onlyType(slot ir.Slot) *ir.Type {
	if slot.Type == nil {
		return nil
	}
	return slot.Type.Only
}
