package conform

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// The operands of a rescale that the repairs change.
const multiplierOperand, shiftOperand, inputZPOperand, outputZPOperand = 1, 2, 3, 4

// widenAccumulators gives integer convolutions and matrix products the bias and the result of their accumulator.
// TensorFlow writes narrower ones for int16.
func widenAccumulators(module *ir.Op) {
	var b ir.Builder
	for _, op := range slices.Collect(module.Nested()) {
		b.StandAt(op)
		switch {
		case op.Def == tosa.Rescale:
			avoidLongProduct(&b, tosa.RescaleOp{Op: op})
		case op.Def == tosa.MatMul, tosa.NumericsOf(op).Precision == tosa.WindowedSum:
			widenSum(&b, op)
		}
	}
}

func widenSum(b *ir.Builder, op *ir.Op) {
	accumulator := map[*ir.Type]*ir.Type{ir.I8: ir.I32, ir.I16: ir.I48}[op.Operand(0).Type().Elem()]
	if result := op.Type().Elem(); accumulator == nil || result != ir.I32 && result != accumulator {
		return
	}
	if op.Def != tosa.MatMul && !widenBias(b, tosa.Convolution{Op: op}, accumulator) {
		return
	}
	if op.Type().Elem() == accumulator {
		return
	}
	uses := slices.Collect(op.Result(0).Uses())
	adaptResult(b, op, op.Type().WithElem(accumulator), func(v *ir.Value) *ir.Value { return to32Bits(b, v) })
	// A rescale with multipliers of 16 bits can take all 48.
	for _, use := range uses {
		r := tosa.RescaleOp{Op: use.Owner()}
		if r.Def != tosa.Rescale || use.Index() != 0 || r.Scale32() {
			continue
		}
		if zero, known := r.ConstantInputZP(); known && zero == 0 {
			use.Set(op.Result(0))
			r.SetOperand(inputZPOperand, tosa.NewScalar(b, accumulator, 0))
		}
	}
}

// widenBias reports whether the bias now has the type of the accumulator. TOSA casts nothing to i48.
func widenBias(b *ir.Builder, conv tosa.Convolution, accumulator *ir.Type) bool {
	const biasOperand = 2
	bias := conv.Bias()
	switch elements := bias.Constant().Elements(); {
	case bias.Type().Elem() == accumulator:
	case !bias.Type().Elem().IsInteger() || !bounds.Of(bias).Within(bounds.OfType(accumulator)):
		return false
	case elements != nil:
		conv.SetOperand(biasOperand, tosa.NewConst(b, converted(elements, accumulator, unchanged)))
	case accumulator == ir.I32:
		conv.SetOperand(biasOperand, tosa.NewCast(b, bias, accumulator))
	default:
		return false
	}
	conv.SetNamed("acc_type", ir.TypeOf(accumulator))
	return true
}

// to32Bits makes the rescale by 1 that gives an i48 the type i32, which must hold it.
func to32Bits(b *ir.Builder, v *ir.Value) *ir.Value {
	const shift = 14
	operands := []*ir.Value{
		v, tosa.NewScalar(b, ir.I16, 1<<shift), tosa.NewScalar(b, ir.I8, shift),
		tosa.NewScalar(b, ir.I48, 0), tosa.NewScalar(b, ir.I32, 0),
	}
	return b.ValueWith(tosa.Rescale, v.Type().WithElem(ir.I32), operands,
		ir.With("scale32", ir.False), ir.With("rounding_mode", tosa.SingleRound), ir.With("per_channel", ir.False),
		ir.With("input_unsigned", ir.False), ir.With("output_unsigned", ir.False))
}

// avoidLongProduct repairs a rescale of i48 by multipliers of 32 bits, which old exporters wrote.
func avoidLongProduct(b *ir.Builder, op tosa.RescaleOp) {
	r, known := bounds.RescalingOf(op)
	if !known || !r.Scale32() || r.Input().Type().Elem() != ir.I48 || r.InputZero != 0 {
		return
	}
	const half = 16
	// The specification requires an input below 2^(shift-1), so with a shift of up to 32 it fits in i32.
	mayBeLong := func(s scalar.Scale) bool { return s.Shift > 2*half }
	needsLowBits := func(s scalar.Scale) bool {
		return s.Multiplier%(1<<half) != 0 || s.Shift < half+2 || s.DoubleRound && s.Shift >= 2*half
	}
	switch {
	case !slices.ContainsFunc(r.Scales, needsLowBits):
		multipliers := converted(r.Multiplier().Constant().Elements(), ir.I16, func(n int64) int64 { return n >> half })
		shifts := converted(r.Shift().Constant().Elements(), ir.I8, func(n int64) int64 { return n - half })
		r.SetOperand(multiplierOperand, tosa.NewConst(b, multipliers))
		r.SetOperand(shiftOperand, tosa.NewConst(b, shifts))
		r.SetNamed("scale32", ir.False)
		r.SetNamed("rounding_mode", tosa.SingleRound)
	case !slices.ContainsFunc(r.Scales, mayBeLong):
		r.SetOperand(0, to32Bits(b, r.Input()))
		r.SetOperand(inputZPOperand, tosa.NewScalar(b, ir.I32, 0))
	}
}
