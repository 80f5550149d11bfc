package tosahistory

import (
	"errors"
	"math"
	"math/bits"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// finestGrid is the greatest numerator that the specification allows a scale.
const finestGrid = 2048

// rationalResize: output i lay at input i×stride + offset, in floats or, if
// there was a shift, in fixed point; and output_size gave the number of outputs.
var rationalResize = change.Change{
	Ops: []string{resize},
	Spelled: func(f *change.Form) change.Era {
		rational := f.Attr("scale") != nil
		return change.EraOf(!rational && f.Attr("output_size") != nil && len(f.Operands) == 1, rational)
	},
	Upgrade:   upgradeResize,
	Downgrade: downgradeResize,
}

func isNearest(f *change.Form) bool { return f.Attr("mode") == ir.String(tosa.NearestNeighbor.Body()) }

// scalesResult reports whether the numerators are factors of the result, as in interpolating integers.
func scalesResult(f *change.Form) bool { return !isNearest(f) && !f.TypeAt(0).Elem().IsFloat() }

func upgradeResize(f *change.Form) error {
	var scale, offset, border []int64
	sizes := intsOf(f.Attr("output_size"))
	for i := range imageAxes {
		input := tosa.DimOf(f.TypeAt(0), i+1)
		output := tosa.DimOf(f.TypeAt(change.Result), i+1)
		if output == ir.Dynamic && len(sizes) == imageAxes && sizes[i] > 0 {
			output = sizes[i]
		}
		if input == ir.Dynamic || output == ir.Dynamic {
			return errors.New("its border depends on sizes that are dynamic")
		}
		s, ok := formerSampling(f, i, output)
		if !ok {
			return errors.New("no ratio of integers samples where its strides and offsets do")
		}
		s.Border = (output-1)*s.Denominator - s.Travel(input)
		scale, offset, border = append(scale, s.Numerator, s.Denominator), append(offset,
			s.Offset), append(border, s.Border)
	}
	for _, name := range []string{"output_size", "stride", "shift", "stride_fp", "offset_fp"} {
		f.Take(name)
	}
	f.Set("scale", change.IntList(ir.I64, scale...))
	f.Set("offset", change.IntList(ir.I64, offset...))
	f.Set("border", change.IntList(ir.I64, border...))
	return nil
}

// formerSampling returns the sampling of axis i, without its border.
func formerSampling(f *change.Form, i int, size int64) (tosa.Sampling, bool) {
	if shift := f.Attr("shift"); shift.Is(ir.IntegerAttr) && shift.Int() != 0 {
		strides, offsets := intsOf(f.Attr("stride")), intsOf(f.Attr("offset"))
		if len(strides) != imageAxes || len(offsets) != imageAxes || shift.Bits() >= uint64(ir.I32.Width()) {
			return tosa.Sampling{}, false
		}
		return tosa.Sampling{Numerator: 1 << shift.Int(), Denominator: strides[i], Offset: offsets[i]}, true
	}
	stride, offset := floatAt(f.Attr("stride_fp"), i), floatAt(f.Attr("offset_fp"), i)
	for n := 1.0; n <= finestGrid && !scalesResult(f); n++ {
		s := tosa.Sampling{
			Numerator: int64(n), Denominator: int64(math.Round(float64(stride) * n)),
			Offset: int64(math.Round(float64(offset) * n)),
		}
		if exactStride, exactOffset := inFloats(s); isNear(exactStride, stride) && isNear(exactOffset, offset) {
			return s, !isNearest(f) || picksAlike(s, stride, offset, size)
		}
	}
	return tosa.Sampling{}, false
}

// floatAt returns an item of a list of floats, or NaN.
func floatAt(list *ir.Attr, i int) float32 {
	if !list.Is(ir.ListAttr) || i >= len(list.Members()) || !list.Members()[i].Is(ir.FloatAttr) {
		return float32(math.NaN())
	}
	return float32(list.Members()[i].Float())
}

// isNear allows for the rounding of an exporter that computed in f32.
func isNear(a, b float32) bool {
	return math.Abs(float64(a-b)) <= 0x1p-23*math.Max(1, math.Abs(float64(a)))
}

func inFloats(s tosa.Sampling) (stride, offset float32) {
	return float32(s.Denominator) / float32(s.Numerator), float32(s.Offset) / float32(s.Numerator)
}

// picksAlike reports whether rounding in floats never makes another pixel the nearest.
func picksAlike(s tosa.Sampling, stride, offset float32, size int64) bool {
	if size < 0 || size > change.LongestList {
		return false
	}
	for i := range size {
		exact := float64(i*s.Denominator+s.Offset) / float64(s.Numerator)
		if rounded := float32(float32(i)*stride) + offset; math.Floor(exact+0.5) != math.Floor(float64(rounded)+0.5) {
			return false
		}
	}
	return true
}

func downgradeResize(f *change.Form) error {
	scale := intsOf(f.Take("scale"))
	offsets := intsOf(f.Take("offset"))
	borders := intsOf(f.Take("border"))
	if len(scale) != 2*imageAxes || len(offsets) != imageAxes || len(borders) != imageAxes {
		return errors.New("it does not have a scale, an offset and a border for each axis")
	}
	var axes [imageAxes]tosa.Sampling
	var sizes [imageAxes]int64
	for i := range axes {
		axes[i] = tosa.Sampling{
			Numerator: scale[2*i], Denominator: scale[2*i+1], Offset: offsets[i], Border: borders[i],
		}
		sizes[i] = tosa.FirstStatic(tosa.DimOf(f.TypeAt(change.Result), i+1),
			axes[i].OutputSize(tosa.DimOf(f.TypeAt(0), i+1)))
		if sizes[i] == ir.Dynamic {
			return errors.New("its output has no static size")
		}
	}
	f.Set("output_size", change.IntList(ir.I64, sizes[:]...))
	if unit := axes[0].Numerator; !f.TypeAt(0).Elem().IsFloat() && unit > 1 &&
		unit == axes[1].Numerator && unit&(unit-1) == 0 {
		setStrides(f, bits.TrailingZeros64(uint64(unit)), axes,
			[imageAxes]tosa.Sampling{{Numerator: 1}, {Numerator: 1}})
		return nil
	}
	if scalesResult(f) {
		return errors.New("integers were interpolated only with one power of two as both numerators")
	}
	for i, s := range axes {
		if stride, offset := inFloats(s); isNearest(f) && !picksAlike(s, stride, offset, sizes[i]) {
			return errors.New("strides in floats would pick other pixels")
		}
	}
	setStrides(f, 0, [imageAxes]tosa.Sampling{}, axes)
	return nil
}

// setStrides writes both kinds of strides and offsets, of which the shift chooses one.
func setStrides(f *change.Form, shift int, fixed, floating [imageAxes]tosa.Sampling) {
	var strides, offsets []*ir.Attr
	for _, s := range floating {
		stride, offset := inFloats(s)
		strides, offsets = append(strides, ir.Float(ir.F32, float64(stride))), append(offsets,
			ir.Float(ir.F32, float64(offset)))
	}
	f.Set("shift", ir.Int(ir.I32, int64(shift)))
	f.Set("stride", change.IntList(ir.I64, fixed[0].Denominator, fixed[1].Denominator))
	f.Set("offset", change.IntList(ir.I64, fixed[0].Offset, fixed[1].Offset))
	f.Set("stride_fp", ir.List(strides...))
	f.Set("offset_fp", ir.List(offsets...))
}
