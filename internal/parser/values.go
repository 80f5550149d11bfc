package parser

import (
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

func (p *parser) define(ref ir.Ref, b binding) {
	if earlier := p.values.lookup(ref.Name); earlier.first != nil {
		panic(bailout{diag.Errorf(ref.Pos, "redefinition of SSA value '%%%s'", ref.Name).
			Notef(earlier.first.Loc().Pos, "previously defined here")})
	}
	p.values.bind(ref.Name, b)
	if p.foreign.guesses != nil && !p.region.isOrdered {
		p.reviseGuesses(ref.Name, b)
	}
	if len(p.values.forward) == 0 {
		return
	}
	for _, use := range p.values.forward[ref.Name] {
		if !use.placeholder.IsUsed() { // its user is not made yet, so we are inside that
			panic(bailout{diag.Errorf(use.Pos, "'%%%s' is used outside the region that defines it", ref.Name).
				Notef(ref.Pos, "defined here")})
		}
		value := p.result(b, use.Ref)
		if value.Type() != use.placeholder.Type() && !learnsType(value, use.placeholder.Type()) {
			panic(bailout{diag.Errorf(ref.Pos, "definition of SSA value '%%%s#%d' has type '%s'",
				ref.Name, use.Member, value.Type()).
				Notef(use.Pos, "previously used here with type '%s'", use.placeholder.Type())})
		}
		use.placeholder.ReplaceUses(value)
		use.noteDefinedLater()
	}
	delete(p.values.forward, ref.Name)
}

func (p *parser) result(b binding, ref ir.Ref) *ir.Value {
	if ref.Member >= b.count {
		p.Failf(ref.Pos, "reference to invalid result number")
	}
	return b.member(ref.Member)
}

func (p *parser) resolve(ref ir.Ref, t *ir.Type) *ir.Value {
	b := p.values.lookup(ref.Name)
	if b.first == nil && p.values.borrowed != nil {
		b = p.values.placeholderFor(ref.Name, t)
	}
	if b.first == nil {
		use := forwardUse{Ref: ref, placeholder: ir.Placeholder(t)}
		p.values.await(use)
		return use.placeholder
	}
	return p.typed(p.result(b, ref), ref, t)
}

func (s *valueScope) await(use forwardUse) {
	if s.forward == nil {
		s.forward = map[string][]forwardUse{}
	}
	s.forward[use.Name] = append(s.forward[use.Name], use)
}

// typed returns a value, which must have the type that a use gives it.
func (p *parser) typed(value *ir.Value, ref ir.Ref, t *ir.Type) *ir.Value {
	if value.Type() != t && !learnsType(value, t) {
		panic(bailout{diag.Errorf(ref.Pos, "use of value '%%%s' expects different type than prior uses: '%s' vs '%s'",
			ref.Name, t, value.Type()).
			Notef(value.Loc().Pos, "prior use here")})
	}
	return value
}

// learnsType reports whether a use fits a value because an opaque operation has left either type open.
func learnsType(v *ir.Value, used *ir.Type) bool {
	if v.Type() == ir.Untyped {
		v.SetType(used)
	}
	return v.Type() == used || used == ir.Untyped
}

// requireDefined fails at the first use of a name that the scope never defined.
func (p *parser) requireDefined() {
	var places []diag.Pos
	for _, uses := range p.values.forward {
		places = append(places, uses[0].Pos)
	}
	if places != nil {
		p.Failf(slices.Min(places), "use of undeclared SSA value name")
	}
}

func (p *parser) Operand() ir.Ref {
	if p.peek() != '%' {
		p.failHere("expected SSA operand")
	}
	end := p.suffixEnd(p.pos)
	ref := ir.Ref{Name: p.text[p.pos+1 : end], Pos: p.Pos()}
	p.advance(end)
	if p.peek() == '#' && isDigit(p.byteAt(p.pos+1)) {
		var err error
		ref.Member, err = strconv.Atoi(p.take(p.suffixEnd(p.pos))[1:])
		if err != nil {
			p.Failf(ref.Pos, "invalid SSA value result number")
		}
	}
	return ref
}

func (p *parser) OneOperand() []ir.Ref {
	p.refStack = append(p.refStack, p.Operand())
	return slices.Clip(p.refStack[len(p.refStack)-1:])
}

func (p *parser) Operands() []ir.Ref {
	first := len(p.refStack)
	for p.peek() == '%' {
		p.refStack = append(p.refStack, p.Operand())
		if p.peek() != ',' {
			break
		}
		if next := p.skipSpace(p.pos + 1); p.byteAt(next) == '%' {
			p.pos = next
		}
	}
	return slices.Clip(p.refStack[first:])
}

func (p *parser) Resolve(s *ir.ParseState, t *ir.Type, operands ...ir.Ref) {
	for _, ref := range operands {
		s.Operands = append(s.Operands, p.resolve(ref, t))
	}
}

func (p *parser) ResolveEach(s *ir.ParseState, types []*ir.Type, operands []ir.Ref) {
	if len(types) != len(operands) {
		p.Failf(p.opPos, "number of operands and types do not match: got %d operands and %d types",
			len(operands), len(types))
	}
	for i, ref := range operands {
		s.Operands = append(s.Operands, p.resolve(ref, types[i]))
	}
}

func (p *parser) Argument() ir.Argument {
	arg := ir.Argument{Ref: p.Operand()}
	p.Expect(":")
	arg.Type = p.Type()
	if p.peek() == '{' {
		arg.Attrs = p.Attr()
	}
	arg.Loc = p.trailingLocation()
	return arg
}
