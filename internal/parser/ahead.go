package parser

import (
	"maps"
	"runtime"
	"runtime/debug"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

const (
	functionStart = "func.func "
	resultStart   = "%"
	// shortestChunk is the least text that is worth a core of its own.
	shortestChunk = 128 << 10
)

// lookahead is how far a parser has got with sharing its text.
type lookahead uint8

const (
	beforeFunctions lookahead = iota
	inLongFunction            // no other function is in sight, so the operations of this one are to be shared
	shared
)

// speculativeChunk is a run of functions, or of the operations of a long one, that another core reads while this
// one is still before it. Where it starts is a guess, from how a line begins. So it counts only if this parser arrives
// at that very byte, in the same block, and the other found no error; otherwise the text is read again.
type speculativeChunk struct {
	start  int
	block  *ir.Block
	reader *parser
	ops    chan *ir.Block // yields nil after a failure
}

// member reads the next operation of a block, or takes over a chunk that begins there.
func (p *parser) member(block *ir.Block) {
	switch {
	case p.lookahead == beforeFunctions && p.depth <= 1 && strings.HasPrefix(p.text[p.pos:], functionStart):
		p.readAhead(block, functionStart, shortestChunk)
		if p.chunks == nil {
			p.lookahead = inLongFunction
		}
	case p.lookahead == inLongFunction && p.peek() == resultStart[0]:
		p.readAhead(block, resultStart, len(p.text))
	}
	for len(p.chunks) > 0 && p.chunks[0].start <= p.pos {
		s := p.chunks[0]
		p.chunks = p.chunks[1:]
		if s.start == p.pos && s.block == block && p.adopt(s) {
			return
		}
	}
	p.operation(block)
}

// readAhead shares the rest of the text among the cores, at lines that are indented as this one is and have
// the same opening.
func (p *parser) readAhead(block *ir.Block, opening string, reach int) {
	p.lookahead = shared
	rest := len(p.text) - p.pos
	count := min(runtime.GOMAXPROCS(0), rest/shortestChunk)
	line := "\n" + p.text[len(strings.TrimRight(p.text[:p.pos], " \t")):p.pos] + opening
	end := len(p.text)
	for i := count - 1; i > 0; i-- {
		from := p.pos + i*(rest/count)
		if found := strings.Index(p.text[from:min(from+reach, end)], line); found >= 0 {
			s := speculativeChunk{from + found + len(line) - len(opening), block, p.fork(), make(chan *ir.Block, 1)}
			go s.read(opening, end)
			p.chunks, end = append([]speculativeChunk{s}, p.chunks...), s.start
		}
	}
}

// fork returns a parser that knows the aliases that p knows now, and none of its values.
func (p *parser) fork() *parser {
	other := newParser(diag.Part{Source: p.source, Start: p.pos, End: len(p.text)}, p.options)
	other.typeAliases, other.attrAliases, other.resources = maps.Clone(p.typeAliases), maps.Clone(p.attrAliases), p.resources
	other.depth = p.depth
	other.region.defaultDialect = p.region.defaultDialect
	other.lookahead = shared
	other.values.forgotten, other.values.borrowed = map[string]bool{}, &valueScope{}
	other.isFork = true
	return other
}

func (s speculativeChunk) read(opening string, end int) {
	debug.SetPanicOnFault(true) // a mapped input may be cut short
	var ops *ir.Block
	defer func() {
		_ = recover() // whatever it was, reading the text again will meet it
		s.ops <- ops
	}()
	p := s.reader
	goesOn := func() bool { return strings.HasPrefix(p.text[p.pos:], opening) }
	if opening == resultStart {
		goesOn = func() bool { return p.peek() != '}' && p.peek() != '^' }
	}
	block := p.builder.NewBlock(nil)
	for p.pos = s.start; p.pos < end && goesOn(); {
		p.operation(block)
	}
	ops = block
}

// adopt takes over the operations of a chunk, if they are what this parser would have read.
//
// The worker began with no values, so it has a placeholder for each name that it borrowed, and a list
// of the names that it defined. The chunk means the same here if each borrowed name is defined with the
// placeholder's type, and no other name is defined yet. Otherwise nothing is changed, and the caller reads on.
func (p *parser) adopt(s speculativeChunk) bool {
	ops, later := <-s.ops, s.reader.values
	consecutive := p.values.takeConsecutive(later)
	if ops == nil || s.reader.region.labels != nil || !p.values.continuesAs(later) {
		return false
	}
	for name, b := range later.borrowed.all {
		p.values.lookup(name).first.TakeUses(b.first)
	}
	p.values.numbered[0].appendAll(consecutive)
	for name, b := range later.all {
		p.values.bind(name, b)
	}
	s.block.Absorb(ops)
	maps.Copy(p.laterLocations, s.reader.laterLocations)
	p.pos = s.reader.pos
	p.spent += s.reader.spent
	p.sawLocation = p.sawLocation || s.reader.sawLocation
	return true
}

// continuesAs reports whether s defines what a later part has used, with the same types, and nothing that
// it has defined.
func (s *valueScope) continuesAs(later *valueScope) bool {
	for name, placeholder := range later.borrowed.all {
		if v := s.lookup(name).first; v == nil || v.Type() != placeholder.first.Type() {
			return false
		}
	}
	for name := range later.forgotten {
		if s.lookup(name).first != nil {
			return false
		}
	}
	for name := range later.all {
		if s.lookup(name).first != nil {
			return false
		}
	}
	return len(s.forward) == 0 && s.openRegions == 0
}

// takeConsecutive removes and returns the numbered values of later, if they directly follow those of s.
// Such names cannot clash.
func (s *valueScope) takeConsecutive(later *valueScope) (taken numberedValues) {
	own, next := &s.numbered[0], &later.numbered[0]
	if s.hasStrayNumbers || own.count == 0 || next.first != own.first+len(own.values) {
		return taken
	}
	taken = *next
	*next = numberedValues{}
	return taken
}

func (n *numberedValues) appendAll(next numberedValues) {
	n.values = append(n.values, next.values...)
	n.count += next.count
}
