package lit

import "strings"

// shellContext holds the quotes and brackets that are open at a place in a command, outermost first.
type shellContext []string

func (c shellContext) innermost() string {
	if len(c) == 0 {
		return ""
	}
	return c[len(c)-1]
}

// shellBrackets lists the longer of two openers first.
var shellBrackets = []struct {
	opener, closer string
	inDoubleQuotes bool // it also opens there
}{
	{"$(", ")", true},
	{"`", "`", true},
	{"$'", "'", false},
	{"'", "'", false},
	{`"`, `"`, false},
	{"(", ")", false},
}

// scan takes in the token that a text begins with, and returns its length.
func (c *shellContext) scan(text string) int {
	within := c.innermost()
	if text[0] == '\\' && within != "'" {
		return min(2, len(text))
	}
	for _, b := range shellBrackets {
		if b.opener == within && strings.HasPrefix(text, b.closer) {
			*c = (*c)[:len(*c)-1]
			return len(b.closer)
		}
	}
	for _, b := range shellBrackets {
		canOpen := !strings.HasSuffix(within, "'") && (within != `"` || b.inDoubleQuotes)
		if canOpen && strings.HasPrefix(text, b.opener) {
			*c = append(*c, b.opener)
			return len(b.opener)
		}
	}
	return 1
}

// expansion quotes a ${variable} or a $(command), so that it is expanded here and stays one word.
func (c shellContext) expansion(text string) string {
	switch within := c.innermost(); within {
	case `"`:
		return text
	case "'", "$'":
		return `'"` + text + `"` + within
	default:
		return `"` + text + `"`
	}
}

func isPlainWord(text string) bool {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:%"
	return strings.Trim(text, harmless) == ""
}

// quoted spells text as one word for the shell.
func quoted(text string) string {
	if isPlainWord(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
