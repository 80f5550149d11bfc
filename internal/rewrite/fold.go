package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Fold simplifies an operation without making any. It may change the operation itself,
// or give its one result as an existing value or a constant.
type Fold func(*ir.Op) Folded

// Folded is the outcome of a Fold.
type Folded struct {
	value    *ir.Value
	constant *ir.Attr
	inPlace  bool
}

// The outcomes that replace nothing.
var (
	NoFold  = Folded{}
	InPlace = Folded{inPlace: true}
)

// ToValue says that the result is v. If v is nil or of another type, nothing folds.
func ToValue(v *ir.Value) Folded { return Folded{value: v} }

// ToValueIf is ToValue if the condition holds, and otherwise NoFold.
func ToValueIf(condition bool, v *ir.Value) Folded {
	if !condition {
		return NoFold
	}
	return ToValue(v)
}

// SameTypeCast is the fold that removes a cast to the type that its operand has.
func SameTypeCast(op *ir.Op) Folded { return ToValue(op.Operand(0)) }

// ToConstant says that the result is a. If a is nil, nothing folds.
func ToConstant(a *ir.Attr) Folded { return Folded{constant: a} }

// TryFold folds op. It returns the value that replaces its result, if there is one,
// and whether anything folded at all. A new constant goes at the builder's insertion point.
func TryFold(b *ir.Builder, op *ir.Op) (replacement *ir.Value, folded bool) {
	var outcome Folded
	if fold := folds.Get(op.Def); fold != nil && !op.Has(ir.Constant) {
		outcome = fold(op)
	}
	switch {
	case outcome.constant != nil:
		if materialize := materializers[op.Def.Dialect]; materialize != nil {
			replacement = materialize(b, outcome.constant, op.Type())
		}
		return replacement, replacement != nil
	case outcome.value != nil && outcome.value.Type() == op.Type() && outcome.value != op.Result(0):
		return outcome.value, true
	case op.Has(ir.Commutative | ir.Idempotent | ir.Involution):
		replacement, folded = foldByTraits(op)
	}
	return replacement, folded || outcome.inPlace
}

// Simplify folds the operation that has just been made for v, and returns what
// stands for v then. It is MLIR's createOrFold.
func Simplify(b *ir.Builder, v *ir.Value) *ir.Value {
	for {
		replacement, folded := TryFold(b, v.Op())
		switch {
		case replacement != nil:
			v.Op().Erase()
			return replacement
		case !folded:
			return v
		}
	}
}

func foldByTraits(op *ir.Op) (replacement *ir.Value, folded bool) {
	if op.Has(ir.Commutative) && moveConstantsRight(op) {
		return nil, true
	}
	input := op.Operand(0)
	inner, repeated := input.DefinedBy(op.Def)
	switch {
	case op.Has(ir.Idempotent) && op.NumOperands() == 1 && repeated,
		op.Has(ir.Idempotent) && op.NumOperands() == 2 && op.Operand(1) == input:
		replacement = input
	case op.Has(ir.Involution) && repeated:
		replacement = inner.Operand(0)
	}
	if replacement == nil || replacement.Type() != op.Type() || replacement == op.Result(0) {
		return nil, false
	}
	return replacement, true
}

func moveConstantsRight(op *ir.Op) bool {
	misplaced := false
	for i := 1; i < op.NumOperands(); i++ {
		misplaced = misplaced || op.Operand(i-1).Constant() != nil && op.Operand(i).Constant() == nil
	}
	if !misplaced {
		return false
	}
	isConstant := func(v *ir.Value) bool { return v.Constant() != nil }
	variables := slices.DeleteFunc(op.Operands().Values(), isConstant)
	constants := slices.DeleteFunc(op.Operands().Values(), func(v *ir.Value) bool { return !isConstant(v) })
	for i, v := range append(variables, constants...) {
		if op.Operand(i) != v {
			op.SetOperand(i, v)
		}
	}
	return true
}
