package interp

import (
	"math"
	"slices"
)

// Copy writes the elements of one view to another of as many.
func (s *Step) Copy(to, from View) {
	count := Count(from.Shape)
	if count == 0 {
		return
	}
	to.Layout, from.Layout = to.merged(), from.merged()
	period, work := count, 0.5
	if len(to.Shape) == 1 && to.lastStride() == 1 {
		period = from.period()
	}
	if to.lastStride() == 1 && from.lastStride() == 1 {
		const perRun = 4
		work = perRun / float64(min(to.runAt(0, count).length, from.runAt(0, count).length))
	}
	s.spread(count, 1, count, moveWork+work*float64(period)/float64(count), func(batches Batches) {
		for start, length := range batches {
			copyPoints(to, from, start, start+min(length, period))
			if size := to.Tensor.Elem.Size(); length > period {
				repeat(to.Tensor.data[(to.Offset+start)*size:][:length*size], period*size)
			}
		}
	})
}

// copyPoints copies between merged views, a run at a time.
func copyPoints(to, from View, start, end int) {
	size, toStride, fromStride := to.Tensor.Elem.Size(), to.lastStride(), from.lastStride()
	for start < end {
		source := from.runAt(start, end)
		target := to.runAt(start, start+source.length)
		if toStride == 1 && fromStride == 1 && from.Tensor.Elem.Size() == size {
			copy(to.Tensor.data[target.position*size:][:target.length*size], from.Tensor.data[source.position*size:])
		} else {
			for i := range target.length {
				to.Tensor.Set(target.position+i*toStride, from.Tensor.At(source.position+i*fromStride))
			}
		}
		start += target.length
	}
}

// repeat fills memory with copies of its first bytes.
func repeat(memory []byte, length int) {
	const cached = 8 << 10
	for done := length; done < len(memory); {
		done += copy(memory[done:], memory[:length])
		if length < cached {
			length = done
		}
	}
}

// Fill is Tensor.Fill on all cores.
func (s *Step) Fill(t *Tensor, bits uint64) *Tensor {
	s.Copy(t.View(), Scalar(t.Elem, bits).Broadcast(t.Shape))
	return t
}

// Collect returns the elements of a view as a new tensor.
func (s *Step) Collect(v View) *Tensor {
	t := s.Blank(v.Tensor.Elem, v.Shape...)
	s.Copy(t.View(), v)
	return t
}

// Clone returns a copy of t that the step may write to.
func (s *Step) Clone(t *Tensor) *Tensor { return s.Collect(t.View()) }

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
	padded := s.Fill(s.Blank(t.Elem, shape...), filler)
	s.Copy(padded.Window(before, t.Shape), t.View())
	return padded
}

// Concat returns tensors joined along an axis.
func (s *Step) Concat(axis int, parts []*Tensor) *Tensor {
	shape := slices.Clone(parts[0].Shape)
	s.Require(axis >= 0 && axis < len(shape), "the axis is out of range")
	shape[axis] = 0
	for _, part := range parts {
		if part.Rank() != len(shape) || !slices.Equal(part.Shape[:axis], shape[:axis]) ||
			!slices.Equal(part.Shape[axis+1:], shape[axis+1:]) {
			s.Undefinedf("shapes %s and %s cannot be joined", List(parts[0].Shape), List(part.Shape))
		}
		shape[axis] += part.Shape[axis]
	}
	joined, corner := s.Blank(parts[0].Elem, shape...), make([]int, len(shape))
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
