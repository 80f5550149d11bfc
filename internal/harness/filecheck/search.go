package filecheck

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/harness/filecheck/posix"
)

// span is a stretch of the input.
type span struct{ start, end int }

// resolve returns what p stands for with the values that its variables have now. That holds until the next call.
func (m *matcher) resolve(p pattern) ([]posix.Part, error) {
	m.parts = m.parts[:0]
	for i := range p.pieces {
		part, err := m.variables.partFor(&p.pieces[i])
		if err != nil {
			return nil, err
		}
		m.parts = append(m.parts, part)
	}
	return m.parts, nil
}

// search returns the first match of p in text and then its groups, or nil. They hold until the next call.
func (m *matcher) search(p pattern, text string) ([]posix.Span, error) {
	parts, err := m.resolve(p)
	// FileCheck finds nothing for a pattern of empty variables alone.
	if !slices.ContainsFunc(parts, func(part posix.Part) bool { return part != posix.Part{} }) {
		return nil, err
	}
	spans, err := m.finder.Find(parts, p.ignoreCase, text, p.defines())
	if _, invalid := errors.AsType[posix.InvalidError](err); invalid {
		return nil, fmt.Errorf("invalid regex, in the line as a whole: %w", err)
	}
	return spans, err
}

// find returns the first match of d in room, and sets the variables that it defines.
func (m *matcher) find(d *directive, room span) (found span, ok bool, failure *Finding) {
	if d.kind == end {
		return span{room.end, room.end}, true, nil
	}
	text := m.input.Text[room.start:room.end]
	spans, err := m.search(d.pattern, text)
	if err != nil {
		return found, false, m.failure(d, err.Error())
	}
	if spans == nil {
		return found, false, nil
	}
	for i := range d.pieces {
		if p := &d.pieces[i]; p.define != "" {
			m.variables.record(p, text[spans[p.group].Start:spans[p.group].End])
		}
	}
	found = span{room.start + spans[0].Start, room.start + spans[0].End}
	if d.kind == empty {
		found.start++ // the line break belongs to the line before
	}
	return found, true, nil
}
