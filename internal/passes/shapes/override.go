package shapes

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/fn"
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
	batching
	known infer.Known
	// former has the old type of each value whose sizes may differ from what they were.
	former map[*ir.Value]*ir.Type
	// sums has the results of sums, and what only rearranges those.
	sums map[*ir.Value]terms
	// spent holds the values that have lost a use.
	spent []*ir.Value
}

// resizeFunction gives the arguments of a function new types, and carries their sizes through its body.
func resizeFunction(function *ir.Op, inputs []*ir.Type, batch batching) error {
	r := resizing{batching: batch, former: map[*ir.Value]*ir.Type{}, sums: map[*ir.Value]terms{}}
	r.batched, r.placed = map[*ir.Value]int{}, map[*ir.Value]bool{}
	if !function.MustKeepType(function.SymbolName()) {
		r.freeReturn = onlyReturn(function)
	}
	fn.SetType(function, ir.Function(inputs, fn.Type(function).Results()))
	for i, arg := range function.Body().Args() {
		r.setArgument(arg, inputs[i])
	}
	if err := r.region(function.Region(0)); err != nil {
		return err
	}
	r.commit()
	for i := 0; i < len(r.spent); i++ {
		if op := r.spent[i].Op(); op != nil && op.Block() != nil && op.IsDead() {
			r.spent = append(r.spent, op.Operands().Values()...)
			op.Erase()
		}
	}
	return nil
}

// losesSize reports whether t lacks a static size that old has.
func losesSize(old, t *ir.Type) bool { return t != old && infer.Widen(old, t) != old }

// setArgument starts a resizing only if it does more than fill in dynamic sizes.
func (r *resizing) setArgument(arg *ir.Value, t *ir.Type) {
	if losesSize(arg.Type(), t) {
		r.former[arg] = arg.Type()
		if axis, ok := r.axisOfBatch(arg.Type(), t); ok {
			r.batched[arg] = axis
		}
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
	if op.Def == tosa.WhileLoop {
		if err := r.batchInitialValues(tosa.WhileOp{Op: op}); err != nil {
			return err
		}
		operands = op.Operands().Values()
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
	case op.Has(ir.Terminator):
		return nil
	}
	r.StandAt(op)
	if err := r.followSums(op); err != nil {
		return explainResized(op, err)
	}
	if !affected && !slices.ContainsFunc(op.Regions(), r.yieldsResized) || r.stackRows(op) {
		return nil
	}
	if err := r.results(op); err != nil {
		return explainResized(op, err)
	}
	return nil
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
					if err := r.inherit(arg, given); err != nil {
						return explainResized(op, err)
					}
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
	r.shareOperands(op)
	mixes, err := r.separateSamples(op)
	if err := cmp.Or(err, r.mendConstants(op)); err != nil {
		return err
	}
	for _, v := range op.Results() {
		t := v.Type()
		v.SetType(withSizes(t, nil)) // the shape function may consult it
		sizes, err := tosa.ResultShape(v, &r.known)
		v.SetType(t)
		if err != nil {
			return err
		}
		if !t.IsTensor() {
			continue
		}
		r.resize(v, sizes)
		if mixes {
			continue
		}
		if err := r.inherit(v, sourcesOf(v)...); err != nil {
			return err
		}
	}
	return nil
}

// sourcesOf returns the values that a result is computed from: what the regions yield for it, or the operands.
func sourcesOf(result *ir.Value) (sources []*ir.Value) {
	op := result.Op()
	for _, region := range op.Regions() {
		if body := region.Entry(); body != nil && body.Last().NumOperands() == op.NumResults() {
			sources = append(sources, body.Last().Operand(result.Index()))
		}
	}
	if sources == nil {
		return op.Operands().Values()
	}
	return sources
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

func explainResized(op *ir.Op, reason error) error {
	failure := op.Errorf("%v", reason)
	if sizes, constant := constantSizes(op); constant {
		return failure.Notef(op.Operand(op.NumOperands()-1).Loc().Pos,
			"the constant shape %s still holds the old size: write -1 in its place", tosa.Shape(sizes))
	}
	return failure.Notef(diag.NoPos, "this follows from the sizes that --tosa-input-shape has replaced")
}
