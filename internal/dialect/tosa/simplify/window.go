package simplify

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// maxWindowPad is the most padding that the specification's 8K level allows a window.
const maxWindowPad = 8192

// foldResize folds a resize that samples each pixel where it is.
func foldResize(op *ir.Op) rewrite.Folded {
	resize := tosa.ResizeOp{Op: op}
	axes, ok := resize.Samplings()
	// Bilinear sampling of integers leaves its result multiplied by the numerators.
	scales := resize.Mode() == tosa.Bilinear && !op.Type().Elem().IsFloat()
	for _, axis := range axes {
		ok = ok && axis == tosa.Sampling{Numerator: axis.Numerator, Denominator: axis.Numerator} &&
			(!scales || axis.Numerator == 1)
	}
	return toInputIf(op, ok && op.Type().HasRank())
}

// dropOnePixelMaxPool removes a max pool from one pixel to one pixel.
func dropOnePixelMaxPool(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := op.Type()
	return t.IsStatic() && t.Dim(tosa.HeightAxis) == 1 && t.Dim(tosa.WidthAxis) == 1 && replaceByInput(rw, op)
}

// absorbPadInConvolution makes a pad with the input's zero point part of the convolution.
func absorbPadInConvolution(rw *rewrite.Rewriter, op *ir.Op) bool {
	conv := tosa.Convolution{Op: op}
	pad, total, ok := imagePadOf(conv.Input(), conv.Pad())
	if !ok {
		return false
	}
	filler, fillerOK := tosa.ScalarValue(pad.PadConst())
	zero, zeroOK := tosa.ScalarValue(conv.InputZP())
	if !fillerOK || !zeroOK || filler != zero {
		return false
	}
	absorbPad(rw, op, pad, total)
	return true
}

// absorbPadInMaxPool makes a pad with the least integer part of the pool. mlir-opt also takes
// the least finite float, but that is greater than minus infinity, and so can be the maximum.
func absorbPadInMaxPool(rw *rewrite.Rewriter, op *ir.Op) bool {
	pool := tosa.Pool{Op: op}
	pad, total, ok := imagePadOf(pool.Input(), pool.Pad())
	if !ok {
		return false
	}
	for side, amount := range total {
		if amount >= pool.Kernel()[side/2] {
			return false
		}
	}
	s := op.Type().Scalar()
	if filler, ok := splatOf(pad.PadConst()); !ok || s.IsFloat() || filler != s.Lowest() {
		return false
	}
	absorbPad(rw, op, pad, total)
	return true
}

// imagePadOf returns the pad that makes input, if it adds to the height and width alone, and its sum with
// a window's own.
func imagePadOf(input *ir.Value, own []int64) (pad tosa.PadOp, total []int64, ok bool) {
	pad.Op, ok = input.DefinedBy(tosa.Pad)
	if !ok {
		return pad, nil, false
	}
	padding, ok := paddingOf(pad, tosa.ImageRank)
	if !ok {
		return pad, nil, false
	}
	batch := padding[:2*tosa.HeightAxis]
	total = padding[2*tosa.HeightAxis : 2*tosa.ChannelAxis]
	channels := padding[2*tosa.ChannelAxis:]
	for side := range total {
		total[side] = min(total[side], maxWindowPad+1) + own[side]
	}
	return pad, total, slices.Max(batch) == 0 && slices.Max(channels) == 0 && slices.Max(total) <= maxWindowPad
}

// paddingOf returns the amounts before and after each axis, if all are known.
func paddingOf(pad tosa.PadOp, rank int) ([]int64, bool) {
	padding, ok := sizesOf(pad.Padding(), 2*rank)
	return padding, ok && rank > 0 && slices.Min(padding) >= 0
}

// absorbPad replaces a window operation by one that reads the input of pad.
func absorbPad(rw *rewrite.Rewriter, op *ir.Op, pad tosa.PadOp, total []int64) {
	operands := op.Operands().Values()
	operands[0] = pad.Input()
	padded := rw.ValueWith(op.Def, op.Type(), operands, op.OwnAttrs()...)
	padded.Op().SetNamed("pad", ir.Array(ir.I64, total))
	rw.Replace(op, padded)
}
