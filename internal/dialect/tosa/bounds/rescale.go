package bounds

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/scalar"
)

// Rescaling is a rescale whose parameters are constants, and valid.
type Rescaling struct {
	tosa.RescaleOp
	// Scales has one for each channel, or one for all.
	Scales                []scalar.Scale
	InputZero, OutputZero int64
}

// RescalingOf reads the parameters of a rescale. It declines INEXACT_ROUND, whose result is not fixed.
func RescalingOf(op tosa.RescaleOp) (Rescaling, bool) {
	multipliers, shifts := op.Multiplier().Constant().Elements(), op.Shift().Constant().Elements()
	inputZero, inputKnown := op.ConstantInputZP()
	outputZero, outputKnown := op.ConstantOutputZP()
	r := Rescaling{RescaleOp: op, InputZero: inputZero, OutputZero: outputZero}
	if multipliers == nil || shifts == nil || multipliers.Len() != shifts.Len() || multipliers.Len() == 0 ||
		!inputKnown || !outputKnown || op.Rounding() == tosa.InexactRound {
		return r, false
	}
	channels := multipliers.Len()
	if multipliers.IsSplat() && shifts.IsSplat() {
		channels = 1
	}
	for channel := range channels {
		scale := scalar.Scale{
			Multiplier: multipliers.Int(channel), Shift: uint8(shifts.Int(channel)),
			Narrow: !op.Scale32(), DoubleRound: op.Rounding() == tosa.DoubleRound,
		}
		if scale.Check() != scalar.Defined {
			return r, false
		}
		r.Scales = append(r.Scales, scale)
	}
	return r, true
}

// Unsaturated returns the range of the results before they are limited to their type.
func (r Rescaling) Unsaturated(input Range) Range {
	result := Range{math.Inf(1), math.Inf(-1)}
	for _, scale := range r.Scales {
		// Scaling keeps the order of numbers, so the ends of a range give the ends.
		result = result.Hull(Range{r.scaled(scale, input.Low, -1), r.scaled(scale, input.High, 1)})
	}
	return result
}

// scaled rescales one number. Where the result is undefined, it returns the infinity with the given sign.
func (r Rescaling) scaled(scale scalar.Scale, n float64, sign int) float64 {
	const widestInput = 1 << 47
	if math.Abs(n) > widestInput {
		return math.Inf(sign)
	}
	scaled, why := scale.Apply(int64(n) - r.InputZero)
	if why != scalar.Defined {
		return math.Inf(sign)
	}
	return float64(scaled + r.OutputZero)
}
