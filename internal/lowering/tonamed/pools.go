package tonamed

import (
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// pool is the state of lowering either of TOSA's pools.
type pool struct {
	lowering
	input   *ir.Value
	windows windows
	sizes   []*ir.Value // the dynamic ones of the result
}

func (l lowering) pool(input *ir.Value) (*pool, error) {
	ws, err := l.windowsOf(tosa.Pool{Op: l.op}.Window)
	if err != nil {
		return nil, err
	}
	return &pool{l, input, ws, emit.SizesFor(l.result, func(axis int) *ir.Value {
		size := l.Dim(input, axis)
		if axis > 0 && axis <= len(ws) {
			return l.outputSize(ws[axis-1], size, l.Index(ws[axis-1].Kernel))
		}
		return size
	})}, nil
}

// operands returns the inputs of a named pool, and its init. All start from one element, which is also the padding.
func (p *pool) operands(padding, start *ir.Attr) (inputs []*ir.Value, init *ir.Value) {
	padded := p.pad(p.input, p.windows, func() *ir.Value { return p.Constant(padding) })
	init = p.Fill(p.Constant(start), p.Empty(p.result.WithElem(start.Type()), p.sizes...))
	return []*ir.Value{padded, p.Empty(ir.Tensor(tosa.Pool{Op: p.op}.Kernel(), start.Type()))}, init
}

func lowerMaxPool(l lowering) (*ir.Value, error) {
	input, elem := tosa.Pool{Op: l.op}.Input(), l.result.Elem()
	if err := requireSummable(elem, input); err != nil {
		return nil, err
	}
	p, err := l.pool(l.converter.Converted(input))
	if err != nil {
		return nil, err
	}
	steps := p.windows.steps(ir.VectorType)
	if !elem.IsFloat() || !tosa.IgnoresNaN(l.op) {
		inputs, init := p.operands(emit.Lowest(input.Type()), emit.Lowest(l.op.Type()))
		def := emit.BySign(emit.IsUnsigned(input.Type()), linalg.PoolingNhwcMax, linalg.PoolingNhwcMaxUnsigned)
		return linalg.NewNamed(l.Builder, def, inputs, init, steps...), nil
	}
	// NaN loses to everything, so it is the padding and the start; a window of nothing else keeps it.
	nan := ir.Float(elem, math.NaN())
	inputs, init := p.operands(nan, nan)
	nest := linalg.WindowedNest(linalg.PoolingNhwcMax, steps[0].Value, steps[1].Value)
	return linalg.NewGeneric(l.Builder, inputs, []*ir.Value{init}, nest, func(args []*ir.Value) []*ir.Value {
		return []*ir.Value{l.greaterNumber(args[len(args)-1], args[0])}
	}).Result(0), nil
}

// greaterNumber is NaN only if both floats are.
func (l lowering) greaterNumber(best, x *ir.Value) *ir.Value {
	greater := l.Op(arith.MaximumF, best, x)
	greater = l.Select(l.IsNaN(x), best, greater)
	return l.Select(l.IsNaN(best), x, greater)
}

// lowerAvgPool sums each window, and divides by the number of its elements that are not padding.
func lowerAvgPool(l lowering) (*ir.Value, error) {
	op := tosa.Pool{Op: l.op}
	acc := emit.Storage(op.AccType())
	if err := requireSummable(acc, op.Input(), op.Result(0)); err != nil {
		return nil, err
	}
	p, err := l.pool(l.signed(op.Input()))
	if err != nil {
		return nil, err
	}
	inputs, init := p.operands(emit.Zero(p.input.Type()), emit.Zero(acc))
	sums := linalg.NewNamed(l.Builder, linalg.PoolingNhwcSum, inputs, init, p.windows.steps(ir.VectorType)...)
	height, width, one := l.Dim(sums, 1), l.Dim(sums, 2), l.Index(1)
	lastRow, lastColumn := l.Op(arith.SubI, height, one), l.Op(arith.SubI, width, one)
	return l.Pointwise([]*ir.Value{sums}, nil, l.Empty(l.result, p.sizes...), func(args []*ir.Value) *ir.Value {
		zero := l.Index(0)
		count := l.Convert(arith.IndexCast,
			l.Op(arith.MulI, p.covered(1, lastRow, zero, one), p.covered(2, lastColumn, zero, one)), ir.I32)
		return l.mean(args[0], count)
	}), nil
}

// mean divides the sum of a window by the number of its elements, an i32.
func (l lowering) mean(sum, count *ir.Value) *ir.Value {
	if acc := sum.Type(); acc.IsFloat() {
		return l.Resize(l.Op(arith.DivF, sum, l.Convert(arith.SIToFP, count, acc)), l.result.Elem(), false)
	}
	return l.integerMean(sum, count)
}

// covered returns how many elements of the current window lie inside the input along an axis, whose last
// window is given.
func (p *pool) covered(axis int, last, zero, one *ir.Value) *ir.Value {
	w := p.windows[axis-1]
	stride, count, place := p.Index(w.Stride), p.Index(w.Kernel), p.Counter(axis)
	remaining := p.Op(arith.SubI, last, place)
	distances := [...]*ir.Value{p.Op(arith.MulI, place, stride), p.Op(arith.MulI, remaining, stride)}
	// Old releases let the last window stop short of the end of the padding.
	if size := p.input.Type().Dim(axis); size != ir.Dynamic {
		w.After = max(0, w.After-w.Travel(size)%w.Stride)
	} else if w.After != 0 && w.Stride > 1 {
		travel := p.Op(arith.AddI, p.Dim(p.input, axis), p.Index(w.Travel(0)))
		distances[1] = p.Op(arith.SubI, travel, distances[0])
	}
	for side, padding := range [...]int64{w.Before, w.After} {
		if padding != 0 {
			count = p.Op(arith.AddI, count,
				p.Op(arith.MinSI, p.Op(arith.SubI, distances[side], p.Index(padding)), zero))
		}
	}
	return p.Op(arith.MaxSI, one, count)
}

// integerMean divides as the specification does, by scaling with a reciprocal of 31 bits.
func (l lowering) integerMean(sum, count *ir.Value) *ir.Value {
	const fractionBits = 30
	op := tosa.Pool{Op: l.op}
	sum = l.Resize(sum, ir.I32, false)
	if zp := zeroPointOf(op.InputZP(), op.Input().Type()); !zp.isZero() {
		sum = l.Op(arith.SubI, sum, l.Op(arith.MulI, count, l.valueOf(zp, ir.I32)))
	}
	one, width := l.Int(ir.I32, 1), l.Int(ir.I32, int64(ir.I32.Width()))
	countBits := l.Op(arith.SubI, width, l.Op(mathops.Ctlz, l.Op(arith.SubI, count, one)))
	wideBits := l.Resize(countBits, ir.I64, true)
	numerator := l.Op(arith.ShLI, l.Int(ir.I64, 1<<fractionBits+1), wideBits)
	multiplier := l.Resize(l.Op(arith.DivUI, numerator, l.Resize(count, ir.I64, true)), ir.I32, true)
	shift := l.Op(arith.AddI, l.Resize(countBits, ir.I8, true), l.Int(ir.I8, fractionBits))
	mean := l.ApplyScale(sum, multiplier, shift, false)
	if zp := zeroPointOf(op.OutputZP(), op.Type()); !zp.isZero() {
		mean = l.Op(arith.AddI, mean, l.valueOf(zp, ir.I32))
	}
	return l.Saturate(mean, l.result.Elem(), emit.IsUnsigned(op.Type()))
}
