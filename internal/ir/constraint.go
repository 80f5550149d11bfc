package ir

import (
	"slices"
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
	RankedTensor = &TypeConstraint{Summary: "ranked tensor of any type values", Holds: func(t *Type) bool { return t.IsTensor() && t.HasRank() }}
	AnyShaped    = &TypeConstraint{Summary: "shaped of any type values", Holds: (*Type).IsShaped}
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
		return a.kind == ListAttr && !slices.ContainsFunc(a.members, func(member *Attr) bool { return !item.Holds(member) })
	}}
}
