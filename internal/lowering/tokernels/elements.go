package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/kernel"
)

// point has an index for each axis of a tensor.
type point = []*kernel.Index

// evaluator builds the code of one kernel, by asking each tensor for its elements at the points that are needed.
type evaluator struct {
	*launch
	// stored has the tensors that lie in memory. The compiler puts a constant there when it is first read.
	stored   func(*ir.Value) *allocation
	part     *part
	memories map[*allocation]kernel.Memory
	scalars  map[*ir.Value]*kernel.Node
	computed map[*ir.Op][]computation
	err      error // the first
}

// computation is the results of an operation at some places in their row-major order.
type computation struct{ places, elements []*kernel.Node }

// refuse records an error. It returns count zeros of each type, so that callers need not check.
func (e *evaluator) refuse(op *ir.Op, reason string, types []*ir.Type, count int) (zeros []*kernel.Node) {
	if e.err == nil {
		e.err = op.Errorf("cannot be compiled for Vulkan: %s", reason)
	}
	for _, t := range types {
		zeros = append(zeros, e.zeros(t, count)...)
	}
	return zeros
}

func (e *evaluator) zeros(t *ir.Type, count int) []*kernel.Node {
	return slices.Repeat([]*kernel.Node{e.graph.Constant(t.Elem(), 0)}, count)
}

func (e *evaluator) parameter(value, most int64) *kernel.Index {
	e.arguments = append(e.arguments, argument{number: value})
	return e.graph.Parameter(most)
}

func (e *evaluator) memory(a *allocation) kernel.Memory {
	m, known := e.memories[a]
	if !known {
		m = e.graph.NewMemory(a.elem)
		e.memories[a] = m
		e.arguments = append(e.arguments, argument{allocation: a})
	}
	return m
}

func (e *evaluator) load(a *allocation, t *ir.Type, points []point) []*kernel.Node {
	m, elements := e.memory(a), make([]*kernel.Node, len(points))
	for i, p := range points {
		elements[i] = e.graph.Load(m, kernel.Join(p, t.Shape()))
	}
	return elements
}

// elements returns those of a tensor, or a scalar, at each point.
func (e *evaluator) elements(v *ir.Value, points []point) []*kernel.Node {
	t, op := v.Type(), v.Op()
	if !t.IsTensor() {
		return slices.Repeat([]*kernel.Node{e.scalar(v)}, len(points))
	}
	if t.NumElements() == 0 {
		return e.zeros(t, len(points))
	}
	if a := e.stored(v); a != nil {
		return e.load(a, t, points)
	}
	switch {
	case op.Def == tensor.Empty:
		return e.zeros(t, len(points))
	case op.Has(ir.Constant):
		return slices.Repeat([]*kernel.Node{e.graph.Constant(t.Elem(), op.Attr(0).Elements().Bits(0))}, len(points))
	case op.Def == tensor.Splat:
		return e.elements(op.Operand(0), points)
	case isView(op):
		return e.elements(op.Operand(0), mapPoints(points, func(p point) point { return e.beforeView(op, p) }))
	default:
		start := v.Index() * len(points)
		return e.results(op, points)[start : start+len(points)]
	}
}

func mapPoints(points []point, move func(point) point) []point {
	moved := make([]point, len(points))
	for i, p := range points {
		moved[i] = move(p)
	}
	return moved
}

// beforeView returns where an element of a view lies in its operand.
func (e *evaluator) beforeView(op *ir.Op, p point) point {
	if op.Def != tensor.CollapseShape && op.Def != tensor.ExpandShape {
		return p
	}
	from, to := op.Operand(0).Type().Shape(), op.Type().Shape()
	source := slices.Repeat(point{kernel.Fixed(0)}, len(from))
	for axis, group := range (tensor.ReshapeOp{Op: op}).Groups() {
		first, end := group[0], group[0]+len(group)
		if op.Def == tensor.CollapseShape {
			copy(source[first:], e.graph.Split(p[axis], from[first:end]))
		} else {
			source[axis] = kernel.Join(p[first:end], to[first:end])
		}
	}
	return source
}

// results computes an operation once for each set of points, however many of its users ask.
func (e *evaluator) results(op *ir.Op, points []point) []*kernel.Node {
	if op.NumResults() == 1 && op.Result(0).HasOneUse() && !isView(op.Result(0).SoleUser()) {
		return e.compute(op, points)
	}
	places := make([]*kernel.Node, len(points))
	for i, p := range points {
		places[i] = e.graph.Value(kernel.Join(p, op.Type().Shape()))
	}
	for _, earlier := range e.computed[op] {
		if slices.Equal(earlier.places, places) {
			return earlier.elements
		}
	}
	elements := e.compute(op, points)
	e.computed[op] = append(e.computed[op], computation{places, elements})
	return elements
}

func (e *evaluator) compute(op *ir.Op, points []point) []*kernel.Node {
	if linalg.IsStructured(op) {
		return e.structured(op, points)
	}
	if op.Def == tensor.Pad {
		pad := tensor.PadOp{Op: op}
		if pad.Padding() == nil {
			return e.refuse(op, "its padding must be one value", op.ResultTypes(), len(points))
		}
		sizes := tensor.MixedSizes(pad.Source().Type().Shape(), nil)
		background := e.elements(pad.Padding(), points)
		return e.overlay(op, pad.Source(), tensor.DenseBox(pad.Low(), sizes), background, points)
	}
	slice := tensor.SliceOp{Op: op}
	if op.Def == tensor.InsertSlice {
		return e.overlay(op, slice.Slice(), slice.Box(), e.elements(slice.Whole(), points), points)
	}
	box, ok := staticBox(slice.Box())
	if !ok {
		return e.refuse(op, dynamicBox, op.ResultTypes(), len(points))
	}
	return e.elements(slice.Whole(), mapPoints(points, func(p point) point {
		p = e.reshaped(p, op.Type().Shape(), box.sizes)
		source := make(point, len(p))
		for axis := range p {
			source[axis] = p[axis].Times(box.strides[axis]).Shifted(box.offsets[axis])
		}
		return source
	}))
}

// reshaped adds or drops the axes of size 1 that a slice may leave out.
func (e *evaluator) reshaped(p point, from, to []int64) point {
	if len(from) == len(to) {
		return p
	}
	return e.graph.Split(kernel.Join(p, from), to)
}

type box struct{ offsets, sizes, strides []int64 }

const dynamicBox = "its offsets must be constants, and its strides positive ones"

func staticBox(b tensor.Box) (box, bool) {
	numbers := func(sizes tensor.Sizes) (list []int64) {
		for _, size := range sizes {
			list = append(list, size.Folded().N)
		}
		return list
	}
	static := box{numbers(b.Offsets), numbers(b.Sizes), numbers(b.Strides)}
	isStatic := ir.CountDynamic(slices.Concat(static.offsets, static.sizes, static.strides)) == 0
	isAscending := !slices.ContainsFunc(static.strides, func(stride int64) bool { return stride < 1 })
	return static, isStatic && isAscending
}

// overlay returns the elements of a tensor at the points that lie in its box, and those of the background elsewhere.
func (e *evaluator) overlay(
	op *ir.Op, v *ir.Value, where tensor.Box, background []*kernel.Node, points []point,
) []*kernel.Node {
	box, ok := staticBox(where)
	if !ok {
		return e.refuse(op, dynamicBox, op.ResultTypes(), len(points))
	}
	if v.Type().NumElements() == 0 {
		return background
	}
	g := e.graph
	var conditions []*kernel.Node
	inner := e.elements(v, mapPoints(points, func(p point) point {
		var isInside *kernel.Node
		source := make(point, len(p))
		for axis, stride := range box.strides {
			index, isWithin := g.Confine(p[axis].Shifted(-box.offsets[axis]), (box.sizes[axis]-1)*stride+1)
			index, gap := g.DivMod(index, stride)
			source[axis] = index
			isInside = g.And(isInside, g.And(isWithin, g.IsZero(gap)))
		}
		conditions = append(conditions, isInside)
		return e.reshaped(source, box.sizes, v.Type().Shape())
	}))
	elements := make([]*kernel.Node, len(points))
	for i := range elements {
		elements[i] = g.Select(conditions[i], inner[i], background[i])
	}
	return elements
}

// runBody computes the scalars of a body, whose arguments have their values.
func (e *evaluator) runBody(body *ir.Block, counters point) {
	for op := body.First(); op != body.Last(); op = op.Next() {
		switch {
		case op.NumResults() != 1 || len(op.Regions()) > 0 || op.Type().IsShaped():
			e.refuse(op, "the body of a kernel takes only operations that give one number", nil, 0)
			for _, result := range op.Results() {
				e.scalars[result] = e.zeros(result.Type(), 1)[0]
			}
		case op.Def == linalg.Index:
			e.scalars[op.Result(0)] = e.graph.Value(counters[linalg.IndexOp{Op: op}.Loop()])
		default:
			e.scalars[op.Result(0)] = e.apply(op)
		}
	}
}

// scalar returns a value of a body that has run. Any other is computed anew in each kernel that uses it.
func (e *evaluator) scalar(v *ir.Value) *kernel.Node {
	if e.scalars[v] == nil {
		if a := e.stored(v); a != nil {
			e.scalars[v] = e.load(a, v.Type(), []point{nil})[0]
		} else {
			e.scalars[v] = e.apply(v.Op())
		}
	}
	return e.scalars[v]
}

func (e *evaluator) apply(op *ir.Op) *kernel.Node {
	if op.Def == tensor.Extract {
		source := op.Operand(0)
		p := make(point, source.Type().Rank())
		for axis := range p {
			p[axis] = e.graph.IndexBelow(e.scalar(op.Operand(axis+1)), source.Type().Dim(axis))
		}
		return e.elements(source, []point{p})[0]
	}
	args := make([]*kernel.Node, 0, 3)
	for i := range op.NumOperands() {
		if op.Operand(i).Type().IsShaped() {
			return e.refuse(op, "a kernel can only extract from a tensor", op.ResultTypes(), 1)[0]
		}
		args = append(args, e.scalar(op.Operand(i)))
	}
	result, err := e.graph.Apply(op, args)
	if err != nil {
		return e.refuse(op, err.Error(), op.ResultTypes(), 1)[0]
	}
	return result
}
