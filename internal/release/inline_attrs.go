package release

import (
	"tosa-opt/internal/ir"
)

// hasInlineAttrs reports whether the text of a TOSA operation has `name(` or `name<`
// behind its operands, which is how releases after the current one write attributes.
func hasInlineAttrs(def *ir.OpDef, ahead string) bool {
	if def.Regions > 0 || len(def.Results) == 0 {
		return false
	}
	for i := range len(ahead) {
		switch ahead[i] {
		case ':', '{', '@':
			return false
		case '(', '<':
			return true
		}
	}
	return false
}

// parseInlineAttrs reads `%a, %b name(value) name<CASE> {attrs} : (A, B) -> R`.
func parseInlineAttrs(r ir.Reader, s *ir.OpState) {
	operands := r.Operands()
	s.Attrs = make([]*ir.Attr, len(s.Def.Attrs))
	for r.PeekKeyword() != "" {
		pos, name := r.Pos(), r.Keyword()
		slot := s.Def.AttrSlot(name)
		switch {
		case slot >= 0 && s.Attrs[slot] != nil:
			r.Failf(pos, "attribute '%s' occurs more than once in the attribute list", name)
		case slot >= 0:
			s.Attrs[slot] = readInlineValue(r, s.Def.Attrs[slot].Kind)
		case !r.Accept("(") || !r.Accept("false") || !r.Accept(")"):
			// A later flag that is off asks for what the operation has always done.
			r.Failf(pos, "'%s' has no attribute '%s' in LLVM %d", s.Def.Name, name, Current)
		}
	}
	r.AttrDict(s)
	r.Expect(":")
	r.Signature(s, operands)
}

// readInlineValue reads `(value)` or `<CASE>`. Numbers and lists have the type that the slot asks for.
func readInlineValue(r ir.Reader, kind *ir.AttrConstraint) *ir.Attr {
	if kind.Enum != nil && r.At("<") {
		return r.AttrBody(kind.Enum.Name)
	}
	r.Expect("(")
	value := r.Attr()
	r.Expect(")")
	for _, convert := range []conversion{arrayOfList(ir.I64), arrayOfList(ir.I32), retyping(ir.I64, ir.I32)} {
		if typed := convert(value); typed != nil && kind.Holds(typed) {
			return typed
		}
	}
	return value
}
