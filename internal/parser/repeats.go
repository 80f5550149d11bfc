package parser

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// A model repeats a few hundred lines thousands of times, with other names of values in them.
// Such a line is read once. From then on it only needs its operands.

// line is the text of an operation from its name on, which ends with the line or at its location.
type line struct {
	// key is that text without the names of operands, and then the start of the next token.
	key      []byte
	operands []ir.Ref
	// next is where the token after it is.
	next int
}

// parsedLine is what reading a line has given.
type parsedLine struct {
	key          []byte
	model        *ir.Op
	operandTypes []*ir.Type
}

// lineSlot is empty until a hash comes twice, so that a line that never repeats costs no memory.
type lineSlot struct {
	hash   uint64
	parsed *parsedLine
}

// readLine reads the operation that is next, from its name on, and appends it to block.
func (p *parser) readLine(block *ir.Block, results []ir.Ref) *ir.Op {
	if !p.scanLine() {
		return p.readForm(block, results)
	}
	hash := maphash.Bytes(recentSeed, p.line.key)
	slot := &p.lines[hash&uint64(len(p.lines)-1)]
	if slot.hash != hash {
		*slot = lineSlot{hash: hash}
		return p.readForm(block, results)
	}
	if slot.parsed != nil && bytes.Equal(slot.parsed.key, p.line.key) {
		return p.repeat(block, slot.parsed)
	}
	spent, start := p.spent, p.pos
	op := p.readForm(block, results)
	if p.spent <= spent+longestCached && p.fillsLine(op, start) {
		slot.parsed = &parsedLine{key: bytes.Clone(p.line.key), model: op, operandTypes: op.Operands().Types()}
	}
	return op
}

// scanLine fills p.line, and reports whether the line may be a whole operation.
func (p *parser) scanLine() bool {
	text := p.upTo('\n')
	if text == "" || strings.HasSuffix(text, "{\n") {
		return false
	}
	if strings.HasSuffix(text, ")\n") {
		text, _, _ = strings.Cut(text, " loc(")
	}
	l, at := &p.line, p.pos
	l.key, l.operands = l.key[:0], l.operands[:0]
	end := at + len(text)
	for {
		gap := strings.IndexByte(p.text[at:end], '%')
		if gap < 0 {
			break
		}
		sigil := at + gap
		l.key = append(l.key, p.text[at:sigil+1]...)
		at = p.optionalSuffixEnd(sigil)
		if at == sigil+1 {
			return false
		}
		l.operands = append(l.operands, ir.Ref{Name: p.text[sigil+1 : at], Pos: diag.At(sigil)})
	}
	// A form may look at one more token to see that it has ended.
	l.next = p.skipSpace(end)
	l.key = append(l.key, p.text[at:end]...)
	l.key = append(l.key, p.byteAt(l.next))
	l.key = append(l.key, p.text[l.next:p.identEnd(l.next)]...)
	return true
}

// isContextFree reports whether the text of op means the same wherever it stands.
// Bare names, and the forms of dialects that are only partly defined, do not.
func isContextFree(op *ir.Op) bool {
	hasFullName := op.Spelling&ir.BareName == 0 && op.Def.Dialect != op.Def.Name
	isFlat := len(op.Regions()) == 0 && len(op.Successors()) == 0
	return op.Has(ir.Local) && op.Def.Coverage >= ir.Partial && hasFullName && isFlat
}

// fillsLine reports whether op spans exactly the line at start, and its operands are the line's names in order.
func (p *parser) fillsLine(op *ir.Op, start int) bool {
	l := &p.line
	if !isContextFree(op) || p.formEnd != l.next || op.NumOperands() != len(l.operands) {
		return false
	}
	// Without a colon, the choice between the forms of two releases may have looked at later lines.
	if !strings.Contains(p.text[start:l.next], ":") {
		return false
	}
	for i, ref := range l.operands {
		v := op.Operand(i)
		// Two equal operands would not show the order in which the form takes them.
		isRepeated := slices.Contains(op.Operands()[:i].Values(), v)
		namesMember := p.byteAt(p.skipSpace(ref.Pos.Offset()+len("%")+len(ref.Name))) == '#'
		if isRepeated || namesMember || v != p.values.valueOrPlaceholder(ref.Name) || v.Type() == ir.Untyped {
			return false
		}
	}
	return true
}

// repeat makes the operation that the scanned line means.
func (p *parser) repeat(block *ir.Block, parsed *parsedLine) *ir.Op {
	pos := p.Pos()
	p.opPos = pos
	operands := make([]*ir.Value, 0, 8)
	for i, ref := range p.line.operands {
		operands = append(operands, p.resolve(ref, parsed.operandTypes[i]))
	}
	p.pos = p.line.next
	p.builder.Loc = ir.Loc{Pos: pos, Attr: p.trailingLocation()}
	p.builder.MoveTo(ir.AtEnd(block))
	return p.builder.CreateTwin(parsed.model, operands)
}
