package interp

import (
	"math"
	"slices"
)

// Copy writes the elements of one view to another of as many.
func (s *Step) Copy(to, from View) {
	s.Spread(Count(from.Shape), 1, func(batches Batches) {
		reader, writer := from.Cursor(), to.Cursor()
		var column Column
		for start, count := range batches {
			reader.Seek(start, count)
			writer.Seek(start, count)
			reader.Load(&column, 0)
			writer.Store(column.Values, 0)
		}
	})
}

// Collect returns the elements of a view as a new tensor.
func (s *Step) Collect(v View) *Tensor {
	t := s.New(v.Tensor.Elem, v.Shape...)
	s.Copy(t.View(), v)
	return t
}

// Clone returns a copy of t that the step may write to.
func (s *Step) Clone(t *Tensor) *Tensor {
	clone := s.New(t.Elem, t.Shape...)
	copy(clone.data, t.data)
	return clone
}

// Pad returns t with copies of an element before and after it on each axis.
func (s *Step) Pad(t *Tensor, before, after []int, filler uint64) *Tensor {
	shape := slices.Clone(t.Shape)
	for axis := range shape {
		s.Require(before[axis] >= 0 && after[axis] >= 0, "the padding is negative")
		shape[axis] += min(before[axis], math.MaxInt/4) + min(after[axis], math.MaxInt/4) // too large either way
	}
	if slices.Equal(shape, t.Shape) {
		return t
	}
	padded := s.New(t.Elem, shape...).Fill(filler)
	s.Copy(padded.Window(before, t.Shape), t.View())
	return padded
}

// Concat returns tensors joined along an axis.
func (s *Step) Concat(axis int, parts []*Tensor) *Tensor {
	shape := slices.Clone(parts[0].Shape)
	s.Require(axis >= 0 && axis < len(shape), "the axis is out of range")
	shape[axis] = 0
	for _, part := range parts {
		if part.Rank() != len(shape) || !slices.Equal(part.Shape[:axis], shape[:axis]) || !slices.Equal(part.Shape[axis+1:], shape[axis+1:]) {
			s.Undefinedf("shapes %s and %s cannot be joined", List(parts[0].Shape), List(part.Shape))
		}
		shape[axis] += part.Shape[axis]
	}
	joined, corner := s.New(parts[0].Elem, shape...), make([]int, len(shape))
	for _, part := range parts {
		s.Copy(joined.Window(corner, part.Shape), part.View())
		corner[axis] += part.Shape[axis]
	}
	return joined
}

// Reshape returns t in another shape, which must have as many elements.
func (s *Step) Reshape(t *Tensor, shape []int) *Tensor {
	if slices.ContainsFunc(shape, isNegative) || Count(shape) != t.Len() {
		s.Undefinedf("shape %s cannot become %s", List(t.Shape), List(shape))
	}
	return t.Reshaped(shape...)
}

func isNegative(n int) bool { return n < 0 }
