package parser

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// parseFailure is why an attempt at reading failed.
type parseFailure struct {
	failure error
	opPos   diag.Pos // of the innermost operation that was being read
}

// attempt calls read for the rest of the operation s. If that fails, it leaves the parser, s and the IR as they were.
func (p *parser) attempt(s *ir.ParseState, read func()) (failed *parseFailure) {
	scanner, values, region, depth, before := p.scanner, p.values, p.region, p.depth, *s
	openRegions := values.openRegions
	opened := len(values.inner)
	made := len(p.foreign.made)
	watching := p.builder.OnInsert
	p.builder.OnInsert = func(op *ir.Op) { p.foreign.made = append(p.foreign.made, op) }
	defer func() {
		p.builder.OnInsert = watching
		failure := errorOf(recover())
		if failure == nil {
			if watching == nil {
				p.foreign.made = p.foreign.made[:0]
			}
			return
		}
		failed = &parseFailure{failure, p.opPos}
		for _, op := range p.foreign.made[made:] {
			op.SetOperands()
		}
		p.foreign.made = p.foreign.made[:made]
		values.close(opened)
		values.openRegions = openRegions
		values.forgetUsesFrom(diag.At(scanner.pos))
		p.scanner, p.values, p.region, p.depth, p.opPos, *s = scanner, values, region, depth, s.Pos, before
	}()
	read()
	return nil
}

func (s *valueScope) forgetUsesFrom(pos diag.Pos) {
	for name, uses := range s.forward {
		s.forward[name] = slices.DeleteFunc(uses, func(use forwardUse) bool { return use.Pos >= pos })
		if len(s.forward[name]) == 0 {
			delete(s.forward, name)
		}
	}
}
