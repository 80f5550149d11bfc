package toscf

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// lowerScatter copies one row of channels at a time.
func lowerScatter(l lowerer, op *ir.Op) ([]*ir.Value, error) {
	if err := emit.RequireRanks(op); err != nil {
		return nil, err
	}
	if broken := tosa.CheckIndices(op, tosa.FromTypes{}); broken != nil {
		return nil, broken
	}
	scatter, b := tosa.Indexing{Op: op}, l.Builder
	input := scatter.Input()
	batches, rows, channels := l.FoldedDim(input, 0), l.FoldedDim(input, 1), l.FoldedDim(input, 2)
	zero, one := l.Index(0), l.Index(1)
	rowType := input.Type().WithShape([]int64{ir.Dynamic, ir.Dynamic, ir.Dynamic})
	rowAt := func(batch, row *ir.Value) tensor.Box {
		return tensor.Box{
			Offsets: dynamic(batch, row, zero), Sizes: dynamic(one, one, channels), Strides: dynamic(one, one, one),
		}
	}
	return scf.NewFor(b, zero, batches, one,
		[]*ir.Value{scatter.Values()}, func(batch *ir.Value, values []*ir.Value) []*ir.Value {
			return scf.NewFor(b, zero, rows, one, values, func(row *ir.Value, values []*ir.Value) []*ir.Value {
				target := l.Convert(arith.IndexCast, l.Extract(scatter.Indices(), batch, row), ir.Index)
				slice := tensor.NewExtractSlice(b, rowType, input, rowAt(batch, row))
				return []*ir.Value{tensor.NewInsertSlice(b, slice, values[0], rowAt(batch, target))}
			}).Results()
		}).Results(), nil
}

func dynamic(batch, row, channel *ir.Value) tensor.Sizes {
	return tensor.Sizes{tensor.Dynamic(batch), tensor.Dynamic(row), tensor.Dynamic(channel)}
}
