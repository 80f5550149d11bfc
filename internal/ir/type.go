package ir

import (
	"math"
	"math/bits"
	"slices"

	"tosa-opt/internal/scalar"
)

// TypeKind tells the families of types apart.
type TypeKind uint8

// The kinds of type.
const (
	IntegerType TypeKind = iota
	IndexType
	FloatType
	NoneType
	ComplexType
	TupleType
	FunctionType
	TensorType
	VectorType
	MemRefType
	DialectType
)

// Signedness is what an integer type says about its top bit.
type Signedness uint8

// The three families of integers: i8, si8 and ui8.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// Type is an interned type. The slices that its methods return are shared: do not change them.
type Type struct {
	kind       TypeKind
	signedness Signedness
	unranked   bool
	styled     bool // holds an attribute whose spelling depends on the printer
	scalar     scalar.Type
	text       string

	elem     *Type
	shape    []int64
	scalable []bool
	params   []*Attr
	inputs   []*Type
	results  []*Type
	name     string
}

// Kind returns the family of t.
func (t *Type) Kind() TypeKind { return t.kind }

// IsInteger reports whether t is an integer type of any signedness. Index is not.
func (t *Type) IsInteger() bool { return t.kind == IntegerType }

// IsSignless reports whether t is a signless integer type.
func (t *Type) IsSignless() bool { return t.kind == IntegerType && t.signedness == Signless }

// IsUnsigned reports whether t is an unsigned integer type.
func (t *Type) IsUnsigned() bool { return t.signedness == Unsigned }

// Signedness returns the family of an integer type.
func (t *Type) Signedness() Signedness { return t.signedness }

// IsFloat reports whether t is a floating-point type.
func (t *Type) IsFloat() bool { return t.kind == FloatType }

// IsIntOrIndex reports whether t is an integer type or index.
func (t *Type) IsIntOrIndex() bool { return t.kind == IntegerType || t.kind == IndexType }

// Width returns the bits in an integer or float type, 64 for index, and otherwise 0.
func (t *Type) Width() int { return t.scalar.Width }

// IsNumber reports whether package scalar computes with t: index, and integers and floats of 1 to 64 bits.
func (t *Type) IsNumber() bool { return t.scalar.Width >= 1 && t.scalar.Width <= 64 }

// Scalar returns the arithmetic of the stored elements of t.
func (t *Type) Scalar() scalar.Type { return t.Storage().scalar }

// IsTensor reports whether t is a tensor, ranked or not.
func (t *Type) IsTensor() bool { return t.kind == TensorType }

// IsVector reports whether t is a vector.
func (t *Type) IsVector() bool { return t.kind == VectorType }

// IsShaped reports whether t is a tensor, a vector or a memref.
func (t *Type) IsShaped() bool { return t.kind >= TensorType && t.kind <= MemRefType }

// HasRank reports whether t is shaped and its rank is known.
func (t *Type) HasRank() bool { return t.IsShaped() && !t.unranked }

// Rank returns the number of dimensions, or 0 if t has no rank.
func (t *Type) Rank() int { return len(t.shape) }

// Shape returns the sizes of the dimensions.
func (t *Type) Shape() []int64 { return t.shape }

// Dim returns the size of one dimension, which may be Dynamic.
func (t *Type) Dim(axis int) int64 { return t.shape[axis] }

// IsStatic reports whether t has a rank and no dynamic dimension.
func (t *Type) IsStatic() bool { return t.HasRank() && !slices.Contains(t.shape, Dynamic) }

// IsScalable reports whether t is a vector with a scalable dimension.
func (t *Type) IsScalable() bool { return t.scalable != nil }

// NumElements returns the size of a static shape. It saturates at the greatest int64.
func (t *Type) NumElements() int64 { return NumElements(t.shape) }

// Elem returns the element type of a shaped type, and any other type itself.
func (t *Type) Elem() *Type {
	if t.IsShaped() {
		return t.elem
	}
	return t
}

// Component returns the type of each half of a complex type.
func (t *Type) Component() *Type { return t.elem }

// Storage returns the type that the elements of t are stored as: the integer
// under a quantized type, and otherwise Elem.
func (t *Type) Storage() *Type {
	t = t.Elem()
	if t.kind == DialectType && t.elem != nil {
		return t.elem
	}
	return t
}

// Inputs returns the argument types of a function type, or the members of a tuple.
func (t *Type) Inputs() []*Type { return t.inputs }

// Results returns the result types of a function type.
func (t *Type) Results() []*Type { return t.results }

// Name returns the name of a dialect's type, such as "tosa.shape", and "" for a builtin one.
func (t *Type) Name() string { return t.name }

// Params returns a tensor's encoding, a memref's layout and memory space, or
// the parameters of a dialect's type.
func (t *Type) Params() []*Attr { return t.params }

// Dynamic is the size of a dimension that is written `?`.
const Dynamic int64 = math.MinInt64

// NumElements returns the product of static sizes. It saturates at the greatest int64.
func NumElements(shape []int64) int64 {
	count := uint64(1)
	for _, size := range shape {
		high, low := bits.Mul64(count, uint64(size))
		count = low
		if high != 0 || low > math.MaxInt64 {
			count = math.MaxInt64
		}
	}
	return int64(count)
}

// CompatibleDims reports whether two sizes can be the same at run time.
func CompatibleDims(a, b int64) bool { return a == b || a == Dynamic || b == Dynamic }

// CompatibleShapes reports whether a and b can have the same shape at run time.
// Two types that are not shaped have.
func CompatibleShapes(a, b *Type) bool {
	if !a.HasRank() || !b.HasRank() {
		return a.IsShaped() == b.IsShaped()
	}
	return CompatibleSizes(a.shape, b.shape)
}

// CompatibleSizes reports whether two shapes can be the same at run time.
func CompatibleSizes(a, b []int64) bool { return slices.EqualFunc(a, b, CompatibleDims) }

// RefinesSizes reports whether a shape has the rank of another, and all of its static sizes.
func RefinesSizes(shape, other []int64) bool {
	return slices.EqualFunc(shape, other, func(have, want int64) bool { return have == want || want == Dynamic })
}

// CountDynamic returns how many of the numbers are Dynamic.
func CountDynamic(numbers []int64) (count int) {
	for _, n := range numbers {
		if n == Dynamic {
			count++
		}
	}
	return count
}

// AddDims returns the sum of two sizes, which is Dynamic if either is.
func AddDims(a, b int64) int64 {
	if a == Dynamic || b == Dynamic {
		return Dynamic
	}
	return a + b
}
