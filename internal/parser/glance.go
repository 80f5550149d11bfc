package parser

import "slices"

// This file lets Options.OtherSyntax look at the tokens in the rest of a custom form, before one is chosen to read it.
// An error is only a negative answer here, since reading the form will meet it again.

// FirstOf returns the one of some tokens that comes first, or "". A dictionary that is not asked for is passed over.
func FirstOf(ahead string, tokens ...string) string {
	defer func() { _ = errorOf(recover()) }()
	return (&scanner{text: ahead}).skipTo(tokens...)
}

// TypesEndWithout reports whether there are a colon and types, and another token after them than the given one.
func TypesEndWithout(ahead, token string) bool {
	defer func() { _ = errorOf(recover()) }()
	s := scanner{text: ahead}
	s.skipTo(":")
	s.Expect(":")
	for more := true; more; more = s.Accept(",") {
		s.advance(s.typeEnd())
	}
	return !s.At(token)
}

func (s *scanner) skipTo(tokens ...string) string {
	for s.advance(s.pos); !s.atEnd(); {
		if i := slices.IndexFunc(tokens, s.At); i >= 0 {
			return tokens[i]
		}
		switch s.peek() {
		case '{':
			s.advance(s.bracketsEnd(s.pos))
		case '%':
			s.advance(s.suffixEnd(s.pos))
		default:
			s.advance(s.pos + 1)
		}
	}
	return ""
}
