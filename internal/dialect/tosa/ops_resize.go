package tosa

import (
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// Resize samples an image on another grid.
var Resize = pure("resize", ir.OpDef{
	Operands: slices.Concat(ir.Slots(tensor4D, "input"), ir.Slots(shapeOfRank(4), "scale"),
		ir.Slots(shapeOfRank(2), "offset", "border")),
	Attrs:   []ir.AttrSlot{{Name: "mode", Kind: ResizeMode.Kind, Bare: true}},
	Results: output(tensor4D),
}, Operator{
	Since: always,
	Types: typed("AB", Row{ProInt, "i8,i32 i8,i8"}, Row{ProFP, "f16,f16 f32,f32"},
		Row{ExtInt16, "i16,i48 i16,i16"}, Row{ExtBF16, "bf16,bf16"},
		Row{deduced, "fp8e4m3|fp8e5m2|bs32,="}),
	shape:    resizeShape,
	Rules:    resizeRules,
	Numerics: computes(Blend, smooth, bySign),
	Level:    ResizeScale,
	Wire:     Wire{64, "mode"},
})

// ResizeOp is a view of a Resize.
type ResizeOp struct{ *ir.Op }

// SamplingsFrom returns how the height and the width are sampled. Any number may be ir.Dynamic.
func (r ResizeOp) SamplingsFrom(known Knowledge) [2]Sampling {
	return SamplingsOf(known.Numbers(r.Scale()).Dim, known.Numbers(r.Offset()).Dim, known.Numbers(r.Border()).Dim)
}

// Input returns the images, as NHWC.
func (r ResizeOp) Input() *ir.Value { return r.Operand(0) }

// Scale returns the numerator and denominator for the height, then those for the width.
func (r ResizeOp) Scale() *ir.Value { return r.Operand(1) }

// Offset returns where the first sample lies along each axis.
func (r ResizeOp) Offset() *ir.Value { return r.Operand(2) }

// Border returns how far past the last element the samples reach along each axis.
func (r ResizeOp) Border() *ir.Value { return r.Operand(3) }

// Mode returns NearestNeighbor or Bilinear.
func (r ResizeOp) Mode() *ir.Attr { return r.Attr(0) }

// BlendType returns the type in which samples are weighed. That of the result would be too coarse for 8-bit floats.
func (r ResizeOp) BlendType() *ir.Type {
	if elem := r.Type().Elem(); r.Mode() != Bilinear || !isFloat8(elem) {
		return elem
	}
	return ir.F32
}

// Samplings returns how the height and the width are sampled, if scale, offset and border are constants.
func (r ResizeOp) Samplings() (axes [2]Sampling, ok bool) {
	scale := ShapeElements(r.Scale())
	offset := ShapeElements(r.Offset())
	border := ShapeElements(r.Border())
	if scale == nil || offset == nil || border == nil {
		return axes, false
	}
	if scale.Len() < 2*len(axes) || offset.Len() < len(axes) || border.Len() < len(axes) {
		return axes, false
	}
	return SamplingsOf(scale.Int, offset.Int, border.Int), true
}

// Sampling is how a Resize reads one axis: output i lies at input (i×Denominator + Offset) / Numerator.
type Sampling struct{ Numerator, Denominator, Offset, Border int64 }

// Travel returns the distance from the first sample to the last, in units of 1/Numerator.
// The specification asks that Denominator divide it.
func (s Sampling) Travel(input int64) int64 { return (input-1)*s.Numerator - s.Offset + s.Border }

// OutputSize returns the number of samples.
func (s Sampling) OutputSize(input int64) int64 {
	if anyDynamic(input, s.Numerator, s.Offset, s.Border) || s.Denominator < 1 {
		return ir.Dynamic
	}
	return s.Travel(input)/s.Denominator + 1
}

// CheckExact asks that the last sample along an axis fall on the border.
func (s Sampling) CheckExact(axis *SpatialAxis, input int64) error {
	if s.OutputSize(input) == ir.Dynamic || s.Travel(input)%s.Denominator == 0 {
		return nil
	}
	return fmt.Errorf("expected (input_%s - 1) * scale_%[2]s_n - offset_%[2]s + border_%[2]s to be wholly divisible by scale_%[2]s_d, "+
		"got ((%d - 1) * %d - %d + %d) / %d", axis.Name, axis.Letter, input,
		s.Numerator, s.Offset, s.Border, s.Denominator)
}

// SamplingsOf returns how the height and the width are sampled, given the numbers in the operands of a Resize.
func SamplingsOf(scale, offset, border func(i int) int64) (axes [2]Sampling) {
	for i := range axes {
		axes[i] = Sampling{Numerator: scale(2 * i), Denominator: scale(2*i + 1), Offset: offset(i), Border: border(i)}
	}
	return axes
}

// The bounds that keep the index arithmetic of a Resize within 32 bits.
const (
	imageSizeLimit = 16384
	maxNumerator   = 1 << 11
	maxRatio       = 16
)

// resizeShape checks in the order of mlir-opt, and with its messages.
func resizeShape(q *query) Shape {
	axes, input := ResizeOp{q.Op}.SamplingsFrom(q), q.ranked(0, ImageRank)
	sizes := slices.Clone(input)
	for i, s := range axes {
		sizes[i+1] = s.OutputSize(input[i+1])
	}
	out := func(axis int) int64 { return FirstStatic(DimOf(q.Type(), axis), sizes[axis]) }
	if all := [...]int64{out(HeightAxis), out(WidthAxis), input[HeightAxis],
		input[WidthAxis]}; slices.Max(all[:]) >= imageSizeLimit {
		q.errorSinceV1("expect input/output height/width dims to be < %d, got [OH, OW, IH, IW] = %s",
			imageSizeLimit, ir.JoinSizes(all[:], ", "))
	}
	q.samplingRanges(axes[0], axes[1])
	for i, s := range axes {
		q.reportSinceV1(s.CheckExact(&ImageAxes[i], input[i+1]))
		q.reportSinceV1(ImageAxes[i].CheckOutputSize(sizes[i+1], DimOf(q.Type(), i+1)))
		if !anyDynamic(input[i+1], s.Numerator, s.Denominator, s.Offset, s.Border) && min(input[i+1], sizes[i+1]) < 1 {
			q.errorAlways("the size of its result is negative, or overflows: %s becomes %s", input, sizes)
		}
	}
	q.resizedType()
	return sizes
}

// CheckScale asks that no number of the scale of a Resize be known to be under 1.
func CheckScale(y, x Sampling) error {
	if below(1, y.Numerator, y.Denominator, x.Numerator, x.Denominator) {
		return fmt.Errorf("expect all scale values to be > 0, got %s",
			ir.JoinSizes([]int64{y.Numerator, y.Denominator, x.Numerator, x.Denominator}, ", "))
	}
	return nil
}

func (q *query) samplingRanges(y, x Sampling) {
	shrinksTooFar := func(s Sampling) bool { return s.Numerator != ir.Dynamic && s.Denominator >= maxRatio*s.Numerator }
	q.reportAlways(CheckScale(y, x))
	switch {
	case max(y.Numerator, x.Numerator) > maxNumerator:
		q.errorSinceV1("expect all scale numerator values to be <= (1 << 11), got scale_y_n=%d, scale_x_n=%d",
			y.Numerator, x.Numerator)
	case shrinksTooFar(y) || shrinksTooFar(x):
		q.errorSinceV1("expect a downscale ratio larger than 1/16, got y=%d/%d, x=%d/%d",
			y.Numerator, y.Denominator, x.Numerator, x.Denominator)
	}
	within := func(name, axis string, value, numerator, low, high int64) {
		if !anyDynamic(value, numerator) && (value < low*numerator || value >= high*numerator) {
			q.errorSinceV1("expect %s%[2]s / scale%[2]sNumerator to be in range [%d, %d), got %d/%d",
				name, axis, low, high, value, numerator)
		}
	}
	within("offset", "Y", y.Offset, y.Numerator, -1, maxRatio)
	within("offset", "X", x.Offset, x.Numerator, -1, maxRatio)
	within("border", "Y", y.Border, y.Numerator, -maxRatio, 1)
	within("border", "X", x.Border, x.Numerator, -maxRatio, 1)
}

// resizedType asks for room for the weights where integers are interpolated, and otherwise for the type of the input.
func (q *query) resizedType() {
	in, out, mode := q.typeOf(0).Storage(), q.Type().Storage(), ResizeOp{q.Op}.Mode()
	wanted := in
	switch {
	case in != ir.I8 && in != ir.I16:
		return // no mode changes the others, whose types validation checks
	case mode == Bilinear && in == ir.I8:
		wanted = ir.I32
	case mode == Bilinear:
		wanted = ir.I48
	}
	if out != wanted {
		q.errorSinceV1("gives '%s' from '%s' in mode %s, not '%s'", wanted, in, mode.Body(), out)
	}
}
