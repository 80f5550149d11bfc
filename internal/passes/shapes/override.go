package shapes

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
)

// resizing carries the replacement of static sizes through a function. Inference only
// adds to what types say; this takes back what they said, and works it out again.
type resizing struct {
	retyping
	known infer.Known
	// former has the old type of each tensor that has lost a static size, and of each shape that is computed from one.
	former map[*ir.Value]*ir.Type
}

func (r *resizing) resize(v *ir.Value, t *ir.Type) {
	if old := v.Type(); t != old && infer.Widen(old, t) != old && r.former[v] == nil {
		r.former[v] = old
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
	first := slices.IndexFunc(operands, r.isResized)
	if first >= 0 && !r.takesAnyShape(op) {
		return op.Errorf("needs '%s', which has become '%s'", r.former[operands[first]], operands[first].Type()).
			Notef(diag.NoPos, "new sizes are carried only through TOSA operations, to a function's one return")
	}
	if err := r.enterRegions(op, operands); err != nil || !tosa.Is(op) {
		return err
	}
	switch {
	case infer.ComputesShape(op):
		if r.known.Evaluate(op); first >= 0 {
			r.former[op.Result(0)] = op.Type()
		}
		return nil
	case first < 0 && len(op.Regions()) == 0:
		return nil
	default:
		return r.results(op)
	}
}

func (r *resizing) enterRegions(op *ir.Op, operands []*ir.Value) error {
	for _, region := range op.Regions() {
		if entry := region.Entry(); tosa.Is(op) && entry != nil && len(entry.Args()) <= len(operands) {
			for i, given := range operands[len(operands)-len(entry.Args()):] {
				if arg := entry.Args()[i]; r.isResized(given) {
					r.resize(arg, withSizes(arg.Type(), tosa.ShapeOfType(given.Type())))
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
		if t := v.Type(); t.HasRank() {
			v.SetType(withSizes(t, nil)) // the shape function may consult it
			sizes, err := tosa.ResultShape(v, &r.known)
			v.SetType(t)
			if err = cmp.Or(err, r.staleConstant(op)); err != nil {
				return explainResized(op, err)
			}
			r.resize(v, withSizes(t, sizes))
		}
	}
	return nil
}

// withSizes returns t with other sizes or, given none, with all of its own forgotten.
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

// staleConstant finds a constant shape that breaks no condition, but still holds the old size: that of
// a reshape whose input has become dynamic, or that of a slice which took all of an axis, and no longer does.
func (r *resizing) staleConstant(op *ir.Op) error {
	if op.Def != tosa.Reshape && op.Def != tosa.Slice || !r.isResized(op.Operand(0)) {
		return nil
	}
	old, now := r.former[op.Operand(0)], op.Operand(0).Type()
	sizes, constant := tosa.ShapeValues(op.Operand(op.NumOperands() - 1))
	if op.Def == tosa.Reshape {
		if constant && !now.IsStatic() && old.IsStatic() && ir.CountDynamic(tosa.DynamicSizes(sizes)) == 0 {
			return fmt.Errorf("gives '%s' the fixed shape %s", now, tosa.Shape(sizes))
		}
		return nil
	}
	for axis, size := range sizes {
		if size == tosa.DimOf(old, axis) && size != tosa.DimOf(now, axis) {
			return fmt.Errorf("took all of axis %d of '%s', and would take only %d of '%s'", axis, old, size, now)
		}
	}
	return nil
}

func explainResized(op *ir.Op, reason error) error {
	fault, last := op.Errorf("%v", reason), op.Operand(op.NumOperands()-1)
	if sizes, constant := tosa.ShapeValues(last); constant && (op.Def == tosa.Reshape || op.Def == tosa.Slice) {
		return fault.Notef(last.Loc().Pos, "the constant shape %s still holds the old size: write -1 in its place", tosa.Shape(sizes))
	}
	return fault.Notef(diag.NoPos, "this follows from the sizes that --tosa-input-shape has replaced")
}
