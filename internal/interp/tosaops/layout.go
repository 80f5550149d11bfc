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
		tosa.Tile: tile, tosa.Transpose: transpose, tosa.Gather: gather, tosa.Scatter: scatter,
	})
}

// axisOf returns the axis attribute, which the first operand must have.
func axisOf(s *step) int { return s.RequireIndex(tosa.Axis(s.Op), s.In[0].Rank()) }

// perAxis returns a shape operand that has some numbers for each axis of the first operand.
func perAxis(s *step, shape *ir.Value, each int) []int {
	s.Require(s.Of(shape).Len() == each*s.In[0].Rank(), "a shape operand does not fit the rank of the input")
	return s.Of(shape).Ints()
}

// ranked returns an operand that an unranked type may have given another rank than it needs.
func ranked(s *step, v *ir.Value, rank int) *tensor {
	if s.Of(v).Rank() != rank {
		s.Undefinedf("an operand has shape %s, but needs rank %d", interp.List(s.Of(v).Shape), rank)
	}
	return s.Of(v)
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
	before, after := sides(perAxis(s, p.Padding(), 2))
	return s.Pad(s.Of(p.Input()), before, after, only(s, s.Of(p.PadConst())))
}

func reshape(s *step) *tensor { return s.In[0].Reshaped(resultShape(s)...) }

func reverse(s *step) *tensor {
	view, axis := s.In[0].View(), axisOf(s)
	view.Offset = (view.Shape[axis] - 1) * view.Strides[axis]
	view.Strides[axis] *= -1
	return s.Collect(view)
}

func slice(s *step) *tensor {
	op := tosa.SliceOp{Op: s.Op}
	start, _ := perAxis(s, op.Start(), 1), perAxis(s, op.Size(), 1)
	return s.Collect(s.Of(op.Input()).Window(start, resultShape(s)))
}

// tile sees each axis of the result as two: which copy, and where in it.
func tile(s *step) *tensor {
	t := tosa.TileOp{Op: s.Op}
	input, copies := s.Of(t.Input()).View(), interp.View{Tensor: s.Of(t.Input())}
	multiples, shape := perAxis(s, t.Multiples(), 1), resultShape(s)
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
	s.Require(len(perms) == input.Rank(), "the permutation does not fit the rank of the input")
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
	values, indices = ranked(s, x.Values(), 3), ranked(s, x.Indices(), 2)
	s.Require(values.Shape[0] == indices.Shape[0], "the values and the indices differ in their batch size")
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

func scatter(s *step) *tensor {
	values, indices, picked := indexing(s)
	updates := s.Of(tosa.Indexing{Op: s.Op}.Input())
	wanted := []int{indices.Shape[0], indices.Shape[1], values.Shape[2]}
	s.Require(slices.Equal(updates.Shape, wanted), "the input does not fit the indices and the values")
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
