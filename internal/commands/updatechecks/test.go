package updatechecks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tosa-opt/internal/commands/inplace"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// test is a file whose checks are to be written.
type test struct {
	*diag.Source
	units []*unit
	parts int
	// isPartial is set if only one function is renewed.
	isPartial bool
}

// unit is what a block of checks stands in front of: a function, or the code of a part that has none.
type unit struct {
	function
	index, part int
	// territory is where the checks for it may stand: from the end of the unit before, or the start of the part.
	territory diag.Part
	isRenewed bool
}

func readTest(source *diag.Source, only string) *test {
	t := &test{Source: source, isPartial: only != ""}
	for _, part := range inplace.Parts(source, driver.DefaultMarker) {
		functions := functionsIn(source.Text, part.Start, part.End)
		if functions == nil {
			functions = asOneFunction(part)
		}
		for i, f := range functions {
			u := &unit{function: f, index: len(t.units), part: t.parts, territory: part}
			u.isRenewed = only == "" || f.name == only
			if i > 0 {
				u.territory.Start = functions[i-1].end
			}
			if i+1 < len(functions) {
				u.territory.End = f.end
			}
			t.units = append(t.units, u)
		}
		t.parts++
	}
	return t
}

// asOneFunction treats all the code of a part as a function without a name. It returns nil if there is no code.
func asOneFunction(part diag.Part) []function {
	text := part.Source.Text
	for first := range lex.Code(text, part.Start, part.End) {
		return []function{{start: max(part.Start, lex.LineStart(text, first.Start)), end: part.End}}
	}
	return nil
}

// directive is a comment of the test that is a check for one of the prefixes that are being written.
type directive struct {
	lex.Token
	prefix, suffix, pattern string
	// owner is the unit that it is about, if any.
	owner *unit
}

func (t *test) directives(prefixes []string) (found []directive) {
	quoted := make([]string, len(prefixes))
	for i, prefix := range prefixes {
		quoted[i] = regexp.QuoteMeta(prefix)
	}
	syntax := regexp.MustCompile(`^/+[\s/]*(` + strings.Join(quoted, "|") +
		`)(-NEXT|-SAME|-NOT|-DAG|-LABEL|-EMPTY|-COUNT-\d+)?(?:\{[ A-Z,]*\})?:(.*)`)
	units := t.units
	var labelled *unit // set while the checks after a function are about that one
	for _, comment := range lex.Comments(t.Text) {
		match := syntax.FindStringSubmatch(comment.Text)
		if match == nil {
			continue
		}
		d := directive{Token: comment, prefix: match[1], suffix: match[2], pattern: strings.TrimSpace(match[3])}
		for len(units) > 0 && units[0].territory.End <= d.Start {
			units, labelled = units[1:], nil
		}
		if len(units) > 0 && units[0].territory.Start <= d.Start {
			d.owner = units[0]
		}
		if d.owner != nil && d.Start < d.owner.start {
			if d.suffix == "-LABEL" {
				labelled = t.namedBy(d)
			}
			d.owner = cmp.Or(labelled, d.owner)
		}
		found = append(found, d)
	}
	return found
}

// namedBy returns the unit before the owner of a label, if the label names that one and not the owner.
func (t *test) namedBy(label directive) *unit {
	words := strings.FieldsFunc(label.pattern, func(c rune) bool { return strings.ContainsRune(" \t@(\"", c) })
	if label.owner.index == 0 || slices.Contains(words, label.owner.name) {
		return nil
	}
	if before := t.units[label.owner.index-1]; slices.Contains(words, before.name) {
		return before
	}
	return nil
}

// edit replaces a range of the test.
type edit struct {
	start, end int
	text       string
}

// removal takes away a directive, and its line if it has that to itself.
func (t *test) removal(d directive) edit {
	start := len(strings.TrimRight(t.Text[:d.Start], lex.Blanks))
	if start != lex.LineStart(t.Text, d.Start) {
		return edit{start: start, end: d.End()}
	}
	_, ending, _ := lex.CutLine(t.Text[d.End():])
	return edit{start: start, end: d.End() + len(ending)}
}

// placeFor returns where the checks of a unit go: where its old ones began, if that was in front of it.
// Otherwise they go right above it, and above any expected-* comments there.
func (t *test) placeFor(u *unit, old []directive) int {
	if len(old) > 0 {
		first := old[0].Start
		if u.territory.Start <= first && first < u.start && lex.BeginsLine(t.Text, first) {
			return lex.LineStart(t.Text, first)
		}
	}
	at := u.start
	for at > u.territory.Start {
		above := lex.LineAbove(t.Text, at)
		line := strings.TrimSpace(t.Text[above:at])
		if above < u.territory.Start || !strings.HasPrefix(line, "//") || !strings.Contains(line, "expected-") {
			break
		}
		at = above
	}
	return at
}

// edited returns the test with some edits made, and its expected-* comments still on their lines.
func (t *test) edited(edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	newLines := []int{0} // by the number of the old line
	copied, line := 0, 1
	pass := func(text string, isKept bool) {
		for range strings.Count(text, "\n") {
			if isKept {
				newLines = append(newLines, line)
				line++
			} else {
				newLines = append(newLines, 0)
			}
		}
	}
	for _, e := range append(edits, edit{start: len(t.Text), end: len(t.Text)}) {
		pass(t.Text[copied:e.start], true)
		pass(t.Text[e.start:e.end], false)
		out.WriteString(t.Text[copied:e.start])
		out.WriteString(e.text)
		line += strings.Count(e.text, "\n")
		copied = e.end
	}
	newLines = append(newLines, line)
	result := &diag.Source{Text: out.String()}
	return inplace.Reaim(t.Whole(), result.Whole(), func(old int) int {
		if old < 0 || old >= len(newLines) {
			return 0
		}
		return newLines[old]
	})
}
