package lex

import "strings"

// Blanks are the characters that indent a line.
const Blanks = " \t"

// LineStart returns the offset at which the line around an offset begins.
func LineStart(text string, offset int) int { return strings.LastIndexAny(text[:offset], "\r\n") + 1 }

// LineAbove returns the start of the line before the one that begins at an offset.
func LineAbove(text string, lineStart int) int {
	before := strings.TrimSuffix(text[:lineStart], "\n")
	before = strings.TrimSuffix(before, "\r")
	return LineStart(text, len(before))
}

// Indentation returns the blanks that the line around an offset begins with.
func Indentation(text string, offset int) string {
	line := text[LineStart(text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, Blanks))]
}

// BeginsLine reports whether only blanks stand before an offset on its line.
func BeginsLine(text string, offset int) bool {
	return strings.Trim(text[LineStart(text, offset):offset], Blanks) == ""
}

// HasLineBreak reports whether a text goes on to another line.
func HasLineBreak(text string) bool { return strings.ContainsAny(text, "\r\n") }

// CutLine cuts a text around its first line ending, which is empty if there is none.
func CutLine(text string) (line, ending, rest string) {
	at := strings.IndexAny(text, "\r\n")
	switch {
	case at < 0:
		return text, "", ""
	case strings.HasPrefix(text[at:], "\r\n"):
		return text[:at], "\r\n", text[at+2:]
	default:
		return text[:at], text[at : at+1], text[at+1:]
	}
}

// LineEnding returns the one that a text uses first, which is what new lines in it get.
func LineEnding(text string) string {
	if _, ending, _ := CutLine(text); ending != "" {
		return ending
	}
	return "\n"
}
