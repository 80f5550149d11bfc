package tonamed

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// windows has a window for each spatial axis of a tensor: all but its first and its last.
type windows []tosa.Window

// windowsOf returns the windows of a convolution or a pool.
func (l lowering) windowsOf(window func(i int) tosa.Window) (windows, error) {
	all := make(windows, l.result.Rank()-2)
	for i := range all {
		w := window(i)
		if w.Stride < 1 || w.Dilation < 1 || w.Kernel < 1 && w.Kernel != ir.Dynamic {
			return nil, errors.New("its kernel, strides and dilations must be positive")
		}
		if min(w.Before, w.After) < 0 && l.op.Def != tosa.TransposeConv2D {
			return nil, errors.New("its padding must not be negative")
		}
		all[i] = w
	}
	return all, nil
}

// steps returns the strides and the dilations, as attributes of type vector or tensor.
func (ws windows) steps(kind ir.TypeKind) []ir.NamedAttr {
	t := ir.Shaped(kind, []int64{int64(len(ws))}, ir.I64)
	return []ir.NamedAttr{
		ir.With("strides", ir.DenseOf(t, func(i int) uint64 { return uint64(ws[i].Stride) })),
		ir.With("dilations", ir.DenseOf(t, func(i int) uint64 { return uint64(ws[i].Dilation) })),
	}
}

// pad surrounds the spatial axes of input with an element, which is made only if the windows have padding.
func (l lowering) pad(input *ir.Value, ws windows, element func() *ir.Value) *ir.Value {
	if !slices.ContainsFunc(ws, func(w tosa.Window) bool { return w.Before != 0 || w.After != 0 }) {
		return input
	}
	shape := slices.Clone(input.Type().Shape())
	low, high := tensor.RepeatSize(0, len(shape)), tensor.RepeatSize(0, len(shape))
	for i, w := range ws {
		low[i+1].N, high[i+1].N = w.Before, w.After
		shape[i+1] = ir.AddDims(shape[i+1], w.Before+w.After)
	}
	return tensor.NewPad(l.Builder, input.Type().WithShape(shape), input, low, high, element())
}

// outputSize is Window.OutputSize at run time.
func (l lowering) outputSize(w tosa.Window, input, kernel *ir.Value) *ir.Value {
	one := l.Index(1)
	padded := l.Op(arith.AddI, l.Op(arith.AddI, input, l.Index(w.Before)), l.Index(w.After))
	gaps := l.Op(arith.SubI, kernel, one)
	span := l.Op(arith.AddI, l.Op(arith.MulI, l.Index(w.Dilation), gaps), one)
	travel := l.Op(arith.SubI, padded, span)
	return l.Op(arith.AddI, l.Op(arith.DivUI, travel, l.Index(w.Stride)), one)
}
