package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The bounds that keep the index arithmetic of a Resize within 32 bits.
const (
	imageSizeLimit = 16384
	maxNumerator   = 1 << 11
	maxRatio       = 16
)

// SamplingsFrom returns how the height and the width are sampled. Any number may be ir.Dynamic.
func (r ResizeOp) SamplingsFrom(known Knowledge) [2]Sampling {
	return SamplingsOf(known.Numbers(r.Scale()).Dim, known.Numbers(r.Offset()).Dim, known.Numbers(r.Border()).Dim)
}

// resizeShape checks in the order of mlir-opt, and with its messages.
func resizeShape(q *query) Shape {
	axes, input := ResizeOp{q.Op}.SamplingsFrom(q), q.ranked(0, ImageRank)
	sizes := slices.Clone(input)
	for i, s := range axes {
		sizes[i+1] = s.OutputSize(input[i+1])
	}
	out := func(axis int) int64 { return FirstStatic(DimOf(q.Type(), axis), sizes[axis]) }
	if all := [...]int64{out(HeightAxis), out(WidthAxis), input[HeightAxis], input[WidthAxis]}; slices.Max(all[:]) >= imageSizeLimit {
		q.forbid("expect input/output height/width dims to be < %d, got [OH, OW, IH, IW] = %s", imageSizeLimit, ir.JoinSizes(all[:], ", "))
	}
	q.samplingRanges(axes[0], axes[1])
	for i, s := range axes {
		switch size, declared := sizes[i+1], DimOf(q.Type(), i+1); {
		case size == ir.Dynamic:
		case s.isInexact(input[i+1]):
			q.forbid("%s", s.inexactness(&imageAxes[i], input[i+1]))
		case !ir.CompatibleDims(size, declared):
			q.forbid(wrongOutputSize, imageAxes[i].name, size, declared)
		}
		if !anyDynamic(input[i+1], s.Numerator, s.Denominator, s.Offset, s.Border) && min(input[i+1], sizes[i+1]) < 1 {
			q.fail("the size of its result is negative, or overflows: %s becomes %s", input, sizes)
		}
	}
	q.resizedType()
	return sizes
}

func (q *query) samplingRanges(y, x Sampling) {
	shrinksTooFar := func(s Sampling) bool { return s.Numerator != ir.Dynamic && s.Denominator >= maxRatio*s.Numerator }
	switch {
	case below(1, y.Numerator, y.Denominator, x.Numerator, x.Denominator):
		q.fail("expect all scale values to be > 0, got %s", ir.JoinSizes([]int64{y.Numerator, y.Denominator, x.Numerator, x.Denominator}, ", "))
	case max(y.Numerator, x.Numerator) > maxNumerator:
		q.forbid("expect all scale numerator values to be <= (1 << 11), got scale_y_n=%d, scale_x_n=%d", y.Numerator, x.Numerator)
	case shrinksTooFar(y) || shrinksTooFar(x):
		q.forbid("expect a downscale ratio larger than 1/16, got y=%d/%d, x=%d/%d", y.Numerator, y.Denominator, x.Numerator, x.Denominator)
	}
	within := func(name, axis string, value, numerator, low, high int64) {
		if !anyDynamic(value, numerator) && (value < low*numerator || value >= high*numerator) {
			q.forbid("expect %s%[2]s / scale%[2]sNumerator to be in range [%d, %d), got %d/%d", name, axis, low, high, value, numerator)
		}
	}
	within("offset", "Y", y.Offset, y.Numerator, -1, maxRatio)
	within("offset", "X", x.Offset, x.Numerator, -1, maxRatio)
	within("border", "Y", y.Border, y.Numerator, -maxRatio, 1)
	within("border", "X", x.Border, x.Numerator, -maxRatio, 1)
}

// resizedType asks for room for the weights where integers are interpolated, and otherwise for the type of the input.
func (q *query) resizedType() {
	in, out, mode := inputType(q.Op).Storage(), q.Type().Storage(), ResizeOp{q.Op}.Mode()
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
		q.forbid("gives '%s' from '%s' in mode %s, not '%s'", wanted, in, mode.Body(), out)
	}
}
