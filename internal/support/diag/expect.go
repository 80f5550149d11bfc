package diag

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var expectationSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|remark|note)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
})

// noLine is the line of a diagnostic without a place, which @unknown expects.
const noLine = 0

// expectation is one expected-* comment.
type expectation struct {
	severity Severity
	pos      Pos
	line     int
	text     string
	pattern  *regexp.Regexp
	met      bool
}

// Expectation tells where an expected-* comment is, and which line it points at.
type Expectation struct {
	Severity Severity
	Pos      Pos
	Line     int // zero for @unknown
}

// Expectations returns those of a part, in the order of the text.
func Expectations(part Part) []Expectation {
	expected, _ := readExpectations(part) // one that is malformed points at nothing
	places := make([]Expectation, len(expected))
	for i, e := range expected {
		places[i] = Expectation{e.severity, e.pos, e.line}
	}
	return places
}

// CheckExpected compares the diagnostics of a part with its expected-* comments,
// and returns an error for each that did not come and, unless they are allowed, for each surprise.
func CheckExpected(part Part, found []*Diagnostic, allowSurprises bool) []*Diagnostic {
	expected, errs := readExpectations(part)
	byLine := map[int][]*expectation{}
	for _, e := range expected {
		byLine[e.line] = append(byLine[e.line], e)
	}
	var check func(d *Diagnostic, pos Pos)
	check = func(d *Diagnostic, pos Pos) {
		if d.Pos != NoPos {
			pos = d.Pos
		}
		met := meet(byLine[lineOf(part.Source, pos)], d) ||
			part.Source.originAt(pos).Fileless && meet(byLine[noLine], d)
		if !met && !d.Advisory && !allowSurprises {
			errs = append(errs, Errorf(pos, "unexpected %s: %s", d.Severity, d.Message))
		}
		for _, note := range d.Notes {
			check(note, pos)
		}
	}
	for _, d := range found {
		check(d, NoPos)
	}
	for _, e := range expected {
		if !e.met {
			errs = append(errs, Errorf(e.pos, "expected %s \"%s\" was not produced", e.severity, e.text))
		}
	}
	return errs
}

func lineOf(source *Source, pos Pos) int {
	if pos == NoPos {
		return noLine
	}
	line, _ := source.LineColumn(pos)
	return line
}

// meet marks an expectation that d satisfies, preferring one that is still open.
func meet(expected []*expectation, d *Diagnostic) bool {
	matched := false
	for _, e := range expected {
		if e.severity == d.Severity && e.pattern.MatchString(d.Message) {
			matched = true
			if !e.met {
				e.met = true
				break
			}
		}
	}
	return matched
}

func readExpectations(part Part) (expected []*expectation, errs []*Diagnostic) {
	var waitingForCode []*expectation
	offset, lastCode := part.Start, 0
	line := lineOf(part.Source, At(offset)) - 1
	for text := range strings.Lines(part.Text()) {
		line++
		start := offset
		offset += len(text)
		at := strings.Index(text, "expected-")
		var match []string
		if at >= 0 {
			match = expectationSyntax().FindStringSubmatch(text[at:])
		}
		if match == nil {
			for _, e := range waitingForCode {
				e.line = line
			}
			waitingForCode, lastCode = nil, line
			continue
		}
		e := &expectation{
			severity: Severity(slices.Index(severityNames[:], match[1])), pos: At(start + at), text: match[4],
		}
		var err error
		e.pattern, err = expectedPattern(e.text, match[2] != "")
		if err != nil {
			errs = append(errs, Errorf(e.pos, "invalid regex: %v", err))
			continue
		}
		switch where := match[3]; where {
		case "unknown":
		case "above":
			e.line = lastCode
		case "below":
			waitingForCode = append(waitingForCode, e)
		default:
			distance, _ := strconv.Atoi(where) // none means this line
			e.line = line + distance
		}
		expected = append(expected, e)
	}
	return expected, errs
}

func expectedPattern(text string, withRegex bool) (*regexp.Regexp, error) {
	if withRegex {
		return CompileTemplate("", text, "")
	}
	return regexp.Compile(regexp.QuoteMeta(text))
}

// CompileTemplate returns an expression that matches text literally, except for its {{regex}} pieces, between two
// other expressions.
func CompileTemplate(before, text, after string) (*regexp.Regexp, error) {
	for {
		literal, rest, opened := strings.Cut(text, "{{")
		regex, rest, closed := strings.Cut(rest, "}}")
		if !opened || !closed {
			return regexp.Compile(before + regexp.QuoteMeta(text) + after)
		}
		before, text = before+regexp.QuoteMeta(literal)+"(?:"+regex+")", rest
	}
}
