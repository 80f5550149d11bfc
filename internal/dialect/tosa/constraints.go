package tosa

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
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
	return isIntOrFloat(t) || t == MXInt8 || IsBlockScaled(t) && ScalesOf(t) == nil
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
		return t.IsTensor() && elem(t.Elem()) && (!IsBlockScaled(t.Elem()) || hasWholeBlocks(t)) &&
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
	return &ir.TypeConstraint{Summary: "tosa-conformant scalar tensor of " + elemSummary + " values",
		Holds: func(t *ir.Type) bool {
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
		return elem(t) || t.IsVector() && elem(t.Elem()) || tensor.Holds(t)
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
	indexTensor2D   = unrankedOr(isNumber, "number",
		tensorOf(oneOf(ir.I32, ir.I64), 2, 2, "2D tensor of "+i32OrI64Summary+" values"))

	scalarTensor     = unrankedOr(isIntOrFloat, intOrFloatSummary, scalarOf(isNumber, "number"))
	zeroPointTensor  = unrankedOrScalar(isIntOrFloat, intOrFloatSummary)
	scalarI8Tensor   = unrankedOrScalar(oneOf(ir.I8), i8Summary)
	scalarI32Tensor  = unrankedOrScalar(oneOf(ir.I32), "32-bit signless integer")
	multiplierTensor = listOf(oneOf(ir.I16, ir.I32), "16-bit signless integer or 32-bit signless integer")
	shiftTensor      = listOf(oneOf(ir.I8), i8Summary)

	mxData3D  = unrankedOr3D(isMXData, "micro-scaling format number")
	mxScale3D = unrankedOr3D(isMXScale, "micro-scaling format scale number")
	mxData4D  = tensorOf(isMXData, 4, 4, "4D tosa-conformant tensor of micro-scaling format number values")
	mxScale4D = tensorOf(isMXScale, 4, 4,
		"4D tosa-conformant tensor of micro-scaling format scale number values")
	mxDataAtLeast1D  = tensorOf(isMXData, 1, anyRank, atLeast1DSummary)
	mxScaleAtLeast1D = tensorOf(isMXScale, 1, anyRank, atLeast1DSummary)

	intLike = like(isInt, "signless-integer-like")
	i8Like  = like(oneOf(ir.I8), "signless-integer-8-bit-like")

	anyShape = &ir.TypeConstraint{Summary: "Shape with static rank and Index element type", Holds: IsShapeType}
)

// CheckConstants returns the first REQUIRE of the specification that a constant operand of op breaks,
// whatever the other operands hold. The interpreter has no need of it: it checks each element as it computes.
func CheckConstants(op *ir.Op, known Knowledge, rigor Rigor) *diag.Diagnostic {
	var broken *diag.Diagnostic
	switch op.Def {
	case ArithmeticRightShift, LogicalLeftShift, LogicalRightShift:
		broken = requireWithin(op, 1, 0, int64(op.Operand(0).Type().Storage().Width())-1)
	case IntDiv:
		if _, found := firstInt(op.Operand(1), func(n int64) bool { return n == 0 }); found {
			broken = op.Errorf("requires input2 to hold no zero")
		}
	case Rescale:
		const multiplier, shift, leastShift, greatestShift = 1, 2, 2, 62
		broken = cmp.Or(requireWithin(op, multiplier, 0, math.MaxInt32),
			requireWithin(op, shift, leastShift, greatestShift))
	case Gather, RowGather, RowGatherBlockScaled:
		return CheckIndices(op, known)
	case Scatter:
		if indices := (Indexing{op}).Indices().Constant().Elements(); indices != nil && hasRepeats(indices) {
			broken = op.Errorf("indices values contain duplicates")
		}
		if broken == nil || rigor.spares(op) {
			return CheckIndices(op, known)
		}
	}
	if broken != nil && rigor.spares(op) {
		return nil
	}
	return broken
}

// CheckIndices finds a constant index of a Gather, a RowGather or a Scatter that lies outside the values.
func CheckIndices(op *ir.Op, known Knowledge) *diag.Diagnostic {
	x, last := Indexing{op}, int64(math.MaxInt64)
	if rows := known.Shape(x.Values()).Dim(1); rows != ir.Dynamic {
		last = rows - 1
	}
	if op.Def == RowGather || op.Def == RowGatherBlockScaled {
		count, _ := ScalarValue(x.RowCount())
		last -= max(count, 1) - 1
	}
	return requireWithin(op, x.indicesOperand(), 0, last)
}

func requireWithin(op *ir.Op, operand int, least, greatest int64) *diag.Diagnostic {
	n, found := firstInt(op.Operand(operand), func(n int64) bool { return n < least || n > greatest })
	switch name := operandName(op, operand); {
	case !found:
		return nil
	case greatest >= math.MaxInt32 && n < least:
		return op.Errorf("requires %s to be at least %d, but got: %d", name, least, n)
	default:
		return op.Errorf("requires %d <= %s && %[2]s <= %d, but got: %d", least, name, greatest, n)
	}
}

// firstInt returns the first element of a constant of integers that is wrong.
func firstInt(v *ir.Value, isWrong func(int64) bool) (int64, bool) {
	elements := v.Constant().Elements()
	if elements == nil || elements.Type().Scalar().IsFloat() {
		return 0, false
	}
	for i := 0; i < elements.Len() && (i == 0 || !elements.IsSplat()); i++ {
		if n := elements.Int(i); isWrong(n) {
			return n, true
		}
	}
	return 0, false
}

// hasRepeats reports whether a row of a matrix holds a number twice.
func hasRepeats(matrix *ir.Elements) bool {
	width := int(DimOf(matrix.Type(), 1))
	if width < 2 || matrix.IsSplat() {
		return width >= 2
	}
	for row := range slices.Chunk(matrix.Ints(), width) {
		slices.Sort(row)
		if len(slices.Compact(row)) < width {
			return true
		}
	}
	return false
}

// operandName returns the name of the slot that holds an operand.
func operandName(op *ir.Op, operand int) string {
	for slot := range op.Def.Operands {
		operand -= len(op.OperandSegment(slot))
		if operand < 0 {
			return op.Def.Operands[slot].Name
		}
	}
	return ""
}
