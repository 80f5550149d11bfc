package tolinalg

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/support/diag"
)

var (
	errDoubleRound  = errors.New("DOUBLE_ROUND needs scale32 = true: use SINGLE_ROUND, or 32-bit multipliers")
	errInexactRound = fmt.Errorf("%w; --tosa-lower and --tosa-to-linalg=allow-inexact-round=true do that",
		emit.ErrInexactRound)
)

// rescaler gathers the inputs of the loop over the elements of a Rescale.
type rescaler struct {
	lowerer
	op     tosa.RescaleOp
	inputs []*ir.Value
	maps   []*ir.Attr
}

// parameter gives its value inside the loop.
type parameter func(args []*ir.Value) *ir.Value

// lowerExactRescale refuses INEXACT_ROUND, as mlir-opt does.
func lowerExactRescale(l lowerer, op *ir.Op) (*ir.Value, error) {
	if (tosa.RescaleOp{Op: op}).Rounding() == tosa.InexactRound {
		return nil, errInexactRound
	}
	return lowerRescale(l, op)
}

// lowerRescale rounds once for INEXACT_ROUND, which is one of the results that it allows.
func lowerRescale(l lowerer, op *ir.Op) (*ir.Value, error) {
	r := &rescaler{lowerer: l, op: tosa.RescaleOp{Op: op}}
	if err := checkRescale(r.op); err != nil {
		return nil, err
	}
	input, outType := r.dequantized(r.op.Input()), op.Type()
	if quant.Is(outType) {
		outType = emit.Storage(outType)
	}
	working := ir.I32
	if input.Type().Elem().Width() > working.Width() {
		working = emit.Storage(input.Type().Elem())
	}

	sizes := l.SizesFrom(input, outType)
	element := r.read(input, ir.IdentityMap(outType.Rank()))
	multiplier, shift, doubleRound := r.scale()
	inputZP := r.zeroPoint(r.op.InputZP(), r.op.ConstantInputZP, r.op.InputZPUnsigned(), working)
	outputZP := r.zeroPoint(r.op.OutputZP(), r.op.ConstantOutputZP, r.op.OutputZPUnsigned(), ir.I32)
	return l.Pointwise(r.inputs, r.maps, l.Empty(outType, sizes...), func(args []*ir.Value) *ir.Value {
		before, after := inputZP(args), outputZP(args)
		x := l.Op(arith.SubI, r.widen(element(args), working, r.op.InputUnsigned()), before)
		x = l.Op(arith.AddI, l.ApplyScale(x, multiplier(args), shift(args), doubleRound), after)
		return r.reinterpret(l.Saturate(x, emit.Storage(outType.Elem()), r.op.OutputUnsigned()), outType.Elem())
	}), nil
}

func checkRescale(op tosa.RescaleOp) error {
	in, out := op.Input().Type().Storage(), op.Type().Storage()
	switch {
	case op.Rounding() == tosa.DoubleRound && !op.Scale32():
		return errDoubleRound
	case out.IsInteger() && out.Width() > 32:
		return op.Errorf("cannot give '%s' elements", out).Notef(diag.NoPos, "rescale to i32, and tosa.cast the result")
	case !in.IsInteger() || !out.IsInteger() || !in.IsNumber(),
		op.InputUnsigned() && in.Width() >= 32,
		op.OutputUnsigned() && out.Width() == 32:
		return unsupportedTypes(op.Op)
	default:
		return nil
	}
}

// dequantized is stored, but leaves unsigned elements for the loop to reinterpret one by one.
func (r *rescaler) dequantized(v *ir.Value) *ir.Value {
	if quant.Is(v.Type()) {
		return r.stored(v)
	}
	return v
}

func (r *rescaler) reinterpret(x *ir.Value, t *ir.Type) *ir.Value {
	if x.Type() == t {
		return x
	}
	return builtin.NewCast(r.Builder, x, t)
}

func (r *rescaler) widen(x *ir.Value, to *ir.Type, unsigned bool) *ir.Value {
	return r.Resize(r.reinterpret(x, emit.Storage(x.Type())), to, unsigned)
}

// read makes a tensor an input of the loop.
func (r *rescaler) read(v *ir.Value, selection *ir.Attr) parameter {
	place := len(r.inputs)
	r.inputs, r.maps = append(r.inputs, v), append(r.maps, selection)
	return func(args []*ir.Value) *ir.Value { return args[place] }
}

// readPerChannel is read for a vector with an element for each channel, or one for all.
func (r *rescaler) readPerChannel(v *ir.Value) parameter {
	switch rank := r.op.Type().Rank(); {
	case v.Type().IsStatic() && v.Type().NumElements() == 1:
		if v.Type().Rank() > 0 {
			v = r.Collapse(v, nil)
		}
		return r.read(v, ir.Map(rank, 0))
	case r.op.PerChannel() && rank > 0:
		return r.read(v, ir.ProjectionMap(rank, rank-1))
	default:
		return r.read(v, ir.Map(rank, 0, affine.Const(0)))
	}
}

// scale returns the multiplier and the shift, and whether rounding twice can make a difference.
func (r *rescaler) scale() (multiplier, shift parameter, doubleRound bool) {
	multipliers, shifts := channelValues(r.op.Multiplier()), channelValues(r.op.Shift())
	doubleRound = r.op.Rounding() == tosa.DoubleRound
	if multipliers == nil || len(multipliers) != len(shifts) {
		return r.readPerChannel(r.op.Multiplier()), r.readPerChannel(r.op.Shift()), doubleRound
	}
	for channel := range shifts {
		if shifts[channel] > 63 { // every bit is shifted out, which arith cannot say
			multipliers[channel], shifts[channel] = 0, 0
		}
	}
	return r.constants(ir.I32, multipliers), r.constants(ir.I8, shifts), doubleRound && slices.Max(shifts) > 31
}

// channelValues returns the numbers of a constant, unless it has none or is a splat too long to spell out.
func channelValues(v *ir.Value) []int64 {
	const longest = 1 << 20
	if elements := v.Constant().Elements(); elements != nil && elements.Len() > 0 && elements.Len() <= longest {
		return elements.Ints()
	}
	return nil
}

func (r *rescaler) constants(elem *ir.Type, values []int64) parameter {
	if len(values) > 1 {
		return r.readPerChannel(r.Constant(ir.DenseInts(ir.Tensor([]int64{int64(len(values))}, elem), values)))
	}
	constant := r.Int(elem, values[0])
	return func([]*ir.Value) *ir.Value { return constant }
}

func (r *rescaler) zeroPoint(v *ir.Value, constant func() (int64, bool), unsigned bool, t *ir.Type) parameter {
	if n, ok := constant(); ok {
		return func([]*ir.Value) *ir.Value { return r.Int(t, n) }
	}
	narrow := r.readPerChannel(r.dequantized(v))
	return func(args []*ir.Value) *ir.Value { return r.widen(narrow(args), t, unsigned) }
}
