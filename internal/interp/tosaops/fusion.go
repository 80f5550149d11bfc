package tosaops

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/ir"
)

func init() {
	for _, def := range []*ir.OpDef{tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D} {
		interp.DefineFusion(def, findLayer)
	}
}

// findLayer fuses a convolution in f32, or one in i32 and its rescale to i8, with the clamp after it.
func findLayer(conv *ir.Op) *interp.Fusion {
	ops, sum := []*ir.Op{conv}, conv.Type().Scalar()
	if (tosa.Convolution{Op: conv}).AccType().Scalar() != sum {
		return nil
	}
	if sum == ir.I32.Scalar() {
		next := followerOf(conv, tosa.Rescale)
		if next == nil || !rescalesToBytes(tosa.RescaleOp{Op: next}) {
			return nil
		}
		ops = append(ops, next)
	} else if sum != ir.F32.Scalar() {
		return nil
	}
	last := ops[len(ops)-1]
	if next := followerOf(last, tosa.Clamp); next != nil && next.Type().Scalar() == last.Type().Scalar() {
		ops = append(ops, next)
	}
	return &interp.Fusion{Ops: ops, Run: runLayer}
}

// followerOf returns the operator that takes the result of op as its input, and keeps its shape, or nil.
func followerOf(op *ir.Op, def *ir.OpDef) *ir.Op {
	next := interp.Follower(op)
	if next == nil || next.Def != def || next.Operand(0) != op.Result(0) ||
		!slices.Equal(next.Type().Shape(), op.Type().Shape()) {
		return nil
	}
	return next
}

func rescalesToBytes(r tosa.RescaleOp) bool {
	return r.Scale32() && r.Type().Scalar() == ir.I8.Scalar() &&
		!r.InputUnsigned() && !r.OutputUnsigned() && !r.OutputZPUnsigned()
}

func runLayer(steps []*step) *tensor {
	e := dot.Epilogue{Bounds: dot.Unbounded()}
	for _, s := range steps[1:] {
		if s.Def == tosa.Clamp {
			low, high := clampBounds(s)
			e.Bounds = e.AtLeast(low.Number(0)).AtMost(high.Number(0))
			continue
		}
		r := tosa.RescaleOp{Op: s.Op}
		e.Multiplier, e.Shift, e.DoubleRound = s.Of(r.Multiplier()), s.Of(r.Shift()), r.Rounding() == tosa.DoubleRound
		e.ZeroPoint = int(ir.I8.Scalar().Int(only(s, s.Of(r.OutputZP()))))
		e.Bounds = dot.Bounds{Low: math.MinInt8, High: math.MaxInt8}
		if only(s, s.Of(r.InputZP())) != 0 || e.Multiplier.Len() != channelsOf(r, s.In[0]) ||
			e.Shift.Len() != e.Multiplier.Len() {
			return nil
		}
	}
	s := steps[0]
	c, sum := paddedConvolution(s), s.Of(s.Result(0))
	if !slices.Equal(resultShape(s), sum.Shape) {
		return nil
	}
	if bias := s.Cast(s.Of(c.Bias()), sum.Elem); c.biasLast {
		e.Bias = bias
	} else {
		e.Start = bias
	}
	total, a, b := inLoops(s, sum, c.input, c.weights, c.loops(sum.Shape))
	return dot.Fused(s, total, a, b, e)
}
