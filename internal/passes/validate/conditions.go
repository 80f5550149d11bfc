package validate

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// checkConditions checks the specification's ERROR_IF conditions that the verifier does not.
func checkConditions(op *ir.Op) error {
	switch op.Def {
	case tosa.Resize:
		return checkResize(tosa.ResizeOp{Op: op})
	case tosa.Mul:
		return checkShift(tosa.MulOp{Op: op})
	case tosa.Table:
		return checkTable(tosa.TableOp{Op: op})
	case tosa.Rescale:
		return checkRescale(tosa.RescaleOp{Op: op})
	case tosa.Pad:
		return checkPadding(tosa.PadOp{Op: op})
	case tosa.Scatter:
		return checkScatter(tosa.Indexing{Op: op})
	case tosa.CondIf:
		return checkIsolated(op, "then", "else")
	case tosa.WhileLoop:
		return checkIsolated(op, "cond", "body")
	default:
		return nil
	}
}

// The bounds that keep the index arithmetic of a resize within 32 bits.
const (
	imageSizeLimit = 16384
	maxNumerator   = 1 << 11
	maxRatio       = 16
)

func checkResize(resize tosa.ResizeOp) error {
	in, out := resize.Input().Type(), resize.Type()
	if !in.HasRank() || !out.HasRank() {
		return resize.Errorf("expect ranked input/output tensor")
	}
	sizes := []int64{out.Dim(tosa.HeightAxis), out.Dim(tosa.WidthAxis), in.Dim(tosa.HeightAxis), in.Dim(tosa.WidthAxis)}
	if in.IsStatic() && out.IsStatic() && slices.Max(sizes) >= imageSizeLimit {
		return resize.Errorf("expect input/output height/width dims to be < %d, got [OH, OW, IH, IW] = %s",
			imageSizeLimit, ir.JoinSizes(sizes, ", "))
	}
	axes, ok := resize.Samplings()
	y, x := axes[0], axes[1]
	switch {
	case !ok:
		return nil
	case max(y.Numerator, x.Numerator) > maxNumerator:
		return resize.Errorf("expect all scale numerator values to be <= (1 << 11), got scale_y_n=%d, scale_x_n=%d", y.Numerator, x.Numerator)
	case y.Denominator >= maxRatio*y.Numerator || x.Denominator >= maxRatio*x.Numerator:
		return resize.Errorf("expect a downscale ratio larger than 1/16, got y=%d/%d, x=%d/%d",
			y.Numerator, y.Denominator, x.Numerator, x.Denominator)
	}
	within := func(name, axis string, value, numerator, low, high int64) error {
		if value < low*numerator || value >= high*numerator {
			return resize.Errorf("expect %s%[2]s / scale%[2]sNumerator to be in range [%d, %d), got %d/%d", name, axis, low, high, value, numerator)
		}
		return nil
	}
	return cmp.Or(
		within("offset", "Y", y.Offset, y.Numerator, -1, maxRatio), within("offset", "X", x.Offset, x.Numerator, -1, maxRatio),
		within("border", "Y", y.Border, y.Numerator, -maxRatio, 1), within("border", "X", x.Border, x.Numerator, -maxRatio, 1),
		tosa.VerifyResizedSizes(resize.Op, axes))
}

func checkShift(mul tosa.MulOp) error {
	const maxShift = 63
	switch shift, _ := tosa.ScalarValue(mul.Shift()); {
	case shift != 0 && mul.LHS().Type().Elem() != ir.I32:
		return mul.Errorf("requires shift = 0 for all input data types that are not int32_t, but got: %d", shift)
	case shift < 0 || shift > maxShift:
		return mul.Errorf("requires 0 <= shift && shift <= %d, but got: %d", maxShift, shift)
	default:
		return nil
	}
}

func checkTable(lookup tosa.TableOp) error {
	const directEntries, interpolatedEntries = 256, 513
	entries := int64(interpolatedEntries)
	if lookup.Input().Type().Elem() == ir.I8 {
		entries = directEntries
	}
	if table := lookup.Table().Type(); table.IsStatic() && table.NumElements() != entries {
		return lookup.Errorf("requires table size of %d, got %d", entries, table.NumElements())
	}
	return nil
}

func checkRescale(r tosa.RescaleOp) error {
	in, out := r.Input().Type().Elem(), r.Type().Elem()
	for _, condition := range []struct {
		broken  bool
		message string
	}{
		{r.Scale32() && in == ir.I48, "scale32 is not allowed with 48-bit input."},
		{!r.Scale32() && r.Rounding() == tosa.DoubleRound, "DOUBLE_ROUND is only allowed with scale32=true."},
		{r.InputUnsigned() && r.OutputUnsigned(), "input and output cannot be both unsigned."},
		{r.InputUnsigned() && out == ir.I32, "i32 output type is not allowed with unsigned input."},
		{r.OutputUnsigned() && in == ir.I32, "i32 input type is not allowed with unsigned output."},
		{r.OutputUnsigned() && in == ir.I48, "i48 input type is not allowed with unsigned output."},
		{r.InputUnsigned() && in == ir.I48, "i48 input type cannot be unsigned."},
		{r.InputUnsigned() && in == ir.I32, "i32 input type cannot be unsigned."},
		{r.OutputUnsigned() && out == ir.I32, "i32 output type cannot be unsigned."},
	} {
		if condition.broken {
			return r.Errorf("%s", condition.message)
		}
	}
	return nil
}

func checkPadding(pad tosa.PadOp) error {
	padding, _ := tosa.ShapeValues(pad.Padding())
	for _, amount := range padding {
		if amount < 0 {
			return pad.Errorf("padding value must all be non-negative, got %d", amount)
		}
	}
	return nil
}

// checkScatter refuses to write one row twice, which has no defined result.
func checkScatter(scatter tosa.Indexing) error {
	indices := scatter.Indices().Constant().Elements()
	if indices != nil && hasRepeats(indices) {
		return scatter.Errorf("indices values contain duplicates")
	}
	return nil
}

// hasRepeats reports whether a row of a matrix holds a number twice.
func hasRepeats(matrix *ir.Elements) bool {
	width := int(tosa.DimOf(matrix.Type(), 1))
	if width < 2 || matrix.IsSplat() {
		return width >= 2
	}
	for row := range slices.Chunk(matrix.Ints(), width) {
		slices.Sort(row)
		if len(slices.Compact(row)) < width {
			return true
		}
	}
	return false
}

func checkIsolated(op *ir.Op, regionNames ...string) error {
	for i, name := range regionNames {
		if usesOuterValue(op, op.Region(i)) {
			return op.Errorf("is not conformant to the TOSA specification. It requires the '%s' region is isolated from above.", name)
		}
	}
	return nil
}

// usesOuterValue reports whether a region, or one nested in it, uses a value from outside the owner.
func usesOuterValue(owner *ir.Op, region *ir.Region) bool {
	for _, block := range region.Blocks() {
		for op := range block.Ops() {
			for i := range op.NumOperands() {
				if !owner.Contains(op.Operand(i).Block().Parent()) {
					return true
				}
			}
			if slices.ContainsFunc(op.Regions(), func(inner *ir.Region) bool { return usesOuterValue(owner, inner) }) {
				return true
			}
		}
	}
	return false
}
