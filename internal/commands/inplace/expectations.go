package inplace

import (
	"fmt"
	"strings"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// Reaim returns the text of after, with each expected-* comment pointing at what it pointed at in before.
// newLine tells where a line of before is now, or zero to leave the comments that point at it alone.
func Reaim(before, after diag.Part, newLine func(int) int) string {
	was, is := diag.Expectations(before), diag.Expectations(after)
	if len(was) != len(is) {
		return after.Text()
	}
	var out strings.Builder
	text, copied := after.Source.Text, after.Start
	for i, e := range is {
		wanted := newLine(was[i].Line)
		if wanted == 0 || wanted == e.Line {
			continue
		}
		line, _ := after.Source.LineColumn(e.Pos)
		head, _, _ := strings.Cut(text[e.Pos.Offset():], "{{")
		keyword, _, _ := strings.Cut(strings.TrimRight(head, lex.Blanks), "@")
		out.WriteString(text[copied:e.Pos.Offset()])
		if !strings.Contains(head, "@") {
			keyword += " "
		}
		fmt.Fprintf(&out, "%s@%+d ", keyword, wanted-line)
		copied = e.Pos.Offset() + len(head)
	}
	out.WriteString(text[copied:after.End])
	return out.String()
}
