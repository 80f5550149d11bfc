package edit

import (
	"strings"

	"tosa-opt/internal/support/lex"
)

// page collects a text. It holds back the gap after the last token, since what comes next may change that.
type page struct {
	out strings.Builder
	gap string
	// ending is what new lines end with.
	ending string
}

// put writes code.
func (p *page) put(text string) {
	p.out.WriteString(p.gap)
	p.out.WriteString(text)
	p.gap = ""
}

// copy writes code with the white space around it, which it treats as gaps.
func (p *page) copy(text string) {
	const whiteSpace = lex.Blanks + "\r\n"
	rest := strings.TrimLeft(text, whiteSpace)
	p.space(text[:len(text)-len(rest)])
	if code := strings.TrimRight(rest, whiteSpace); code != "" {
		p.put(code)
		p.space(rest[len(code):])
	}
}

func (p *page) finish() string {
	p.put("")
	return p.out.String()
}

// atLineStart reports whether code would be the first on its line.
func (p *page) atLineStart() bool {
	start := lex.LineStart(p.gap, len(p.gap))
	return strings.Trim(p.gap[start:], lex.Blanks) == "" && (start > 0 || p.out.Len() == 0)
}

// startLine sees that code will be the first on its line.
func (p *page) startLine(indentation string) {
	if !p.atLineStart() {
		p.gap = strings.TrimRight(p.gap, lex.Blanks) + p.ending + indentation
	}
}

// space adds a gap. If another is held back, the code between the two was erased.
// If that code had a line to itself, the line goes too.
func (p *page) space(gap string) {
	p.shortenGap()
	rest := strings.TrimLeft(gap, lex.Blanks)
	line, ending, later := lex.CutLine(rest)
	switch {
	case p.gap == "":
		p.gap = gap
	case p.atLineStart() && line == "" && ending != "":
		p.gap = strings.TrimRight(p.gap, lex.Blanks) + later
	case p.atLineStart():
		p.gap += rest
	case rest != "":
		p.gap = strings.TrimRight(p.gap, lex.Blanks) + gap
	}
}

// shortenGap writes out a long gap, except its last line. The comments of erased operations pile up in a gap,
// and growing it without end would take quadratic time.
func (p *page) shortenGap() {
	const longest = 16 << 10
	if len(p.gap) > longest {
		head := strings.TrimRight(p.gap[:lex.LineStart(p.gap, len(p.gap))], "\r\n")
		p.out.WriteString(head)
		p.gap = p.gap[len(head):]
	}
}

// keepComments adds the comments of a text that is gone, each ending its line.
func (p *page) keepComments(text, indentation string) {
	for _, comment := range lex.Comments(text) {
		if !p.atLineStart() {
			p.gap = strings.TrimRight(p.gap, lex.Blanks) + " "
		}
		p.gap += comment.Text + p.ending + indentation
	}
}

// insert writes an operation on a line of its own, within the gap. With early, that is the gap's first line.
// Otherwise it is the line above the comments that introduce the next code.
func (p *page) insert(indentation string, early bool, write func()) {
	first, ending, _ := lex.CutLine(p.gap)
	atTop := p.out.Len() == 0
	if ending == "" && !atTop && !strings.Contains(first, "//") {
		// The block is on one line.
		gap := p.gap
		p.gap = " "
		write()
		p.gap += " " + strings.TrimLeft(gap, lex.Blanks)
		return
	}
	if ending == "" && first != "" && !p.atLineStart() {
		p.gap += p.ending // the file ends without one
		ending = p.ending
	}
	earliest := len(first) + len(ending)
	if atTop {
		earliest = min(earliest, lex.LineStart(p.gap, len(p.gap)))
	}
	at := earliest
	if !early {
		at = aboveComments(p.gap, earliest)
	}
	rest := p.gap[at:]
	p.gap = p.gap[:at] + indentation
	write()
	p.gap += p.ending + rest
}

// aboveComments returns where the comment lines at the end of a gap begin. It stops at an expected-* comment
// that points upwards, since that belongs to the code before the gap.
func aboveComments(gap string, earliest int) int {
	at := lex.LineStart(gap, len(gap))
	for at > earliest {
		start := lex.LineAbove(gap, at)
		line := strings.TrimSpace(gap[start:at])
		pointsBack := strings.Contains(line, "@-") || strings.Contains(line, "@above")
		if !strings.HasPrefix(line, "//") || pointsBack {
			break
		}
		at = start
	}
	return at
}

// withoutComments removes the comments of a text, and the lines that had nothing else.
func withoutComments(text string) string {
	var out strings.Builder
	copied := 0
	for _, comment := range lex.Comments(text) {
		code := strings.TrimRight(text[copied:comment.Start], lex.Blanks)
		out.WriteString(strings.TrimRight(code, "\r\n"))
		copied = comment.End()
	}
	out.WriteString(text[copied:])
	return out.String()
}

// reindented moves the lines of a text, after its first, from one indentation to another.
func reindented(text, from, to, ending string) string {
	var out strings.Builder
	for {
		line, found, rest := lex.CutLine(text)
		out.WriteString(line)
		if found == "" {
			return out.String()
		}
		out.WriteString(ending)
		if next, more, _ := lex.CutLine(rest); next != "" || more == "" {
			out.WriteString(to)
		}
		text = strings.TrimPrefix(rest, from)
	}
}
