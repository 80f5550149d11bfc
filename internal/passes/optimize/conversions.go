package optimize

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// mergeCasts rewrites two casts to one, or to none, if the first loses nothing that the second would keep.
func (o *optimizer) mergeCasts(op *ir.Op) bool {
	first, ok := op.Operand(0).DefinedBy(tosa.Cast)
	if !ok || tosa.CastsUnsigned(op) || tosa.CastsUnsigned(first) {
		return false
	}
	input := first.Operand(0)
	from, middle, to := input.Type().Elem(), first.Type().Elem(), op.Type().Elem()
	isBuiltin := func(t *ir.Type) bool { return t.IsNumber() && (t.IsSignless() || t.IsFloat()) }
	if !isBuiltin(from) || !isBuiltin(middle) || !isBuiltin(to) || !canSkip(input, middle, to) {
		return false
	}
	if from == to {
		return o.forward(op, input)
	}
	// The target is only known to have what the two casts need.
	needs, supported := castNeeds(from, to)
	firstNeeds, _ := castNeeds(from, middle)
	secondNeeds, _ := castNeeds(middle, to)
	if !supported || needs&^(firstNeeds|secondNeeds) != 0 {
		return false
	}
	o.setOperand(op, 0, input)
	return true
}

// canSkip reports whether casting an input straight to a type equals casting it by way of another.
func canSkip(input *ir.Value, middle, to *ir.Type) bool {
	from := input.Type().Elem()
	switch {
	case from.IsFloat():
		return middle == ir.F64 || middle == ir.F32 && from.Width() < middle.Width()
	case middle.IsFloat():
		// A float saturates on its way to an integer, where an integer is truncated.
		values := bounds.Of(input)
		return holdsIntegers(middle.Scalar(), values) && (to.IsFloat() || values.Within(bounds.OfType(to)))
	case middle != ir.I1 && to != ir.I1 && to.IsInteger() && to.Width() <= middle.Width():
		return true // only the low bits are left in the end
	default:
		return bounds.Of(input).Within(bounds.OfType(middle))
	}
}

// holdsIntegers reports whether a float type has every integer in a range. The narrowest types end before their
// precision does, and one has neither zero nor a sign.
func holdsIntegers(t scalar.Type, values bounds.Range) bool {
	isExact := func(n float64) bool { return t.Float(t.FromFloat(n)) == n }
	return values.Magnitude() <= math.Ldexp(1, t.Format.FractionBits+1) && isExact(values.Low) && isExact(values.High)
}

// castNeeds returns what a target needs for a cast, and whether any has it.
func castNeeds(from, to *ir.Type) (tosa.Features, bool) {
	for _, row := range tosa.OperatorOf(tosa.Cast).Types.Rows {
		if slices.Contains(strings.Fields(row.Choices), from.String()+","+to.String()) {
			return row.Needs, true
		}
	}
	return 0, false
}

// leftShiftOf returns k if a rescale multiplies every channel by 2 to the power of k, which needs no rounding.
func leftShiftOf(r bounds.Rescaling) (k int, ok bool) {
	for i, scale := range r.Scales {
		own := bits.TrailingZeros64(uint64(scale.Multiplier)) - int(scale.Shift)
		if bits.OnesCount64(uint64(scale.Multiplier)) != 1 || own < 0 || i > 0 && own != k {
			return 0, false
		}
		k = own
	}
	return k, true
}

// dropUnitRescale removes a rescale by 1 between equal zero points.
func (o *optimizer) dropUnitRescale(op *ir.Op) bool {
	r, ok := bounds.RescalingOf(tosa.RescaleOp{Op: op})
	if !ok || r.InputZero != r.OutputZero || r.InputUnsigned() != r.OutputUnsigned() {
		return false
	}
	k, isShift := leftShiftOf(r)
	return isShift && k == 0 && o.forward(op, r.Input())
}

// mergeRescales rewrites two rescales to one, if the first neither rounds nor saturates.
func (o *optimizer) mergeRescales(op *ir.Op) bool {
	inner, ok := soleProducer(op.Operand(0), tosa.Rescale)
	if !ok || !isSound(op) {
		return false
	}
	first, firstKnown := bounds.RescalingOf(tosa.RescaleOp{Op: inner})
	second, secondKnown := bounds.RescalingOf(tosa.RescaleOp{Op: op})
	if !firstKnown || !secondKnown || first.OutputZero != second.InputZero || !isSigned(first) || !isSigned(second) {
		return false
	}
	k, isShift := leftShiftOf(first)
	inputs := bounds.Of(first.Input())
	const widestInput = 32
	if !isShift || first.Input().Type().Scalar().Width > widestInput ||
		!first.Unsaturated(inputs).Within(bounds.OfType(inner.Type())) {
		return false
	}
	if k > 0 {
		shift, ok := mergedShift(second, k, int64(inputs.Low)-first.InputZero, int64(inputs.High)-first.InputZero)
		if !ok {
			return false
		}
		o.setOperand(op, 2, tosa.NewConst(&o.Builder, ir.Splat(second.Shift().Type(), uint64(shift))))
	}
	o.setOperand(op, 3, first.InputZP())
	o.setOperand(op, 0, first.Input())
	return true
}

func isSigned(r bounds.Rescaling) bool {
	return !r.InputUnsigned() && !r.OutputUnsigned() && !r.Input().Type().Scalar().Unsigned &&
		!r.Type().Scalar().Unsigned
}

// mergedShift returns the shift with which a rescale also does a left shift before it. Rounding twice depends on
// the shift, so the two are compared on every input.
func mergedShift(r bounds.Rescaling, k int, low, high int64) (shift uint8, ok bool) {
	const mostInputs = 256
	scale := r.Scales[0]
	if len(r.Scales) > 1 || int(scale.Shift) < k || high-low >= mostInputs || !r.Shift().Type().IsStatic() {
		return 0, false
	}
	merged := scale
	merged.Shift -= uint8(k)
	for n := low; n <= high; n++ {
		want, _ := scale.Apply(n << k)
		if got, why := merged.Apply(n); got != want || why != scalar.Defined {
			return 0, false
		}
	}
	return merged.Shift, merged.Check() == scalar.Defined
}
