package tosa

import (
	"strconv"
	"strings"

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
