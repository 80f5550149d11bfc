package syntax

import "tosa-opt/internal/ir"

// Directive is a piece of a custom form that formats call by name, with slots as its arguments.
type Directive struct {
	Name string
	Read func(r ir.Reader, s *ir.ParseState, args []Arg)
	// Write is nil if the directive has no text.
	Write func(w ir.Writer, op *ir.Op, args []Arg)
	// Ahead reports whether the text of the directive is next. With it, the directive can begin a group.
	Ahead func(ir.Reader) bool
	// OwnSpace says that Write puts any space in front of its text itself.
	OwnSpace bool
	// Completes says that Read gives the operation all its operands and result types.
	Completes bool
	// Derive stands in place of all the above in a directive that wraps an argument of type(...).
	// Given the type that is written, it returns that of its argument, or nil if there is none.
	Derive func(*ir.Type) *ir.Type
}

type role uint8

const (
	operandRole role = iota
	resultRole
	attrRole
)

// wholeList is the slot of `operands` and `results`.
const wholeList = -1

// Arg is an argument of a directive: an attribute, or some operands or results.
type Arg struct {
	*ir.AttrSlot // of an attribute

	role       role
	slot       int
	pending    int
	isOne      bool
	derivation *Directive
}

// Attr returns the attribute that a names, or its default, or nil.
func (a Arg) Attr(op *ir.Op) *ir.Attr { return op.Attr(a.slot) }

// Set gives the attribute that a names a value.
func (a Arg) Set(s *ir.ParseState, value *ir.Attr) { s.Set(a.Name, value) }

// Operands returns the operands that a names.
func (a Arg) Operands(op *ir.Op) ir.Uses {
	if a.slot == wholeList {
		return op.Operands()
	}
	return op.OperandSegment(a.slot)
}

// Pending returns what has been read so far of the operands or results that a names.
func (a Arg) Pending(s *ir.ParseState) *ir.Pending { return &s.Pending[a.pending] }

// Type returns the type of the first operand or result that a names.
func (a Arg) Type(op *ir.Op) *ir.Type {
	if a.role == resultRole {
		return op.Result(max(a.slot, 0)).Type()
	}
	return a.Operands(op)[0].Value().Type()
}

// Refs returns the names that have been read of the operands that a names.
func (a Arg) Refs(s *ir.ParseState) []ir.Ref {
	if a.slot == wholeList {
		return allRefs(s)
	}
	return a.Pending(s).Refs
}

func (a Arg) isPresent(op *ir.Op) bool {
	switch a.role {
	case operandRole:
		return len(a.Operands(op)) > 0
	case resultRole:
		return op.NumResults() > max(a.slot, 0)
	default:
		return a.Attr(op) != a.Default
	}
}
