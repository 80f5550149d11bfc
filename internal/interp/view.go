package interp

import "slices"

// Layout maps the points of a box to positions in a tensor. A stride may be
// zero, which repeats elements, or negative, which reverses them.
type Layout struct {
	Offset         int
	Shape, Strides []int
}

// View is a tensor seen through a layout.
type View struct {
	Tensor *Tensor
	Layout
}

// RowMajor returns the layout of a whole tensor of the given shape.
func RowMajor(shape []int) Layout {
	strides, stride := make([]int, len(shape)), 1
	for axis, size := range slices.Backward(shape) {
		strides[axis], stride = stride, stride*size
	}
	return Layout{Shape: slices.Clone(shape), Strides: strides}
}

// View returns all of t. The caller may change its layout.
func (t *Tensor) View() View { return View{t, RowMajor(t.Shape)} }

// Broadcast returns t repeated to fill a shape, with which it is aligned at the last axis.
func (t *Tensor) Broadcast(shape []int) View {
	strides, stride := make([]int, len(shape)), 1
	for axis, size := range slices.Backward(t.Shape) {
		if size != 1 {
			strides[axis+len(shape)-t.Rank()] = stride
		}
		stride *= size
	}
	return View{t, Layout{Shape: shape, Strides: strides}}
}

// Window returns the box of t that has the given corner and shape.
func (t *Tensor) Window(start, shape []int) View {
	v := t.View()
	v.Shape = shape
	for axis, first := range start {
		v.Offset += first * v.Strides[axis]
	}
	return v
}

// Axes returns the layout of the listed axes alone, in their order, and from offset 0.
func (l Layout) Axes(axes []int) Layout {
	picked := Layout{Shape: make([]int, len(axes)), Strides: make([]int, len(axes))}
	for i, axis := range axes {
		picked.Shape[i], picked.Strides[i] = l.Shape[axis], l.Strides[axis]
	}
	return picked
}

// merged returns the same positions with the fewest axes, but at least one.
func (l Layout) merged() Layout {
	m := Layout{Offset: l.Offset, Shape: []int{1}, Strides: []int{0}}
	for axis, size := range l.Shape {
		switch last, stride := len(m.Shape)-1, l.Strides[axis]; {
		case size == 1:
		case m.Shape[last] == 1 || m.Strides[last] == size*stride:
			m.Shape[last], m.Strides[last] = m.Shape[last]*size, stride
		default:
			m.Shape, m.Strides = append(m.Shape, size), append(m.Strides, stride)
		}
	}
	return m
}

// Position returns the position of a point, given its number in row-major order.
func (l Layout) Position(point int) int {
	position := l.Offset
	for axis, size := range slices.Backward(l.Shape) {
		position += point % size * l.Strides[axis]
		point /= size
	}
	return position
}

// Indices returns those of element i of a shape.
func Indices(shape []int, i int) []int {
	indices := make([]int, len(shape))
	for axis, size := range slices.Backward(shape) {
		indices[axis], i = i%size, i/size
	}
	return indices
}

// Positions returns the position of every point.
func (l Layout) Positions() []int { return l.AppendPositions(nil, 0, Count(l.Shape)) }

// AppendPositions appends the positions of the points from start up to end.
func (l Layout) AppendPositions(positions []int, start, end int) []int {
	l, positions = l.merged(), slices.Grow(positions, end-start)
	for stride := l.lastStride(); start < end; {
		r := l.runAt(start, end)
		for i := range r.length {
			positions = append(positions, r.position+i*stride)
		}
		start += r.length
	}
	return positions
}

// runAt returns the longest run of a merged layout that has points from start up to end.
func (l Layout) runAt(start, end int) run {
	size := l.Shape[len(l.Shape)-1]
	return run{l.Position(start), min(size-start%size, end-start)}
}

// period returns the number of points after which the positions of a merged layout repeat, as those of a broadcast do.
func (l Layout) period() int {
	if l.Strides[0] == 0 {
		return Count(l.Shape[1:])
	}
	return Count(l.Shape)
}

func (l Layout) lastStride() int { return l.Strides[len(l.Strides)-1] }
