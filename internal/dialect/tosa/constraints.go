package tosa

import (
	"math"
	"slices"
	"strconv"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
)

// typeSet tells whether a type belongs to a set.
type typeSet = func(*ir.Type) bool

func isByte(t *ir.Type) bool       { return t.IsInteger() && t.Width() == 8 }
func isInt(t *ir.Type) bool        { return t.IsSignless() || t.IsUnsigned() }
func isIntOrFloat(t *ir.Type) bool { return t.IsFloat() || isInt(t) }

func isNumber(t *ir.Type) bool {
	if t.Kind() == ir.DialectType && (quant.Is(t) || quant.IsAny(t)) {
		width := t.Storage().Width()
		return width == 4 || width == 8 || width == 16 || width == 32
	}
	return isIntOrFloat(t) || t == MXInt8
}

func oneOf(types ...*ir.Type) typeSet {
	return func(t *ir.Type) bool { return slices.Contains(types, t) }
}

// spelled is oneOf for the types that have no variable in package ir.
func spelled(names ...string) typeSet {
	return func(t *ir.Type) bool { return slices.Contains(names, t.String()) }
}

var (
	isMXData  = spelled("f8E4M3FN", "f8E5M2", "f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "!"+mxInt8Name)
	isMXScale = spelled("f8E8M0FNU")
)

const anyRank = math.MaxInt

// tensorOf allows unranked tensors, and ranked ones with least to most dimensions, none of size 0.
func tensorOf(elem typeSet, least, most int, summary string) *ir.TypeConstraint {
	return &ir.TypeConstraint{Summary: summary, Holds: func(t *ir.Type) bool {
		return t.IsTensor() && elem(t.Elem()) &&
			(!t.HasRank() || t.Rank() >= least && t.Rank() <= most && !slices.Contains(t.Shape(), 0))
	}}
}

func tensorsOf(elem typeSet, elemSummary string) *ir.TypeConstraint {
	return tensorOf(elem, 0, anyRank, "tosa-conformant tensor of "+elemSummary+" values")
}

func tensorOfRank(rank int) *ir.TypeConstraint {
	return tensorOf(isNumber, rank, rank, strconv.Itoa(rank)+"-d tosa-conformant tensor")
}

// unrankedOr allows an unranked tensor of one set of elements, or a ranked one of another.
func unrankedOr(unranked typeSet, unrankedSummary string, ranked *ir.TypeConstraint) *ir.TypeConstraint {
	return &ir.TypeConstraint{
		Summary: "tosa-conformant unranked tensor of " + unrankedSummary + " values or " + ranked.Summary,
		Holds: func(t *ir.Type) bool {
			if t.HasRank() {
				return ranked.Holds(t)
			}
			return t.IsTensor() && unranked(t.Elem())
		},
	}
}

// scalarOf allows tensor<1xT>.
func scalarOf(elem typeSet, elemSummary string) *ir.TypeConstraint {
	return &ir.TypeConstraint{Summary: "tosa-conformant scalar tensor of " + elemSummary + " values", Holds: func(t *ir.Type) bool {
		return t.IsTensor() && t.Rank() == 1 && t.Dim(0) == 1 && elem(t.Elem())
	}}
}

func unrankedOrScalar(elem typeSet, elemSummary string) *ir.TypeConstraint {
	return unrankedOr(elem, elemSummary, scalarOf(elem, elemSummary))
}

func unrankedOr3D(elem typeSet, elemSummary string) *ir.TypeConstraint {
	return unrankedOr(elem, elemSummary, tensorOf(elem, 3, 3, "3D tensor of "+elemSummary+" values"))
}

func listOf(elem typeSet, elemSummary string) *ir.TypeConstraint {
	return &ir.TypeConstraint{Summary: "1D tensor of " + elemSummary + " values", Holds: func(t *ir.Type) bool {
		return t.IsTensor() && t.Rank() == 1 && elem(t.Elem())
	}}
}

// like allows an element on its own, in a vector or in a tensor.
func like(elem typeSet, summary string) *ir.TypeConstraint {
	tensor := tensorOf(elem, 0, anyRank, "")
	return &ir.TypeConstraint{Summary: summary, Holds: func(t *ir.Type) bool {
		return elem(t) || t.IsVector() && t.Rank() > 0 && elem(t.Elem()) || tensor.Holds(t)
	}}
}

func shapeOfRank(rank int) *ir.TypeConstraint {
	return ir.Exactly(ShapeType(rank), "Tosa shape type of rank "+strconv.Itoa(rank))
}

const (
	intOrFloatSummary = "unsigned integer or signless integer or floating-point"
	i8Summary         = "8-bit signless integer"
	i32OrI64Summary   = "32-bit signless integer or 64-bit signless integer"
	atLeast1DSummary  = "tosa-conformant tensor of at least rank 1"
)

var (
	anyTensor       = tensorsOf(isNumber, "number")
	boolTensor      = tensorsOf(oneOf(ir.I1), "1-bit signless integer")
	wideIntTensor   = tensorsOf(oneOf(ir.I32, ir.I64), i32OrI64Summary)
	floatTensor     = tensorsOf((*ir.Type).IsFloat, "floating-point")
	tensorAtLeast1D = tensorOf(isNumber, 1, anyRank, atLeast1DSummary)
	tensor1D        = tensorOfRank(1)
	tensor3D        = tensorOfRank(3)
	tensor4D        = tensorOfRank(4)
	tensor5D        = tensorOfRank(5)
	indexTensor2D   = unrankedOr(isNumber, "number", tensorOf(oneOf(ir.I32, ir.I64), 2, 2, "2D tensor of "+i32OrI64Summary+" values"))

	scalarTensor     = unrankedOr(isIntOrFloat, intOrFloatSummary, scalarOf(isNumber, "number"))
	zeroPointTensor  = unrankedOrScalar(isIntOrFloat, intOrFloatSummary)
	scalarI8Tensor   = unrankedOrScalar(oneOf(ir.I8), i8Summary)
	scalarI32Tensor  = unrankedOrScalar(oneOf(ir.I32), "32-bit signless integer")
	multiplierTensor = listOf(oneOf(ir.I16, ir.I32), "16-bit signless integer or 32-bit signless integer")
	shiftTensor      = listOf(oneOf(ir.I8), i8Summary)

	mxData3D         = unrankedOr3D(isMXData, "micro-scaling format number")
	mxScale3D        = unrankedOr3D(isMXScale, "micro-scaling format scale number")
	mxDataAtLeast1D  = tensorOf(isMXData, 1, anyRank, atLeast1DSummary)
	mxScaleAtLeast1D = tensorOf(isMXScale, 1, anyRank, atLeast1DSummary)

	intLike = like(isInt, "signless-integer-like")
	i8Like  = like(oneOf(ir.I8), "signless-integer-8-bit-like")

	anyShape = &ir.TypeConstraint{Summary: "Shape with static rank and Index element type", Holds: IsShapeType}
)
