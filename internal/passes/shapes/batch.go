package shapes

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// A new batch must give each sample what the old model gave it. So a tensor is batched if it holds the samples
// one after the other along one axis. Constants that hold the old batch are mended to keep that so.

// batching is what a resizing knows of the batch, if that is what changes.
type batching struct {
	// oldBatch is 0 if other sizes change. newBatch may be ir.Dynamic.
	oldBatch, newBatch int64
	// batched has the axis of each batched tensor.
	batched map[*ir.Value]int
	// placed holds the tensors that follow a reshape whose batch axis was chosen here.
	placed map[*ir.Value]bool
}

// grown returns the new size of an axis that holds the batch.
func (b *batching) grown(size int64) int64 {
	if b.newBatch == ir.Dynamic {
		return ir.Dynamic
	}
	return size / b.oldBatch * b.newBatch
}

// axisOfBatch returns the one axis whose size has changed, if it has changed as the batch has.
func (b *batching) axisOfBatch(old, now *ir.Type) (axis int, ok bool) {
	changed := changedAxes(old, now)
	if b.oldBatch == 0 || len(changed) != 1 {
		return 0, false
	}
	size := old.Dim(changed[0])
	return changed[0], size%b.oldBatch == 0 && tosa.DimOf(now, changed[0]) == b.grown(size)
}

// changedAxes returns the axes whose static size is gone.
func changedAxes(old, now *ir.Type) (axes []int) {
	for axis, size := range old.Shape() {
		if size != ir.Dynamic && size != tosa.DimOf(now, axis) {
			axes = append(axes, axis)
		}
	}
	return axes
}

// inherit makes v batched if it is computed from batched tensors, and keeps their samples apart.
func (r *resizing) inherit(v *ir.Value, sources ...*ir.Value) error {
	if !r.isResized(v) {
		return nil
	}
	axis, isBatched := r.axisOfBatch(r.former[v], v.Type())
	for _, source := range sources {
		_, sourceIsBatched := r.batched[source]
		isBatched = isBatched && (sourceIsBatched || !r.isResized(source) || !source.Type().IsTensor())
		r.placed[v] = r.placed[v] || r.placed[source]
	}
	if op := v.Op(); isBatched && op != nil && op.Def == tosa.Reshape {
		input := op.Operand(0)
		from, known := r.batched[input]
		isBatched = known && sameProduct(r.former[input].Shape()[:from], r.former[v].Shape()[:axis])
	}
	if isBatched {
		r.batched[v] = axis
	} else if r.placed[v] {
		return errMixes
	}
	return nil
}

func sameProduct(a, b []int64) bool {
	return ir.CountDynamic(a)+ir.CountDynamic(b) == 0 && ir.NumElements(a) == ir.NumElements(b)
}

var errMixes = errors.New("would mix the samples of the new batch")

// separateSamples looks at an operation that works along the batch axis. If the model itself has put the batch
// there, it means that. If a mended reshape has, the operation would compute something else.
func (r *resizing) separateSamples(op *ir.Op) (mixes bool, err error) {
	for i, v := range op.Operands().Values() {
		if axis, ok := r.batched[v]; ok && r.worksAlong(op, i, axis) {
			if r.placed[v] {
				return true, errMixes
			}
			mixes = true
		}
	}
	return mixes, nil
}

// worksAlong reports whether an element of the result depends on other places along an axis of an operand.
// The result still has its old type.
func (r *resizing) worksAlong(op *ir.Op, operand, axis int) bool {
	const summedOfA, summedOfB, rows = 2, 1, 1
	switch op.Def {
	case tosa.Concat, tosa.Reverse:
		return tosa.Axis(op) == axis
	case tosa.Pad, tosa.Slice, tosa.Tile:
		return !ir.CompatibleDims(tosa.DimOf(op.Type(), axis), r.former[op.Operand(0)].Dim(axis))
	case tosa.MatMul:
		return axis == [...]int{summedOfA, summedOfB}[min(operand, 1)]
	case tosa.Gather:
		return operand == 0 && axis == rows
	case tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D:
		conv, pointwise := tosa.Convolution{Op: op}, tosa.Window{Kernel: 1, Stride: 1, Dilation: 1}
		return operand > 0 || axis > len(conv.Stride()) || axis > 0 && conv.Window(axis-1) != pointwise
	case tosa.Reshape, tosa.Transpose, tosa.Identity, tosa.Cast, tosa.Rescale, tosa.Table, tosa.Dim:
		return false
	}
	if tosa.Has(op, tosa.Reducing|tosa.Locating) {
		return tosa.Axis(op) == axis
	}
	return axis > 0 && !tosa.Has(op, tosa.Elementwise|tosa.Broadcasting) && tosa.NumericsOf(op).Flow != tosa.Holds
}

// batchedShape returns the new shape of a reshape of a batched tensor. The batch goes to the first axis that has
// the same elements in front of it.
func (r *resizing) batchedShape(input *ir.Value, old []int64) ([]int64, bool) {
	from, ok := r.batched[input]
	for axis := 0; ok && axis < len(old); axis++ {
		if old[axis]%r.oldBatch == 0 && sameProduct(old[:axis], r.former[input].Shape()[:from]) {
			shape := slices.Clone(old)
			shape[axis] = r.grown(old[axis])
			return shape, true
		}
	}
	return nil, false
}

// shareOperands serves each sample with an operand that the old batch of 1 had for itself, where the operation
// does not broadcast.
func (r *resizing) shareOperands(op *ir.Op) {
	var tensors []*ir.Value
	switch op.Def {
	case tosa.MatMul, tosa.Gather:
		tensors = op.Operands()[:2].Values()
	case tosa.Concat, tosa.Scatter:
		tensors = op.Operands().Values()
	}
	first := slices.IndexFunc(tensors, r.isResized)
	if first < 0 || r.oldBatch != 1 {
		return
	}
	axis, ok := r.batched[tensors[first]]
	if !ok || r.worksAlong(op, first, axis) || axis > 0 && op.Def != tosa.Concat {
		return
	}
	for i, v := range tensors {
		if !r.isResized(v) {
			op.SetOperand(i, r.repeated(v, axis))
		}
	}
}

// repeated returns a batched tensor that holds v for each sample, or v if there is none.
func (r *resizing) repeated(v *ir.Value, axis int) *ir.Value {
	t := v.Type()
	if r.newBatch == ir.Dynamic || !t.IsStatic() || axis >= t.Rank() {
		return v
	}
	multiples, shape := slices.Repeat([]int64{1}, t.Rank()), slices.Clone(t.Shape())
	multiples[axis], shape[axis] = r.newBatch, r.grown(shape[axis])
	tiled := r.Value(tosa.Tile, t.WithShape(shape), v, tosa.NewConstShape(&r.Builder, multiples))
	r.former[tiled], r.batched[tiled] = t, axis
	return tiled
}

// stackRows lets all samples use one matrix of weights or one table, as the rows of a single batch. That spares
// the copies which shareOperands would make. It reports whether it has replaced op.
func (r *resizing) stackRows(op *ir.Op) bool {
	var own int
	switch op.Def {
	case tosa.MatMul:
	case tosa.Gather:
		own = 1
	default:
		return false
	}
	samples, shared := op.Operand(own), op.Operand(1-own)
	axis, ok := r.batched[samples]
	if !ok || axis != 0 || r.isResized(shared) || !shared.Type().IsStatic() || shared.Type().Dim(0) != 1 ||
		!r.former[samples].IsStatic() {
		return false
	}
	rows, columns := r.former[samples].Dim(1), shared.Type().Dim(2)
	stacked := slices.Clone(r.former[samples].Shape())
	stacked[1] = r.grown(rows)
	operands := op.Operands().Values()
	if reshape, ok := samples.DefinedBy(tosa.Reshape); ok {
		operands[own] = reshape.Operand(0)
	}
	operands[own] = tosa.NewReshape(&r.Builder, nil, operands[own], stacked)
	all := r.ValueWith(op.Def, op.Type().WithShape([]int64{1, stacked[1], columns}), operands, op.NamedAttrs()...)
	apart := tosa.NewReshape(&r.Builder, op.Type(), all, []int64{r.newBatch, rows, columns})
	op.Result(0).ReplaceUses(apart)
	op.Erase()
	r.resize(apart, []int64{r.newBatch, rows, columns})
	r.batched[apart], r.placed[apart] = 0, r.placed[samples]
	r.spent = append(r.spent, samples)
	return true
}

// batchInitialValues repeats each first value of a loop that the body turns into a batched one, such as the
// zero state of a recurrent layer. It finds those on copies of the loop.
func (r *resizing) batchInitialValues(loop tosa.WhileOp) error {
	for changed := r.oldBatch == 1 && loop.Body() != nil; changed; {
		changed = false
		r.StandAt(loop.Op)
		trial := tosa.WhileOp{Op: r.Clone(loop.Op, ir.Mapping{})}
		err := r.enterRegions(trial.Op, trial.Operands().Values())
		next := trial.Body().Last().Operands().Values()
		trial.Erase()
		if err != nil || len(next) != loop.NumOperands() {
			return err
		}
		r.StandAt(loop.Op)
		for i, first := range loop.Operands().Values() {
			if axis, ok := r.batched[next[i]]; ok && !r.isResized(first) {
				loop.SetOperand(i, r.repeated(first, axis))
				r.placed[loop.Operand(i)] = r.placed[next[i]]
				changed = changed || loop.Operand(i) != first
			}
		}
	}
	return nil
}
