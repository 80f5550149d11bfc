package tolinalg

import (
	"cmp"
	gomath "math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// The block-scaled operators. They compute in f32, which holds every narrow element and every scale.

// widen returns an element of a tensor of type t as an f32.
func (l lowerer) widen(x *ir.Value, t *ir.Type) *ir.Value {
	if t.Elem() == tosa.MXInt8 {
		return l.Op(arith.MulF, l.Convert(arith.SIToFP, x, ir.F32), l.Float(ir.F32, tosa.MXInt8Unit))
	}
	return l.Resize(x, ir.F32, false)
}

// checkBlocks refuses sizes that would be read out of bounds, and a wide tensor that is not of floats
// which an f32 holds.
func checkBlocks(op *ir.Op, wide *ir.Type) error {
	if broken := tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification); broken != nil {
		return broken
	}
	if !wide.Elem().IsFloat() || wide.Elem().Width() > ir.F32.Width() {
		return unsupportedTypes(op)
	}
	return nil
}

// scaleHere reads the scale of the element that the loops over a tensor have reached.
func (l lowerer) scaleHere(scales *ir.Value) *ir.Value {
	indices := l.counters(scales.Type().Rank())
	last := len(indices) - 1
	indices[last] = l.Op(arith.DivUI, indices[last], l.Index(tosa.BlockLength))
	return l.Resize(l.Extract(scales, indices...), ir.F32, false)
}

func (l lowerer) counters(loops int) []*ir.Value {
	indices := make([]*ir.Value, loops)
	for loop := range indices {
		indices[loop] = l.Counter(loop)
	}
	return indices
}

// overBlock folds the elements of a block. The step gets the place of each along the last axis.
func (l lowerer) overBlock(block *ir.Value, step func(place, total *ir.Value) *ir.Value) *ir.Value {
	length := l.Index(tosa.BlockLength)
	first := l.Op(arith.MulI, block, length)
	return scf.NewFor(l.Builder, first, l.Op(arith.AddI, first, length), l.Index(1), []*ir.Value{l.Float(ir.F32, 0)},
		func(place *ir.Value, totals []*ir.Value) []*ir.Value { return []*ir.Value{step(place, totals[0])} }).Result(0)
}

func lowerFromBlocks(l lowerer, op *ir.Op) (*ir.Value, error) {
	if err := checkBlocks(op, op.Type()); err != nil {
		return nil, err
	}
	data, elem := l.stored(op.Operand(0)), op.Type().Elem()
	out := l.Empty(data.Type().WithElem(elem), l.DynamicSizes(data)...)
	return l.Pointwise([]*ir.Value{data}, nil, out, func(args []*ir.Value) *ir.Value {
		return l.Resize(l.Op(arith.MulF, l.widen(args[0], op.Operand(0).Type()), l.scaleHere(op.Operand(1))),
			elem, false)
	}), nil
}

func lowerBlockProduct(l lowerer, op *ir.Op) (*ir.Value, error) {
	const batch, row, column, block, loops = 0, 1, 2, 3, 4
	if op.Type().Elem() != ir.F32 {
		return nil, unsupportedTypes(op)
	}
	if err := checkBlocks(op, op.Type()); err != nil {
		return nil, err
	}
	a := l.stored(op.Operand(0))
	aScales := op.Operand(1)
	b := l.stored(op.Operand(2))
	bScales := op.Operand(3)
	sizes, matrices := tensor.SizesOf(l.Builder, aScales), l.FoldedDim(b, batch)
	sizes[column] = tensor.SizeAt(l.Builder, b, row)
	sums := l.Filled(ir.Tensor(sizes.Shape(), ir.F32), emit.Zero(ir.F32), sizes.Values()...)
	nest := linalg.Nest{
		Maps:      []*ir.Attr{ir.ProjectionMap(loops, batch, row, block), ir.ProjectionMap(loops, batch, row, column)},
		Iterators: linalg.Iterators(loops, block),
	}
	return linalg.NewGeneric(l.Builder, []*ir.Value{aScales}, []*ir.Value{sums},
		nest, func(args []*ir.Value) []*ir.Value {
			at := l.counters(loops)
			matrix := l.Op(arith.RemUI, at[batch], matrices) // there may be one for all batches
			sum := l.overBlock(at[block], func(place, total *ir.Value) *ir.Value {
				x := l.widen(l.Extract(a, at[batch], at[row], place), op.Operand(0).Type())
				y := l.widen(l.Extract(b, matrix, at[column], place), op.Operand(2).Type())
				return l.Op(arith.AddF, total, l.Op(arith.MulF, x, y))
			})
			scale := l.Op(arith.MulF, l.Resize(args[0], ir.F32, false),
				l.Resize(l.Extract(bScales, matrix, at[column], at[block]), ir.F32, false))
			return []*ir.Value{l.Op(arith.AddF, args[1], l.Op(arith.MulF, sum, scale))}
		}).Result(0), nil
}

func lowerToBlocks(c *rewrite.Converter, op *ir.Op) error {
	l, input, narrow := lowerer{emit.On(&c.Builder), c}, op.Operand(0), op.Type().Elem()
	if err := cmp.Or(emit.RequireArithmetic(op), checkBlocks(op, input.Type())); err != nil {
		return err
	}
	sizes := tensor.SizesOf(l.Builder, input)
	last := input.Type().Rank() - 1
	scaleType := op.Result(1).Type().Elem()
	out := tensor.NewEmptyOf(l.Builder, sizes, emit.Storage(narrow))
	sizes[last] = l.Combine(arith.DivUI, sizes[last], tensor.Static(tosa.BlockLength))
	scales := l.Pointwise(nil, nil, tensor.NewEmptyOf(l.Builder, sizes, scaleType), func([]*ir.Value) *ir.Value {
		at := l.counters(last + 1)
		greatest := l.overBlock(at[last], func(place, greatest *ir.Value) *ir.Value {
			x := l.Resize(l.Extract(input, append(at[:last:last], place)...), ir.F32, false)
			return l.Op(arith.MaximumF, greatest, l.Op(math.AbsF, x))
		})
		return l.scaleFor(greatest, narrow, scaleType)
	})
	data := l.Pointwise([]*ir.Value{input}, nil, out, func(args []*ir.Value) *ir.Value {
		return l.narrow(l.Op(arith.DivF, l.Resize(args[0], ir.F32, false), l.scaleHere(scales)), narrow)
	})
	return replace(c, op, data, scales)
}

// scaleFor works on exponents, since a scale is nothing but the exponent field of an f32. It takes the
// power of two that gives the greatest magnitude the exponent of the narrow type's limit, or twice that if the
// magnitude would then overflow.
func (l lowerer) scaleFor(greatest *ir.Value, narrow, scaleType *ir.Type) *ir.Value {
	const notFinite = 2*tosa.MaxScaleExponent + 1
	limit, inclusive := tosa.BlockLimit(narrow)
	number := func(n int) *ir.Value { return l.Int(ir.I32, int64(n)) }
	asScale := func(field *ir.Value) *ir.Value {
		return l.Convert(arith.Bitcast, l.Resize(field, ir.I8, true), scaleType)
	}
	field := l.Op(arith.AndI, l.Op(arith.ShRUI, l.Convert(arith.Bitcast, greatest, ir.I32),
		number(scalar.F32.FractionBits)), number(notFinite))
	lower := l.Op(arith.MaxSI, l.Op(arith.SubI, field, number(gomath.Ilogb(limit))), number(0))
	overflow := arith.OGE
	if inclusive {
		overflow = arith.OGT
	}
	overflows := l.CmpF(overflow, greatest,
		l.Op(arith.MulF, l.Float(ir.F32, limit), l.Resize(asScale(lower), ir.F32, false)))
	chosen := l.Op(arith.MinSI, l.Op(arith.AddI, lower, l.Resize(overflows, ir.I32, true)), number(notFinite-1))
	return asScale(l.Select(l.CmpI(arith.EQ, field, number(notFinite)), field, chosen))
}

// narrow rounds an f32 to a narrow type. One that has no NaN takes zero for it.
func (l lowerer) narrow(x *ir.Value, t *ir.Type) *ir.Value {
	if t == tosa.MXInt8 || t.Scalar().Format.NaN() == 0 {
		x = l.Select(l.IsNaN(x), l.Float(ir.F32, 0), x)
	}
	if t == tosa.MXInt8 {
		return roundToInteger(l.Emitter, l.Op(arith.DivF, x, l.Float(ir.F32, tosa.MXInt8Unit)), ir.I8, false)
	}
	return l.Resize(x, t, false)
}
