package tosahistory

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

// HasInlineAttrs reports whether the text of a TOSA operation has `name(` or `name<`
// after its operands, which is how LLVM 24 writes attributes.
func HasInlineAttrs(def *ir.OpDef, ahead string) bool {
	if def.Regions > 0 || len(def.Results) == 0 {
		return false
	}
	for i := range len(ahead) {
		switch ahead[i] {
		case '/': // a comment, which is rare enough for the slower way
			mark := parser.FirstOf(ahead[i:], ":", "{", "@", "(", "<")
			return mark == "(" || mark == "<"
		case ':', '{', '@':
			return false
		case '(', '<':
			return true
		}
	}
	return false
}

// ParseInlineAttrs reads `%a, %b name(value) name<CASE> {attrs} : (A, B) -> R`.
func ParseInlineAttrs(r ir.Reader, s *ir.ParseState) {
	operands := r.Operands()
	for r.PeekKeyword() != "" {
		pos, name := r.Pos(), r.Keyword()
		slot := slotNamed(s.Def, name)
		switch {
		case slot >= 0 && s.Get(name) != nil:
			r.Failf(pos, "attribute '%s' occurs more than once in the attribute list", name)
		case slot >= 0:
			s.Set(name, readInlineValue(r, s.Def.Attrs[slot].Kind))
		case !r.Accept("(") || !r.Accept("false") || !r.Accept(")"):
			// A later flag that is off asks for what the operation has always done.
			r.Failf(pos, "'%s' has no attribute '%s' in LLVM %d", s.Def.Name, name, change.Newest)
		}
	}
	r.AttrDict(s)
	r.Expect(":")
	r.Signature(s, operands)
}

// slotNamed returns the slot of an attribute under the name that it has, or had since it was first written inline.
func slotNamed(def *ir.OpDef, name string) int {
	if slot := def.AttrSlot(name); slot >= 0 {
		return slot
	}
	for _, c := range RecentChanges() {
		if c.FormerAttr == name && slices.Contains(c.Ops, def.Name) {
			name = c.Attr
		}
	}
	return def.AttrSlot(name)
}

// readInlineValue reads `(value)` or `<CASE>`. Numbers and lists have the type that the slot asks for.
func readInlineValue(r ir.Reader, kind *ir.AttrConstraint) *ir.Attr {
	if kind.Enum != nil && r.At("<") {
		return r.AttrBody(kind.Enum.Name)
	}
	r.Expect("(")
	value := r.Attr()
	r.Expect(")")
	for _, convert := range []change.Conversion{change.ArrayOfList(ir.I64),
		change.ArrayOfList(ir.I32), change.Retyping(ir.I64, ir.I32)} {
		if typed := convert(value); typed != nil && kind.Holds(typed) {
			return typed
		}
	}
	return value
}

// inlineAttrsAdded: LLVM 24 writes the attributes of TOSA's operators after their operands.
var inlineAttrsAdded = change.Change{
	Ops:     []string{"tosa.*"},
	Spelled: func(f *change.Form) change.Era { return change.EraOf(false, f.Spelling&ir.InlineAttrs != 0) },
	Adopt: func(f *change.Form) {
		if f.Op.Def.Syntax == syntax.Functional || f.Op.Def == tosa.Const {
			f.Syntax = inlineSyntax{}
		}
	},
}

// inlineSyntax spells every attribute that has a slot, also one that a downgrade has added.
type inlineSyntax struct{}

// Bind implements ir.Syntax.
func (inlineSyntax) Bind(def *ir.OpDef) ir.Form {
	form := ir.Form{Read: ParseInlineAttrs, Write: writeInlineAttrs}
	for slot := range def.Attrs {
		form.Spelled.Add(slot)
	}
	return form
}

func writeInlineAttrs(w ir.Writer, op *ir.Op) {
	syntax.WriteOperands(w, op.Operands())
	for i, slot := range op.Def.Attrs {
		value := op.Attr(i)
		if value == slot.Default {
			continue
		}
		if slot.Kind != nil && slot.Kind.Enum != nil {
			w.Text(" " + slot.Name + "<" + value.Body() + ">")
			continue
		}
		w.Text(" " + slot.Name + "(")
		switch {
		case value.Is(ir.DenseArrayAttr):
			w.Text("[" + ir.JoinSizes(value.Ints(), ", ") + "]")
		case slot.Kind == ir.I32Value:
			w.Int(value.Int())
		default:
			w.Attr(value)
		}
		w.Text(")")
	}
	w.AttrDict(op)
	w.Text(" : ")
	w.Signature(op)
}
