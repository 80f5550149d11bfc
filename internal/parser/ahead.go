package parser

import (
	"maps"
	"runtime"
	"strings"

	"tosa-opt/internal/ir"
)

const (
	functionStart = "func.func "
	// shortestStretch is the least text that is worth a core of its own.
	shortestStretch = 128 << 10
)

// stretch is a run of functions that another core reads while this one is still before it.
// Where it starts is a guess, from how a line begins. So it counts only if this parser arrives
// at that very byte, in the same block, and the other found no fault; otherwise the text is read again.
type stretch struct {
	start     int
	block     *ir.Block
	reader    *parser
	functions chan *ir.Block // yields nil after a fault
}

// member reads the next operation of a block, or takes over a stretch that begins there.
func (p *parser) member(block *ir.Block) {
	if p.peek() == 'f' && !p.lookedAhead && p.depth <= 1 && strings.HasPrefix(p.text[p.pos:], functionStart) {
		p.lookedAhead = true
		p.readAhead(block)
	}
	for len(p.stretches) > 0 && p.stretches[0].start <= p.pos {
		s := p.stretches[0]
		if p.stretches = p.stretches[1:]; s.start == p.pos && s.block == block && p.adopt(s) {
			return
		}
	}
	p.operation(block)
}

func (p *parser) adopt(s stretch) bool {
	functions := <-s.functions
	if functions == nil {
		return false
	}
	for op := range functions.Ops() {
		s.block.Insert(op, nil)
	}
	maps.Copy(p.laterLocations, s.reader.laterLocations)
	p.pos, p.spent = s.reader.pos, p.spent+s.reader.spent
	return true
}

// readAhead shares the rest of the text among the cores, at lines that are indented as this one is and begin a function.
func (p *parser) readAhead(block *ir.Block) {
	rest := len(p.text) - p.pos
	count := min(runtime.GOMAXPROCS(0), rest/shortestStretch)
	opening := "\n" + p.text[len(strings.TrimRight(p.text[:p.pos], " \t")):p.pos] + functionStart
	end := len(p.text)
	for i := count - 1; i > 0; i-- {
		from := p.pos + i*(rest/count)
		if found := strings.Index(p.text[from:min(from+shortestStretch, end)], opening); found >= 0 {
			s := stretch{from + found + len(opening) - len(functionStart), block, p.fork(), make(chan *ir.Block, 1)}
			go s.read(end)
			p.stretches, end = append([]stretch{s}, p.stretches...), s.start
		}
	}
}

// fork returns a parser that knows the aliases that p knows now.
func (p *parser) fork() *parser {
	other := newParser(p.source, p.text, p.options)
	other.typeAliases, other.attrAliases, other.resources = maps.Clone(p.typeAliases), maps.Clone(p.attrAliases), p.resources
	other.depth, other.region.defaultDialect, other.lookedAhead = p.depth, p.region.defaultDialect, true
	return other
}

func (s stretch) read(end int) {
	var functions *ir.Block
	defer func() {
		_ = recover() // whatever it was, reading the text again will meet it
		s.functions <- functions
	}()
	p := s.reader
	block := p.builder.NewBlock(nil)
	for p.pos = s.start; p.pos < end && strings.HasPrefix(p.text[p.pos:], functionStart); {
		p.operation(block)
	}
	functions = block
}
