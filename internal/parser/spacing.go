package parser

import (
	"regexp"
	"strings"

	"tosa-opt/internal/support/diag"
)

// An unknown type is its text, but its own dialect would read `[2, 3]` and `[2,3]` alike. A file that
// has both for one type can be read again with Options.TightTypes. Any other keeps its spelling.

// DiffersInSpacing reports whether an error names two types that TightTypes makes one.
func DiffersInSpacing(err error) bool {
	spellings := map[string]string{}
	for _, t := range regexp.MustCompile(`'[^']*![^']*'`).FindAllString(diag.List(err)[0].Message, -1) {
		if earlier, seen := spellings[tightened(t)]; seen && earlier != t {
			return true
		}
		spellings[tightened(t)] = t
	}
	return false
}

// tightened removes the spaces behind commas, but not in strings.
func tightened(text string) string {
	var out strings.Builder
	inString, escaped, behindComma := false, false, false
	for _, c := range []byte(text) {
		if c == ' ' && behindComma {
			continue
		}
		out.WriteByte(c)
		inString = inString != (c == '"' && !escaped)
		escaped, behindComma = c == '\\' && !escaped, c == ',' && !inString
	}
	return out.String()
}
