package shapes

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// mendConstants gives new sizes to the constants of op that stand for old ones. It fails where such a constant
// can be read in two ways.
func (r *resizing) mendConstants(op *ir.Op) error {
	if op.NumOperands() == 0 || !r.isResized(op.Operand(0)) {
		return nil
	}
	switch op.Def {
	case tosa.Reshape:
		return r.mendReshape(op)
	case tosa.Slice:
		return r.mendSlice(tosa.SliceOp{Op: op})
	case tosa.AvgPool2D:
		return r.mendGlobalPool(tosa.Pool{Op: op})
	default:
		return nil
	}
}

// setShape gives op another shape as its last operand.
func (r *resizing) setShape(op *ir.Op, sizes []int64) {
	last := op.NumOperands() - 1
	r.spent = append(r.spent, op.Operand(last))
	op.SetOperand(last, tosa.NewConstShape(&r.Builder, sizes))
}

func (r *resizing) mendReshape(op *ir.Op) error {
	input := op.Operand(0)
	asked, constant := constantSizes(op)
	old, now := r.former[input], input.Type()
	isStale := func(axis int) bool {
		return !slices.Contains(asked, tosa.InferredSize) || spellsAxis(asked, old, axis) ||
			r.oldBatch == 0 && !infersAxis(asked, old, axis)
	}
	if !constant || !slices.ContainsFunc(changedAxes(old, now), isStale) {
		return nil
	}
	shape, ok := resizedShape(asked, old, now)
	if r.oldBatch > 0 {
		was, err := tosa.Reshaped(old.Shape(), asked)
		shape, ok = r.batchedShape(input, was)
		ok = ok && err == nil && old.IsStatic()
		r.placed[op.Result(0)] = true
	}
	if !ok || ir.CountDynamic(shape) > 1 {
		return fmt.Errorf("gives '%s' the shape %s, which was meant for '%s'", now, tosa.Shape(asked), old)
	}
	r.setShape(op, shape)
	return nil
}

// settled returns the sizes of a type with 1 wherever those of another were dynamic.
func settled(t, old *ir.Type) []int64 {
	shape := slices.Clone(t.Shape())
	for axis := range shape {
		if tosa.DimOf(old, axis) == ir.Dynamic {
			shape[axis] = 1
		}
	}
	return shape
}

// infersAxis reports whether the -1 of a reshape stands for elements of an axis of its input.
func infersAxis(asked []int64, input *ir.Type, axis int) bool {
	from, inferred := settled(input, input), slices.Index(asked, tosa.InferredSize)
	to, err := tosa.Reshaped(from, asked)
	return err == nil && (from[axis] == 1 ||
		ir.NumElements(to[:inferred]) < ir.NumElements(from[:axis+1]) &&
			ir.NumElements(from[:axis]) < ir.NumElements(to[:inferred+1]))
}

// resizedShape returns the shape of a reshape for new sizes. A dynamic one that it had stays with its -1.
func resizedShape(asked []int64, old, now *ir.Type) ([]int64, bool) {
	from, inferred := settled(old, old), slices.Index(asked, tosa.InferredSize)
	was, err := tosa.Reshaped(from, asked)
	if err != nil || !old.IsStatic() && inferred < 0 {
		return nil, false
	}
	shape, ok := regrouped(from, settled(now, old), was)
	if ok && !old.IsStatic() {
		shape[inferred] = ir.Dynamic
	}
	return shape, ok
}

// spellsAxis reports whether a reshape keeps an axis of its input whole, and gives it its size as a
// number and not as -1.
func spellsAxis(asked []int64, input *ir.Type, axis int) (spelled bool) {
	sizes, _ := tosa.Reshaped(input.Shape(), asked)
	for i, size := range sizes {
		if size == input.Dim(axis) && ir.NumElements(sizes[:i]) == ir.NumElements(input.Shape()[:axis]) {
			spelled = asked[i] != tosa.InferredSize
			if !spelled {
				break
			}
		}
	}
	return spelled
}

// regrouped returns the new shape of a reshape that keeps each changed axis whole, alone or joined with others.
// One that splits such an axis does not say which part is to grow.
func regrouped(old, now, was []int64) ([]int64, bool) {
	shape := slices.Clone(was)
	for axis, size := range old {
		if (tosa.Shape(now)).Dim(axis) == size {
			continue
		}
		before, through := ir.NumElements(old[:axis]), ir.NumElements(old[:axis+1])
		holder := 0
		for holder < len(was) && ir.NumElements(was[:holder+1]) < through {
			holder++
		}
		if size <= 1 || len(now) != len(old) || holder == len(was) || before%ir.NumElements(was[:holder]) != 0 ||
			ir.NumElements(was[:holder+1])%through != 0 {
			return nil, false
		}
		if now[axis] == ir.Dynamic || shape[holder] == ir.Dynamic {
			shape[holder] = ir.Dynamic
		} else {
			shape[holder] = shape[holder] / size * now[axis]
		}
	}
	return shape, true
}

// mendSlice lets a slice that took all of an axis do so again.
func (r *resizing) mendSlice(slice tosa.SliceOp) error {
	sizes, constant := constantSizes(slice.Op)
	starts, _ := tosa.ShapeValues(slice.Start())
	old, now := r.former[slice.Input()], slice.Input().Type()
	if !constant || len(sizes) != old.Rank() {
		return nil
	}
	written := slices.Clone(sizes)
	for _, axis := range changedAxes(old, now) {
		switch size := old.Dim(axis); {
		case sizes[axis] == size:
			sizes[axis] = tosa.DimOf(now, axis)
		case sizes[axis] == tosa.InferredSize:
		case ir.AddDims(tosa.Shape(starts).Dim(axis), sizes[axis]) == size, feedsWindow(slice.Result(0)):
			// It may mean the last elements or a half, or trim what a stride leaves over.
			return fmt.Errorf("took a part of axis %d of '%s' that depends on its size, which '%s' does not have",
				axis, old, now)
		}
	}
	if !slices.Equal(sizes, written) {
		r.setShape(slice.Op, sizes)
	}
	return nil
}

func feedsWindow(v *ir.Value) bool {
	user := v.SoleUser()
	return user != nil && tosa.OperatorOf(user.Def).Level&(tosa.PoolWindow|tosa.ConvolutionWindow) != 0
}

// mendGlobalPool lets an average over the whole image stay one.
func (r *resizing) mendGlobalPool(pool tosa.Pool) error {
	old, now := r.former[pool.Input()], pool.Input().Type()
	imageOf := func(t *ir.Type) []int64 {
		return []int64{tosa.DimOf(t, tosa.HeightAxis), tosa.DimOf(t, tosa.WidthAxis)}
	}
	if !slices.Equal(pool.Kernel(), imageOf(old)) || slices.Max(pool.Pad()) > 0 {
		return nil
	}
	if ir.CountDynamic(imageOf(now)) > 0 {
		return errors.New("averages the whole image, whose size its kernel must spell")
	}
	pool.SetNamed("kernel", ir.Array(ir.I64, imageOf(now)))
	return nil
}

// constantSizes returns the sizes that a Reshape or a Slice asks for, if those are constant.
func constantSizes(op *ir.Op) ([]int64, bool) {
	if op.Def != tosa.Reshape && op.Def != tosa.Slice {
		return nil, false
	}
	return tosa.ShapeValues(op.Operand(op.NumOperands() - 1))
}
