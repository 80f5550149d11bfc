package interp

import "tosa-opt/internal/interp/simd"

// Cursor reads and writes a batch of consecutive points of a view at a time.
// A view without a tensor reads as its positions themselves.
type Cursor struct {
	view   View
	period int

	phase, count int
	runs         []run
	// loaded, unless nil, holds the current batch, moved by delta.
	loaded *Column
	delta  int
}

// run is consecutive points along the last axis of a layout.
type run struct{ position, length int }

// Cursor returns a cursor for one goroutine.
func (v View) Cursor() *Cursor {
	merged := v.merged()
	return &Cursor{view: View{v.Tensor, merged}, period: merged.period()}
}

// Seek makes count points from start the current batch.
func (c *Cursor) Seek(start, count int) {
	if phase := start % c.period; phase != c.phase || count != c.count {
		c.phase, c.count, c.runs, c.loaded = phase, count, c.runs[:0], nil
		for end := start + count; start < end; {
			r := c.view.runAt(start, end)
			c.runs, start = append(c.runs, r), start+r.length
		}
	}
}

// Load reads the batch, moved by delta positions, into a column that nothing else writes to.
// It does nothing, and says so, if it was those elements that it last put there.
func (c *Cursor) Load(into *Column, delta int) (changed bool) {
	if c.loaded == into && c.delta == delta {
		return false
	}
	c.loaded, c.delta = into, delta
	t, values, stride, at := c.view.Tensor, into.Reset(c.count), c.view.lastStride(), 0
	for _, r := range c.runs {
		t.load(values[at:at+r.length], r.position+delta, stride)
		for i := 0; t != nil && t.poison != nil && i < r.length; i++ {
			into.taint(at+i, t.poison[r.position+delta+i*stride])
		}
		at += r.length
	}
	return true
}

// Store writes the batch, moved by delta positions.
func (c *Cursor) Store(values []uint64, delta int) {
	c.loaded = nil
	for _, r := range c.runs {
		c.view.Tensor.store(values[:r.length], r.position+delta, c.view.lastStride())
		values = values[r.length:]
	}
}

func (t *Tensor) load(values []uint64, first, stride int) {
	switch {
	case t == nil:
		for i := range values {
			values[i] = uint64(first + i*stride)
		}
	case stride == 0:
		bits := t.At(first)
		for i := range values {
			values[i] = bits
		}
	case stride != 1 || !simd.Load(values, t.data[first*t.Elem.Size():], t.Elem.Size()):
		for i := range values {
			values[i] = t.At(first + i*stride)
		}
	}
}

func (t *Tensor) store(values []uint64, first, stride int) {
	if size := t.Elem.Size(); stride != 1 || !simd.Store(t.data[first*size:], values, size) {
		for i, bits := range values {
			t.Set(first+i*stride, bits)
		}
	}
}
