package optimize

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// step is the multiplication of a tensor by a constant, or the addition of one.
type step struct {
	numbers

	scales bool
}

// stepOf reads an operation as a step that leaves the type of its input as it is.
func stepOf(op *ir.Op) (input *ir.Value, s step, ok bool) {
	if op == nil || !slices.Contains(on(tosa.Add, tosa.Sub, tosa.Mul, tosa.Negate), op.Def) ||
		!isPlain(op.Type()) || !isComputable(op.Type()) {
		return nil, s, false
	}
	s.scales = op.Def == tosa.Mul || op.Def == tosa.Negate
	// Integer products wrap around or round, and integer negations saturate.
	if s.scales && !op.Type().Elem().IsFloat() {
		return nil, s, false
	}
	if op.Def == tosa.Negate {
		s.numbers = minusOne(op.Type().Rank())
		return op.Operand(0), s, op.Operand(0).Type() == op.Type()
	}
	constant, ok := constantOperand(op)
	if !ok || op.Def == tosa.Sub && constant == 0 {
		return nil, s, false
	}
	s.numbers, _ = numbersOf(op.Operand(constant))
	if op.Def == tosa.Sub {
		s.numbers = s.negated()
	}
	return op.Operand(1 - constant), s, true
}

// constantOperand returns which of two operands is a constant that does not stretch the other.
func constantOperand(op *ir.Op) (index int, ok bool) {
	for _, i := range [...]int{1, 0} {
		constant := op.Operand(i)
		if _, ok := numbersOf(constant); ok && constant.Type().Elem() == op.Type().Elem() &&
			op.Operand(1-i).Type() == op.Type() && fitsInto(constant.Type(), op.Type()) {
			return i, true
		}
	}
	return 0, false
}

// fitsInto reports whether a tensor is known to broadcast to another without stretching it.
func fitsInto(t, other *ir.Type) bool {
	return t.HasRank() && other.HasRank() && slices.EqualFunc(t.Shape(), other.Shape(), func(size, full int64) bool {
		return size == 1 || size == full && size != ir.Dynamic
	})
}

// isModerate reports whether a step on a type is safe to regroup. A huge factor could make a sum overflow
// that did not. A huge term may be there on purpose, to round a float to a whole number.
func (s step) isModerate(t *ir.Type) bool {
	format := t.Scalar().Format
	switch {
	case format == nil:
		return true
	case s.scales:
		return s.magnitude() <= rounding.Headroom(format)
	default:
		return s.magnitude() <= math.Ldexp(1, format.FractionBits-1)
	}
}

// edit gives an operation another constant.
type edit struct {
	op      *ir.Op
	operand int
	value   *ir.Attr
}

// plan lists the changes of constants that replace a step. It is nil if the step cannot be absorbed.
type plan []edit

func editing(op *ir.Op, operand int, value *ir.Attr) plan {
	if value == nil {
		return nil
	}
	return plan{{op, operand, value}}
}

// and returns the plan that does both, if each is possible.
func (p plan) and(other func() plan) plan {
	if p == nil {
		return nil
	}
	rest := other()
	if rest == nil {
		return nil
	}
	return slices.Concat(p, rest)
}

// carryOut makes the edits that take the place of an operation, unless the weights would grow too much.
func (o *optimizer) carryOut(p plan, gone *ir.Op) bool {
	dropped := constantsOf(gone)
	var taken []*ir.Attr
	for _, e := range p {
		dropped = append(dropped, e.op.Operand(e.operand).Constant())
		taken = append(taken, e.value)
	}
	if p == nil || !o.weights.exchange(dropped, taken) {
		return false
	}
	for _, e := range p {
		o.MoveTo(ir.Before(e.op))
		o.Loc = e.op.Operand(e.operand).Loc()
		o.setOperand(e.op, e.operand, tosa.NewConst(&o.Builder, e.value))
	}
	return true
}

// absorbIntoProducer moves a step into the constants of the operations before it.
func (o *optimizer) absorbIntoProducer(op *ir.Op) bool {
	const deepest = 6
	input, s, ok := stepOf(op)
	if !ok || s.scales && mergesWithNext(op) || !o.carryOut(absorb(input, s, deepest), op) {
		return false
	}
	inheritName(input.Op(), op)
	return o.replace(op, input)
}

// mergesWithNext reports whether the only user of a product will merge into it. If the product waits for that,
// the weights are rounded and copied only once.
func mergesWithNext(op *ir.Op) bool {
	_, next, ok := stepOf(op.Result(0).SoleUser())
	return ok && absorb(op.Result(0), next, 1) != nil
}

// absorb plans to apply a step to v by changing constants of the operations that compute v.
func absorb(v *ir.Value, s step, depth int) plan {
	op := v.Op()
	if depth == 0 || op == nil || !v.HasOneUse() || !isPlain(v.Type()) {
		return nil
	}
	switch op.Def {
	case tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D:
		return absorbInConvolution(tosa.Convolution{Op: op}, s)
	case tosa.MatMul:
		return absorbInMatMul(tosa.MatMulOp{Op: op}, s)
	case tosa.Mul:
		if constant, ok := constantOperand(op); ok && s.scales {
			return combining(op, constant, s.numbers, productIn(op.Type()))
		}
	case tosa.Add, tosa.Sub:
		return absorbInSum(op, s, depth)
	case tosa.Reshape, tosa.Transpose:
		if earlier, ok := s.before(op); ok {
			return absorb(op.Operand(0), earlier, depth-1)
		}
	}
	return nil
}

// before returns the step on the input of a reshape or a transpose that equals s on its result.
func (s step) before(mover *ir.Op) (step, bool) {
	input := mover.Operand(0).Type()
	if !isPlain(input) || input.Elem() != mover.Type().Elem() {
		return s, false
	}
	if s.count() == 1 {
		return step{s.reshaped(ones(input.Rank())...), s.scales}, true
	}
	if mover.Def == tosa.Reshape {
		regrouped, ok := newRegrouping(mover.Type().Shape(), input.Shape())
		if !ok {
			return s, false
		}
		shape, ok := regrouped.shape(s.shape)
		return step{s.reshaped(shape...), s.scales}, ok
	}
	back := inverse(tosa.TransposeOp{Op: mover}.Perms())
	at := func(i int) float64 { return s.at(layout.SourceIndex(i, s.shape, back)) }
	return step{numbers{layout.Permute(s.shape, back), at}, s.scales}, true
}

// combining plans to combine a constant operand that broadcasts with other numbers. A row and a column would
// give a whole matrix, so one of the two must already have the joined shape.
func combining(op *ir.Op, operand int, other numbers, f arithmetic) plan {
	own, _ := numbersOf(op.Operand(operand))
	shape := joinedShape(own.shape, other.shape)
	if int(ir.NumElements(shape)) > max(own.count(), other.count()) {
		return nil
	}
	return editing(op, operand, combine(op.Type().Elem(), shape, own, other, f))
}

func absorbInSum(op *ir.Op, s step, depth int) plan {
	// termStep is what a term must take so that the sum takes s.
	termStep := func(operand int) step {
		if op.Def == tosa.Sub && operand == 1 && !s.scales {
			return step{s.negated(), false}
		}
		return s
	}
	inTerm := func(operand int) plan {
		if op.Operand(operand).Type() != op.Type() {
			return nil
		}
		return absorb(op.Operand(operand), termStep(operand), depth-1)
	}
	constant, hasConstant := constantOperand(op)
	if !hasConstant {
		return absorbInTerms(op, s, inTerm)
	}
	own, _ := numbersOf(op.Operand(constant))
	if !(step{own, false}).isModerate(op.Type()) || !s.isModerate(op.Type()) {
		return nil
	}
	if !s.scales {
		return combining(op, constant, termStep(constant).numbers, sum)
	}
	return inTerm(1 - constant).and(func() plan { return combining(op, constant, s.numbers, productIn(op.Type())) })
}

// absorbInTerms handles a sum of two variables. An integer term could overflow where the sum does not.
func absorbInTerms(op *ir.Op, s step, inTerm func(operand int) plan) plan {
	if !op.Type().Elem().IsFloat() {
		return nil
	}
	first := inTerm(0)
	switch {
	case s.scales && s.isModerate(op.Type()):
		return first.and(func() plan { return inTerm(1) })
	case s.scales:
		return nil
	case first != nil:
		return first
	default:
		return inTerm(1)
	}
}
