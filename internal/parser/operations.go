package parser

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// operation reads one operation and appends it to block.
func (p *parser) operation(block *ir.Block) {
	refs, types := len(p.refStack), len(p.typeStack)
	start, results := p.Pos(), p.resultNames()
	op := p.readLine(block, results)
	if outline := p.options.Outline; outline != nil {
		outline.Operations[op] = Extent{start.Offset(), p.pos}
	}
	p.bindResults(start, op, results)
	p.refStack, p.typeStack = p.refStack[:refs], p.typeStack[:types]
}

// readForm reads an operation from its name on, token by token, and appends it to block.
func (p *parser) readForm(block *ir.Block, results []ir.Ref) *ir.Op {
	pos, s := p.Pos(), p.freshState()
	p.opPos, s.Pos = pos, pos
	switch c := p.peek(); {
	case c == '"':
		p.genericOperation(s)
	case ir.IsNameStart(c):
		p.customOperation(s, results)
	default:
		p.failHere("expected operation name in quotes")
	}
	p.formEnd = p.pos
	p.builder.Loc = ir.Loc{Pos: pos, Attr: p.trailingLocation()}
	p.builder.MoveTo(ir.AtEnd(block))
	op := p.builder.Create(s.Def, s.OperationState)
	op.Spelling = s.Spelling
	if op.IsOpaque() {
		p.foreign.noteMade(op)
	}
	return op
}

// freshState returns an empty state. There is one for each depth, so that its slices are reused.
func (p *parser) freshState() *ir.ParseState {
	for len(p.states) <= p.depth {
		p.states = append(p.states, &ir.ParseState{})
	}
	s := p.states[p.depth]
	*s = ir.ParseState{
		OperationState: ir.OperationState{
			Operands: s.Operands[:0], Types: s.Types[:0], Attrs: s.Attrs[:0],
		}, Pending: s.Pending,
	}
	return s
}

// resultNames reads `%a, %b:2 =`, if that is next. Each Member is the number of results that the name stands for.
func (p *parser) resultNames() []ir.Ref {
	first := len(p.refStack)
	if p.peek() != '%' {
		return nil
	}
	for more := true; more; more = p.Accept(",") {
		name := p.Operand()
		name.Member = 1
		if p.Accept(":") {
			name.Member = int(int32(p.Int()))
			if name.Member < 1 {
				p.Expectedf(name.Pos, "named operation to have at least 1 result")
			}
		}
		p.refStack = append(p.refStack, name)
	}
	if !p.Accept("=") {
		p.failHere("expected '=' after SSA name")
	}
	return p.refStack[first:]
}

func (p *parser) bindResults(pos diag.Pos, op *ir.Op, names []ir.Ref) {
	total := countOf(names)
	if total > 0 && op.NumResults() == 0 {
		p.Failf(pos, "cannot name an operation with no results")
	}
	if total > 0 && total != op.NumResults() {
		p.Failf(pos, "operation defines %d results but was provided %d to bind", op.NumResults(), total)
	}
	next := 0
	for _, name := range names {
		p.define(name, binding{op.Result(next), name.Member})
		next += name.Member
	}
}

// lookup returns the definition for a name as it is written, or nil.
func (p *parser) lookup(name string) *ir.OpDef {
	def, known := p.defs[name]
	if !known {
		def = p.options.Lookup(name)
		p.defs[name] = def
	}
	return def
}

// bareDef returns the definition for a name without a dialect, or nil.
func (p *parser) bareDef(name string) *ir.OpDef {
	if p.region.defaultDialect == unknownDialect {
		return nil
	}
	if def := p.lookup(p.region.defaultDialect + "." + name); def != nil {
		return def
	}
	return p.lookup(name)
}

func (p *parser) customOperation(s *ir.ParseState, results []ir.Ref) {
	name := p.Keyword()
	s.Spelling = ir.CustomForm
	if strings.Contains(name, ".") {
		s.Def = p.lookup(name)
	} else {
		s.Def, s.Spelling = p.bareDef(name), ir.CustomForm|ir.BareName
	}
	switch {
	case s.Def == nil:
		p.unknownCustomOperation(s, name, results)
	case s.Def.Coverage < ir.Partial && p.admits(s.Def.Name):
		p.sampledOperation(s, name, results)
	default:
		p.definedForm(s, name)
	}
}

func countOf(results []ir.Ref) (count int) {
	for _, name := range results {
		count += name.Member
	}
	return count
}

func (p *parser) definedForm(s *ir.ParseState, name string) {
	if p.options.OtherSyntax != nil {
		if read := p.options.OtherSyntax(s, p.text[p.pos:]); read != nil {
			read(p, s)
			return
		}
	}
	if s.Def.Syntax == nil {
		p.Failf(s.Pos, "custom op '%s' has no custom assembly form", name)
	}
	s.Def.Form().Read(p, s)
}

func suggestOp(name string) string {
	var names []string
	for _, def := range ir.Definitions() {
		if strings.HasPrefix(name, def.Dialect+".") {
			names = append(names, def.Name)
		}
	}
	return diag.DidYouMean("", name, names)
}

// genericOperation reads `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.
func (p *parser) genericOperation(s *ir.ParseState) {
	s.Def, s.Spelling = p.genericDef(p.Pos(), p.Quoted()), ir.GenericForm
	operands := syntax.ReadOperandsIn(p, "(", ")")
	if p.peek() == '[' {
		p.List("[", "]", func() { p.Successor(s) })
	}
	if p.Accept("<") {
		s.Spelling |= ir.WithProperties
		if s.Def.Traits&ir.Unregistered != 0 {
			s.Set(ir.PropertiesSlot, p.Attr())
		} else {
			p.AttrDict(s)
		}
		p.Expect(">")
	}
	s.Regions = []*ir.Region{}
	if p.peek() == '(' {
		p.List("(", ")", func() { p.Region(s) })
	}
	p.AttrDict(s)
	if !p.Accept(":") {
		p.failHere("expected ':' followed by operation type")
	}
	p.Signature(s, operands)
}

func (p *parser) genericDef(pos diag.Pos, name string) *ir.OpDef {
	// Only a custom form can leave out its dialect. LLVM 13 had no dialect for modules and functions, nor func.func.
	if def := p.lookup(name); def != nil &&
		(strings.Contains(name, ".") || def.Name == name && p.region.defaultDialect != "func") {
		return def
	}
	return p.unknownGenericDef(pos, name)
}
