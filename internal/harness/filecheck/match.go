package filecheck

import (
	"slices"
	"strings"

	"tosa-opt/internal/harness/filecheck/posix"
	"tosa-opt/internal/support/diag"
)

// matcher walks one input.
type matcher struct {
	checks, input *diag.Source
	variables     variables
	options       *Options
	finder        *posix.Finder
	// parts is room for resolve.
	parts []posix.Part
}

// run cuts the input at the labels, and matches the steps of each block within it.
func (m *matcher) run(steps []step) (failures []*Finding) {
	rest := span{0, len(m.input.Text)}
	for first := true; len(steps) > 0; first = false {
		count := 1 + slices.IndexFunc(steps, func(s step) bool { return s.kind == label || s.kind == end })
		closing, failure := m.require(steps[count-1].directive, rest)
		if failure != nil {
			return append(failures, failure)
		}
		if m.options.VarScope && !first {
			m.variables.forgetLocals()
		}
		if failure := m.block(steps[:count], span{rest.start, closing.end}); failure != nil {
			failures = append(failures, failure)
		}
		steps, rest.start = steps[count:], closing.end
	}
	return failures
}

func (m *matcher) block(steps []step, room span) (failure *Finding) {
	for i := 0; i < len(steps) && failure == nil; i++ {
		room.start, failure = m.step(steps[i], room)
	}
	return failure
}

// step matches one step in room, and returns where the next one starts.
func (m *matcher) step(s step, room span) (int, *Finding) {
	var excluded []*directive
	for before := s.before; len(before) > 0; {
		if before[0].kind == not {
			excluded, before = append(excluded, before[0]), before[1:]
			continue
		}
		group := before
		if i := slices.IndexFunc(before, func(d *directive) bool { return d.kind == not }); i >= 0 {
			group = before[:i]
		}
		covered, failure := m.unordered(group, room)
		if failure == nil {
			failure = m.exclude(excluded, span{room.start, covered.start})
		}
		if failure != nil {
			return 0, failure
		}
		excluded, before, room.start = nil, before[len(group):], covered.end
	}
	found, failure := m.require(s.directive, room)
	for i := 1; i < s.count && failure == nil && found.end > found.start; i++ {
		var again span
		again, failure = m.require(s.directive, span{found.end, room.end})
		found.end = again.end
	}
	if failure != nil {
		return 0, failure
	}
	skipped := span{room.start, found.start}
	if failure := m.checkDistance(s.directive, skipped); failure != nil {
		return 0, failure
	}
	m.trace(s.directive, found)
	return found.end, m.exclude(excluded, skipped)
}

func (m *matcher) checkDistance(d *directive, skipped span) *Finding {
	if !d.kind.followsOn() {
		return nil
	}
	switch lines := countLineBreaks(m.input.Text[skipped.start:skipped.end]); {
	case d.kind == same && lines != 0:
		return m.misplaced(d, skipped, "is not on the same line as the previous match")
	case d.kind != same && lines == 0:
		return m.misplaced(d, skipped, "is on the same line as the previous match")
	case d.kind != same && lines > 1:
		return m.misplaced(d, skipped, "is not on the line after the previous match")
	default:
		return nil
	}
}

// countLineBreaks takes a carriage return for one too, unless it stands beside a line feed.
func countLineBreaks(text string) int {
	if !strings.Contains(text, "\r") {
		return strings.Count(text, "\n")
	}
	return strings.Count(strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n").Replace(text), "\n")
}

func (m *matcher) exclude(excluded []*directive, room span) *Finding {
	for _, d := range excluded {
		found, ok, failure := m.find(d, room)
		if failure != nil {
			return failure
		}
		if ok {
			return m.failure(d, "excluded string found in input").at(found.start, "found here")
		}
	}
	return nil
}

func (m *matcher) require(d *directive, room span) (span, *Finding) {
	found, ok, failure := m.find(d, room)
	if failure == nil && !ok {
		failure = m.missing(d, room)
	}
	return found, failure
}
