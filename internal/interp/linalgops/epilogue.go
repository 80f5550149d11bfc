package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/ir"
)

// This file recognises the bodies that TOSA's bias, rescale and clamp are lowered to.

// epilogue is a dot.Epilogue whose tensors are still values.
type epilogue struct {
	dot.Epilogue
	bias, multiplier, shift *ir.Value
	stage                   stage
}

// stage is how far an epilogue has come. Its parts have this order.
type stage uint8

const (
	summed stage = iota
	biased
	scaled
	offset
	bounded
)

// extend returns e with all that a body does to x on its way to v, if an epilogue can do that.
func (e epilogue) extend(body pointwise, x, v *ir.Value) (longer epilogue, ok bool) {
	if v == x {
		return e, true
	}
	op := v.Op()
	if x == nil || op == nil || op.Block() != body.Body() || op.NumOperands() == 0 || promises(op) {
		return e, false
	}
	if s, isScaling := body.scalingOf(v); isScaling {
		e, ok = e.extend(body, x, s.input)
		ok = ok && e.stage < scaled
		e.multiplier, e.shift, e.DoubleRound, e.stage = s.multiplier, s.shift, s.doubleRound, scaled
		return e, ok
	}
	input, other := op.Operand(0), body.byChannel(op.Operand(op.NumOperands()-1))
	if input != x && body.byChannel(input) != nil && op.NumOperands() == 2 { // all that are taken commute
		input, other = op.Operand(1), body.byChannel(input)
	}
	e, ok = e.extend(body, x, input)
	return e, ok && e.add(op, other)
}

// add takes in an operation on the running value and on another, which is nil unless it goes by channel.
func (e *epilogue) add(op *ir.Op, other *ir.Value) bool {
	before := e.stage
	if op.Def == arith.TruncI {
		return before == bounded && op.Type() == ir.I8 && e.FitByte()
	}
	if other == nil {
		return false
	}
	number, isNumber := numberOf(other)
	mayBound := isNumber && (before >= scaled || op.Type().Scalar().IsFloat())
	switch {
	case before == summed && (op.Def == arith.AddF || op.Def == arith.AddI) && arith.RoundsToNearestEven(op):
		e.bias, e.stage = other, biased
	case before == scaled && op.Def == arith.AddI && isNumber:
		e.ZeroPoint, e.stage = int(number), offset
	case mayBound && (op.Def == arith.MaximumF || op.Def == arith.MaxSI):
		e.Bounds, e.stage = e.AtLeast(number), bounded
	case mayBound && (op.Def == arith.MinimumF || op.Def == arith.MinSI):
		e.Bounds, e.stage = e.AtMost(number), bounded
	default:
		return false
	}
	return true
}

// promises reports whether a flag makes op undefined for some operands.
func promises(op *ir.Op) bool {
	mayWrap := slices.Contains([]*ir.OpDef{arith.AddI, arith.MulI, arith.ShLI, arith.TruncI}, op.Def)
	return mayWrap && (arith.HasFlag(op, "nsw") || arith.HasFlag(op, "nuw")) || op.Named("isExact") != nil
}

func numberOf(v *ir.Value) (number float64, ok bool) {
	switch a := v.Constant(); {
	case a.Is(ir.IntegerAttr):
		return float64(v.Type().Scalar().Signed(a.Bits())), true
	case a.Is(ir.FloatAttr):
		return v.Type().Scalar().Float(a.Bits()), true
	default:
		return 0, false
	}
}

func isInteger(v *ir.Value, n int64) bool {
	return v.Constant().Is(ir.IntegerAttr) && v.Type().Scalar().Signed(v.Constant().Bits()) == n
}

// operandsOf returns those of the operation that defines v, or nil if that is of another kind or has flags.
func operandsOf(v *ir.Value, def *ir.OpDef) []*ir.Value {
	if op, ok := v.DefinedBy(def); ok && !promises(op) {
		return op.Operands().Values()
	}
	return nil
}

// unextended returns the operand of an extension of the given kind, or else v.
func unextended(v *ir.Value, extension *ir.OpDef) *ir.Value {
	if operands := operandsOf(v, extension); operands != nil {
		return operands[0]
	}
	return v
}

// scaling is tosa.apply_scale, or the arithmetic that stands for it.
type scaling struct {
	input, multiplier, shift *ir.Value
	doubleRound              bool
}

// scalingOf recognises (input × multiplier + half) >> shift in 64 bits, from i32 to i32.
func (p pointwise) scalingOf(v *ir.Value) (s scaling, ok bool) {
	if op, isOne := v.DefinedBy(tosa.ApplyScale); isOne {
		s = scaling{op.Operand(0), op.Operand(1), op.Operand(2),
			tosa.ApplyScaleOp{Op: op}.Rounding() == tosa.DoubleRound}
	} else if !s.readArithmetic(v) {
		return s, false
	}
	s.multiplier, s.shift = p.byChannel(s.multiplier), p.byChannel(s.shift)
	return s, s.multiplier != nil && s.shift != nil && s.input.Type() == ir.I32 && v.Type() == ir.I32
}

func (s *scaling) readArithmetic(v *ir.Value) bool {
	wide := operandsOf(v, arith.TruncI)
	if wide == nil || wide[0].Type() != ir.I64 {
		return false
	}
	shifted := operandsOf(wide[0], arith.ShRSI)
	if shifted == nil {
		return false
	}
	s.shift = unextended(shifted[1], arith.ExtUI)
	once, signOf := s.withoutSecondRounding(shifted[0])
	sum := operandsOf(once, arith.AddI)
	if sum == nil || !s.isHalf(sum[1]) {
		return false
	}
	product := operandsOf(sum[0], arith.MulI)
	if product == nil {
		return false
	}
	s.input, s.multiplier = unextended(product[0], arith.ExtSI), unextended(product[1], arith.ExtSI)
	s.doubleRound = signOf != nil
	return signOf == nil || signOf == s.input
}

// isHalf reports whether v is half of what the shift divides by.
func (s *scaling) isHalf(v *ir.Value) bool {
	if shift, ok := numberOf(s.shift); ok {
		return shift >= 1 && isInteger(v, 1<<(int(shift)-1))
	}
	halved := operandsOf(v, arith.ShRUI)
	if halved == nil || !isInteger(halved[1], 1) {
		return false
	}
	power := operandsOf(halved[0], arith.ShLI)
	return power != nil && isInteger(power[0], 1) && unextended(power[1], arith.ExtUI) == s.shift
}

// withoutSecondRounding takes from v the ±2^30 that a shift above 31 adds, and returns the value whose sign that has.
// If v has no such term, it returns v and nil.
func (s *scaling) withoutSecondRounding(v *ir.Value) (once, signOf *ir.Value) {
	const longestSingle, term = 31, 1 << 30
	twice := v
	choice := operandsOf(v, arith.Select)
	if choice != nil && unextended(comparedWith(choice[0], arith.SGT, longestSingle), arith.ExtUI) == s.shift {
		twice = choice[1]
	} else if shift, _ := numberOf(s.shift); shift <= longestSingle {
		return v, nil
	}
	sum := operandsOf(twice, arith.AddI)
	if sum == nil || twice != v && choice[2] != sum[1] {
		return v, nil
	}
	signed := operandsOf(sum[0], arith.Select)
	if signed == nil || !isInteger(signed[1], term) || !isInteger(signed[2], -term) {
		return v, nil
	}
	return sum[1], comparedWith(signed[0], arith.SGE, 0)
}

// comparedWith returns x for a condition that is `x predicate n`, or else the condition itself.
func comparedWith(condition *ir.Value, predicate arith.IntPredicate, n int64) *ir.Value {
	op, ok := condition.DefinedBy(arith.CmpI)
	if !ok || arith.IntPredicateOf(op) != predicate || !isInteger(op.Operand(1), n) {
		return condition
	}
	return op.Operand(0)
}
