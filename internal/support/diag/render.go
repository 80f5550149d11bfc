package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
)

const (
	// A line of weights can be megabytes long; only this many bytes around the caret are shown.
	windowWidth = 200
	// Messages quote attributes, which can be as long.
	longestMessage = 2000
)

var severityColors = [...]color.Attribute{
	Error: color.FgRed, Warning: color.FgMagenta, Remark: color.FgBlue, Note: color.FgCyan,
}

// Renderer turns diagnostics about one source into text.
type Renderer struct {
	Source  *Source
	Colored bool
	NoNotes bool
}

// Render returns d and its notes as `file:line:col: severity: message`, each
// followed by its source line and a caret.
func (r Renderer) Render(d *Diagnostic) string {
	text := r.heading(d, d.Pos) + r.excerpt(d.Pos)
	if r.NoNotes {
		return text
	}
	if origin := r.Source.originAt(d.Pos).Text; origin != "" {
		text += r.heading(&Diagnostic{Severity: Note, Message: "it comes from " + origin}, d.Pos)
	}
	for _, note := range d.Notes {
		if note.Pos == NoPos || note.Pos == d.Pos {
			text += r.heading(note, d.Pos)
		} else {
			text += r.heading(note, note.Pos) + r.excerpt(note.Pos)
		}
	}
	return text
}

func (r Renderer) heading(d *Diagnostic, pos Pos) string {
	place := r.Source.Name
	if pos != NoPos && r.Source.Describe != nil {
		place += ": " + r.Source.Describe(pos)
	} else if pos != NoPos {
		line, column := r.Source.LineColumn(pos)
		place = fmt.Sprintf("%s:%d:%d", place, line, column)
	}
	message := d.Message
	if len(message) > longestMessage {
		message = strings.ToValidUTF8(message[:longestMessage], "") + "..."
	}
	return r.paint(place+": ") + r.paint(d.Severity.String()+": ", severityColors[d.Severity]) + r.paint(message) + "\n"
}

func (r Renderer) excerpt(pos Pos) string {
	if pos == NoPos || r.Source.Describe != nil {
		return ""
	}
	line, column := r.Source.LineColumn(pos)
	text := r.Source.Line(line)
	caret := min(column-1, len(text))
	before, after := text[:caret], text[caret:]
	if len(text) > windowWidth && len(before) > windowWidth/2 {
		before = "..." + before[len(before)-windowWidth/2:]
	}
	if room := windowWidth - len(before); len(after) > room {
		after = after[:room] + "..."
	}
	before, after = printable(before), printable(after)
	return before + after + "\n" + strings.Repeat(" ",
		utf8.RuneCountInString(before)) + r.paint("^", color.FgGreen) + "\n"
}

// printable gives every character one column, and keeps control codes from the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func (r Renderer) paint(text string, attributes ...color.Attribute) string {
	if !r.Colored {
		return text
	}
	style := color.New(color.Bold).Add(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}
