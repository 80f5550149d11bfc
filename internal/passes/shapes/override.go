package shapes

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// resizing carries the replacement of static sizes through a function. Inference only
// adds to what types say; this takes back what they said, and works it out again.
type resizing struct {
	retyping
	known infer.Known
	// former has the old type of each value whose sizes may differ from what they were.
	former map[*ir.Value]*ir.Type
}

// losesSize reports whether t lacks a static size that old has.
func losesSize(old, t *ir.Type) bool { return t != old && infer.Widen(old, t) != old }

// setArgument starts a resizing only if it does more than fill in dynamic sizes.
func (r *resizing) setArgument(arg *ir.Value, t *ir.Type) {
	if losesSize(arg.Type(), t) {
		r.former[arg] = arg.Type()
	}
	r.setType(arg, t)
}

// resize gives other sizes to a tensor that follows from a resized one. Given none, it forgets them all.
func (r *resizing) resize(v *ir.Value, sizes tosa.Shape) {
	t := withSizes(v.Type(), sizes)
	if t != v.Type() || !t.IsStatic() {
		r.former[v] = v.Type()
	}
	r.setType(v, t)
}

func (r *resizing) region(region *ir.Region) error {
	for _, block := range region.Blocks() {
		for op := range block.Ops() {
			if err := r.visit(op); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *resizing) isResized(v *ir.Value) bool { return r.former[v] != nil }

func (r *resizing) visit(op *ir.Op) error {
	if len(r.former) == 0 {
		return nil
	}
	operands := op.Operands().Values()
	affected := slices.ContainsFunc(operands, r.isResized)
	if op.Def == tensor.Cast && affected {
		r.casts = append(r.casts, op)
		r.resize(op.Result(0), tosa.ShapeOfType(operands[0].Type()))
		return nil
	}
	for _, v := range operands {
		if r.isResized(v) && losesSize(r.former[v], v.Type()) && !r.takesAnyShape(op) {
			return op.Errorf("needs '%s', which has become '%s'", r.former[v], v.Type()).
				Notef(diag.NoPos, "new sizes are carried only through TOSA operations and casts, to a function's one return")
		}
	}
	if err := r.enterRegions(op, operands); err != nil || !tosa.Is(op) {
		return err
	}
	switch {
	case infer.ComputesShape(op):
		r.known.Evaluate(op)
		if affected {
			r.former[op.Result(0)] = op.Type()
		}
		return nil
	case !affected && !slices.ContainsFunc(op.Regions(), r.yieldsResized):
		return nil
	default:
		return r.results(op)
	}
}

func (r *resizing) yieldsResized(region *ir.Region) bool {
	return region.Entry() != nil && slices.ContainsFunc(region.Entry().Last().Operands().Values(), r.isResized)
}

func (r *resizing) enterRegions(op *ir.Op, operands []*ir.Value) error {
	for _, region := range op.Regions() {
		if entry := region.Entry(); tosa.Is(op) && entry != nil && len(entry.Args()) <= len(operands) {
			for i, given := range operands[len(operands)-len(entry.Args()):] {
				if arg := entry.Args()[i]; r.isResized(given) {
					r.resize(arg, tosa.ShapeOfType(given.Type()))
				}
			}
		}
		if err := r.region(region); err != nil {
			return err
		}
	}
	return nil
}

func (r *resizing) results(op *ir.Op) error {
	for _, v := range op.Results() {
		t := v.Type()
		v.SetType(withSizes(t, nil)) // the shape function may consult it
		sizes, err := tosa.ResultShape(v, &r.known)
		v.SetType(t)
		err = cmp.Or(err, r.staleConstant(op))
		if err != nil {
			return explainResized(op, err)
		}
		if t.IsTensor() {
			r.resize(v, sizes)
		}
	}
	return nil
}

func withSizes(t *ir.Type, sizes tosa.Shape) *ir.Type {
	switch {
	case sizes != nil:
		return t.WithShape(sizes)
	case t.HasRank():
		return t.WithShape(slices.Repeat([]int64{ir.Dynamic}, t.Rank()))
	default:
		return t
	}
}

// staleConstant finds a constant shape that breaks no condition, but still holds the old size.
func (r *resizing) staleConstant(op *ir.Op) error {
	sizes, constant := constantSizes(op)
	if !constant || !r.isResized(op.Operand(0)) {
		return nil
	}
	old, now := r.former[op.Operand(0)], op.Operand(0).Type()
	for axis, size := range old.Shape() {
		switch {
		case size == ir.Dynamic || size == tosa.DimOf(now, axis):
		case op.Def == tosa.Slice && tosa.Shape(sizes).Dim(axis) == size:
			return fmt.Errorf("took all of axis %d of '%s', and would take only %d of '%s'", axis, old, size, now)
		case op.Def == tosa.Reshape &&
			(!slices.Contains(sizes, tosa.InferredSize) && !now.IsStatic() || spellsAxis(sizes, old, axis)):
			return fmt.Errorf("gives '%s' the shape %s, which was meant for '%s'", now, tosa.Shape(sizes), old)
		}
	}
	return nil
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

// constantSizes returns the sizes that a Reshape or a Slice asks for, if those are constant.
func constantSizes(op *ir.Op) ([]int64, bool) {
	if op.Def != tosa.Reshape && op.Def != tosa.Slice {
		return nil, false
	}
	return tosa.ShapeValues(op.Operand(op.NumOperands() - 1))
}

func explainResized(op *ir.Op, reason error) error {
	failure := op.Errorf("%v", reason)
	if sizes, constant := constantSizes(op); constant {
		return failure.Notef(op.Operand(op.NumOperands()-1).Loc().Pos,
			"the constant shape %s still holds the old size: write -1 in its place", tosa.Shape(sizes))
	}
	return failure.Notef(diag.NoPos, "this follows from the sizes that --tosa-input-shape has replaced")
}
