package change

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Form is an operation on its way from one release's spelling to another's. Changes
// edit the form, and the operation takes it over at the end. An operation that is
// being read is not verified yet, so no method assumes that an operand or a result exists.
type Form struct {
	*Editor
	Op       *ir.Op
	Name     string
	Spelling ir.Spelling
	Syntax   ir.Syntax // if not that of the operation
	Operands []*ir.Value
	Attrs    []ir.NamedAttr // without those that have their defaults
	Edited   []string       // the names of those that changes have set or removed
}

// GenericForm is the syntax of an operation that has no custom form.
var GenericForm = &syntax.Irregular{}

// Load makes f the form of op.
func (f *Form) Load(op *ir.Op) {
	f.Op, f.Name, f.Spelling, f.Syntax = op, op.Name(), op.Spelling, nil
	f.Operands, f.Attrs = f.Operands[:0], append(f.Attrs[:0], op.Discardable().Entries()...)
	f.Edited = f.Edited[:0]
	for i := range op.NumOperands() {
		f.Operands = append(f.Operands, op.Operand(i))
	}
	for i := range op.Def.Attrs {
		if slot := &op.Def.Attrs[i]; op.HasAttr(i) && op.Attr(i) != slot.Default {
			f.Attrs = append(f.Attrs, ir.NamedAttr{Name: slot.Name, Value: op.Attr(i)})
		}
	}
	f.Enter(op)
}

// Commit gives the operation the operands and attributes of f, under a definition.
func (f *Form) Commit(def *ir.OpDef) {
	if !f.HasOperandsOfOp() {
		first := len(f.Dropped)
		for i := range f.Op.NumOperands() {
			f.Dropped = append(f.Dropped, f.Op.Operand(i))
		}
		f.Op.SetOperands(f.Operands...)
		unused := slices.DeleteFunc(f.Dropped[first:], (*ir.Value).IsUsed)
		f.Dropped = f.Dropped[:first+len(unused)]
	}
	f.Op.Rebuild(def, f.Attrs)
}

// HasOperandsOfOp reports whether no change has touched the operands.
func (f *Form) HasOperandsOfOp() bool {
	return slices.EqualFunc(f.Op.Operands(), f.Operands, func(use ir.Use, v *ir.Value) bool { return use.Value() == v })
}

// Attr returns an attribute, or nil.
func (f *Form) Attr(name string) *ir.Attr {
	for _, entry := range f.Attrs {
		if entry.Name == name {
			return entry.Value
		}
	}
	return nil
}

// Take removes an attribute and returns it, or nil.
func (f *Form) Take(name string) *ir.Attr {
	value := f.Attr(name)
	if value != nil {
		f.Set(name, nil)
	}
	return value
}

// Set gives an attribute a value; nil removes it.
func (f *Form) Set(name string, value *ir.Attr) {
	f.Attrs = slices.DeleteFunc(f.Attrs, func(entry ir.NamedAttr) bool { return entry.Name == name })
	f.Edited = append(f.Edited, name)
	if value != nil {
		f.Attrs = append(f.Attrs, ir.NamedAttr{Name: name, Value: value})
	}
}

// Result stands for the first result where the index of an operand is expected.
const Result = -1

// TypeAt returns the type of an operand or of the result, or ir.None if there is no such value.
func (f *Form) TypeAt(operand int) *ir.Type {
	switch {
	case operand == Result && f.Op.NumResults() > 0:
		return f.Op.Type()
	case operand != Result && operand < len(f.Operands):
		return f.Operands[operand].Type()
	default:
		return ir.None
	}
}

// WasReplaced reports whether the operation was read as one that a later release replaced by it.
func (f *Form) WasReplaced() bool { return f.Op.Spelling&ir.FormerOp != 0 }

// MarkReplaced makes WasReplaced true.
func (f *Form) MarkReplaced() { f.Op.Spelling |= ir.FormerOp }
