package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() { interp.Define(tosa.Rescale, interp.Single(rescale)) }

func rescale(s *step) *tensor {
	r := tosa.RescaleOp{Op: s.Op}
	input, multipliers, shifts := s.Of(r.Input()), s.Of(r.Multiplier()), s.Of(r.Shift())
	integers.require(s, input.Elem)
	integers.require(s, s.ResultElem())
	in := scalar.Type{Width: input.Elem.Width, Unsigned: r.InputUnsigned()}
	out := scalar.Type{Width: s.ResultElem().Width, Unsigned: r.OutputUnsigned()}
	channels := channelsOf(r, input)
	narrow, doubleRound := !r.Scale32(), r.Rounding() == tosa.DoubleRound
	scaleOf := func(multiplier, shift uint64) scalar.Scale {
		return scalar.Scale{
			Multiplier: multipliers.Elem.Signed(multiplier), Shift: uint8(shift),
			Narrow: narrow, DoubleRound: doubleRound,
		}
	}
	for c := range channels {
		if why := scaleOf(multipliers.At(c), shifts.At(c)).Check(); why != scalar.Defined {
			s.Undefinedf("%s, in channel %d", why, c)
		}
	}
	inputZero := scalar.Type{Width: in.Width, Unsigned: r.InputZPUnsigned()}.Int(only(s, s.Of(r.InputZP())))
	outputZero := scalar.Type{Width: out.Width, Unsigned: r.OutputZPUnsigned()}.Int(only(s, s.Of(r.OutputZP())))
	least, greatest := out.Int(out.Lowest()), out.Int(out.Highest())

	var vector simd.Kernel
	if multipliers.Elem.Width <= 32 && shifts.Elem.Width <= 8 {
		vector = simd.Rescale(scalar.Types{In: in, Out: out}, inputZero, outputZero, doubleRound)
	}
	result := s.Blank(out, input.Shape...)
	byChannel := interp.Layout{Shape: []int{input.Len() / max(channels, 1), channels}, Strides: []int{0, 1}}
	views := []interp.View{input.View(), {Tensor: multipliers, Layout: byChannel}, {Tensor: shifts, Layout: byChannel}}
	s.MapColumns(result, views,
		interp.VectorWork(&vector, 3), func(start int, column *interp.Column, operands []*interp.Column) {
			values := operands[0].Values
			multipliers := operands[1].Values
			shifts := operands[2].Values
			results := column.Reset(len(values))
			if vector.Apply(results, values, multipliers, shifts) {
				return
			}
			for i := range results {
				value, scale := in.Int(values[i])-inputZero, scaleOf(multipliers[i], shifts[i])
				scaled, why := scale.Apply(value)
				if why == scalar.Defined && !ir.I32.Scalar().Holds(scaled+outputZero) {
					why = scalar.Overflow
				}
				if why != scalar.Defined {
					s.Undefinedf("%s, for %d at %s with shift %d", why, value, input.Position(start+i), scale.Shift)
				}
				results[i] = out.FromInt(min(max(scaled+outputZero, least), greatest))
			}
		})
	return result
}

// channelsOf returns the number of scales that a rescale has.
func channelsOf(r tosa.RescaleOp, input *tensor) int {
	if r.PerChannel() && input.Rank() > 0 {
		return input.Shape[input.Rank()-1]
	}
	return 1
}
