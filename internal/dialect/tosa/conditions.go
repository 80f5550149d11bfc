package tosa

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Knowledge is what a shape function may ask about the operands. It may change the slices that it gets.
type Knowledge interface {
	// Shape returns the sizes of a tensor.
	Shape(*ir.Value) Shape
	// Numbers returns what a value of type !tosa.shape holds, with ir.Dynamic for each number that is not known.
	Numbers(*ir.Value) Shape
	// Scalar returns the bits of a tensor's only element, if those are known.
	Scalar(*ir.Value) (uint64, bool)
}

// FromTypes is the Knowledge that types and constants give before a program runs.
type FromTypes struct{}

// Shape implements Knowledge.
func (FromTypes) Shape(v *ir.Value) Shape { return ShapeOfType(v.Type()) }

// Numbers implements Knowledge.
func (FromTypes) Numbers(v *ir.Value) Shape {
	if numbers, known := ShapeValues(v); known {
		return numbers
	}
	return unknownSizes(ShapeRank(v.Type()))
}

// Scalar implements Knowledge.
func (FromTypes) Scalar(v *ir.Value) (uint64, bool) {
	if elements := v.Constant().Elements(); elements != nil && elements.Len() == 1 {
		return elements.Bits(0), true
	}
	return 0, false
}

// Rigor says which of the specification's conditions bind an operation.
type Rigor uint8

// The rigors.
const (
	// OfItsRelease spares a model from before TOSA 1.0 the conditions without which an operation still has a meaning.
	OfItsRelease Rigor = iota
	// OfSpecification spares nothing.
	OfSpecification
)

// ConditionsRule is the name under which an ir.Waiver is asked about the conditions that came with TOSA 1.0.
const ConditionsRule = "conditions"

func (r Rigor) spares(op *ir.Op) bool {
	return r == OfItsRelease && op.IsExcusedFrom(ConditionsRule)
}

// ResultShape returns the sizes that the operands give a result. If they break a condition
// that binds the operation, the error says which, and the sizes are those that still follow.
func ResultShape(result *ir.Value, known Knowledge) (Shape, error) {
	q := query{Op: result.Op(), Knowledge: known, result: result.Index()}
	sizes := q.ask()
	return sizes, q.broken
}

// Check returns the first ERROR_IF that op is known to break, or says which result has a type that the operands
// do not give it.
func Check(op *ir.Op, known Knowledge, rigor Rigor) *diag.Diagnostic {
	q := query{Op: op, Knowledge: known, rigor: rigor}
	if op.NumResults() == 0 {
		q.ask()
	}
	for ; q.result < op.NumResults(); q.result++ {
		if sizes, declared := q.ask(), op.Result(q.result).Type(); !sizes.Fits(declared) {
			q.errorSinceV1("has a result of type '%s', but its operands give it shape %s", declared, sizes)
		}
	}
	if q.broken != nil {
		return op.Errorf("%v", q.broken)
	}
	return nil
}

// shapeFunction is the one place that says which sizes the results of an operator have, and which conditions its
// operands must meet. It goes on after a broken condition, so it must be safe on whatever the verifier lets pass.
type shapeFunction func(*query) Shape

// query asks for the shape of one result of an operation, and keeps the first condition that is broken.
type query struct {
	*ir.Op
	Knowledge
	result int
	rigor  Rigor
	broken error
}

func (q *query) ask() Shape {
	operator := OperatorOf(q.Def)
	if operator.shape == nil {
		return nil
	}
	q.reportAlways(CheckMicroScaled(q.Op))
	sizes := operator.shape(q)
	if last := sizes.Dim(len(sizes) - 1); last != ir.Dynamic && IsBlockScaled(q.Result(q.result).Type().Elem()) {
		q.blocks(last, ir.Dynamic)
	}
	return sizes
}

// errorAlways notes a broken condition without which the operation has no meaning.
func (q *query) errorAlways(format string, args ...any) { q.reportAlways(fmt.Errorf(format, args...)) }

func (q *query) reportAlways(broken error) { q.broken = cmp.Or(q.broken, broken) }

// errorSinceV1 notes a broken condition that models from before TOSA 1.0 need not meet.
func (q *query) errorSinceV1(format string, args ...any) {
	q.reportSinceV1(fmt.Errorf(format, args...))
}

func (q *query) reportSinceV1(broken error) {
	if broken != nil && !q.rigor.spares(q.Op) {
		q.reportAlways(broken)
	}
}

// errorIfStrict notes what has a meaning in every release of MLIR, but which the specification forbids.
func (q *query) errorIfStrict(format string, args ...any) {
	if q.rigor == OfSpecification {
		q.errorAlways(format, args...)
	}
}

func (q *query) typeOf(operand int) *ir.Type { return q.Operand(operand).Type() }

func (q *query) input() Shape { return q.Shape(q.Operand(0)) }

// nameOf returns what the definition calls an operand.
func (q *query) nameOf(operand int) string {
	return operandName(q.Op, operand)
}

// ranked returns the sizes of an operand that must have a rank.
func (q *query) ranked(operand, rank int) Shape {
	sizes := q.Shape(q.Operand(operand))
	if len(sizes) == rank && sizes != nil {
		return sizes
	}
	if sizes != nil {
		q.errorAlways("requires %s to have rank %d, got shape %s", q.nameOf(operand), rank, sizes)
	}
	return unknownSizes(rank)
}

// laidOut matches the first operands against a letter for each of their axes, and returns the size that
// each letter has.
func (q *query) laidOut(layouts ...string) NamedSizes {
	named := NewNamedSizes()
	for operand, letters := range layouts {
		q.reportAlways(named.Match(q.nameOf(operand), q.ranked(operand, len(letters)), letters))
	}
	return named
}

// single asks that an operand have one element.
func (q *query) single(operand int) {
	if sizes := q.Shape(q.Operand(operand)); slices.ContainsFunc(sizes, func(size int64) bool {
		return !ir.CompatibleDims(size, 1)
	}) {
		q.errorAlways("requires %s to have one element, got shape %s", q.nameOf(operand), sizes)
	}
}

// integer returns the one element of an operand, if it is known. Of a float it only tells zero from the rest.
func (q *query) integer(operand int) (int64, bool) {
	q.single(operand)
	bits, known := q.Scalar(q.Operand(operand))
	if !known {
		return 0, false
	}
	return numberOf(q.typeOf(operand).Scalar(), bits, false), true
}

// zeroPoints asks that two neighbouring operands be zero, unless they are 8-bit integers.
func (q *query) zeroPoints(first int) {
	for _, operand := range [...]int{first, first + 1} {
		if zp, _ := q.integer(operand); zp != 0 && !isByte(q.typeOf(operand).Storage()) {
			q.errorSinceV1("requires %s to be zero, since its type is '%s' and not i8",
				q.nameOf(operand), q.typeOf(operand).Elem())
		}
	}
}

// inputAndAxis returns nil unless the input is known to have the axis.
func (q *query) inputAndAxis() (Shape, int) {
	sizes, axis := q.input(), Axis(q.Op)
	if axis >= 0 && axis < len(sizes) {
		return sizes, axis
	}
	if sizes != nil {
		q.errorAlways("has axis %d, which shape %s lacks", axis, sizes)
	}
	return nil, 0
}

// declaredShape is for results that are no tensors, or whose type is all that can be known.
func declaredShape(*query) Shape { return nil }
