package tolinalg

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// coordinate is where one element of the result lies along the height or the width of the input. Its integers are i32.
type coordinate struct {
	sampling
	single bool      // the input has size 1
	last   *ir.Value // the greatest index of the input

	numerator, denominator, offset *ir.Value
	// The element lies at index + fraction. Between integers, the fraction counts parts of 1/numerator.
	index, fraction *ir.Value
}

// sampler builds the body that computes one element of a Resize.
type sampler struct {
	resizer
	batch, channel *ir.Value
	zero, one      *ir.Value
	y, x           *coordinate
}

func (r resizer) sample(t *ir.Type) *ir.Value {
	return r.Pointwise(nil, nil, r.empty(t), func([]*ir.Value) *ir.Value {
		s := r.newSampler()
		if r.bilinear {
			return s.interpolate()
		}
		return s.pixel(s.nearest(s.y), s.nearest(s.x))
	})
}

func (r resizer) newSampler() sampler {
	s := sampler{resizer: r, y: &coordinate{sampling: r.samplings[0]}, x: &coordinate{sampling: r.samplings[1]}}
	s.batch = r.Counter(tosa.BatchAxis)
	row, column := r.Counter(tosa.HeightAxis), r.Counter(tosa.WidthAxis)
	s.channel = r.Counter(tosa.ChannelAxis)
	s.zero = r.Int(ir.I32, 0)
	noFraction := r.Constant(ir.Number(r.elem, 0))
	if !r.elem.IsFloat() {
		noFraction = s.zero
	}
	s.measure(s.y, tosa.HeightAxis)
	s.measure(s.x, tosa.WidthAxis)
	row, column = r.Convert(arith.IndexCast, row, ir.I32), r.Convert(arith.IndexCast, column, ir.I32)

	both := []*coordinate{s.y, s.x}
	for _, c := range both {
		c.numerator, c.denominator, c.index, c.fraction = r.number(ir.I32,
			c.Numerator), r.number(ir.I32, c.Denominator), s.zero, noFraction
	}
	for _, c := range both {
		c.offset = r.number(ir.I32, c.Offset)
	}
	for _, c := range both {
		r.number(ir.I32, c.Border) // unused, but mlir-opt's output has it
	}
	s.locate(s.y, row)
	s.locate(s.x, column)
	s.one = r.Int(ir.I32, 1)
	return s
}

func (s sampler) measure(c *coordinate, axis int) {
	if size := s.input.Type().Dim(axis); size != ir.Dynamic {
		c.single, c.last = size == 1, s.Int(ir.I32, size-1)
	} else {
		c.last = s.Op(arith.SubI, s.Convert(arith.IndexCast, s.Dim(s.input, axis), ir.I32), s.Int(ir.I32, 1))
	}
}

// locate sets the index and the fraction for a place in the result.
func (s sampler) locate(c *coordinate, place *ir.Value) {
	if c.single {
		return
	}
	scaled := s.Op(arith.AddI, s.Op(arith.MulI, place, c.denominator), c.offset)
	// In front of the first pixel, a division that rounds towards zero leaves a negative
	// fraction. That still picks the right nearest pixel, but makes interpolation overshoot.
	mustFloor := s.bilinear && (!c.Offset.IsStatic() || c.Offset.N < 0)
	float := s.hasFloatFraction(c)
	if float || mustFloor {
		c.index = s.Op(arith.FloorDivSI, scaled, c.numerator)
	} else {
		c.index = s.Op(arith.DivSI, scaled, c.numerator)
	}
	if float && !mustFloor {
		c.fraction = s.Op(arith.RemSI, scaled, c.numerator)
	} else {
		c.fraction = s.Op(arith.SubI, scaled, s.Op(arith.MulI, c.index, c.numerator))
	}
	if float {
		c.fraction = s.Op(arith.DivF, s.Convert(arith.SIToFP, c.fraction, s.elem),
			s.Convert(arith.UIToFP, c.numerator, s.elem))
	}
}

// hasFloatFraction is false for the nearest pixel if the floats are too coarse to tell a half from the part below it.
func (s sampler) hasFloatFraction(c *coordinate) bool {
	return s.elem.IsFloat() &&
		(s.bilinear || c.Numerator.IsStatic() && c.Numerator.N <= 2<<s.elem.Scalar().Format.FractionBits)
}

func (s sampler) pixel(row, column *ir.Value) *ir.Value {
	return s.Extract(s.input, s.batch, row, column, s.channel)
}

func (s sampler) nearest(c *coordinate) *ir.Value {
	var pastHalf *ir.Value
	switch {
	case c.single:
		return s.Index(0)
	case s.hasFloatFraction(c):
		pastHalf = s.CmpF(arith.OGE, c.fraction, s.Float(s.elem, 0.5))
	default:
		pastHalf = s.CmpI(arith.SGE, s.Op(arith.ShLI, c.fraction, s.one), c.numerator)
	}
	index := s.Op(arith.AddI, c.index, s.Select(pastHalf, s.one, s.zero))
	return s.Convert(arith.IndexCast, s.Clip(index, s.zero, c.last, false), ir.Index)
}

// neighbours returns the indices on both sides of a coordinate, within the input.
func (s sampler) neighbours(c *coordinate) (before, after *ir.Value) {
	after = s.Op(arith.AddI, c.index, s.one)
	before, after = s.Clip(c.index, s.zero, c.last, false), s.Clip(after, s.zero, c.last, false)
	return s.Convert(arith.IndexCast, before, ir.Index), s.Convert(arith.IndexCast, after, ir.Index)
}

func (s sampler) interpolate() *ir.Value {
	top, bottom := s.neighbours(s.y)
	left, right := s.neighbours(s.x)
	corners := [...]*ir.Value{s.pixel(top, left), s.pixel(top, right), s.pixel(bottom, left), s.pixel(bottom, right)}
	var height, width *ir.Value // of a pixel, in the unit of the fractions
	if s.elem.IsFloat() {
		height = s.Float(s.elem, 1)
		width = height
	} else {
		for i, corner := range corners {
			corners[i] = s.Resize(corner, s.elem, s.unsigned)
		}
		s.x.fraction, s.y.fraction = s.Resize(s.x.fraction, s.elem, false), s.Resize(s.y.fraction, s.elem, false)
		height, width = s.Resize(s.y.numerator, s.elem, false), s.Resize(s.x.numerator, s.elem, false)
	}
	return s.blend(s.y, height, s.blend(s.x, width, corners[0], corners[1]),
		s.blend(s.x, width, corners[2], corners[3]))
}

// blend is before × (unit - fraction) + after × fraction.
func (s sampler) blend(c *coordinate, unit, before, after *ir.Value) *ir.Value {
	add, subtract, multiply := arith.AddI, arith.SubI, arith.MulI
	if s.elem.IsFloat() {
		add, subtract, multiply = arith.AddF, arith.SubF, arith.MulF
	}
	switch {
	case !c.single:
		return s.Op(add, s.Op(multiply, before, s.Op(subtract, unit, c.fraction)), s.Op(multiply, after, c.fraction))
	case s.elem.IsFloat():
		return before
	default:
		return s.Op(multiply, before, unit)
	}
}
