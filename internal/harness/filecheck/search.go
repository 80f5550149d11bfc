package filecheck

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/harness/filecheck/posix"
)

// span is a stretch of the input.
type span struct{ start, end int }

// find returns the first match of p in text, and what each of its pieces that defines a variable has matched.
func (p *pattern) find(text string, known variables) (found span, captures []string, ok bool, err error) {
	var whole strings.Builder
	for _, piece := range p.pieces {
		regex, err := known.regexFor(piece)
		if err != nil {
			return found, nil, false, err
		}
		if piece.group > 0 {
			regex = "(" + regex + ")"
		}
		whole.WriteString(regex)
	}
	if whole.Len() == 0 { // FileCheck finds nothing for a pattern of empty variables alone
		return found, nil, false, nil
	}
	compiled, err := posix.Compile(whole.String(), p.ignoreCase)
	if err != nil {
		return found, nil, false, fmt.Errorf("invalid regex, in the line as a whole: %w", err)
	}
	spans, err := compiled.Find(text, slices.ContainsFunc(p.pieces, func(p piece) bool { return p.define != "" }))
	if spans == nil {
		return found, nil, false, err
	}
	captures = make([]string, len(p.pieces))
	for i, piece := range p.pieces {
		if piece.define != "" {
			captures[i] = text[spans[piece.group].Start:spans[piece.group].End]
		}
	}
	return span{spans[0].Start, spans[0].End}, captures, true, nil
}
