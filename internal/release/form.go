package release

import (
	"slices"

	"tosa-opt/internal/ir"
)

// form is an operation on its way from one release's spelling to another's. Changes
// edit the form, and the operation takes it over at the end. An operation that is
// being read is not verified yet, so no method assumes that an operand or a result exists.
type form struct {
	*editor
	op       *ir.Op
	name     string
	spelling ir.Spelling
	syntax   *ir.Syntax // if not that of the operation
	operands []*ir.Value
	attrs    []ir.NamedAttr // without those that have their defaults
	edited   []string       // the names of those that changes have set or removed
}

// genericForm is the syntax of an operation that has no custom form.
var genericForm = &ir.Syntax{}

// load makes f the form of op.
func (f *form) load(op *ir.Op) {
	f.op, f.name, f.spelling, f.syntax = op, op.Name(), op.Spelling, nil
	f.operands, f.attrs = f.operands[:0], append(f.attrs[:0], op.Discardable().Entries()...)
	f.edited = f.edited[:0]
	for i := range op.NumOperands() {
		f.operands = append(f.operands, op.Operand(i))
	}
	for i := range op.Def.Attrs {
		if slot := &op.Def.Attrs[i]; op.HasAttr(i) && op.Attr(i) != slot.Default {
			f.attrs = append(f.attrs, ir.NamedAttr{Name: slot.Name, Value: op.Attr(i)})
		}
	}
	f.standAt(op)
}

// commit gives the operation the operands and attributes of f, under a definition.
func (f *form) commit(def *ir.OpDef) {
	if !f.hasOperandsOfOp() {
		before := f.op.Operands().Values()
		f.op.SetOperands(f.operands...)
		f.dropped = append(f.dropped, slices.DeleteFunc(before, (*ir.Value).IsUsed)...)
	}
	f.op.Rebuild(def, f.attrs)
}

func (f *form) hasOperandsOfOp() bool {
	return slices.EqualFunc(f.op.Operands(), f.operands, func(use ir.Use, v *ir.Value) bool { return use.Value() == v })
}

// attr returns an attribute, or nil.
func (f *form) attr(name string) *ir.Attr {
	for _, entry := range f.attrs {
		if entry.Name == name {
			return entry.Value
		}
	}
	return nil
}

// take removes an attribute and returns it, or nil.
func (f *form) take(name string) *ir.Attr {
	value := f.attr(name)
	if value != nil {
		f.set(name, nil)
	}
	return value
}

// set gives an attribute a value; nil removes it.
func (f *form) set(name string, value *ir.Attr) {
	f.attrs = slices.DeleteFunc(f.attrs, func(entry ir.NamedAttr) bool { return entry.Name == name })
	f.edited = append(f.edited, name)
	if value != nil {
		f.attrs = append(f.attrs, ir.NamedAttr{Name: name, Value: value})
	}
}

// result stands for the first result where the index of an operand is expected.
const result = -1

// typeAt returns the type of an operand or of the result, or ir.None if there is no such value.
func (f *form) typeAt(operand int) *ir.Type {
	switch {
	case operand == result && f.op.NumResults() > 0:
		return f.op.Type()
	case operand != result && operand < len(f.operands):
		return f.operands[operand].Type()
	default:
		return ir.None
	}
}

// standsIn reports whether the operation was read as one that the current release lacks.
func (f *form) standsIn() bool { return f.op.Spelling&ir.StandIn != 0 }

func (f *form) markStandIn() { f.op.Spelling |= ir.StandIn }
