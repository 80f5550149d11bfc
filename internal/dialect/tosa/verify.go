package tosa

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
)

// The names of the rules that only refuse what the specification forbids. Older releases lack many
// of them, so passes must cope with IR that breaks them. ir.SameShape and ir.SameElementType are used too.
const (
	BroadcastRule       = "broadcast"         // operands broadcast with each other
	BroadcastResultRule = "broadcast-result"  // the result has the shape that they broadcast to
	SameRankRule        = "same-rank"         // broadcast operands and their result have one rank
	ElementTypesRule    = "element-types"     // an operation's element types go together
	AccumulatorRule     = "accumulator"       // acc_type suits the input
	ZeroPointTypeRule   = "zero-point-type"   // a zero point has the element type of its tensor
	ZeroPointRule       = "zero-point"        // only narrow integers have a zero point, or a shift
	ExactStrideRule     = "exact-stride"      // the last window or sample ends at the edge
	PaddingRule         = "padding"           // padding is in range
	OperandShapesRule   = "operand-shapes"    // operands agree in the sizes that they share
	OutputShapeRule     = "output-shape"      // the result has the sizes that the operands give it
	InferredTypeRule    = "inferred-type"     // the result has the type that the operands give it
	SizesRule           = "sizes"             // the sizes in a shape operand are in range
	PowerOfTwoRule      = "power-of-two"      // the sizes of a Fourier transform
	ClampTypesRule      = "clamp-types"       // the bounds of a clamp have its element type
	ClampRangeRule      = "clamp-range"       // the bounds of a clamp are numbers, in order
	ResolvableShapeRule = "resolvable-shapes" // shape operands come from shape operations
	RegionTypesRule     = "region-types"      // regions take and yield their operation's types
	VariableScopeRule   = "variable-scope"    // variables are declared in a module
)

// The names of the rules that make indexing and division safe. A pass may fail on IR that breaks one.
const (
	AxisRule          = "axis"           // an axis exists
	OutputRankRule    = "output-rank"    // the result has the rank of the input
	OperandLengthRule = "operand-length" // a list has an item for each axis or channel
	PermutationRule   = "permutation"    // perms holds each axis once
	WindowRule        = "window"         // kernels, strides, dilations and scales are positive
	StructureRule     = "structure"      // regions, constants and declarations are well formed
)

// RuleOf23 names every check that LLVM 23 added to an operator of 22.
const RuleOf23 = "llvm23"

// QuestionOf23 is waived where RuleOf23 is. It is no check, so asking about it does not count as breaking one.
const QuestionOf23 = "is-llvm23"

// IsOf23 reports whether op is in a module of LLVM 23 or later, where the folds and checks of that release apply.
// A module that was not read from a file is of the default release.
func IsOf23(op *ir.Op) bool {
	waiver := op.Waiver()
	return waiver != nil && !waiver(op, QuestionOf23)
}

// verifyConditions holds an operator to its shape function, which counts on the types of the operands.
func verifyConditions(op *ir.Op) error {
	for i, slot := range op.Def.Operands {
		if slices.ContainsFunc(op.OperandSegment(i).Types(), func(t *ir.Type) bool { return !slot.Type.Holds(t) }) {
			return nil
		}
	}
	if broken := Check(op, FromTypes{}, OfItsRelease); broken != nil {
		return broken
	}
	return nil
}

// verifyOutputShape compares the result with the sizes that the operands give it.
func verifyOutputShape(op *ir.Op, inferred Shape) error {
	if !inferred.Fits(op.Type()) {
		return op.Errorf("expected output shape %s to be compatible with inferred shape %s",
			ir.JoinSizes(op.Type().Shape(), ", "), ir.JoinSizes(inferred, ", "))
	}
	return nil
}

// admitOperands takes in the sizes of the first operands, given a letter for each axis and a noun for each letter.
func admitOperands(op *ir.Op, nouns map[byte]string, layouts ...string) (NamedSizes, error) {
	sizes := NewNamedSizes()
	for i, letters := range layouts {
		if axis := sizes.Admit(typeAt(op, i).Shape(), letters); axis >= 0 {
			return sizes, op.Errorf("expected %s of %s to match size %d, got %d",
				nouns[letters[axis]], op.Def.Operands[i].Name, sizes.Size(letters[axis]), typeAt(op, i).Dim(axis))
		}
	}
	return sizes, nil
}

// Every check is safe on its own, since any rule before it may have been waived.
func rule(name string, check func(*ir.Op) error) *ir.Rule {
	return &ir.Rule{Name: name, Check: check}
}

func rules(list ...*ir.Rule) []*ir.Rule { return list }

var noRules = []*ir.Rule{}

var resolvableShapes = rule(ResolvableShapeRule, func(op *ir.Op) error {
	for i := range op.NumOperands() {
		if v := op.Operand(i); IsShapeType(v.Type()) && (v.Op() == nil || !Is(v.Op())) {
			return op.Errorf("shape operand is not compile time resolvable")
		}
	}
	return nil
})

// result stands for the first result where the index of an operand is expected.
const result = -1

func typeAt(op *ir.Op, operand int) *ir.Type {
	if operand == result {
		return op.Type()
	}
	return op.Operand(operand).Type()
}

func inputType(op *ir.Op) *ir.Type { return op.Operand(0).Type() }

// at locates a broken condition, if there is one.
func at(op *ir.Op, broken error) error {
	if broken == nil {
		return nil
	}
	return op.Errorf("%v", broken)
}

// shapeRoom is a capacity that keeps the shapes of real models off the heap.
const shapeRoom = 8

func ranksDiffer(a, b *ir.Type) bool { return a.HasRank() && b.HasRank() && a.Rank() != b.Rank() }

func lastDim(t *ir.Type) int64 { return DimOf(t, t.Rank()-1) }

// listed spells numbers as messages show them.
func listed(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(words, ", ")
}

// appendSizes appends the sizes of a shape operand, or nothing if it is not a constant.
func appendSizes(sizes []int64, shape *ir.Value) []int64 {
	elements := ShapeElements(shape)
	for i := 0; elements != nil && i < shapeLength(shape); i++ {
		sizes = append(sizes, elements.Int(i))
	}
	return sizes
}

func hasAxis(t *ir.Type, axis int) bool { return axis >= 0 && axis < t.Rank() }

// matchLayout checks the sizes of an operand, or of the result, against those that a letter for each axis names.
func matchLayout(op *ir.Op, sizes *NamedSizes, operand int, letters string) error {
	slot := op.Def.Results[0]
	if operand != result {
		slot = op.Def.Operands[operand]
	}
	return at(op, sizes.Match(slot.Name, typeAt(op, operand).Shape(), letters))
}

func shapeLength(shape *ir.Value) int { return ShapeRank(shape.Type()) }

// keepsElementType asks that the given operands have the element type of the result.
func keepsElementType(operands ...int) *ir.Rule {
	return rule(ElementTypesRule, func(op *ir.Op) error {
		for _, i := range operands {
			if err := sameElementType(op, "input and output", typeAt(op, i), op.Type()); err != nil {
				return err
			}
		}
		return nil
	})
}

func sameElementType(op *ir.Op, names string, a, b *ir.Type) error {
	a, b = a.Elem(), b.Elem()
	if a != b && isComparable(a) && isComparable(b) {
		return op.Errorf("expect %s to have same element type, got '%s' and '%s'", names, a, b)
	}
	return nil
}

// isComparable leaves out types such as those quantized along an axis, which change as the axis moves.
func isComparable(elem *ir.Type) bool {
	return elem.Kind() != ir.DialectType || quant.IsPerTensor(elem) || IsBlockScaled(elem)
}

func isIntegerOfWidth(t *ir.Type, width int) bool { return t.IsInteger() && t.Width() == width }

// zeroPointType asks that a zero point have the stored type of its tensor.
func zeroPointType(tensor, zeroPoint int, message string) *ir.Rule {
	return rule(ZeroPointTypeRule, func(op *ir.Op) error {
		if a, b := typeAt(op, tensor).Storage(), typeAt(op, zeroPoint).Storage(); a != b {
			if elem := typeAt(op, tensor).Elem(); IsBlockScaled(elem) {
				return op.Errorf("expect block scaled %s to have fp32 zero point, got '%s' and '%s'",
					op.Def.Operands[tensor].Name, elem, b)
			}
			return op.Errorf("%s the same element type, got '%s' and '%s'", message, a, b)
		}
		return nil
	})
}

// zeroPointValue allows a zero point other than zero for 8-bit integers only.
func zeroPointValue(operand int, name string) *ir.Rule {
	return rule(ZeroPointRule, func(op *ir.Op) error {
		if zp, _ := ScalarValue(op.Operand(operand)); zp != 0 && !isIntegerOfWidth(typeAt(op, operand).Elem(), 8) {
			return op.Errorf("%s zero point must be zero for non-int8 integer types", name)
		}
		return nil
	})
}

// zeroPointRules are the rules for two tensors whose zero points are neighbouring operands.
func zeroPointRules(firstZP int, firstName string, second int, secondName string) []*ir.Rule {
	return rules(
		zeroPointType(0, firstZP, "expect both "+firstName+" and its zero point are"),
		zeroPointType(second, firstZP+1, "expect both "+secondName+" and its zero point are"),
		zeroPointValue(firstZP, firstName),
		zeroPointValue(firstZP+1, secondName),
	)
}

// verifyInferred compares the result with the ranked type that the operands give it.
func verifyInferred(op *ir.Op, shape []int64, elem *ir.Type) error {
	if t := op.Type(); t.Elem() != elem || t.HasRank() && !ir.CompatibleSizes(t.Shape(), shape) {
		return wrongInferredType(op, ir.Tensor(shape, elem))
	}
	return nil
}

// verifyInferredElem is verifyInferred where the operands have no rank.
func verifyInferredElem(op *ir.Op, elem *ir.Type) error {
	if op.Type().Elem() != elem {
		return wrongInferredType(op, ir.Unranked(ir.TensorType, elem))
	}
	return nil
}

func wrongInferredType(op *ir.Op, inferred *ir.Type) error {
	return inferenceFailure(op,
		op.Errorf("inferred type(s) '%s' are incompatible with return type(s) of operation '%s'", inferred, op.Type()))
}

// inferenceFailure adds the second error that mlir-opt reports, and that tests therefore expect.
func inferenceFailure(op *ir.Op, reason error) error {
	return errors.Join(reason, op.Errorf("failed to infer returned types"))
}
