package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Shape is what is known of a tensor's sizes. It is nil if not even the rank is.
type Shape []int64

// ShapeOfType returns a copy, which the caller may change.
func ShapeOfType(t *ir.Type) Shape {
	if !t.HasRank() {
		return nil
	}
	return append(Shape{}, t.Shape()...)
}

// Dim returns the size of an axis, or ir.Dynamic if there is no such axis.
func (s Shape) Dim(axis int) int64 {
	if axis < 0 || axis >= len(s) {
		return ir.Dynamic
	}
	return s[axis]
}

func (s Shape) String() string { return "[" + ir.JoinSizes(s, ", ") + "]" }

// Common leaves in s what is also true of other.
func (s Shape) Common(other Shape) Shape {
	if s == nil || other == nil || len(s) != len(other) {
		return nil
	}
	for axis := range s {
		if s[axis] != other[axis] {
			s[axis] = ir.Dynamic
		}
	}
	return s
}

// Knowledge is what a shape function may ask about the operands. It may change the slices that it gets.
type Knowledge interface {
	// Shape returns the sizes of a tensor.
	Shape(*ir.Value) Shape
	// Numbers returns what a value of type !tosa.shape holds, if that is known.
	Numbers(*ir.Value) ([]int64, bool)
}

// FromTypes is the Knowledge that types and constants give before a program runs.
type FromTypes struct{}

// Shape implements Knowledge.
func (FromTypes) Shape(v *ir.Value) Shape { return ShapeOfType(v.Type()) }

// Numbers implements Knowledge.
func (FromTypes) Numbers(v *ir.Value) ([]int64, bool) { return ShapeValues(v) }

// ResultShape returns the sizes that the operands give a result. If they break a condition
// of the specification, the error says which, and the sizes are those that still follow.
func ResultShape(result *ir.Value, known Knowledge) (Shape, error) {
	if operator := OperatorOf(result.Op().Def); operator.HasShapeFunction() {
		return operator.shape(query{result.Op(), known, result.Index()})
	}
	return nil, nil
}

// query asks for the shape of one result of an operation.
type query struct {
	*ir.Op
	Knowledge
	result int
}

// shapeFunction is the one place that says which sizes the results of an operator have.
type shapeFunction func(query) (Shape, error)

func (q query) input() Shape { return q.Shape(q.Operand(0)) }

// declaredShape is for results that are no tensors, or whose type is all that can be known.
func declaredShape(query) (Shape, error) { return nil, nil }

func inputShape(q query) (Shape, error) { return q.input(), nil }

func branchesShape(q query) (Shape, error) {
	return q.yielded(IfOp{q.Op}.Then()).Common(q.yielded(IfOp{q.Op}.Else())), nil
}

// loopShape allows for a body that never runs.
func loopShape(q query) (Shape, error) {
	if q.result >= q.NumOperands() {
		return nil, nil
	}
	return q.Shape(q.Operand(q.result)).Common(q.yielded(WhileOp{q.Op}.Body())), nil
}

func (q query) yielded(block *ir.Block) Shape {
	if block == nil || q.result >= block.Last().NumOperands() {
		return nil
	}
	return ShapeOfType(block.Last().Operand(q.result).Type())
}

func unknownSizes(rank int) Shape { return slices.Repeat(Shape{ir.Dynamic}, rank) }

// FirstStatic returns the first size that is known, or ir.Dynamic.
func FirstStatic(sizes ...int64) int64 {
	for _, size := range sizes {
		if size != ir.Dynamic {
			return size
		}
	}
	return ir.Dynamic
}

// unlessBroadcast ignores a size of 1, which goes with any other.
func unlessBroadcast(size int64) int64 {
	if size == 1 {
		return ir.Dynamic
	}
	return size
}

func isUnknown(size int64) bool { return size < 0 }

func productOf(sizes ...int64) int64 {
	if slices.ContainsFunc(sizes, isUnknown) {
		return ir.Dynamic
	}
	return ir.NumElements(sizes)
}

func sumOf(sizes ...int64) (total int64) {
	if slices.ContainsFunc(sizes, isUnknown) {
		return ir.Dynamic
	}
	for _, size := range sizes {
		total += size
	}
	return total
}
