package ir

import (
	"slices"
	"strings"
)

// Rule is a check with a name, by which the verifier can be told to waive it.
type Rule struct {
	Name  string
	Check func(*Op) error
}

// The rules about types that many dialects share.
var (
	// SameType asks for one element type and compatible shapes in all operands and results.
	SameType = agreement("same-type", "requires the same type for all operands and results",
		func(a, b *Type) bool { return a.Elem() == b.Elem() && CompatibleShapes(a, b) })
	// IdenticalTypes asks for exactly one type in all operands and results.
	IdenticalTypes = agreement("identical-types", "requires the same type for all operands and results",
		func(a, b *Type) bool { return a == b })
	// SameElementType asks for one element type in all operands and results.
	SameElementType = agreement("same-element-type", "requires the same element type for all operands and results",
		func(a, b *Type) bool { return a.Elem() == b.Elem() })
	// SameShape asks for compatible shapes in all operands and results.
	SameShape = agreement("same-shape", "requires the same shape for all operands and results", CompatibleShapes)
)

// agreement returns the rule that every operand and result agrees with the first result, or else the first operand.
func agreement(name, message string, agree func(a, b *Type) bool) *Rule {
	return &Rule{name, func(op *Op) error {
		var first *Type
		holds := func(t *Type) bool {
			if first == nil {
				first = t
			}
			return t == first || agree(first, t)
		}
		for i := range op.resultList() {
			if !holds(op.resultList()[i].typ) {
				return op.Errorf("%s", message)
			}
		}
		for i := range op.Operands() {
			if !holds(op.Operands()[i].value.typ) {
				return op.Errorf("%s", message)
			}
		}
		return nil
	}}
}

// HasParent returns the rule that an operation stands directly in one of the named kinds.
func HasParent(names ...string) *Rule {
	return &Rule{"parent", func(op *Op) error {
		switch parent := op.Parent(); {
		case parent != nil && slices.Contains(names, parent.Name()):
			return nil
		case len(names) == 1:
			return op.Errorf("expects parent op '%s'", names[0])
		default:
			return op.Errorf("expects parent op to be one of '%s'", strings.Join(names, ", "))
		}
	}}
}

// VerifyCast returns the check of a cast between types that must be compatible.
func VerifyCast(compatible func(from, to *Type) bool) func(*Op) error {
	return func(op *Op) error {
		if from := op.Operand(0).Type(); !compatible(from, op.Type()) {
			return op.Errorf("operand type '%s' and result type '%s' are cast incompatible", from, op.Type())
		}
		return nil
	}
}
