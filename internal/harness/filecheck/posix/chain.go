package posix

import "strings"

// chain is an expression without choices, in which only single bytes repeat. Nearly every check line is one.
// It needs no compiling, and compares its text many bytes at a time.
type chain struct {
	links []link
	// groups has the first link of each group, and the one after its last.
	groups []Span
	// key is the longest text that every match holds.
	key        string
	spansLines bool

	// The rest is the state of a search.
	text string
	// starts has the position of each link on the path that is being tried, and then its end.
	starts []int
	best   []Span
	// steps counts the work so far, and reach is the furthest position that it has looked at.
	steps, reach int
	isLongest    bool
}

// link is one of: text, a boundary, a back-reference, or a run of the bytes of a set.
type link struct {
	text        string
	holds       func(text string, at int) bool
	group       int
	set         *byteSet
	least, most int
}

func (c *chain) reset() {
	*c = chain{links: c.links[:0], groups: c.groups[:0], starts: c.starts[:0], best: c.best[:0]}
}

func (c *chain) addText(text string) {
	if text == "" {
		return
	}
	c.links = append(c.links, link{text: text})
	c.spansLines = c.spansLines || strings.Contains(text, "\n")
	if len(text) > len(c.key) {
		c.key = text
	}
}

func (c *chain) addReference(group int) bool {
	c.links = append(c.links, link{group: group})
	return 0 < group && group <= len(c.groups)
}

func (c *chain) addAtoms(atoms []*node) bool {
	for _, atom := range atoms {
		var next link
		switch {
		case atom.kind == oneByte:
			next = link{set: &atom.set, least: 1, most: 1}
		case atom.kind == repeat && atom.parts[0].kind == oneByte:
			next = link{set: &atom.parts[0].set, least: atom.least, most: atom.most}
		case atom.kind == boundary && !atom.ofWord:
			next = link{holds: atom.holds}
		default:
			return false
		}
		c.links = append(c.links, next)
		c.spansLines = c.spansLines || next.set != nil && next.set.has('\n')
	}
	return true
}

// addGroup makes a group of the links from first on. A group takes the longest text that it can.
// Its greediest path gives that only if at most one of its links varies in length.
func (c *chain) addGroup(first int) bool {
	varying := 0
	for _, l := range c.links[first:] {
		if l.holds != nil || l.group > 0 {
			return false
		}
		if l.least != l.most {
			varying++
		}
	}
	c.groups = append(c.groups, Span{first, len(c.links)})
	return varying <= 1
}

// find returns what Regexp.Find does. It gives up, undecided, once its work is no longer linear in the text.
func (c *chain) find(text string) (spans []Span, decided bool) {
	c.text, c.starts = text, append(c.starts, make([]int, len(c.links)+1)...)
	head := ""
	if len(c.links) > 0 {
		head = c.links[0].text
	}
	for from := 0; from <= len(text); {
		gap := strings.Index(text[from:], c.key)
		if gap < 0 {
			break
		}
		atKey := from + gap
		if !c.spansLines {
			from += strings.LastIndexByte(text[from:atKey], '\n') + 1
		}
		for ; from <= atKey; from++ {
			gap = strings.Index(text[from:], head)
			if gap < 0 {
				return nil, true
			}
			from += gap
			c.try(0, from)
			if c.isExhausted() {
				return nil, false
			}
			if len(c.best) > 0 {
				return c.best, true
			}
		}
	}
	return nil, true
}

func (c *chain) isExhausted() bool {
	const freeSteps, stepsPerByte = 4096, 32
	return c.steps > freeSteps+stepsPerByte*c.reach
}

// try follows every path from link i at a position, the greediest first.
func (c *chain) try(i, at int) {
	for ; i < len(c.links); i++ {
		c.starts[i] = at
		c.steps++
		c.reach = max(c.reach, at)
		l := &c.links[i]
		switch {
		case l.holds != nil:
			if !l.holds(c.text, at) {
				return
			}
		case l.set != nil:
			end := c.runEnd(l, at)
			for ; end > at+l.least && !c.isLongest && !c.isExhausted(); end-- {
				c.try(i+1, end)
			}
			if end != at+l.least {
				return
			}
			at = end
		default:
			wanted := c.textOf(l)
			if !strings.HasPrefix(c.text[at:], wanted) {
				return
			}
			at += len(wanted)
		}
	}
	c.arrive(at)
}

func (c *chain) runEnd(l *link, start int) int {
	end, limit := start, len(c.text)
	if l.most != unbounded {
		limit = min(limit, start+l.most)
	}
	for end < limit && l.set.has(c.text[end]) {
		end++
	}
	c.steps += end - start
	c.reach = max(c.reach, end)
	return end
}

func (c *chain) textOf(l *link) string {
	if l.group == 0 {
		return l.text
	}
	links := c.groups[l.group-1]
	return c.text[c.starts[links.Start]:c.starts[links.End]]
}

// arrive keeps the path that has just ended, if it is the longest so far.
func (c *chain) arrive(end int) {
	if len(c.best) > 0 && end <= c.best[0].End {
		return
	}
	c.starts[len(c.links)] = end
	c.best = append(c.best[:0], Span{c.starts[0], end})
	for _, links := range c.groups {
		c.best = append(c.best, Span{c.starts[links.Start], c.starts[links.End]})
	}
	c.isLongest = end == len(c.text) || !c.spansLines && c.text[end] == '\n'
}
