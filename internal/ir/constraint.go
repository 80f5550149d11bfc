package ir

import (
	"slices"
	"strings"
)

// TypeConstraint is a set of types. Summary completes "operand #0 must be ...".
type TypeConstraint struct {
	Summary string
	Holds   func(*Type) bool
}

// AttrConstraint is a set of attributes. Summary completes "failed to satisfy constraint: ...".
type AttrConstraint struct {
	Summary string
	Holds   func(*Attr) bool
	Enum    *Enum // if it is the cases of one enumeration
}

// The type constraints that many dialects share.
var (
	IndexOnly    = Exactly(Index, "index")
	BoolOnly     = Exactly(I1, "1-bit signless integer")
	AnyTensor    = &TypeConstraint{"tensor of any type values", (*Type).IsTensor}
	RankedTensor = &TypeConstraint{"ranked tensor of any type values", func(t *Type) bool { return t.IsTensor() && t.HasRank() }}
	AnyShaped    = &TypeConstraint{"shaped of any type values", (*Type).IsShaped}
)

// Exactly returns the constraint that only one type meets.
func Exactly(only *Type, summary string) *TypeConstraint {
	return &TypeConstraint{summary, func(t *Type) bool { return t == only }}
}

// The attribute constraints that many dialects share.
var (
	AnyUnit       = OfKind(UnitAttr, "unit attribute")
	AnyString     = OfKind(StringAttr, "string attribute")
	AnyTypeAttr   = OfKind(TypeAttr, "any type attribute")
	AnyList       = OfKind(ListAttr, "array attribute")
	AnyAffineMap  = OfKind(AffineMapAttr, "AffineMap attribute")
	BoolValue     = Typed(IntegerAttr, I1, "bool attribute")
	I32Value      = Typed(IntegerAttr, I32, "32-bit signless integer attribute")
	I64Value      = Typed(IntegerAttr, I64, "64-bit signless integer attribute")
	DenseI32Array = Typed(DenseArrayAttr, I32, "i32 dense array attribute")
	DenseI64Array = Typed(DenseArrayAttr, I64, "i64 dense array attribute")
	AnyElements   = &AttrConstraint{Summary: "constant vector/tensor attribute", Holds: (*Attr).IsElements}
	FlatSymbol    = &AttrConstraint{Summary: "flat symbol reference attribute", Holds: func(a *Attr) bool { return a.kind == SymbolAttr && len(a.members) == 0 }}
)

// OfKind returns the constraint that a family of attributes meets.
func OfKind(kind AttrKind, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Holds: func(a *Attr) bool { return a.kind == kind }}
}

// Typed returns the constraint that the attributes of one family and type meet.
func Typed(kind AttrKind, t *Type, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Holds: func(a *Attr) bool { return a.kind == kind && a.typ == t }}
}

// ListOf returns the constraint for lists whose items all meet another.
func ListOf(item *AttrConstraint, summary string) *AttrConstraint {
	return &AttrConstraint{Summary: summary, Holds: func(a *Attr) bool {
		return a.kind == ListAttr && !slices.ContainsFunc(a.members, func(member *Attr) bool { return !item.Holds(member) })
	}}
}

// Enum is a dialect's attribute with a fixed set of cases, written `#name<case>`.
type Enum struct {
	Name  string
	Cases []string
	// Kind is the constraint for an attribute slot that holds the enumeration.
	Kind *AttrConstraint
}

// DefineEnum registers an enumeration. It is for package initialization.
func DefineEnum(name, summary string, cases ...string) *Enum {
	e := &Enum{Name: name, Cases: cases}
	e.Kind = &AttrConstraint{Summary: summary, Enum: e, Holds: func(a *Attr) bool { return a.Name() == name }}
	DefineAttr(name, func(r Reader) *Attr {
		r.Expect("<")
		value := e.Read(r)
		r.Expect(">")
		return value
	})
	return e
}

// Case returns the attribute for one of the cases.
func (e *Enum) Case(name string) *Attr { return NewDialectAttr(e.Name, "<"+name+">", nil) }

// Read reads a case as a bare keyword.
func (e *Enum) Read(r Reader) *Attr {
	pos, word := r.Pos(), r.Keyword()
	if !slices.Contains(e.Cases, word) {
		r.Failf(pos, "expected %s to be one of: %s", e.Name, strings.Join(e.Cases, ", "))
	}
	return e.Case(word)
}
