package parser

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// This file decides what becomes of an operation that has no definition, or is in a form that its definition lacks.

// unknownDialect is the default dialect in the regions of an opaque operation.
const unknownDialect = "?"

// foreignState is what a parser keeps for such operations.
type foreignState struct {
	seen bool
	// made lists the operations of the attempts that are under way.
	made []*ir.Op
	// settled remembers how each operation that needed several attempts was read,
	// so that a further attempt at one around it does not repeat them.
	settled map[diag.Pos]opaqueReading
	// laterAliases are the texts that name an alias which is not defined yet.
	laterAliases []*ir.Text
	// guesses holds the names that were taken for declarations, in the order of the text, and opOf their operations.
	guesses map[string][]guess
	opOf    map[*ir.Text]*ir.Op
	// distinct holds the distinct attributes by their numbers.
	distinct map[int64]*ir.Attr
}

// opaqueReading is one way to read an opaque operation.
type opaqueReading struct {
	// unread, if set, says why its regions cannot be read as IR. They then stay text.
	unread error
}

func dialectOf(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}

// Admits reports whether an operation without a definition may pass through.
func Admits(name string, allowUnregistered bool) bool {
	return ir.IsCarried(name) && (allowUnregistered || ir.CoverageOf(dialectOf(name)) != ir.Vendor)
}

func (p *parser) admits(name string) bool { return Admits(name, p.options.AllowUnregistered) }

// unknownCustomOperation reads the rest of an operation whose name has no definition.
func (p *parser) unknownCustomOperation(s *ir.OpState, name string, results []ir.Ref) {
	isBare := !strings.Contains(name, ".")
	if isBare && p.region.defaultDialect == unknownDialect || !isBare && p.admits(name) {
		p.opaqueOperation(s, name, results)
		return
	}
	fault := diag.Errorf(s.Pos, "custom op '%s' is unknown%s", name, suggestOp(name))
	if !isBare && ir.IsCarried(name) {
		fault = fault.Notef(diag.NoPos, "--allow-unregistered-dialect lets it pass through as text; "+
			"for a form that other tools can read too, export the file with --mlir-print-op-generic")
	}
	panic(bailout{fault})
}

// unknownGenericDef returns the definition for a quoted name that has none.
func (p *parser) unknownGenericDef(pos diag.Pos, name string) *ir.OpDef {
	switch dialect := dialectOf(name); {
	case name == "":
		p.Failf(pos, "empty operation name is invalid")
	case p.admits(name) || name == dialect && p.options.AllowUnregistered:
	case !ir.IsCarried(name):
		p.Failf(pos, "unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations%s", name, dialect, suggestOp(name))
	default:
		p.Failf(pos, "operation being parsed with an unregistered dialect. If this is intended, please use -allow-unregistered-dialect to let '%s' pass through", name)
	}
	p.meetForeign()
	key := `"` + name // the name without quotes may mean something
	if p.defs[key] == nil {
		p.defs[key] = ir.DescribeUnregistered(name)
	}
	return p.defs[key]
}

// meetForeign notes an unknown operation. A stretch leaves those to the parser that has seen all that is before them.
func (p *parser) meetForeign() {
	if p.foreign.seen = true; p.isFork {
		p.Failf(p.Pos(), "an unknown operation is not read ahead")
	}
}

// sampledOperation reads an operation of which only the common forms are defined, and keeps any other as text.
func (p *parser) sampledOperation(s *ir.OpState, name string, results []ir.Ref) {
	if _, settled := p.foreign.settled[s.Pos]; !settled {
		failed := p.attempt(s, func() {
			if p.definedForm(s, name); !p.atOperationEnd(true) && p.byteAt(p.pos) != '%' && !ir.IsNameStart(p.peek()) && p.peek() != '"' {
				p.failHere("expected operation name in quotes")
			}
			for _, v := range s.Operands {
				p.requireSlotFor(v.Type(), s, s.Def.Operands)
			}
			for _, t := range s.Types {
				p.requireSlotFor(t, s, s.Def.Results)
			}
		})
		if failed == nil {
			return
		}
		// Only a token that was not expected tells of another form. Other faults, and those of the operations inside, are faults in any.
		if failed.opPos != s.Pos || !strings.HasPrefix(diag.List(failed.fault)[0].Message, "expected") {
			p.opPos = failed.opPos
			panic(bailout{failed.fault})
		}
		p.settle(s.Pos, opaqueReading{})
	}
	p.opaqueOperation(s, name, results)
}

// requireSlotFor fails at an unknown type that the definition does not take, though the whole dialect may.
func (p *parser) requireSlotFor(t *ir.Type, s *ir.OpState, slots []ir.Slot) {
	isUnknown := t.Kind() == ir.DialectType && syntax.TypeReader(t.Name()) == nil
	if isUnknown && !slices.ContainsFunc(slots, func(slot ir.Slot) bool { return slot.Type == nil || slot.Type.Holds(t) }) {
		p.Failf(s.Pos, "expected a known type")
	}
}

func (p *parser) settle(pos diag.Pos, how opaqueReading) {
	if p.foreign.settled == nil {
		p.foreign.settled = map[diag.Pos]opaqueReading{}
	}
	p.foreign.settled[pos] = how
}

// opaqueOperation reads all that follows the name of an operation as text with holes.
func (p *parser) opaqueOperation(s *ir.OpState, name string, results []ir.Ref) {
	if countOf(results) > maxOpaqueResults {
		p.Failf(s.Pos, "an unknown operation cannot have more than %d results", maxOpaqueResults)
	}
	p.meetForeign()
	how := p.foreign.settled[s.Pos]
	if how.unread == nil {
		failed := p.attempt(s, func() { p.readOpaque(s, name, results, how) })
		if failed == nil {
			return
		}
		if p.isMistake(failed, s) {
			p.opPos = failed.opPos
			panic(bailout{failed.fault})
		}
		how.unread = failed.fault
		p.settle(s.Pos, how)
	}
	p.readOpaque(s, name, results, how)
}

// isMistake tells a fault in a region that holds operations from text that only looked like one.
func (p *parser) isMistake(failed *setback, s *ir.OpState) bool {
	if failed.opPos == s.Pos {
		return false
	}
	start := failed.opPos.Offset()
	if p.byteAt(start) == '"' {
		start++
	}
	name := p.text[start:p.identEnd(start)]
	return strings.Contains(name, ".") && (ir.CoverageOf(dialectOf(name)) >= ir.Partial || !p.admits(name))
}

// finishForeign completes what had to wait for the end of the file.
func (p *parser) finishForeign(module *ir.Op) {
	for _, text := range p.foreign.laterAliases {
		for i, piece := range text.Pieces {
			if piece.Kind == ir.AliasPiece && piece.Attr == nil {
				text.Pieces[i].Attr = p.aliased(piece.Text)
			}
		}
	}
	if trailer := &p.resources.trailer; len(trailer.Mentioned)+len(trailer.Dialects)+len(trailer.External) > 0 {
		module.SetTrailer(trailer)
	}
	if p.foreign.seen {
		ir.SurveyUnregistered(module)
	}
}
