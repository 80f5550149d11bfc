package parser

import (
	"strings"

	"tosa-opt/internal/ir"
)

// signature is the meaning of the text `(A, B) -> R`: its inputs, and then its results.
type signature struct {
	types         [6]*ir.Type
	inputs, count uint8
}

func (p *parser) Signature(s *ir.ParseState, operands []ir.Ref) {
	pos := p.Pos()
	inputs, results := p.signature()
	if len(inputs) != len(operands) {
		p.Expectedf(pos, "%d operand types but had %d", len(operands), len(inputs))
	}
	p.ResolveEach(s, inputs, operands)
	s.Types = append(s.Types, results...)
}

// signature returns slices that are valid until it is called again.
func (p *parser) signature() (inputs, results []*ir.Type) {
	if pos := p.Pos(); p.peek() != '(' {
		t := p.Type()
		if t.Kind() != ir.FunctionType {
			p.Expectedf(pos, "function type")
		}
		return t.Inputs(), t.Results()
	}
	// A known rest of a line is the whole signature, if it ends in a type that nothing can continue.
	line := p.upTo('\n')
	end, spent, known := p.pos+len(line), p.spent, p.signatures.slotFor(line)
	if m := &known.meaning; known.text == line && line != "" {
		p.advance(end)
		return m.types[:m.inputs], m.types[m.inputs:m.count]
	}
	inputs = p.parenthesizedTypes()
	p.Expect("->")
	results = p.ResultTypes()
	if m := &known.meaning; strings.HasSuffix(line, ">\n") && !strings.HasSuffix(line, "->\n") &&
		!strings.Contains(line, "//") &&
		p.pos == p.skipSpace(end) && p.spent <= spent+longestCached && len(inputs)+len(results) <= len(m.types) {
		known.text, m.inputs, m.count = line, uint8(len(inputs)), uint8(len(inputs)+len(results))
		copy(m.types[copy(m.types[:], inputs):], results)
	}
	return inputs, results
}
