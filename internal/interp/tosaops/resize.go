package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

func init() { interp.Define(tosa.Resize, interp.Single(resize)) }

// sample is where an output falls on one axis: offset/unit of the way from one input to the next.
type sample struct {
	low, high    int
	offset, unit int64
}

func samples(s *step, axis tosa.Sampling, size, count int) []sample {
	s.Reserve(count, 32)
	list := make([]sample, count)
	for i := range list {
		position := int64(i)*axis.Denominator + axis.Offset
		offset := (position%axis.Numerator + axis.Numerator) % axis.Numerator
		low := int((position - offset) / axis.Numerator)
		if size == 1 {
			offset = 0 // there is nothing to blend, and so nothing to round
		}
		list[i] = sample{min(max(low, 0), size-1), min(max(low+1, 0), size-1), offset, axis.Numerator}
	}
	return list
}

func (p sample) nearest() int {
	if 2*p.offset >= p.unit {
		return p.high
	}
	return p.low
}

// blend weighs two neighbours. Integers come out multiplied by the unit.
func (p sample) blend(t scalar.Type, low, high uint64) uint64 {
	if !t.IsFloat() {
		return t.FromInt(t.Int(low)*(p.unit-p.offset) + t.Int(high)*p.offset)
	}
	round := func(x float64) float64 { return t.Float(t.FromFloat(x)) }
	share := round(round(float64(p.offset)) / round(float64(p.unit)))
	return t.FromFloat(round(t.Float(low)*round(1-share)) + round(t.Float(high)*share))
}

func resize(s *step) *tensor {
	r := tosa.ResizeOp{Op: s.Op}
	input := s.Cast(s.Of(r.Input()), s.Elem(r.BlendType()))
	axes := r.SamplingsFrom(fromValues{s})
	shape := resultShape(s)
	along := func(i int) []sample { return samples(s, axes[i], input.Shape[i+1], shape[i+1]) }
	rows, columns, t := along(0), along(1), input.Elem
	height, width, channels := input.Shape[1], input.Shape[2], input.Shape[3]
	result, bilinear := s.New(t, shape...), r.Mode() == tosa.Bilinear
	s.Each(input.Shape[0]*len(rows)*len(columns), 6*interp.Work(scalar.Same(t))*float64(channels), func(pixel int) {
		image := pixel / (len(rows) * len(columns))
		y := rows[pixel/len(columns)%len(rows)]
		x := columns[pixel%len(columns)]
		for c := range channels {
			at := func(row, column int) uint64 { return input.At(((image*height+row)*width+column)*channels + c) }
			across := func(row int) uint64 { return x.blend(t, at(row, x.low), at(row, x.high)) }
			if bilinear {
				result.Set(pixel*channels+c, y.blend(t, across(y.low), across(y.high)))
			} else {
				result.Set(pixel*channels+c, at(y.nearest(), x.nearest()))
			}
		}
	})
	return s.Cast(result, s.ResultElem())
}
