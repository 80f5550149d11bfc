package tonamed

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// lowerAdaptivePool makes the plain pool if the window is static, and otherwise loops over each window.
func lowerAdaptivePool(l lowering) (*ir.Value, error) {
	if broken := tosa.Check(l.op, tosa.FromTypes{}, tosa.OfSpecification); broken != nil {
		return nil, broken
	}
	op, averages := tosa.Pool{Op: l.op}, l.op.Def == tosa.AvgPool2DAdaptive
	kernel, stride, pad := op.WindowOperands()
	var lists [3]tensor.Sizes
	for i, operand := range [...]*ir.Value{kernel, stride, pad} {
		var err error
		lists[i], err = l.ShapeSizes(operand)
		if err != nil {
			return nil, err
		}
	}
	if w := (windowSizes{lists[0], lists[1], lists[2]}); len(slices.Concat(lists[:]...).Values()) > 0 {
		if averages {
			return l.averageAtRunTime(w)
		}
		return l.maximizeAtRunTime(w)
	}
	def, attrs := tosa.MaxPool2D, l.op.OwnAttrs()
	if averages {
		def = tosa.AvgPool2D
	}
	for i, name := range [...]string{"kernel", "stride", "pad"} {
		attrs = append(attrs, ir.With(name, ir.Array(ir.I64, lists[i].Shape())))
	}
	return l.ValueWith(def, l.op.Type(), l.op.Operands()[:len(def.Operands)].Values(), attrs...), nil
}

// windowSizes holds the operands of an adaptive pool.
type windowSizes struct{ kernel, stride, pad tensor.Sizes }

// foldWindows combines the elements that each window has inside the input.
// Then finish gives the result, knowing their number.
func (l lowering) foldWindows(
	input *ir.Value, w windowSizes, start *ir.Attr, combine, finish func(total, other *ir.Value) *ir.Value,
) *ir.Value {
	whole := tensor.SizesOf(l.Builder, input)
	sizes := slices.Clone(whole)
	for i, kernel := range w.kernel {
		padded := l.Combine(arith.AddI, whole[i+1], l.Combine(arith.AddI, w.pad[2*i], w.pad[2*i+1]))
		sizes[i+1] = l.Combine(arith.AddI, l.Combine(arith.DivUI, l.Combine(arith.SubI, padded, kernel), w.stride[i]),
			tensor.Static(1))
	}
	return l.Pointwise(nil, nil, tensor.NewEmptyOf(l.Builder, sizes, l.result.Elem()), func([]*ir.Value) *ir.Value {
		covered := func(i int) (from, to *ir.Value) {
			first := l.Combine(arith.SubI, l.Combine(arith.MulI, tensor.Dynamic(l.Counter(i+1)), w.stride[i]),
				w.pad[2*i])
			end := l.Combine(arith.MinSI, l.Combine(arith.AddI, first, w.kernel[i]), whole[i+1])
			return l.Combine(arith.MaxSI, first, tensor.Static(0)).Materialize(l.Builder), end.Materialize(l.Builder)
		}
		top, bottom := covered(0)
		left, right := covered(1)
		batch, channel, one := l.Counter(tosa.BatchAxis), l.Counter(tosa.ChannelAxis), l.Index(1)
		total := scf.NewFor(l.Builder, top, bottom, one,
			[]*ir.Value{l.Constant(start)}, func(y *ir.Value, totals []*ir.Value) []*ir.Value {
				return scf.NewFor(l.Builder, left, right, one,
					totals, func(x *ir.Value, totals []*ir.Value) []*ir.Value {
						return []*ir.Value{combine(totals[0], l.Extract(input, batch, y, x, channel))}
					}).Results()
			}).Result(0)
		return finish(total, l.Convert(arith.IndexCast,
			l.Op(arith.MulI, l.Op(arith.SubI, bottom, top), l.Op(arith.SubI, right, left)), ir.I32))
	})
}

func (l lowering) maximizeAtRunTime(w windowSizes) (*ir.Value, error) {
	input, elem := tosa.Pool{Op: l.op}.Input(), l.result.Elem()
	if err := requireSummable(elem, input); err != nil {
		return nil, err
	}
	start := emit.Lowest(input.Type())
	greater := emit.BySign(emit.IsUnsigned(input.Type()), arith.MaxSI, arith.MaxUI)
	if elem.IsFloat() {
		greater = arith.MaximumF
	}
	combine := func(best, x *ir.Value) *ir.Value { return l.Op(greater, best, x) }
	if elem.IsFloat() && tosa.IgnoresNaN(l.op) {
		start, combine = ir.Float(elem, math.NaN()), l.greaterNumber
	}
	return l.foldWindows(l.converter.Converted(input), w, start, combine, func(best, _ *ir.Value) *ir.Value {
		return best
	}), nil
}

func (l lowering) averageAtRunTime(w windowSizes) (*ir.Value, error) {
	op := tosa.Pool{Op: l.op}
	acc, add := emit.Storage(op.AccType()), arith.AddI
	if err := requireSummable(acc, op.Input(), op.Result(0)); err != nil {
		return nil, err
	}
	if acc.IsFloat() {
		add = arith.AddF
	}
	return l.foldWindows(l.converter.Converted(op.Input()), w, emit.Zero(acc), func(sum, x *ir.Value) *ir.Value {
		return l.Op(add, sum, l.Resize(x, acc, emit.IsUnsigned(op.Input().Type())))
	}, l.mean), nil
}
