package updatechecks

import (
	"strings"

	"tosa-opt/internal/support/lex"
)

// function is the place of a function in a text. It is found by its tokens, since a test may be invalid on purpose,
// and an output may be of any dialect.
type function struct {
	name string
	// start and end enclose its whole lines.
	start, end int
}

// functionsIn returns the functions of text[start:end], but none inside another.
func functionsIn(text string, start, end int) (found []function) {
	var open *function
	var beforeLast, last lex.Token
	depth, lastEnd := 0, start
	finish := func() {
		rest, ending, _ := lex.CutLine(text[lastEnd:end])
		open.end = lastEnd + len(rest) + len(ending)
		found, open = append(found, *open), nil
	}
	for t := range lex.Code(text, start, end) {
		beginsLine := lastEnd == start || lex.HasLineBreak(text[lastEnd:t.Start])
		if open != nil && depth == 0 && beginsLine && !continuesHeading(last, t) {
			finish()
		}
		switch {
		case open == nil && isFunctionKeyword(t) && (beginsLine || last.Text == "{"):
			open, depth = &function{start: max(start, lex.LineStart(text, t.Start))}, 0
		case open == nil:
		case t.Text == "(" || t.Text == "{" || t.Text == "[":
			depth++
		case t.Text == ")" || t.Text == "}" || t.Text == "]":
			depth = max(depth-1, 0)
		case open.name != "":
		case t.Kind == lex.Symbol && depth == 0:
			open.name = strings.Trim(t.Text[1:], `"`)
		case t.Kind == lex.String && depth == 1 && beforeLast.Text == "sym_name":
			open.name = strings.Trim(t.Text, `"`)
		}
		beforeLast, last = last, t
		lastEnd = t.End()
	}
	if open != nil {
		finish()
	}
	return found
}

func isFunctionKeyword(t lex.Token) bool {
	name := strings.Trim(t.Text, `"`)
	return (t.Kind == lex.Word || t.Kind == lex.String) && (name == "func" || strings.HasSuffix(name, ".func"))
}

// continuesHeading reports whether a token that begins a line outside all brackets still belongs to a function.
func continuesHeading(previous, t lex.Token) bool {
	switch t.Text {
	case "(", "{", "->", ":", "attributes":
		return true
	default:
		return previous.Text == "->" || previous.Text == ":" || t.Kind == lex.Symbol
	}
}
