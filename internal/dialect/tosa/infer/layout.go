package infer

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

func concat(op *ir.Op) shape {
	var sizes shape
	axis, total := tosa.Axis(op), int64(0)
	for _, t := range op.Operands().Types() {
		if sizes == nil {
			sizes = shapeOfType(t)
		}
		for i := range sizes {
			sizes[i] = firstStatic(sizes[i], tosa.DimOf(t, i))
		}
		total = sum(total, tosa.DimOf(t, axis))
	}
	if axis < 0 || axis >= len(sizes) {
		return nil
	}
	sizes[axis] = total
	return sizes
}

func sum(sizes ...int64) (total int64) {
	for _, size := range sizes {
		if size < 0 {
			return ir.Dynamic
		}
		total += size
	}
	return total
}

// perAxis computes each size from the input's, and from the values that a shape operand has for that axis.
func perAxis(input, operand *ir.Value, each int, size func(input int64, values []int64) int64) shape {
	sizes := unknownSizes(tosa.ShapeRank(operand.Type()) / each)
	if values, ok := tosa.ShapeValues(operand); ok {
		for axis := range sizes {
			sizes[axis] = size(dim(input, axis), values[axis*each:])
		}
	}
	return sizes
}

func pad(op *ir.Op) shape {
	p := tosa.PadOp{Op: op}
	return perAxis(p.Input(), p.Padding(), 2, func(input int64, padding []int64) int64 { return sum(input, padding[0], padding[1]) })
}

func tile(op *ir.Op) shape {
	t := tosa.TileOp{Op: op}
	return perAxis(t.Input(), t.Multiples(), 1, func(input int64, multiples []int64) int64 { return product(input, multiples[0]) })
}

func reshape(op *ir.Op) shape {
	r := tosa.ReshapeOp{Op: op}
	sizes := perAxis(r.Input(), r.Shape(), 1, func(_ int64, sizes []int64) int64 { return tosa.DynamicSizes(sizes)[0] })
	if open, input := slices.Index(sizes, ir.Dynamic), r.Input().Type(); open >= 0 && input.IsStatic() && r.Shape().Constant() != nil {
		if others := product(slices.Concat(sizes[:open], sizes[open+1:])...); others > 0 {
			sizes[open] = input.NumElements() / others
		}
	}
	return sizes
}

// slice leaves a size open if the box does not lie within the input on that axis.
func slice(op *ir.Op) shape {
	s := tosa.SliceOp{Op: op}
	sizes := unknownSizes(tosa.ShapeRank(s.Size().Type()))
	starts, startsKnown := tosa.ShapeValues(s.Start())
	asked, sizesKnown := tosa.ShapeValues(s.Size())
	if !startsKnown || !sizesKnown || len(starts) != len(asked) {
		return sizes
	}
	for axis, size := range asked {
		switch input, start := dim(s.Input(), axis), starts[axis]; {
		case start < 0 && s.Input().Type().HasRank():
		case size > 0 && (input == ir.Dynamic || size <= input-start):
			sizes[axis] = size
		case size == tosa.InferredSize && start < input:
			sizes[axis] = input - start
		}
	}
	return sizes
}

func transpose(op *ir.Op) shape {
	t := tosa.TransposeOp{Op: op}
	sizes := likeInput(op)
	if len(sizes) != len(t.Perms()) {
		return nil
	}
	for axis, from := range t.Perms() {
		sizes[axis] = dim(t.Input(), int(from))
	}
	return sizes
}

func gather(op *ir.Op) shape {
	x := tosa.Indexing{Op: op}
	return shape{firstStatic(dim(x.Values(), 0), dim(x.Indices(), 0)), dim(x.Indices(), 1), dim(x.Values(), 2)}
}

func scatter(op *ir.Op) shape {
	x := tosa.Indexing{Op: op}
	return shape{
		firstStatic(dim(x.Values(), 0), dim(x.Indices(), 0), dim(x.Input(), 0)),
		dim(x.Values(), 1),
		firstStatic(dim(x.Values(), 2), dim(x.Input(), 2)),
	}
}
