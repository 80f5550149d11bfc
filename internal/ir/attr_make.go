package ir

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/support/intern"
)

var (
	attrs   intern.Table[Attr]
	lists   intern.Table[*Attr] // keyed by the items, since a lowering makes the same few for every operation
	numbers intern.Table[Attr]  // keyed by type and bits, which is cheaper than spelling a float
)

// The attributes that have no parameters.
var (
	Unit  = internAttr(Attr{kind: UnitAttr, attrParts: noParts})
	True  = Number(I1, 1)
	False = Number(I1, 0)
)

// Number returns the IntegerAttr or FloatAttr with the given bits.
func Number(t *Type, bits uint64) *Attr {
	bits = t.scalar.Wrap(bits)
	var room [16]byte
	key := appendAddress(binary.LittleEndian.AppendUint64(room[:0], bits), t)
	return numbers.Add(key, func(made *Attr, _ string) {
		*made = Attr{kind: IntegerAttr, typ: t, bits: bits, attrParts: noParts}
		if t.IsFloat() {
			made.kind = FloatAttr
		}
		made.text = string(made.spell(nil, nil))
	})
}

// Int returns an integer or index attribute. The value wraps around if it does not fit.
func Int(t *Type, n int64) *Attr { return Number(t, uint64(n)) }

// Float returns the attribute of float type t that is nearest to x.
func Float(t *Type, x float64) *Attr { return Number(t, t.scalar.FromFloat(x)) }

// Bool returns True or False.
func Bool(b bool) *Attr {
	if b {
		return True
	}
	return False
}

// String returns a string attribute.
func String(s string) *Attr { return internAttr(Attr{kind: StringAttr, attrParts: &attrParts{str: s}}) }

// TypedString returns a string attribute that is followed by a type.
func TypedString(s string, t *Type) *Attr {
	return internAttr(Attr{kind: StringAttr, typ: t, attrParts: &attrParts{str: s}})
}

// TypeOf returns the attribute that holds a type.
func TypeOf(t *Type) *Attr { return internAttr(Attr{kind: TypeAttr, typ: t, attrParts: noParts}) }

// Symbol returns a reference to a symbol, or to one nested in it.
func Symbol(name string, nested ...*Attr) *Attr {
	return internAttr(Attr{kind: SymbolAttr, attrParts: &attrParts{str: name, members: nested}})
}

// List returns a list of attributes.
func List(items ...*Attr) *Attr {
	key := make([]byte, 0, 8*addressSize)
	for _, item := range items {
		key = appendAddress(key, item)
	}
	return *lists.Add(key, func(made **Attr, _ string) {
		*made = internAttr(Attr{kind: ListAttr, attrParts: &attrParts{members: cloned(items)}})
	})
}

// Dict returns a dictionary. Names must be distinct.
func Dict(entries ...NamedAttr) *Attr {
	var entryRoom [4]NamedAttr
	var textRoom [128]byte
	sorted := append(entryRoom[:0], entries...)
	slices.SortFunc(sorted, compareNames)
	if found := attrs.Find(appendDict(textRoom[:0], sorted, identityStyle{})); found != nil {
		return found
	}
	return internAttr(Attr{kind: DictAttr, attrParts: &attrParts{entries: cloned(sorted)}})
}

// Array returns a dense array of integers. For a float type, the numbers are bit patterns.
func Array(elem *Type, values []int64) *Attr {
	var room [96]byte
	key := appendArray(room[:0], elem, values)
	if found := attrs.Find(key); found != nil {
		return found
	}
	// The key spells each number as elem holds it. Whoever asks for that key later must get those numbers.
	held := cloned(values)
	for i, value := range held {
		held[i] = elem.scalar.Int(elem.scalar.FromInt(value))
	}
	return addAttr(key, Attr{kind: DenseArrayAttr, typ: elem, attrParts: &attrParts{ints: held}})
}

// IsArrayElement reports whether a dense array can hold a type: an integer or a float of one bit or of whole bytes.
func IsArrayElement(t *Type) bool {
	return (t.IsInteger() || t.IsFloat()) && t.Width() > 0 && (t.Width() == 1 || t.Width()%8 == 0)
}

// WideArray returns a dense array of numbers of more than 64 bits, which is carried as text.
func WideArray(elem *Type, numbers []string) *Attr {
	if len(numbers) == 0 {
		return Verbatim("array<"+elem.String()+">", nil)
	}
	return Verbatim("array<"+elem.String()+": "+strings.Join(numbers, ", ")+">", nil)
}

// Sparse returns a constant that is zero but at the given indices.
func Sparse(t *Type, indices, values *Attr) *Attr {
	return internAttr(Attr{kind: SparseAttr, typ: t, attrParts: &attrParts{members: []*Attr{indices, values}}})
}

// Strided returns a memref layout. Strides and offset may be Dynamic.
func Strided(strides []int64, offset int64) *Attr {
	return internAttr(Attr{kind: StridedAttr, attrParts: &attrParts{ints: append(cloned(strides), offset)}})
}

// NewDialectAttr returns the attribute written `#name` and then body, which is empty
// or in angle brackets. The text is the identity: params only keep what it says in
// a form that code can use. The type may be nil.
func NewDialectAttr(name, body string, t *Type, params ...*Attr) *Attr {
	return internAttr(Attr{kind: DialectAttr, typ: t, attrParts: &attrParts{str: name + body, members: params}})
}

// Verbatim returns a literal that is kept as text. The type may be nil.
func Verbatim(text string, t *Type) *Attr {
	return internAttr(Attr{kind: VerbatimAttr, typ: t, attrParts: &attrParts{str: text}})
}

// Reinterpreted returns a typed attribute with the same bits and another element type of the same width.
func (a *Attr) Reinterpreted(elem *Type) *Attr {
	switch t := a.Type().WithElem(elem); a.Kind() {
	case IntegerAttr:
		return Number(t, a.Bits())
	case DenseAttr:
		return Dense(t, a.Elements().Bytes())
	case ResourceAttr:
		return a.Resource().As(t)
	case SparseAttr:
		indices, values := a.Members()[0], a.Members()[1]
		return Sparse(t, indices, values.Reinterpreted(elem))
	case TypeAttr:
		return TypeOf(t)
	default:
		return Verbatim(a.Str(), t)
	}
}

func internAttr(a Attr) *Attr {
	key := a.spell(make([]byte, 0, 64), identityStyle{})
	if found := attrs.Find(key); found != nil {
		return found
	}
	return addAttr(key, a)
}

// addAttr interns an attribute whose text is key.
func addAttr(key []byte, a Attr) *Attr {
	return attrs.Add(key, func(made *Attr, text string) {
		*made = a
		made.text = text
		if a.members != nil {
			made.members = cloned(a.members)
		}
		made.styled = a.isStylable() || a.holdsStyled()
	})
}

func (a *Attr) holdsStyled() bool {
	if a.typ != nil && a.typ.styled {
		return true
	}
	if a.kind == DialectAttr { // its text is fixed, whatever its parameters
		return false
	}
	return slices.ContainsFunc(a.members, (*Attr).IsStyled) ||
		slices.ContainsFunc(a.entries, func(e NamedAttr) bool { return e.Value.styled })
}

// Map returns the attribute for an affine map.
func Map(numDims, numSymbols int, results ...*affine.Expr) *Attr {
	m := affine.Map{NumDims: numDims, NumSymbols: numSymbols, Results: results}
	var room [128]byte
	if found := attrs.Find(append(m.AppendMap(append(room[:0], "affine_map<"...)), '>')); found != nil {
		return found
	}
	return internAttr(Attr{
		kind: AffineMapAttr, attrParts: &attrParts{
			affine: &affine.Map{NumDims: numDims, NumSymbols: numSymbols, Results: cloned(results)},
		},
	})
}

// ProjectionMap returns the map whose results are the listed dimensions.
func ProjectionMap(numDims int, dims ...int) *Attr {
	results := make([]*affine.Expr, 0, 8)
	for _, dim := range dims {
		results = append(results, affine.Dim(dim))
	}
	return Map(numDims, 0, results...)
}

// IdentityMap returns the map that keeps each of its dimensions.
func IdentityMap(numDims int) *Attr {
	if usual := usualIdentities(); numDims < len(usual) {
		return usual[numDims]
	}
	return makeIdentity(numDims)
}

// usualIdentities spares lowerings, which ask for one at every operation, the spelling of its key.
var usualIdentities = sync.OnceValue(func() []*Attr {
	maps := make([]*Attr, 8)
	for numDims := range maps {
		maps[numDims] = makeIdentity(numDims)
	}
	return maps
})

func makeIdentity(numDims int) *Attr {
	dims := make([]int, 0, 8)
	for dim := range numDims {
		dims = append(dims, dim)
	}
	return ProjectionMap(numDims, dims...)
}

// IntegerSet returns the attribute for an affine set.
func IntegerSet(set *affine.Map) *Attr {
	return internAttr(Attr{kind: AffineSetAttr, attrParts: &attrParts{affine: set}})
}
