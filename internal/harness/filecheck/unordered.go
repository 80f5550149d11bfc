package filecheck

import (
	"slices"
	"sort"

	"tosa-opt/internal/harness/filecheck/posix"
)

// unordered matches a group of -DAG directives without overlap, and returns the span that they cover.
func (m *matcher) unordered(group []*directive, room span) (span, *Finding) {
	var taken []span // in order
	// resume has, for an expression, the place before which all its matches are taken.
	// Without it, each of many equal lines would go through the matches of all the others.
	resume := map[string]int{}
	for _, d := range group {
		expression, resumes := m.expressionOf(d)
		from := room.start
		if resumes {
			from = max(from, resume[expression])
		}
		for {
			found, failure := m.require(d, span{from, room.end})
			if failure != nil {
				return span{}, failure
			}
			m.trace(d, found)
			if m.options.DagOverlap && taken != nil {
				taken[0] = span{min(taken[0].start, found.start), max(taken[0].end, found.end)}
				break
			}
			i := sort.Search(len(taken), func(i int) bool { return taken[i].end > found.start })
			if i == len(taken) || found.end <= taken[i].start {
				taken = slices.Insert(taken, i, found)
				break
			}
			from = taken[i].end
			// If the match starts in free text, a later line may take that, and the search then goes on elsewhere.
			resumes = resumes && taken[i].start <= found.start
			if resumes {
				resume[expression] = from
			}
		}
	}
	return span{taken[0].start, taken[len(taken)-1].end}, nil
}

// expressionOf returns what d searches for, and whether the matches that it passes over have no effect.
// They have one in a trace, and where they define a variable that d itself reads.
func (m *matcher) expressionOf(d *directive) (expression string, mayResume bool) {
	parts, err := m.resolve(d.pattern)
	readsOwn := slices.ContainsFunc(d.pieces, func(reader piece) bool {
		if reader.number != nil && reader.number.value != nil {
			return d.defines()
		}
		return reader.use != "" && slices.ContainsFunc(d.pieces, func(p piece) bool { return p.define == reader.use })
	})
	return posix.Join(parts), err == nil && !readsOwn && m.options.Trace == nil
}
