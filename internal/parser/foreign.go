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
	// modes remembers how each operation that needed several attempts was read,
	// so that a further attempt at one around it does not repeat them.
	modes map[diag.Pos]opaqueReading
	// laterAliases are the texts that name an alias which is not defined yet.
	laterAliases []*ir.Text
	// guesses holds the names that were taken for declarations, in the order of the text, and opOf their operations.
	guesses map[string][]guess
	opOf    map[*ir.Text]*guessingOp
	// revised are those in which a guess has turned out to be an operand.
	revised []*guessingOp
	// typeBodies holds the first spelling of each unknown type, by its text without spaces after commas.
	typeBodies map[string]string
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
func (p *parser) unknownCustomOperation(s *ir.ParseState, name string, results []ir.Ref) {
	isBare := !strings.Contains(name, ".")
	// An operation called loc would read back as the location of the one before it.
	if isBare && p.region.defaultDialect == unknownDialect && name != "loc" || !isBare && p.admits(name) {
		p.opaqueOperation(s, name, results)
		return
	}
	failure := diag.Errorf(s.Pos, "custom op '%s' is unknown%s", name, suggestOp(name))
	if !isBare && ir.IsCarried(name) {
		failure = failure.Notef(diag.NoPos, "--allow-unregistered-dialect lets it pass through as text; "+
			"for a form that other tools can read too, export the file with --mlir-print-op-generic")
	}
	panic(bailout{failure})
}

// unknownGenericDef returns the definition for a quoted name that has none.
func (p *parser) unknownGenericDef(pos diag.Pos, name string) *ir.OpDef {
	switch dialect := dialectOf(name); {
	case name == "":
		p.Failf(pos, "empty operation name is invalid")
	case p.admits(name) || name == dialect && p.options.AllowUnregistered:
	case !ir.IsCarried(name):
		p.Failf(pos, "unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations%s",
			name, dialect, suggestOp(name))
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

// meetForeign notes an unknown operation.
func (p *parser) meetForeign() {
	p.foreign.seen = true
	p.requireMainParser()
}

// requireMainParser is for text whose meaning depends on all before it.
// A speculative worker stops here, and the main parser reads the chunk again.
func (p *parser) requireMainParser() {
	if p.isFork {
		p.Failf(p.Pos(), "this is not read ahead")
	}
}

// sampledOperation reads an operation of which only the common forms are defined, and keeps any other as text.
func (p *parser) sampledOperation(s *ir.ParseState, name string, results []ir.Ref) {
	if _, settled := p.foreign.modes[s.Pos]; !settled {
		failed := p.attempt(s, func() {
			p.definedForm(s, name)
			if !p.atOperationEnd(true) && p.byteAt(p.pos) != '%' && !ir.IsNameStart(p.peek()) && p.peek() != '"' {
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
		// Fall back to text only on an unexpected token in this operation; report any other error.
		if failed.opPos != s.Pos || diag.List(failed.failure)[0].Kind != diag.UnexpectedToken {
			p.opPos = failed.opPos
			panic(bailout{failed.failure})
		}
		p.memoizeMode(s.Pos, opaqueReading{})
	}
	p.opaqueOperation(s, name, results)
}

// requireSlotFor fails at an unknown type that the definition does not take, though the whole dialect may.
func (p *parser) requireSlotFor(t *ir.Type, s *ir.ParseState, slots []ir.Slot) {
	isUnknown := t.Kind() == ir.DialectType && syntax.TypeReader(t.Name()) == nil
	if isUnknown && !slices.ContainsFunc(slots, func(slot ir.Slot) bool {
		return slot.Type == nil || slot.Type.Holds(t)
	}) {
		p.Expectedf(s.Pos, "a known type")
	}
}

func (p *parser) memoizeMode(pos diag.Pos, how opaqueReading) {
	if p.foreign.modes == nil {
		p.foreign.modes = map[diag.Pos]opaqueReading{}
	}
	p.foreign.modes[pos] = how
}

// opaqueOperation reads all that follows the name of an operation as text with holes.
func (p *parser) opaqueOperation(s *ir.ParseState, name string, results []ir.Ref) {
	if countOf(results) > maxOpaqueResults {
		p.Failf(s.Pos, "an unknown operation cannot have more than %d results", maxOpaqueResults)
	}
	p.meetForeign()
	how := p.foreign.modes[s.Pos]
	if how.unread == nil {
		failed := p.attempt(s, func() { p.readOpaque(s, name, results, how) })
		if failed == nil {
			return
		}
		if p.isMistake(failed, s) {
			p.opPos = failed.opPos
			panic(bailout{failed.failure})
		}
		how.unread = failed.failure
		p.memoizeMode(s.Pos, how)
	}
	p.readOpaque(s, name, results, how)
}

// isMistake tells an error in a region that holds operations from text that only looked like one.
func (p *parser) isMistake(failed *parseFailure, s *ir.ParseState) bool {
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
	for _, revised := range p.foreign.revised {
		revised.op.SetOperands(append(revised.op.Operands().Values(), revised.laterOperands...)...)
	}
	if p.foreign.seen {
		ir.SurveyUnregistered(module)
	}
}
