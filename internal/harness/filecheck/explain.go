package filecheck

import (
	"cmp"
	"fmt"
	"strings"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/textdiff"
)

// The search for the nearest line looks no further than this.
const (
	mostLinesCompared = 5000
	mostBytesCompared = 400
	mostPiecesTried   = 100
)

func (m *matcher) failure(d *directive, message string) *Finding {
	return &Finding{checks: m.checks, input: m.input, failure: diag.Errorf(d.pos, "%s: %s", d.name, message)}
}

// at adds a note about a place in the input.
func (f *Finding) at(offset int, message string) *Finding {
	f.evidence = append(f.evidence, &diag.Diagnostic{Severity: diag.Note, Pos: diag.At(offset), Message: message})
	return f
}

// trace tells where a directive has matched, if the options ask for that.
func (m *matcher) trace(d *directive, found span) {
	if m.options.Trace != nil && d.kind != end {
		match := m.failure(d, "expected string found in input").at(found.start, "found here")
		match.failure.Severity = diag.Remark
		m.options.Trace(match)
	}
}

func (m *matcher) misplaced(d *directive, skipped span, message string) *Finding {
	return m.failure(d, message).at(skipped.start, "the previous match ended here").at(skipped.end, "it matches here")
}

// missing shows the line that comes nearest to a directive, and how the two differ.
func (m *matcher) missing(d *directive, room span) *Finding {
	f := m.failure(d, "expected string not found in input")
	nearest, found := m.nearestLine(d, room)
	if !found {
		return f.at(room.start, "nothing from here on comes near it")
	}
	line := m.input.Text[nearest.start:nearest.end]
	f.at(nearest.start, "the nearest line").remarks = []string{"diff, [-expected-]{+found+}: " +
		textdiff.Inline(m.expectedOn(d, line), line)}
	for _, p := range d.pieces {
		if value, defined := m.variables[p.use]; defined {
			f.remarks = append(f.remarks, fmt.Sprintf("with %s = %q", p.use, value.text))
		}
	}
	return f
}

// nearestLine returns the first line that shares the most three-letter runs with the text of d.
func (m *matcher) nearestLine(d *directive, room span) (nearest span, found bool) {
	const run = 3
	lines := mostLinesCompared
	if d.kind.followsOn() {
		lines = 2
	}
	best, offset := 0, room.start
	for line := range strings.Lines(m.input.Text[room.start:room.end]) {
		start := offset + len(line) - len(strings.TrimLeft(line, " \t"))
		offset += len(line)
		line = strings.TrimSpace(line)
		line = line[:min(len(line), mostBytesCompared)]
		score := 0
		for _, p := range d.pieces {
			text := m.fixedText(p)
			for i := 0; i+run <= len(text); i++ {
				score += min(strings.Count(line, text[i:i+run]), 1)
			}
		}
		if score > best {
			best, nearest = score, span{start, start + len(line)}
		}
		lines--
		if lines == 0 {
			break
		}
	}
	return nearest, best > 0
}

// fixedText returns the text that a piece must match, if only one will do.
func (m *matcher) fixedText(p piece) string { return p.literal + m.variables[p.use].text }

// expectedOn spells d with the longest run of its first pieces that matches replaced by
// the text of the line, so that a diff begins where the matching stops.
func (m *matcher) expectedOn(d *directive, line string) string {
	var pieces []piece
	for _, p := range d.pieces {
		for word := range strings.SplitAfterSeq(p.literal, " ") {
			p.literal = word
			pieces = append(pieces, p)
		}
	}
	text, rest := "", pieces
	for count := min(len(pieces)-1, mostPiecesTried); count > 0; count-- {
		// A regex at the end would take as much of the line as it can.
		if m.fixedText(pieces[count-1]) == "" {
			continue
		}
		head := pattern{pieces[:count], d.ignoreCase}
		if spans, _ := m.search(head, line); spans != nil {
			text, rest = line[:spans[0].End], pieces[count:]
			break
		}
	}
	for _, p := range rest {
		text += cmp.Or(m.fixedText(p), p.source)
	}
	return text
}
