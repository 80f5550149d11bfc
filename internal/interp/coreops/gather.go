package coreops

import (
	"slices"

	tensors "tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{tensors.Gather: gather, tensors.Scatter: scatter})
}

func gather(s *step) *tensor {
	whole := s.In[0]
	parts := s.New(whole.Elem, slicesShape(s, s.Type().Rank())...)
	eachSliceElement(s, func(inWhole, inParts int) { parts.Set(inParts, whole.At(inWhole)) })
	return parts
}

func scatter(s *step) *tensor {
	parts, whole := s.In[0], s.Clone(s.In[1])
	s.Require(slices.Equal(parts.Shape, slicesShape(s, parts.Rank())),
		"the source does not have a slice for each row of indices")
	eachSliceElement(s, func(inWhole, inParts int) { whole.Set(inWhole, parts.At(inParts)) })
	return whole
}

// slicesShape returns the shape, of the given rank, of all slices together.
func slicesShape(s *step, rank int) []int {
	op := tensors.IndexedOp{Op: s.Op}
	shape, reduced := op.SlicesShapes(interp.Convert[int64](s.Of(op.Whole()).Shape),
		interp.Convert[int64](s.Of(op.Indices()).Shape))
	if rank < len(shape) {
		shape = reduced
	}
	return interp.Convert[int](shape)
}

// eachSliceElement calls visit with the two positions of each element that the indices select.
func eachSliceElement(s *step, visit func(inWhole, inParts int)) {
	op := tensors.IndexedOp{Op: s.Op}
	indices, axes, slice := s.Of(op.Indices()), op.Axes(), s.Of(op.Whole()).View()
	sizes := slices.Clone(slice.Shape)
	for _, axis := range axes {
		slice.Shape[axis] = 1
	}
	rows, taken := indices.Len()/len(axes), map[int]bool{}
	s.Charge(float64(rows) * float64(len(axes)+interp.Count(slice.Shape)))
	if rows == 0 {
		return
	}
	positions := slice.Positions()
	for row := range rows {
		start := 0
		for i, axis := range axes {
			start += s.RequireIndex(indices.Int(row*len(axes)+i), sizes[axis]) * slice.Strides[axis]
		}
		if op.IsUnique() && len(positions) > 0 {
			s.Require(!taken[start], "its indices are not unique")
			taken[start] = true
		}
		for i, position := range positions {
			visit(start+position, row*len(positions)+i)
		}
	}
}
