package parser

import (
	"strings"

	"tosa-opt/internal/ir"
)

// This file tells, without knowing a form, where an operation ends and which of its braces are regions.

// lineStartBefore returns where the line of position i starts, and whether only space stands between the two.
func (s *scanner) lineStartBefore(i int) (start int, isFirst bool) {
	start = len(strings.TrimRight(s.text[:i], " \t"))
	return start, start == 0 || s.text[start-1] == '\n' || s.text[start-1] == '\r'
}

// atOperationEnd reports whether what is next follows an operation, given that no bracket of that is open.
// mayEnd is false after a token that asks for more, such as a comma.
func (p *parser) atOperationEnd(mayEnd bool) bool {
	_, startsLine := p.lineStartBefore(p.pos)
	switch c := p.peek(); {
	case p.atEnd() || c == '}' || p.At("{-#"):
		return true
	case !mayEnd:
		return false
	case c == '%':
		name := p.nameBehindResults(p.pos)
		return p.isQuotedName(name) || p.isFullName(name) || startsLine && name >= 0 && p.isBareName(name)
	case c == '^':
		return p.isLabel(p.pos) && (startsLine || p.labelsOperation(p.pos))
	case c == '#' || c == '!':
		return p.depth == 0 && startsLine && p.byteAt(p.skipSpace(p.optionalSuffixEnd(p.pos))) == '='
	case c == '"':
		return startsLine && p.isQuotedName(p.pos)
	case p.At("loc"):
		open := p.skipSpace(p.pos + len("loc"))
		return p.byteAt(open) == '(' && p.mayFollowLocation(p.skipSpace(p.bracketsEnd(open)))
	default:
		word := p.PeekKeyword()
		if strings.Contains(word, ".") {
			return startsLine || p.lookup(word) != nil
		}
		if p.byteAt(p.pos+len(word)) == '(' { // a clause, such as `module(@kernels)`
			return false
		}
		return word != "" && (startsLine || word == "return") &&
			p.region.defaultDialect != unknownDialect && p.bareDef(word) != nil
	}
}

// mayFollowLocation reports whether what stands at i can follow the location of an operation.
// Otherwise the location is that of an argument, or a clause.
func (p *parser) mayFollowLocation(i int) bool {
	_, startsLine := p.lineStartBefore(i)
	word := p.text[i:p.identEnd(i)]
	if word != "" && word != "loc" && !startsLine && !p.isFullName(i) {
		return p.bareDef(word) != nil
	}
	return !strings.ContainsRune("=,:{", rune(p.byteAt(i)))
}

// nameBehindResults returns where the name starts in `%a, %b:2 = name`, or -1 if that is not what stands at i.
func (s *scanner) nameBehindResults(i int) int {
	for s.byteAt(i) == '%' {
		i = s.skipSpace(s.optionalSuffixEnd(i))
		if s.byteAt(i) == ':' {
			i = s.skipSpace(s.runEnd(s.skipSpace(i+1), isDigit))
		}
		if s.byteAt(i) == '=' {
			return s.skipSpace(i + 1)
		}
		if s.byteAt(i) != ',' {
			break
		}
		i = s.skipSpace(i + 1)
	}
	return -1
}

// memberEnd returns the end of the `#1` that follows i, or i.
func (s *scanner) memberEnd(i int) int {
	member := s.skipSpace(i)
	if s.byteAt(member) != '#' || !isDigit(s.byteAt(member+1)) {
		return i
	}
	return s.suffixEnd(member)
}

// namesGroup reports whether the name from start to end is that of `%name:2 =`.
func (s *scanner) namesGroup(start, end int) bool {
	return s.byteAt(s.skipSpace(end)) == ':' && s.nameBehindResults(start) >= 0
}

func (s *scanner) isFullName(i int) bool {
	return i >= 0 && strings.Contains(s.text[i:s.identEnd(i)], ".")
}

func (s *scanner) isQuotedName(i int) bool {
	return i >= 0 && s.byteAt(i) == '"' && s.byteAt(s.skipSpace(s.stringEnd(i))) == '('
}

// isBareName reports whether the word at i can name an operation here without its dialect.
func (p *parser) isBareName(i int) bool {
	word := p.text[i:p.identEnd(i)]
	return word != "" && (p.region.defaultDialect == unknownDialect || p.bareDef(word) != nil)
}

// labelEnd returns the end of `^name(arguments):` at i, or i if that is a successor.
func (s *scanner) labelEnd(i int) int {
	end := s.skipSpace(s.optionalSuffixEnd(i))
	if s.byteAt(end) == '(' {
		end = s.skipSpace(s.bracketsEnd(end))
	}
	if s.byteAt(end) != ':' {
		return i
	}
	return end + 1
}

func (s *scanner) isLabel(i int) bool { return s.labelEnd(i) > i }

// labelsOperation tells a label in the middle of a line from a successor that a colon and a type follow.
func (s *scanner) labelsOperation(i int) bool {
	next := s.skipSpace(s.labelEnd(i))
	return s.byteAt(next) == '%' || s.byteAt(next) == '"' || s.isFullName(next) ||
		strings.HasPrefix(s.text[next:], "return")
}

// atRegion reports whether the brace that is next opens operations, and not a dictionary or a list.
// An empty pair is one only if some names wait to be its arguments.
func (o *opaqueReader) atRegion() bool {
	first := o.skipSpace(o.pos + 1)
	switch c := o.byteAt(first); {
	case c == '%':
		name := o.nameBehindResults(first)
		return o.isQuotedName(name) || name >= 0 && ir.IsNameStart(o.byteAt(name))
	case c == '^':
		return o.isLabel(first)
	case c == '"':
		return o.isQuotedName(first)
	case ir.IsNameStart(c):
		_, startsLine := o.lineStartBefore(first)
		end := o.identEnd(first)
		next, word := o.byteAt(o.skipSpace(end)), o.parser.text[first:end]
		isFull := o.isFullName(first)
		isKnown := isFull && o.lookup(word) != nil
		switch next {
		case '}': // an operation without operands, or an attribute without a value
			return startsLine && (o.admits(word) || !isFull) || isKnown ||
				ir.CoverageOf(dialectOf(word)) == ir.Whole && ir.IsCarried(word)
		case ':': // an operation with only a type, or an entry of a list
			return startsLine || isKnown
		default:
			return (startsLine || isFull) && next != '=' && next != ','
		}
	default:
		return c == '}' && len(o.undefined) > 0
	}
}
