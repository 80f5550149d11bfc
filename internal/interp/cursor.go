package interp

import (
	"encoding/binary"
	"math"
	"slices"
)

// Cursor reads and writes a batch of consecutive points of a view at a time.
type Cursor struct {
	view View
	// Positions are those of the current batch in the tensor.
	Positions []int
}

// Cursor returns a cursor for one goroutine.
func (v View) Cursor() *Cursor { return &Cursor{view: View{v.Tensor, v.merged()}} }

// Seek makes count points from start the current batch.
func (c *Cursor) Seek(start, count int) {
	c.Positions = slices.Grow(c.Positions[:0], count)[:count]
	c.view.fill(c.Positions, start)
}

// Load reads the batch, moved by delta positions, into a column.
func (c *Cursor) Load(into *Column, delta int) { c.view.Tensor.Gather(into, c.Positions, delta) }

// Store writes the batch, moved by delta positions.
func (c *Cursor) Store(values []uint64, delta int) {
	t, values := c.view.Tensor, values[:len(c.Positions)]
	switch t.Elem.Size() {
	case 1:
		for i, position := range c.Positions {
			t.data[position+delta] = byte(values[i])
		}
	case 4:
		for i, position := range c.Positions {
			binary.LittleEndian.PutUint32(t.data[4*(position+delta):], uint32(values[i]))
		}
	default:
		for i, position := range c.Positions {
			t.Set(position+delta, values[i])
		}
	}
}

// Gather reads the elements at some positions, each moved by delta, into a column.
func (t *Tensor) Gather(into *Column, positions []int, delta int) {
	values := into.Reset(len(positions))
	switch t.Elem.Size() {
	case 1:
		for i, position := range positions {
			values[i] = uint64(t.data[position+delta])
		}
	case 4:
		for i, position := range positions {
			values[i] = uint64(binary.LittleEndian.Uint32(t.data[4*(position+delta):]))
		}
	default:
		for i, position := range positions {
			values[i] = t.At(position + delta)
		}
	}
	for i := 0; t.poison != nil && i < len(positions); i++ {
		into.taint(i, t.poison[positions[i]+delta])
	}
}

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
