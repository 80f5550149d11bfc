package optimize

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

func (o *optimizer) dropIdentity(op *ir.Op) bool { return o.forward(op, op.Operand(0)) }

// dropUnitPool removes a pool whose window is one element, and skips none.
func (o *optimizer) dropUnitPool(op *ir.Op) bool {
	pool := tosa.Pool{Op: op}
	if !slices.Equal(pool.Kernel(), ones(2)) || !slices.Equal(pool.Stride(), ones(2)) || slices.Max(pool.Pad()) > 0 {
		return false
	}
	if op.Def == tosa.AvgPool2D &&
		(pool.InputZP() != pool.OutputZP() || op.Type().Elem().IsFloat() && op.Type().Elem() != pool.AccType()) {
		return false
	}
	return !tosa.IgnoresNaN(op) && o.forward(op, pool.Input())
}

// dropInverses removes an operation that undoes the one before it. Two reciprocals do so only where neither
// overflows, as after a reciprocal square root.
func (o *optimizer) dropInverses(op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(op.Def)
	if !ok || !inner.SameAttrs(op) {
		return false
	}
	_, isRoot := inner.Operand(0).DefinedBy(tosa.Rsqrt)
	return (op.Def != tosa.Reciprocal || isRoot) && o.forward(op, inner.Operand(0))
}

// neutralInput returns the operand whose elements op only copies, by adding zeros or multiplying by ones.
// If flipsZero is set, it also turns -0 into +0.
func neutralInput(op *ir.Op) (input *ir.Value, flipsZero bool) {
	neutral := 0.0
	switch op.Def {
	case tosa.Add, tosa.Sub:
	case tosa.Mul:
		if shift, known := tosa.ScalarValue(tosa.MulOp{Op: op}.Shift()); !known || shift != 0 {
			return nil, false
		}
		neutral = 1
	default:
		return nil, false
	}
	for _, i := range [...]int{1, 0} {
		n, ok := splatOf(op.Operand(i))
		input = op.Operand(1 - i)
		if ok && n == neutral && (i == 1 || op.Def != tosa.Sub) && input.Type().Elem() == op.Type().Elem() {
			return input, op.Type().Elem().IsFloat() && n == 0 && math.Signbit(n) == (op.Def == tosa.Sub)
		}
	}
	return nil, false
}

// dropNeutral removes an addition of zeros or a multiplication by ones. Canonicalization leaves x + 0.0,
// since that changes -0.
func (o *optimizer) dropNeutral(op *ir.Op) bool {
	input, flipsZero := neutralInput(op)
	if _, ok := constantOperand(op); !ok || input == nil {
		return false
	}
	if flipsZero && !mayHaveEitherZero(input) && !usersIgnoreZeroSigns(op.Result(0)) {
		return false
	}
	return o.forward(op, input)
}

// dropBroadcast replaces an explicit broadcast of an operand by its source, if op broadcasts that implicitly.
func (o *optimizer) dropBroadcast(op *ir.Op) bool {
	operands := tosa.DataOperands(op).Values()
	for i, v := range operands {
		others := slices.Delete(slices.Clone(operands), i, i+1)
		if o.shrinkSplat(op, i, others) {
			return true
		}
		source, flipsZero := broadcastSource(v)
		if source == nil || flipsZero && !mayHaveEitherZero(source) && !ignoresZeroSigns(op) {
			continue
		}
		if restoresShape(source.Type(), v.Type(), others) {
			o.setOperand(op, i, source)
			return true
		}
	}
	return false
}

// shrinkSplat gives one element to an operand whose elements are all the same, if the others have its shape.
func (o *optimizer) shrinkSplat(op *ir.Op, operand int, others []*ir.Value) bool {
	v := op.Operand(operand)
	elements := elementsOf(v)
	if elements == nil || !elements.IsSplat() || elements.Len() == 1 {
		return false
	}
	single := ir.Splat(v.Type().WithShape(ones(v.Type().Rank())), elements.Bits(0))
	if !restoresShape(single.Type(), v.Type(), others) ||
		!o.weights.exchange([]*ir.Attr{v.Constant()}, []*ir.Attr{single}) {
		return false
	}
	o.setOperand(op, operand, tosa.NewConst(&o.Builder, single))
	return true
}

// broadcastSource returns the tensor of which v only repeats the axes of size 1, or nil.
func broadcastSource(v *ir.Value) (source *ir.Value, flipsZero bool) {
	switch op := v.Op(); {
	case op == nil:
		return nil, false
	case op.Def == tosa.Tile:
		source = op.Operand(0)
	default:
		source, flipsZero = neutralInput(op)
	}
	if source == nil || source.Type().Elem() != v.Type().Elem() || !fitsInto(source.Type(), v.Type()) {
		return nil, false
	}
	return source, flipsZero
}

// restoresShape reports whether other operands have each size that a broadcast has added to its source.
func restoresShape(source, stretched *ir.Type, others []*ir.Value) bool {
	for axis, size := range stretched.Shape() {
		hasSize := func(v *ir.Value) bool {
			return v.Type().Rank() == stretched.Rank() && v.Type().Dim(axis) == size
		}
		if source.Dim(axis) != size && (size == ir.Dynamic || !slices.ContainsFunc(others, hasSize)) {
			return false
		}
	}
	return true
}

// absorbNegation rewrites x + -y to x - y, and x - -y to x + y, for floats. An integer negation may saturate.
func (o *optimizer) absorbNegation(op *ir.Op) bool {
	if !op.Type().Elem().IsFloat() {
		return false
	}
	opposite, candidates := tosa.Sub, []int{1, 0}
	if op.Def == tosa.Sub {
		opposite, candidates = tosa.Add, []int{1}
	}
	for _, i := range candidates {
		if negate, ok := soleProducer(op.Operand(i), tosa.Negate); ok {
			return o.replace(op, o.Value(opposite, op.Type(), op.Operand(1-i), negate.Operand(0)))
		}
	}
	return false
}

// expandPower rewrites a small constant power to products, or to the operator for it.
func (o *optimizer) expandPower(op *ir.Op) bool {
	base, t := op.Operand(0), op.Type()
	exponent, ok := splatOf(op.Operand(1))
	if !ok || base.Type() != t || !t.Elem().IsFloat() || !fitsInto(op.Operand(1).Type(), t) {
		return false
	}
	power := o.power(base, exponent)
	return power != nil && o.replace(op, power)
}

// power makes a power of at most two operations, or returns nil.
func (o *optimizer) power(base *ir.Value, exponent float64) *ir.Value {
	t := base.Type()
	switch exponent {
	case 1:
		return base
	case 2:
		return tosa.NewMul(&o.Builder, t, base, base)
	case 3:
		return tosa.NewMul(&o.Builder, t, o.power(base, 2), base)
	case 4:
		return o.power(o.power(base, 2), 2)
	case -1:
		return o.Value(tosa.Reciprocal, t, base)
	case -0.5:
		return o.Value(tosa.Rsqrt, t, base)
	default:
		return nil
	}
}
