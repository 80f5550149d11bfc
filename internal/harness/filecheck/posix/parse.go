// Package posix matches POSIX extended regular expressions, in the dialect of LLVM's tools.
//
// Go's regexp cannot serve: it has no back-references and no [[:<:]], it matches characters where
// these match bytes, and it does not give each group the longest text that it can take.
package posix

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	mostRepeats  = 255
	deepestGroup = 100
	unbounded    = -1
)

type nodeKind uint8

const (
	oneByte nodeKind = iota
	boundary
	sequence
	choice
	repeat
	group
	backReference
)

// node is a part of an expression.
type node struct {
	kind        nodeKind
	set         byteSet
	holds       func(text string, at int) bool // of a boundary
	ofWord      bool                           // tells [[:<:]] and [[:>:]] from ^ and $
	parts       []*node
	least, most int // of a repeat
	number      int // of a group, or of the one that is referred to
}

type parser struct {
	rest       string
	ignoreCase bool
	depth      int
	// groups are in the order of their opening; one that is still open is nil.
	groups     []*node
	refersBack bool
	err        error
}

// fail keeps the first error, and ends the reading.
func (p *parser) fail(message string) *node {
	if p.err == nil {
		p.err = errors.New(message)
	}
	p.rest = ""
	return &node{kind: sequence}
}

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) take() byte {
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) alternatives() *node {
	all := &node{kind: choice}
	for more := true; more; more = p.accept("|") {
		branch := &node{kind: sequence}
		for p.rest != "" && p.rest[0] != '|' && (p.rest[0] != ')' || p.depth == 0) {
			branch.parts = append(branch.parts, p.repeated())
		}
		if branch.parts == nil {
			return p.fail("empty (sub)expression")
		}
		all.parts = append(all.parts, branch)
	}
	if len(all.parts) == 1 {
		return all.parts[0]
	}
	return all
}

func (p *parser) atRepetition() bool {
	return p.rest != "" && strings.ContainsAny(p.rest[:1], "*+?") ||
		len(p.rest) > 1 && p.rest[0] == '{' && isDigit(p.rest[1])
}

func (p *parser) repeated() *node {
	const misplaced = "repetition-operator operand invalid"
	if p.atRepetition() {
		return p.fail(misplaced)
	}
	isCaret := p.rest[0] == '^'
	atom := p.atom()
	if !p.atRepetition() {
		return atom
	}
	if isCaret {
		return p.fail(misplaced)
	}
	n := &node{kind: repeat, parts: []*node{atom}, most: unbounded}
	switch p.take() {
	case '+':
		n.least = 1
	case '?':
		n.most = 1
	case '{':
		n.least = p.count()
		if !p.accept(",") {
			n.most = n.least
		} else if p.rest != "" && isDigit(p.rest[0]) {
			n.most = p.count()
		}
		if !p.accept("}") || n.most != unbounded && n.most < n.least {
			return p.fail("invalid repetition count(s)")
		}
	}
	return n
}

func (p *parser) count() int {
	rest := strings.TrimLeft(p.rest, "0123456789")
	n, err := strconv.Atoi(p.rest[:len(p.rest)-len(rest)])
	p.rest = rest
	if err != nil || n > mostRepeats {
		p.fail("invalid repetition count(s)")
	}
	return n
}

func (p *parser) atom() *node {
	switch {
	case p.accept("[[:<:]]"):
		return &node{
			kind: boundary, ofWord: true, holds: func(text string, at int) bool {
				return !inWord(text, at-1) && inWord(text, at)
			},
		}
	case p.accept("[[:>:]]"):
		return &node{
			kind: boundary, ofWord: true, holds: func(text string, at int) bool {
				return inWord(text, at-1) && !inWord(text, at)
			},
		}
	case p.accept("^"):
		return &node{kind: boundary, holds: func(text string, at int) bool { return at == 0 || text[at-1] == '\n' }}
	case p.accept("$"):
		return &node{
			kind: boundary, holds: func(text string, at int) bool { return at == len(text) || text[at] == '\n' },
		}
	case p.accept(referenceOpening):
		digits, rest, _ := strings.Cut(p.rest, ")")
		p.rest = rest
		number, err := strconv.Atoi(digits)
		if err != nil || number < 1 {
			return p.fail("repetition-operator operand invalid")
		}
		return p.backReference(number)
	case p.accept("("):
		return p.group()
	case p.accept(")"):
		return p.fail("parentheses not balanced")
	case p.accept("."):
		return &node{set: byteSet{}.othersOnLine()}
	case p.accept("["):
		return p.bracket()
	case p.accept(`\`):
		if p.rest == "" {
			return p.fail(`trailing backslash (\)`)
		}
		if isDigit(p.rest[0]) && p.rest[0] != '0' {
			return p.backReference(int(p.take() - '0'))
		}
	}
	n, c := &node{}, p.take()
	p.addRange(&n.set, c, c)
	return n
}

func (p *parser) group() *node {
	p.depth++
	if p.depth > deepestGroup {
		return p.fail("groups are nested too deeply")
	}
	p.groups = append(p.groups, nil)
	n := &node{kind: group, number: len(p.groups)}
	if !strings.HasPrefix(p.rest, ")") {
		n.parts = []*node{p.alternatives()}
	}
	if !p.accept(")") {
		return p.fail("parentheses not balanced")
	}
	p.depth--
	p.groups[n.number-1] = n
	return n
}

func (p *parser) backReference(number int) *node {
	if number > len(p.groups) || p.groups[number-1] == nil {
		return p.fail(fmt.Sprintf("invalid backreference number %d", number))
	}
	p.refersBack = true
	return &node{kind: backReference, number: number, parts: p.groups[number-1].parts}
}

// Quote returns an expression that matches just the text.
func Quote(text string) string {
	var quoted strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(`()^$|*+?.[]\{}`, c) >= 0 {
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(c)
	}
	return quoted.String()
}

// referenceOpening begins our own form of a back-reference. No valid POSIX expression has it.
const referenceOpening = "(?"

// Reference returns a back-reference to any group. POSIX's `\1` to `\9` reach only the first nine.
func Reference(group int) string { return referenceOpening + strconv.Itoa(group) + ")" }

// referenceIn returns the group of a regex that Reference has made.
func referenceIn(regex string) (group int, ok bool) {
	digits, ok := strings.CutPrefix(regex, referenceOpening)
	if !ok {
		return 0, false
	}
	group, err := strconv.Atoi(strings.TrimSuffix(digits, ")"))
	return group, err == nil
}
