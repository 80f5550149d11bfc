package ir

import (
	"slices"
	"strings"
)

// TypeConstraint is a set of types. Summary completes "operand #0 must be ...".
type TypeConstraint struct {
	Summary string
	Holds   func(*Type) bool
	Only    *Type // if no other type meets it
}

// AttrConstraint is a set of attributes. Summary completes "failed to satisfy constraint: ...".
type AttrConstraint struct {
	Summary string
	Holds   func(*Attr) bool
	Type    *Type  // if it is numbers, or dense arrays, of one type
	Name    string // if it is the attributes of a dialect that have one name
	Enum    *Enum  // if it is the cases of one enumeration
}

// The type constraints that many dialects share.
var (
	IndexOnly    = Exactly(Index, "index")
	BoolOnly     = Exactly(I1, "1-bit signless integer")
	AnyTensor    = &TypeConstraint{Summary: "tensor of any type values", Holds: (*Type).IsTensor}
	RankedTensor = &TypeConstraint{
		Summary: "ranked tensor of any type values", Holds: func(t *Type) bool { return t.IsTensor() && t.HasRank() },
	}
	AnyShaped = &TypeConstraint{Summary: "shaped of any type values", Holds: (*Type).IsShaped}
)

// Exactly returns the constraint that only one type meets.
func Exactly(only *Type, summary string) *TypeConstraint {
	return &TypeConstraint{Summary: summary, Only: only, Holds: func(t *Type) bool { return t == only }}
}

// The attribute constraints that many dialects share.
var (
	AnyUnit       = OfKind(UnitAttr, "unit attribute")
	AnyString     = OfKind(StringAttr, "string attribute")
	AnyTypeAttr   = OfKind(TypeAttr, "any type attribute")
	IndexValue    = ofKindAndType(IntegerAttr, Index, "index attribute")
	AnyAffineMap  = OfKind(AffineMapAttr, "AffineMap attribute")
	BoolValue     = ofKindAndType(IntegerAttr, I1, "bool attribute")
	I32Value      = ofKindAndType(IntegerAttr, I32, "32-bit signless integer attribute")
	I64Value      = ofKindAndType(IntegerAttr, I64, "64-bit signless integer attribute")
	DenseI32Array = ofKindAndType(DenseArrayAttr, I32, "i32 dense array attribute")
	DenseI64Array = ofKindAndType(DenseArrayAttr, I64, "i64 dense array attribute")
	AnyElements   = &AttrConstraint{Summary: "constant vector/tensor attribute", Holds: (*Attr).IsElements}
	FlatSymbol    = &AttrConstraint{Summary: "flat symbol reference attribute", Holds: isFlatSymbol}
)

func isFlatSymbol(a *Attr) bool { return a.kind == SymbolAttr && len(a.members) == 0 }

// OfKind returns the constraint that a family of attributes meets.
func OfKind(kind AttrKind, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Holds: func(a *Attr) bool { return a.kind == kind }}
}

// ofKindAndType returns the constraint that the attributes of one family and type meet.
func ofKindAndType(kind AttrKind, t *Type, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Type: t, Holds: func(a *Attr) bool { return a.kind == kind && a.typ == t }}
}

// ListOf returns the constraint for lists whose items all meet another.
func ListOf(item *AttrConstraint, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Holds: func(a *Attr) bool {
		return a.kind == ListAttr && !slices.ContainsFunc(a.members, func(member *Attr) bool {
			return !item.Holds(member)
		})
	}}
}

// Enum is a dialect's attribute with a fixed set of cases, written `#name<case>`.
type Enum struct {
	Name  string
	Cases []string
	// Kind is the constraint for an attribute slot that holds the enumeration.
	Kind *AttrConstraint
}

// NewEnum describes an enumeration; syntax.DefineEnum also has it read.
func NewEnum(name, summary string, cases []string) *Enum {
	e := &Enum{Name: name, Cases: cases}
	e.Kind = &AttrConstraint{
		Summary: summary, Name: name, Enum: e, Holds: func(a *Attr) bool { return a.Name() == name },
	}
	return e
}

// Case returns the attribute for one of the cases.
func (e *Enum) Case(name string) *Attr { return NewDialectAttr(e.Name, "<"+name+">", nil) }

// Read reads a case as a bare keyword.
func (e *Enum) Read(r Reader) *Attr {
	pos, word := r.Pos(), r.Keyword()
	if !slices.Contains(e.Cases, word) {
		r.Expectedf(pos, "%s to be one of: %s", e.Name, strings.Join(e.Cases, ", "))
	}
	return e.Case(word)
}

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
