package ir

import (
	"slices"
	"strings"

	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/intern"
)

var types intern.Table[Type]

// The types that code names most.
var (
	I1    = Integer(1, Signless)
	I4    = Integer(4, Signless)
	I8    = Integer(8, Signless)
	I16   = Integer(16, Signless)
	I32   = Integer(32, Signless)
	I48   = Integer(48, Signless)
	I64   = Integer(64, Signless)
	Index = internType(Type{kind: IndexType, scalar: scalar.Type{Width: 64}})
	F16   = FloatOf(scalar.F16)
	BF16  = FloatOf(scalar.BF16)
	F32   = FloatOf(scalar.F32)
	F64   = FloatOf(scalar.F64)
	None  = internType(Type{kind: NoneType})
)

// Integer returns an integer type.
func Integer(width int, signedness Signedness) *Type {
	return internType(Type{
		kind: IntegerType, signedness: signedness, scalar: scalar.Type{Width: width, Unsigned: signedness == Unsigned},
	})
}

// FloatOf returns the float type of a format.
func FloatOf(format *scalar.Format) *Type {
	return internType(Type{kind: FloatType, scalar: scalar.Type{Width: format.Width(), Format: format}})
}

// WideFloat returns f80 or f128, which are carried along but never computed with.
func WideFloat(width int) *Type {
	return internType(Type{kind: FloatType, scalar: scalar.Type{Width: width}})
}

// Complex returns the type of a pair of components.
func Complex(component *Type) *Type { return internType(Type{kind: ComplexType, elem: component}) }

// Tuple returns a tuple type.
func Tuple(members []*Type) *Type { return internType(Type{kind: TupleType, inputs: members}) }

// Function returns a function type.
func Function(inputs, results []*Type) *Type {
	return internType(Type{kind: FunctionType, inputs: inputs, results: results})
}

// Tensor returns a ranked tensor type.
func Tensor(shape []int64, elem *Type) *Type {
	// Rewrites ask for tensor types all the time, so finding one allocates nothing.
	var room [128]byte
	key := append(room[:0], shapedKeywords[TensorType]...)
	for _, size := range shape {
		key = append(AppendSize(key, size), 'x')
	}
	if found := types.Find(append(append(key, elem.text...), '>')); found != nil {
		return found
	}
	return internType(Type{kind: TensorType, shape: cloned(shape), elem: elem})
}

// Vector returns a vector type of fixed size.
func Vector(shape []int64, elem *Type) *Type {
	return internType(Type{kind: VectorType, shape: shape, elem: elem})
}

// ScalableVector returns a vector type whose marked dimensions are multiples of their sizes.
func ScalableVector(shape []int64, scalable []bool, elem *Type) *Type {
	return internType(Type{kind: VectorType, shape: shape, scalable: scalable, elem: elem})
}

// Shaped returns a ranked tensor, vector or memref type; see Type.Params.
func Shaped(kind TypeKind, shape []int64, elem *Type, params ...*Attr) *Type {
	return internType(Type{kind: kind, shape: shape, elem: elem, params: params})
}

// Unranked returns a tensor or memref type of unknown rank.
func Unranked(kind TypeKind, elem *Type, params ...*Attr) *Type {
	return internType(Type{kind: kind, unranked: true, elem: elem, params: params})
}

// NewDialectType returns the type written `!name` and then body, which is empty or
// in angle brackets. The text is the identity: storage (see Type.Storage, or nil)
// and params only keep what it says in a form that code can use.
func NewDialectType(name, body string, storage *Type, params ...*Attr) *Type {
	return internType(Type{kind: DialectType, name: name + body, elem: storage, params: params})
}

// WithElem returns t with another element type. If t is not shaped, that is elem.
func (t *Type) WithElem(elem *Type) *Type {
	switch {
	case !t.IsShaped():
		return elem
	case t.elem == elem:
		return t
	case t.kind == TensorType && !t.unranked && t.params == nil:
		return Tensor(t.shape, elem)
	}
	changed := *t
	changed.elem = elem
	return internType(changed)
}

// WithShape returns the shaped type t with another shape.
func (t *Type) WithShape(shape []int64) *Type {
	if t.kind == TensorType && t.params == nil {
		return Tensor(shape, t.elem)
	}
	return Shaped(t.kind, cloned(shape), t.elem, t.params...)
}

// internType copies the slices of a new type, so callers may reuse theirs.
func internType(t Type) *Type {
	key := t.spell(make([]byte, 0, 64), identityStyle{})
	if found := types.Find(key); found != nil {
		return found
	}
	return types.Add(key, func(made *Type, text string) {
		made.kind = t.kind
		made.signedness = t.signedness
		made.unranked = t.unranked
		made.text = text
		made.scalar, made.elem = t.scalar, t.elem
		made.shape, made.scalable, made.params = cloned(t.shape), cloned(t.scalable), cloned(t.params)
		made.inputs, made.results = cloned(t.inputs), cloned(t.results)
		made.name, _, _ = strings.Cut(t.name, "<")
		made.styled = t.kind != DialectType && made.holdsStyled()
	})
}

func (t *Type) holdsStyled() bool {
	return t.elem != nil && t.elem.styled ||
		slices.ContainsFunc(t.params, (*Attr).IsStyled) ||
		slices.ContainsFunc(t.inputs, (*Type).IsStyled) ||
		slices.ContainsFunc(t.results, (*Type).IsStyled)
}
