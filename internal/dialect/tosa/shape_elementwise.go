package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// broadcastShape takes an operand without a rank to have that of the others, and sizes that are all unknown.
func broadcastShape(q *query) Shape {
	var sizes Shape
	operands, unranked := DataOperands(q.Op), false
	for i := range operands {
		own := q.Shape(operands[i].Value())
		if own == nil {
			unranked = true
			continue
		}
		if sizes == nil {
			sizes = own
			continue
		}
		if slices.Equal(own, sizes) {
			continue
		}
		joined, ok := broadcastWith(slices.Clone(sizes), own)
		if !ok {
			q.fail("shape %s does not broadcast to %s", own, sizes)
			return nil
		}
		if len(own) != len(sizes) {
			q.forbid("operands don't have matching ranks: their shapes are %s and %s", sizes, own)
		}
		sizes = joined
	}
	if unranked && q.rigor.spares(q.Op) {
		return nil
	}
	for axis := 0; unranked && axis < len(sizes); axis++ {
		sizes[axis] = unlessBroadcast(sizes[axis])
	}
	return sizes
}

func negateShape(q *query) Shape {
	q.zeroPoints(1)
	return q.input()
}

func mulShape(q *query) Shape {
	const shiftOperand, maxShift = 2, 63
	switch shift, _ := q.integer(shiftOperand, false); {
	case shift != 0 && inputType(q.Op).Elem() != ir.I32:
		q.forbid("requires shift = 0 for all input data types that are not int32_t, but got: %d", shift)
	case shift < 0 || shift > maxShift:
		q.fail("requires 0 <= shift && shift <= %d, but got: %d", maxShift, shift)
	}
	return broadcastShape(q)
}

// TableEntries returns how many entries a Table needs for its input.
func TableEntries(input *ir.Type) int64 {
	const direct, interpolated = 256, 513
	if isIntegerOfWidth(input.Storage(), 8) {
		return direct
	}
	return interpolated
}

func tableShape(q *query) Shape {
	if wanted, got := TableEntries(inputType(q.Op)), q.ranked(1, 1)[0]; !ir.CompatibleDims(wanted, got) {
		q.fail("requires table size of %d, got %d", wanted, got)
	}
	return q.input()
}

func castShape(q *query) Shape {
	switch flag := q.Discardable().Get(InputUnsignedAttr); {
	case flag != nil && flag != ir.True && flag != ir.False:
		q.fail("requires %s to be true or false, got %s", InputUnsignedAttr, flag)
	case flag == ir.True && !inputType(q.Op).Storage().IsInteger():
		q.fail("requires an integer input with %s, got '%s'", InputUnsignedAttr, inputType(q.Op).Elem())
	}
	return q.input()
}

func rescaleShape(q *query) Shape {
	const multiplier, shift, firstZeroPoint = 1, 2, 3
	r, sizes, channels := RescaleOp{q.Op}, q.input(), int64(1)
	if broken := rescaleModeFault(r); broken != "" {
		q.forbid("%s", broken)
	}
	if r.PerChannel() && sizes != nil && len(sizes) == 0 {
		q.forbid("requires input to be at least rank 1 when per_channel is true, but got rank 0")
	} else if r.PerChannel() {
		channels = sizes.Dim(len(sizes) - 1)
	}
	for _, operand := range [...]int{multiplier, shift} {
		if length := q.ranked(operand, 1)[0]; !ir.CompatibleDims(length, channels) {
			q.fail("expect shape of { %d } for %s input, got { %d }", channels, q.nameOf(operand), length)
		}
	}
	for i, side := range sidesOf(q.Op) {
		zp, _ := q.integer(firstZeroPoint+i, side.unsigned)
		if broken := side.zeroPointFault(zp); broken != "" {
			q.forbid("%s", broken)
		}
	}
	return sizes
}

// rescaleModeFault says which flags and types of a Rescale do not go together, or nothing.
func rescaleModeFault(r RescaleOp) string {
	in, out := r.Input().Type().Elem(), r.Type().Elem()
	for _, condition := range [...]struct {
		broken  bool
		message string
	}{
		{r.Scale32() && in == ir.I48, "scale32 is not allowed with 48-bit input."},
		{!r.Scale32() && r.Rounding() == DoubleRound, "DOUBLE_ROUND is only allowed with scale32=true."},
		{r.InputUnsigned() && r.OutputUnsigned(), "input and output cannot be both unsigned."},
		{r.InputUnsigned() && out == ir.I32, "i32 output type is not allowed with unsigned input."},
		{r.OutputUnsigned() && in == ir.I32, "i32 input type is not allowed with unsigned output."},
		{r.OutputUnsigned() && in == ir.I48, "i48 input type is not allowed with unsigned output."},
		{r.InputUnsigned() && in == ir.I48, "i48 input type cannot be unsigned."},
		{r.InputUnsigned() && in == ir.I32, "i32 input type cannot be unsigned."},
		{r.OutputUnsigned() && out == ir.I32, "i32 output type cannot be unsigned."},
	} {
		if condition.broken {
			return condition.message
		}
	}
	return ""
}
