package delegate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"tosa-opt/internal/support/diag"
)

var (
	// headingSyntax captures a place, a severity, the loc(...) that is shown if there is no file, and a message.
	headingSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(\S.*?:\d+(?::\d+)?|<unknown>|<stdin>): )?` +
			`(error|warning|remark|note): (?:(loc\(.*?\)): )?(.*)`)
	})
	timingRowSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?: *([0-9.]+) \( *[0-9.]+%\))+  (.*)`)
	})
	severities = []diag.Severity{diag.Error, diag.Warning, diag.Remark, diag.Note}
)

// Messages takes the diagnostics out of what the tool has written to standard error, so that they are shown
// and tested like our own. The rest, such as dumps of the IR, stays text.
func (p *Places) Messages(stderr string) (found []*diag.Diagnostic, rest string) {
	if stderr == "" {
		return nil, ""
	}
	var others strings.Builder
	for lines := slices.Collect(strings.Lines(stderr)); len(lines) > 0; {
		heading := headingSyntax().FindStringSubmatch(strings.TrimRight(lines[0], "\r\n"))
		if heading == nil {
			others.WriteString(lines[0])
			lines = lines[1:]
			continue
		}
		d := p.diagnostic(heading[1], heading[2], heading[3], heading[4])
		more, excerpt := extent(lines[1:])
		for _, line := range lines[1:][:more] {
			d.Message += "\n" + strings.TrimRight(line, "\r\n")
		}
		lines = lines[1+more+excerpt:]
		if d.Severity == diag.Note && len(found) > 0 {
			last := found[len(found)-1]
			last.Notes = append(last.Notes, d)
		} else {
			found = append(found, d)
		}
	}
	return found, others.String()
}

func (p *Places) diagnostic(place, severity, location, message string) *diag.Diagnostic {
	if location != "" {
		place = location
	}
	named := slices.IndexFunc(severities, func(s diag.Severity) bool { return s.String() == severity })
	d := &diag.Diagnostic{Severity: severities[named], Pos: p.find(place), Message: message}
	if d.Pos == diag.NoPos && place != "" && !strings.HasPrefix(place, "<unknown>") {
		_ = d.Notef(diag.NoPos, "it comes from %s", place)
	}
	return d
}

// extent counts the lines after a heading that go on with its message, and those that then quote the source.
func extent(lines []string) (message, excerpt int) {
	if next := slices.IndexFunc(lines, beginsMessage); next >= 0 {
		lines = lines[:next]
	}
	for i, line := range lines {
		if i > 0 && strings.Trim(line, " ~\r\n") == "^" {
			return i - 1, 2
		}
	}
	// LLVM puts no caret under a line that is not ASCII, as a piece of the bytecode on its standard input is.
	if len(lines) > 0 && strings.ContainsFunc(lines[0], func(c rune) bool { return c > unicode.MaxASCII }) {
		return 0, 1
	}
	return 0, 0
}

// beginsMessage reports whether a line is the heading of a diagnostic, or of a dump of the IR.
func beginsMessage(line string) bool {
	return strings.HasPrefix(line, "// -----") || headingSyntax().MatchString(line)
}

// Time is a row of the tool's report for --mlir-timing.
type Time struct {
	Name string
	Wall time.Duration
}

// CutTimes takes that report, without its total, out of what the tool has written to standard error.
func CutTimes(stderr string) (times []Time, rest string) {
	title := strings.LastIndex(stderr, "... Execution time report ...")
	start := strings.LastIndex(stderr[:max(title, 0)], "===-")
	if start < 0 {
		return nil, stderr
	}
	end := start
	for line := range strings.Lines(stderr[start:]) {
		end += len(line)
		row := timingRowSyntax().FindStringSubmatch(strings.TrimRight(line, "\r\n"))
		if row == nil {
			continue
		}
		if row[2] == "Total" {
			break
		}
		seconds, _ := strconv.ParseFloat(row[1], 64)
		times = append(times, Time{row[2], time.Duration(seconds * float64(time.Second))})
	}
	return times, stderr[:start] + stderr[end:]
}
