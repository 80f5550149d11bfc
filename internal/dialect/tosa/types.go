package tosa

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const (
	shapeTypeName = "tosa.shape"
	mxInt8Name    = "tosa.mxint8"
)

// maxShapeRank keeps a splat in a few bytes of input from standing for a shape that fills memory.
// It has room for the padding of the highest rank that the parser reads.
const maxShapeRank = 256

// MXInt8 is the 8-bit integer of the OCP micro-scaling formats, with an implied scale of 1/64.
var MXInt8 = ir.NewDialectType(mxInt8Name, "", ir.I8)

// MXInt8Unit is the number that a stored 1 of MXInt8 stands for.
const MXInt8Unit = 1.0 / 64

// CheckMXInt8 refuses an operation that would compute on the stored bytes of MXInt8 as if they were whole numbers.
func CheckMXInt8(op *ir.Op) error {
	if op.NumOperands() == 0 || op.NumResults() == 0 || inputType(op).Elem() != MXInt8 && op.Type().Elem() != MXInt8 {
		return nil
	}
	switch op.Def {
	case CastFromBlockScaled, CastToBlockScaled, MatMulTBlockScaled, Dim, Custom, CondIf, WhileLoop,
		Identity, Concat, Reshape, Reverse, Slice, Tile, Transpose, Gather, RowGather, Scatter:
		return nil
	default:
		return fmt.Errorf("is not defined on '%s': convert it with tosa.cast_from_block_scaled", MXInt8)
	}
}

// ShapeType returns !tosa.shape<rank>, the type of a list of that many sizes.
func ShapeType(rank int) *ir.Type {
	if rank < len(commonShapeTypes) {
		return commonShapeTypes[rank]
	}
	return newShapeType(rank)
}

var commonShapeTypes = func() (types [9]*ir.Type) {
	for rank := range types {
		types[rank] = newShapeType(rank)
	}
	return types
}()

func newShapeType(rank int) *ir.Type {
	return ir.NewDialectType(shapeTypeName, "<"+strconv.Itoa(rank)+">", nil, ir.Int(ir.I64, int64(rank)))
}

// IsShapeType reports whether t is a !tosa.shape.
func IsShapeType(t *ir.Type) bool { return t.Name() == shapeTypeName }

// ShapeRank returns the number of sizes in a !tosa.shape.
func ShapeRank(t *ir.Type) int { return int(t.Params()[0].Int()) }

type shapeNode struct {
	Rank syntax.Number `parser:"'<' @@ '>'"`
}

func init() {
	syntax.DefinePlainType(MXInt8)
	syntax.DefineType(shapeTypeName, func(n *shapeNode, src syntax.Source) *ir.Type {
		rank := n.Rank.Int(src)
		if rank < 0 {
			src.Failf(n.Rank.Pos, "invalid rank (must be >= 0): %d", rank)
		} else if rank > maxShapeRank {
			src.Failf(n.Rank.Pos, "invalid rank (must be <= %d): %d", maxShapeRank, rank)
		}
		return ShapeType(int(rank))
	})
}

// typeSet tells whether a type belongs to a set.
type typeSet = func(*ir.Type) bool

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
