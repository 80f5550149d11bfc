package tolinalg

import (
	"cmp"
	"fmt"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// The operators that find each element of their result somewhere in an operand.

func lowerReverse(l lowerer, op *ir.Op) (*ir.Value, error) {
	input, axis := emit.MovableValue(l.converter, op.Operand(0)), tosa.Axis(op)
	sizes, length := l.DynamicSizes(input), l.Dim(input, axis)
	return l.Pointwise(nil, nil, l.Empty(input.Type(), sizes...), func([]*ir.Value) *ir.Value {
		indices := make([]*ir.Value, input.Type().Rank())
		for loop := range indices {
			indices[loop] = l.Counter(loop)
			if loop == axis {
				indices[loop] = l.Op(arith.SubI, l.Op(arith.SubI, length, l.Index(1)), indices[loop])
			}
		}
		return l.Extract(input, indices...)
	}), nil
}

func lowerGather(l lowerer, op *ir.Op) (*ir.Value, error) {
	const batch, row, channel = 0, 1, 2
	gather := tosa.Indexing{Op: op}
	if broken := tosa.CheckIndices(op, tosa.FromTypes{}); broken != nil {
		return nil, broken
	}
	values, indices := gather.Values(), l.stored(gather.Indices())
	if emit.Storage(values.Type()) == values.Type() {
		values = l.stored(values) // the same tensor, but as lowered: its sizes may then fold
	}
	outType := op.Type().WithElem(values.Type().Elem())
	sizes := emit.SizesFor(outType, func(axis int) *ir.Value {
		if axis == row {
			return l.FoldedDim(indices, axis)
		}
		return l.FoldedDim(values, axis)
	})
	maps := []*ir.Attr{ir.ProjectionMap(3, batch, row)}
	return l.Pointwise([]*ir.Value{indices}, maps, l.Empty(outType, sizes...), func(args []*ir.Value) *ir.Value {
		return l.Extract(values, l.Counter(batch), l.Convert(arith.IndexCast, args[0], ir.Index), l.Counter(channel))
	}), nil
}

func lowerRowGather(l lowerer, op *ir.Op) (*ir.Value, error) {
	const batch, row, channel = 0, 1, 2
	if broken := cmp.Or(tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification),
		tosa.CheckIndices(op, tosa.FromTypes{})); broken != nil {
		return nil, broken
	}
	gather := tosa.Indexing{Op: op}
	values, indices := l.stored(gather.Values()), l.stored(gather.Indices())
	count := l.Convert(arith.IndexCast, l.OnlyElement(gather.RowCount()), ir.Index)
	sizes := tensor.SizesOf(l.Builder, values)
	if n, constant := tosa.ScalarValue(gather.RowCount()); constant {
		count = l.Index(n)
	}
	sizes[row] = l.Combine(arith.MulI, tensor.SizeAt(l.Builder, indices, row), tensor.SizeOf(count))
	return l.Pointwise(nil, nil,
		tensor.NewEmptyOf(l.Builder, sizes, values.Type().Elem()), func([]*ir.Value) *ir.Value {
			n, place := l.Counter(batch), l.Counter(row)
			first := l.Convert(arith.IndexCast, l.Extract(indices, n, l.Op(arith.DivUI, place, count)), ir.Index)
			return l.Extract(values, n, l.Op(arith.AddI, first, l.Op(arith.RemUI, place, count)), l.Counter(channel))
		}), nil
}

// lowerTile puts an axis for the repeats in front of each axis, and then merges the pairs.
func lowerTile(l lowerer, op *ir.Op) (*ir.Value, error) {
	tile := tosa.TileOp{Op: op}
	input, rank := emit.MovableValue(l.converter, tile.Input()), op.Type().Rank()
	multiples, err := l.ShapeSizes(tile.Multiples())
	if err != nil {
		return nil, err
	}
	if len(multiples) != rank || input.Type().Rank() != rank {
		return nil, fmt.Errorf("it needs a multiple for each axis of '%s'", input.Type())
	}
	shape, kept, pairs := make([]int64, 0, 2*rank), make([]int, rank), make(tensor.Groups, rank)
	for axis, repeats := range tosa.DynamicSizes(multiples.Shape()) {
		if repeats < 1 && repeats != ir.Dynamic {
			return nil, fmt.Errorf("its multiple of %d is not positive", repeats)
		}
		size, whole := input.Type().Dim(axis), op.Type().Dim(axis)
		if repeats == ir.Dynamic && size > 0 && whole > 0 {
			repeats = whole / size
		}
		if repeats == ir.Dynamic && multiples[axis].IsStatic() {
			return nil, fmt.Errorf("its multiple for axis %d is -1, and its types do not tell what that stands for",
				axis)
		}
		shape = append(shape, repeats, size)
		kept[axis], pairs[axis] = 2*axis+1, []int{2 * axis, 2*axis + 1}
	}
	paired := input.Type().WithShape(shape)
	sizes := emit.SizesFor(paired, func(axis int) *ir.Value {
		if axis%2 == 0 {
			return multiples[axis/2].Value
		}
		return l.Dim(input, axis/2)
	})
	repeated := l.Copy(input, ir.ProjectionMap(2*rank, kept...), l.Empty(paired, sizes...))
	if ir.CountDynamic(op.Type().Shape()) > 1 { // more than a reshape can infer
		return l.Collapse(repeated, pairs), nil
	}
	return tosa.NewReshape(l.Builder, emit.Movable(op.Type()), repeated, op.Type().Shape()), nil
}

func lowerTable(l lowerer, op *ir.Op) (*ir.Value, error) {
	view := tosa.TableOp{Op: op}
	input, table, outType := l.stored(view.Input()), l.stored(view.Table()), emit.Storage(op.Type())
	var find func(b emit.Emitter, table, x *ir.Value) *ir.Value
	switch [...]*ir.Type{input.Type().Elem(), table.Type().Elem(), outType.Elem()} {
	case [...]*ir.Type{ir.I8, ir.I8, ir.I8}:
		find = pickEntry
	case [...]*ir.Type{ir.I16, ir.I16, ir.I32}:
		find = interpolateEntries
	default:
		return nil, unsupportedTypes(op)
	}
	if wanted, got := tosa.TableEntries(input.Type()), table.Type().Dim(0); got != ir.Dynamic && got < wanted {
		return nil, fmt.Errorf("its table has %d entries, and is read up to entry %d", got, wanted)
	}
	out := l.Empty(input.Type().WithElem(outType.Elem()), l.DynamicSizes(input)...)
	return l.Pointwise([]*ir.Value{input}, nil, out, func(args []*ir.Value) *ir.Value {
		return find(l.Emitter, table, args[0])
	}), nil
}

func pickEntry(b emit.Emitter, table, x *ir.Value) *ir.Value {
	return b.Extract(table, b.Op(arith.AddI, b.Convert(arith.IndexCast, x, ir.Index), b.Index(128)))
}

// interpolateEntries takes the top 9 bits of x as an index, and the other 7 as the way to the next entry.
func interpolateEntries(b emit.Emitter, table, x *ir.Value) *ir.Value {
	x = b.Resize(x, ir.I32, false)
	bias := b.Int(ir.I32, 1<<15)
	fractionBits := b.Int(ir.I32, 7)
	one := b.Int(ir.I32, 1)
	fractionMask := b.Int(ir.I32, 1<<7-1)
	x = b.Op(arith.AddI, x, bias)
	index, fraction := b.Op(arith.ShRUI, x, fractionBits), b.Op(arith.AndI, x, fractionMask)
	nextIndex := b.Op(arith.AddI, index, one)
	index, nextIndex = b.Convert(arith.IndexCast, index, ir.Index), b.Convert(arith.IndexCast, nextIndex, ir.Index)
	entry, next := b.Extract(table, index), b.Extract(table, nextIndex)
	entry, next = b.Resize(entry, ir.I32, false), b.Resize(next, ir.I32, false)
	return b.Op(arith.AddI, b.Op(arith.ShLI, entry, fractionBits),
		b.Op(arith.MulI, b.Op(arith.SubI, next, entry), fraction))
}
