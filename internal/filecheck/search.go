package filecheck

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// maxBacktracks bounds the search for a pattern that repeats its own variables.
const maxBacktracks = 50_000_000

// span is a stretch of the input.
type span struct{ start, end int }

// term is a piece with the variables known so far filled in.
type term struct {
	regex   string
	repeats int            // the term whose text must stand here again, or -1
	alone   *regexp.Regexp // compiled when backtracking needs it
}

// search is a pattern that is ready to match.
type search struct {
	terms  []term
	flags  syntax.Flags
	whole  *regexp.Regexp // takes a repeat for anything that its definition allows
	groups []int          // the group of whole for each term
	tries  int            // bytes that backtracking has looked at
}

func newSearch(p *pattern, known variables) (*search, error) {
	s := &search{}
	if p.ignoreCase {
		s.flags = syntax.FoldCase
	}
	var whole strings.Builder
	group := 1
	for i, piece := range p.pieces {
		t := term{repeats: -1}
		for j, earlier := range p.pieces[:i] {
			if piece.use != "" && earlier.define == piece.use {
				t = term{regex: s.terms[j].regex, repeats: j}
			}
		}
		var err error
		if t.repeats < 0 {
			if t.regex, err = known.regexFor(piece); err != nil {
				return nil, err
			}
		}
		parsed, err := syntax.Parse(t.regex, syntax.POSIX)
		if err != nil {
			return nil, err
		}
		s.terms, s.groups, group = append(s.terms, t), append(s.groups, group), group+1+parsed.MaxCap()
		whole.WriteString("(" + t.regex + ")")
	}
	var err error
	s.whole, err = s.compile(whole.String())
	return s, err
}

// compile gives POSIX's leftmost-longest matching, in which neither . nor [^x] takes a line break.
func (s *search) compile(regex string) (*regexp.Regexp, error) {
	parsed, err := syntax.Parse(regex, syntax.POSIX|s.flags)
	if err != nil {
		return nil, err
	}
	compiled, err := regexp.Compile(parsed.String())
	if err == nil {
		compiled.Longest()
	}
	return compiled, err
}

// find returns where each term of the first match lies in text, or nil.
func (s *search) find(text string) []span {
	hasRepeats := slices.ContainsFunc(s.terms, func(t term) bool { return t.repeats >= 0 })
	spans := make([]span, len(s.terms))
	for from := 0; from <= len(text) && s.tries < maxBacktracks; {
		match := s.whole.FindStringSubmatchIndex(text[from:])
		if match == nil {
			break
		}
		for i, group := range s.groups {
			spans[i] = span{from + match[2*group], from + match[2*group+1]}
		}
		if !hasRepeats || s.backtrack(text, spans, 0, span{from + match[0], from + match[1]}) {
			return spans
		}
		from += match[0] + 1
	}
	return nil
}

// backtrack matches the terms from i on at the start of room, each as long as it can be.
// Go's regexp has no back-references, so this is how a repeat is held to its definition.
func (s *search) backtrack(text string, spans []span, i int, room span) bool {
	if i == len(s.terms) {
		return true
	}
	take := func(end int) bool {
		spans[i] = span{room.start, end}
		return s.backtrack(text, spans, i+1, span{end, room.end})
	}
	rest, t := text[room.start:room.end], s.terms[i]
	if t.repeats >= 0 {
		earlier := text[spans[t.repeats].start:spans[t.repeats].end]
		return strings.HasPrefix(rest, earlier) && take(room.start+len(earlier))
	}
	if s.terms[i].alone == nil {
		s.terms[i].alone, _ = s.compile(t.regex) // it has compiled as a part of the whole
	}
	// Each round finds the longest match that is shorter than the one before.
	for ; s.tries < maxBacktracks; s.tries += len(rest) + 1 {
		match := s.terms[i].alone.FindStringIndex(rest)
		if match == nil || match[0] > 0 {
			return false
		}
		if t.fitsLine(text, span{room.start, room.start + match[1]}) && take(room.start+match[1]) {
			return true
		}
		if match[1] == 0 {
			return false
		}
		rest = rest[:match[1]-1]
	}
	return false
}

// fitsLine checks the anchors of a term, which a match on a slice of the text would take for granted.
func (t term) fitsLine(text string, at span) bool {
	opens := strings.HasPrefix(t.regex, "^")
	closes := strings.HasSuffix(t.regex, "$") && !strings.HasSuffix(t.regex, `\$`)
	return (!opens || at.start == 0 || text[at.start-1] == '\n') && (!closes || at.end == len(text) || text[at.end] == '\n')
}
