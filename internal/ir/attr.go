package ir

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir/affine"
)

// AttrKind tells the families of attributes apart.
type AttrKind uint8

// The kinds of attribute.
const (
	UnitAttr    AttrKind = iota
	IntegerAttr          // booleans too, as i1
	FloatAttr
	StringAttr
	TypeAttr
	SymbolAttr     // @name, or @outer::@inner
	ListAttr       // [a, b]
	DictAttr       // {name = value}
	DenseArrayAttr // array<i64: 1, 2>
	DenseAttr      // dense<...> : tensor<...>
	ResourceAttr   // dense_resource<name> : tensor<...>
	SparseAttr     // sparse<indices, values> : tensor<...>
	AffineMapAttr
	AffineSetAttr
	StridedAttr // strided<[4, 1], offset: 2>
	LocationAttr
	DialectAttr // #dialect.name<...>
	// VerbatimAttr is a literal that is carried along as text and never computed
	// with: numbers wider than 64 bits, and constants of strings or complex numbers.
	VerbatimAttr
)

// Attr is an interned attribute. The slices that its methods return are shared: do not change them.
type Attr struct {
	kind       AttrKind
	styled     bool   // its spelling depends on the printer, and text only identifies it
	hiddenSize uint32 // about how long a location or a small constant is, which keep no text
	text       string

	typ      *Type
	bits     uint64
	elements *Elements
	*attrParts
}

// attrParts holds what numbers and dense constants lack, of which a model has the most. Those share noParts.
type attrParts struct {
	str      string
	ints     []int64
	members  []*Attr
	entries  []NamedAttr
	resource *Resource
	affine   *affine.Map
}

var noParts = new(attrParts)

// NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value *Attr
}

// Kind returns the family of a.
func (a *Attr) Kind() AttrKind { return a.kind }

// Is reports whether a is present and of the given kind.
func (a *Attr) Is(kind AttrKind) bool { return a != nil && a.kind == kind }

// Type returns the type of a number or a constant, the element type of a dense
// array, the value of a TypeAttr, and otherwise nil.
func (a *Attr) Type() *Type { return a.typ }

// Bits returns a number as package scalar holds it.
func (a *Attr) Bits() uint64 { return a.bits }

// Int returns the value of an IntegerAttr; see scalar.Type.Int.
func (a *Attr) Int() int64 { return a.typ.scalar.Int(a.bits) }

// Bool returns the value of a boolean.
func (a *Attr) Bool() bool { return a.bits != 0 }

// Float returns the value of a FloatAttr.
func (a *Attr) Float() float64 { return a.typ.scalar.Float(a.bits) }

// Str returns the value of a string, the outermost name of a symbol reference,
// or the file or name in a location.
func (a *Attr) Str() string { return a.str }

// Ints returns the numbers of a dense array of integers, or the strides and then the offset of a layout.
func (a *Attr) Ints() []int64 { return a.ints }

// Members returns the items of a list, the inner names of a symbol reference, the indices
// and values of a sparse constant, or the parameters of a dialect's attribute.
func (a *Attr) Members() []*Attr { return a.members }

// Entries returns the entries of a dictionary, sorted by name. A nil attribute has none.
func (a *Attr) Entries() []NamedAttr {
	if a == nil {
		return nil
	}
	return a.entries
}

// Get returns an entry of a dictionary, or nil.
func (a *Attr) Get(name string) *Attr {
	entries := a.Entries()
	if i, found := slices.BinarySearchFunc(entries, NamedAttr{Name: name}, compareNames); found {
		return entries[i].Value
	}
	return nil
}

// With returns the dictionary a, which may be nil, with one entry set or, for a nil value, removed.
func (a *Attr) With(name string, value *Attr) *Attr {
	entries := slices.DeleteFunc(slices.Clone(a.Entries()), func(e NamedAttr) bool { return e.Name == name })
	if value != nil {
		entries = append(entries, NamedAttr{name, value})
	}
	return Dict(entries...)
}

// AffineMap returns the value of an AffineMapAttr.
func (a *Attr) AffineMap() *affine.Map { return a.affine }

// Resource returns the blob that a ResourceAttr names.
func (a *Attr) Resource() *Resource { return a.resource }

// Name returns the name of a dialect's attribute, such as "tosa.nan_mode", and "" for any other.
func (a *Attr) Name() string {
	if a.kind != DialectAttr {
		return ""
	}
	name, _, _ := strings.Cut(a.str, "<")
	return name
}

// Body returns what stands between the angle brackets of a dialect's attribute.
// For an enumeration, that is its case.
func (a *Attr) Body() string {
	_, body, _ := strings.Cut(a.str, "<")
	return strings.TrimSuffix(body, ">")
}

// IsElements reports whether a is a constant of a shaped type, readable or not.
func (a *Attr) IsElements() bool {
	switch a.kind {
	case DenseAttr, ResourceAttr, SparseAttr:
		return true
	default:
		return a.kind == VerbatimAttr && a.typ != nil && a.typ.IsShaped()
	}
}

func compareNames(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }
