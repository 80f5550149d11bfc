package tosaops

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		tosa.Concat: concat, tosa.Pad: pad, tosa.Reshape: reshape, tosa.Reverse: reverse, tosa.Slice: slice,
		tosa.Tile: tile, tosa.Transpose: transpose, tosa.Gather: gather,
		tosa.RowGather: rowGather, tosa.Scatter: scatter,
	})
}

// sides splits [before, after, before, after, ...].
func sides(padding []int) (before, after []int) {
	for pair := range slices.Chunk(padding, 2) {
		before, after = append(before, pair[0]), append(after, pair[1])
	}
	return before, after
}

func concat(s *step) *tensor { return s.Concat(tosa.Axis(s.Op), s.In) }

func pad(s *step) *tensor {
	p := tosa.PadOp{Op: s.Op}
	before, after := sides(s.Of(p.Padding()).Ints())
	return s.Pad(s.Of(p.Input()), before, after, only(s, s.Of(p.PadConst())))
}

func reshape(s *step) *tensor { return s.In[0].Reshaped(resultShape(s)...) }

func reverse(s *step) *tensor {
	view, axis := s.In[0].View(), tosa.Axis(s.Op)
	view.Offset = (view.Shape[axis] - 1) * view.Strides[axis]
	view.Strides[axis] *= -1
	return s.Collect(view)
}

func slice(s *step) *tensor {
	op := tosa.SliceOp{Op: s.Op}
	return s.Collect(s.Of(op.Input()).Window(s.Of(op.Start()).Ints(), resultShape(s)))
}

// tile sees each axis of the result as two: which copy, and where in it.
func tile(s *step) *tensor {
	t := tosa.TileOp{Op: s.Op}
	input, copies := s.Of(t.Input()).View(), interp.View{Tensor: s.Of(t.Input())}
	multiples, shape := s.Of(t.Multiples()).Ints(), resultShape(s)
	for axis, multiple := range multiples {
		if multiple == int(tosa.InferredSize) {
			multiple = shape[axis] / max(input.Shape[axis], 1)
		}
		copies.Shape = append(copies.Shape, multiple, input.Shape[axis])
		copies.Strides = append(copies.Strides, 0, input.Strides[axis])
		shape[axis] = multiple * input.Shape[axis]
	}
	return s.Collect(copies).Reshaped(shape...)
}

func transpose(s *step) *tensor {
	input, perms := s.In[0], interp.Convert[int](tosa.TransposeOp{Op: s.Op}.Perms())
	return s.Collect(interp.View{Tensor: input, Layout: input.View().Axes(perms)})
}

// row returns the bytes of one run along the last axis of a tensor of rank 3.
func row(t *tensor, i int) []byte {
	size := t.Shape[2] * t.Elem.Size()
	return t.Bytes()[i*size : (i+1)*size]
}

// indexing returns the operands of a gather or a scatter, and the row of the values that each index picks.
func indexing(s *step) (values, indices *tensor, picked func(i int) int) {
	x := tosa.Indexing{Op: s.Op}
	values, indices = s.Of(x.Values()), s.Of(x.Indices())
	return values, indices, func(i int) int {
		return i/indices.Shape[1]*values.Shape[1] + s.RequireIndex(indices.Int(i), values.Shape[1])
	}
}

func gather(s *step) *tensor {
	values, indices, picked := indexing(s)
	result := s.New(values.Elem, resultShape(s)...)
	s.Each(indices.Len(), 1, func(i int) { copy(row(result, i), row(values, picked(i))) })
	return result
}

func rowGather(s *step) *tensor { return gatherRows(s, 0) }

// gatherRows gives a result from the operand with the same number.
func gatherRows(s *step, number int) *tensor {
	_, indices, picked := indexing(s)
	values := s.In[number]
	result := s.New(values.Elem, shapeOfResult(s, number)...)
	count := s.Of(tosa.Indexing{Op: s.Op}.RowCount()).Int(0)
	s.Each(indices.Len(), float64(count), func(i int) {
		first := picked(i)
		s.RequireIndex(indices.Int(i)+count-1, values.Shape[1])
		for r := range count {
			copy(row(result, i*count+r), row(values, first+r))
		}
	})
	return result
}

func scatter(s *step) *tensor {
	values, indices, picked := indexing(s)
	updates := s.Of(tosa.Indexing{Op: s.Op}.Input())
	result, written := s.Clone(values), map[int]bool{}
	s.Charge(4 * float64(indices.Len()))
	for i := range indices.Len() {
		if written[picked(i)] {
			s.Undefinedf("index %d is written twice", indices.Int(i))
		}
		written[picked(i)] = true
		copy(row(result, picked(i)), row(updates, i))
	}
	return result
}
