package tolinalg

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/cf"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// The operators of the draft of TOSA 1.1 that are built from others, or that take their windows as shapes.

// withBlockScaledCasts extends the lowering of casts. One to a block-scaled type rounds to blocks, and
// multiplies their scales back in.
func withBlockScaledCasts(plain rewrite.Lowering) rewrite.Lowering {
	toBlocks := yielding(func(l lowerer, op *ir.Op) (*ir.Value, error) {
		input, size := op.Operand(0), ir.With("block_size", tosa.BlockSize32)
		scales := slices.Clone(input.Type().Shape())
		if last := len(scales) - 1; scales[last] != ir.Dynamic {
			scales[last] /= tosa.BlockLength
		}
		parts := l.Create(tosa.CastToBlockScaled, ir.OperationState{
			Operands: []*ir.Value{input},
			Attrs:    []ir.NamedAttr{size},
			Types: []*ir.Type{
				input.Type().WithElem(tosa.BlockValueType(op.Type().Elem())), ir.Tensor(scales, tosa.ScaleType()),
			},
		})
		return l.ValueWith(tosa.CastFromBlockScaled, emit.Movable(op.Type()), parts.Results(), size), nil
	})
	return func(c *rewrite.Converter, op *ir.Op) error {
		if tosa.IsBlockScaled(op.Type().Elem()) {
			return toBlocks(c, op)
		}
		return plain(c, op)
	}
}

// lowerBlockReshape reshapes the values and the scales apart.
func lowerBlockReshape(c *rewrite.Converter, op *ir.Op) error {
	b, shape := &c.Builder, op.Operand(op.NumOperands()-1)
	results := []*ir.Value{b.Value(tosa.Reshape, op.Type(), op.Operand(0), shape)}
	if op.NumResults() > 1 {
		results = append(results, b.Value(tosa.Reshape, op.Result(1).Type(), op.Operand(1), shapeOfScales(b, shape)))
	}
	c.Replace(op, results...)
	return nil
}

// shapeOfScales divides the last size of a shape by the length of a block.
func shapeOfScales(b *ir.Builder, shape *ir.Value) *ir.Value {
	last := tosa.ShapeRank(shape.Type()) - 1
	if sizes, isConstant := tosa.ShapeValues(shape); isConstant {
		if sizes[last] != tosa.InferredSize {
			sizes[last] /= tosa.BlockLength
		}
		return tosa.NewConstShape(b, sizes)
	}
	divisors := append(slices.Repeat([]int64{1}, last), tosa.BlockLength)
	return b.Value(tosa.DivFloorShape, shape.Type(), shape, tosa.NewConstShape(b, divisors))
}

// lowerBlockGather gathers the same rows of the values and of the scales.
func lowerBlockGather(c *rewrite.Converter, op *ir.Op) error {
	x, results := tosa.Indexing{Op: op}, op.Results()
	for i, result := range results {
		results[i] = c.Value(tosa.RowGather, result.Type(), op.Operand(i), x.Indices(), x.RowCount())
	}
	c.Replace(op, results...)
	return nil
}

// lowerAssertion checks each pair of sizes that is not known to agree, as the program runs.
func lowerAssertion(c *rewrite.Converter, op *ir.Op) error {
	if broken := tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification); broken != nil {
		return broken
	}
	l := lowerer{emit.On(&c.Builder), c}
	shapes, err := l.allShapeSizes(op.Operands().Values()...)
	if err != nil {
		return err
	}
	for axis := range shapes[0] {
		a, b := shapes[0][axis].Materialize(l.Builder), shapes[1][axis].Materialize(l.Builder)
		holds := l.CmpI(arith.EQ, a, b)
		if tosa.AllowsBroadcast(op) {
			one := l.Index(1)
			holds = l.Op(arith.OrI, holds, l.Op(arith.OrI, l.CmpI(arith.EQ, a, one), l.CmpI(arith.EQ, b, one)))
		}
		message := ir.String(fmt.Sprintf("the shapes differ in size %d", axis))
		l.Create(cf.Assert, ir.OperationState{
			Operands: []*ir.Value{holds}, Attrs: []ir.NamedAttr{ir.With("msg", message)},
		})
	}
	c.Replace(op)
	return nil
}

func (l lowerer) allShapeSizes(shapes ...*ir.Value) (lists []tensor.Sizes, err error) {
	lists = make([]tensor.Sizes, len(shapes))
	for i := 0; i < len(shapes) && err == nil; i++ {
		lists[i], err = l.ShapeSizes(shapes[i])
	}
	return lists, err
}

// lowerBlockConvolution loops over the taps and the blocks of each output. A block in the padding is zeros with
// scale 1. To read nothing out of bounds, it reads the nearest pixel there, and does not use that.
func lowerBlockConvolution(l lowerer, op *ir.Op) (*ir.Value, error) {
	if op.Type().Elem() != ir.F32 {
		return nil, unsupportedTypes(op)
	}
	if err := checkBlocks(op, op.Type()); err != nil {
		return nil, err
	}
	c := tosa.BlockConvolution{Op: op}
	window, err := l.allShapeSizes(c.WindowOperands())
	if err != nil {
		return nil, err
	}
	pad, stride, dilation := window[0], window[1], window[2]
	input, weight := l.stored(c.Input()), l.stored(c.Weight())
	image := tensor.SizesOf(l.Builder, c.InputScales())
	kernel := tensor.SizesOf(l.Builder, c.WeightScales())
	sizes, one := tensor.Sizes{image[0], {}, {}, kernel[0]}, tensor.Static(1)
	for i := range stride {
		padded := l.Combine(arith.AddI, image[i+1], l.Combine(arith.AddI, pad[2*i], pad[2*i+1]))
		reach := l.Combine(arith.AddI, l.Combine(arith.MulI, l.Combine(arith.SubI, kernel[i+1], one), dilation[i]), one)
		sizes[i+1] = l.Combine(arith.AddI, l.Combine(arith.DivUI, l.Combine(arith.SubI, padded, reach), stride[i]), one)
	}
	biases := l.FoldedDim(c.Bias(), 0)
	return l.Pointwise(nil, nil, tensor.NewEmptyOf(l.Builder, sizes, ir.F32), func([]*ir.Value) *ir.Value {
		at := l.counters(tosa.ImageRank)
		batch, filter := at[tosa.BatchAxis], at[tosa.ChannelAxis]
		locate := func(i int, tap *ir.Value) (nearest, isInside *ir.Value) {
			first := l.Combine(arith.SubI, l.Combine(arith.MulI, tensor.Dynamic(at[i+1]), stride[i]), pad[2*i])
			place := l.Combine(arith.AddI, first, l.Combine(arith.MulI, tensor.Dynamic(tap), dilation[i]))
			within := l.Combine(arith.MinSI, l.Combine(arith.MaxSI, place, tensor.Static(0)),
				l.Combine(arith.SubI, image[i+1], one))
			nearest = within.Materialize(l.Builder)
			return nearest, l.CmpI(arith.EQ, nearest, place.Materialize(l.Builder))
		}
		total := l.repeat(kernel[1], l.Float(ir.F32, 0), func(ky, total *ir.Value) *ir.Value {
			y, hasRow := locate(0, ky)
			return l.repeat(kernel[2], total, func(kx, total *ir.Value) *ir.Value {
				x, hasColumn := locate(1, kx)
				isInside := l.Op(arith.AndI, hasRow, hasColumn)
				return l.repeat(kernel[3], total, func(block, total *ir.Value) *ir.Value {
					sum := l.overBlock(block, func(channel, sum *ir.Value) *ir.Value {
						a := l.widen(l.Extract(input, batch, y, x, channel), c.Input().Type())
						b := l.widen(l.Extract(weight, filter, ky, kx, channel), c.Weight().Type())
						return l.Op(arith.AddF, sum, l.Op(arith.MulF, a, b))
					})
					own := l.Resize(l.Extract(c.InputScales(), batch, y, x, block), ir.F32, false)
					scale := l.Op(arith.MulF, l.Select(isInside, own, l.Float(ir.F32, 1)),
						l.Resize(l.Extract(c.WeightScales(), filter, ky, kx, block), ir.F32, false))
					sum = l.Select(isInside, sum, l.Float(ir.F32, 0))
					return l.Op(arith.AddF, total, l.Op(arith.MulF, sum, scale))
				})
			})
		})
		// There may be one bias for all filters.
		return l.Op(arith.AddF, total, l.Extract(c.Bias(), l.Op(arith.RemUI, filter, biases)))
	}), nil
}

// repeat passes a total through a step for each index below a count.
func (l lowerer) repeat(count tensor.Size, start *ir.Value, step func(i, total *ir.Value) *ir.Value) *ir.Value {
	return scf.NewFor(l.Builder, l.Index(0), count.Materialize(l.Builder), l.Index(1), []*ir.Value{start},
		func(i *ir.Value, totals []*ir.Value) []*ir.Value { return []*ir.Value{step(i, totals[0])} }).Result(0)
}

// lowerResizeInBlendType puts casts around a resize whose elements are too narrow to be weighed.
func lowerResizeInBlendType(l lowerer, op *ir.Op) (*ir.Value, error) {
	wide := tosa.ResizeOp{Op: op}.BlendType()
	if wide == op.Type().Elem() {
		return lowerResize(l, op)
	}
	operands := op.Operands().Values()
	operands[0] = tosa.NewCast(l.Builder, operands[0], wide)
	resized := l.ValueWith(tosa.Resize, op.Type().WithElem(wide), operands, op.OwnAttrs()...)
	return tosa.NewCast(l.Builder, resized, op.Type().Elem()), nil
}
