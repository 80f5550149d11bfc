package interp

import (
	"encoding/binary"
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
