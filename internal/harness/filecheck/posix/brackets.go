package posix

import (
	"math/bits"
	"strings"
)

// byteSet has a bit for each byte.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s *byteSet) add(c byte)      { s[c/64] |= 1 << (c % 64) }

// othersOnLine returns the bytes that s lacks, except for the line break.
func (s byteSet) othersOnLine() byteSet {
	s.add('\n')
	return byteSet{^s[0], ^s[1], ^s[2], ^s[3]}
}

// only returns the member of a set that has just one.
func (s *byteSet) only() (c byte, ok bool) {
	count := 0
	for i, word := range s {
		count += bits.OnesCount64(word)
		if word != 0 {
			c = byte(64*i + bits.TrailingZeros64(word))
		}
	}
	return c, count == 1
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func inWord(text string, at int) bool {
	return 0 <= at && at < len(text) && (isLetter(text[at]) || isDigit(text[at]) || text[at] == '_')
}

// classes gives the first and the last byte of each range of a named class.
var classes = [...]struct{ name, ranges string }{
	{"alnum", "09AZaz"}, {"alpha", "AZaz"}, {"blank", "  \t\t"},
	{"cntrl", "\x01\x1f\x7f\x7f"}, {"digit", "09"}, {"graph", "!~"},
	{"lower", "az"}, {"print", " ~"}, {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"}, {"xdigit", "09AFaf"},
}

func (p *parser) addRange(set *byteSet, first, last byte) {
	for c := int(first); c <= int(last); c++ {
		set.add(byte(c))
		if p.ignoreCase && isLetter(byte(c)) {
			set.add(byte(c) ^ 0x20)
		}
	}
}

// bracket reads what follows a [. A backslash means itself there.
func (p *parser) bracket() *node {
	n, negated := &node{}, p.accept("^")
	if strings.IndexAny(p.rest, "]-") == 0 {
		n.set.add(p.take())
	}
	for p.rest != "" && p.rest[0] != ']' && !strings.HasPrefix(p.rest, "-]") {
		p.member(&n.set)
	}
	if p.accept("-") {
		n.set.add('-')
	}
	if !p.accept("]") {
		return p.fail("brackets ([ ]) not balanced")
	}
	if negated {
		n.set = n.set.othersOnLine()
	}
	return n
}

func (p *parser) member(set *byteSet) {
	switch {
	case p.accept("[:"):
		p.class(set)
	case p.accept("[="):
		c := p.element("=]")
		p.addRange(set, c, c)
	case p.rest[0] == '-':
		p.fail("invalid character range")
	default:
		first := p.endpoint()
		last := first
		if p.rest != "-" && !strings.HasPrefix(p.rest, "-]") && p.accept("-") {
			last = p.endpoint()
		}
		if last < first {
			p.fail("invalid character range")
		}
		p.addRange(set, first, last)
	}
}

func (p *parser) class(set *byteSet) {
	for _, class := range classes {
		if p.accept(class.name + ":]") {
			for i := 0; i < len(class.ranges); i += 2 {
				p.addRange(set, class.ranges[i], class.ranges[i+1])
			}
			return
		}
	}
	p.fail("invalid character class")
}

func (p *parser) endpoint() byte {
	if p.accept("[.") {
		return p.element(".]")
	}
	return p.take()
}

// element reads the inside of [.x.] or [=x=].
func (p *parser) element(closing string) byte {
	name, rest, closed := strings.Cut(p.rest, closing)
	p.rest = rest
	if !closed || len(name) != 1 {
		p.fail("a collating element must be one character: names such as [.space.] are not supported")
		return 0
	}
	return name[0]
}
