package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

// layer is a sum of products, with the operations that give its init a bias or zeros and those of its epilogue.
type layer struct {
	ops      []*ir.Op
	products *ir.Op
	// start is what the init repeats along its last axis.
	start *ir.Value
	epilogue
}

func findLayer(products *ir.Op) *interp.Fusion {
	op := linalg.Structured{Op: products}
	elem := products.Type().Scalar()
	if productIn(op) == nil || !isOnto(op.Nest().Maps[op.NumInputs()].AffineMap()) ||
		elem != ir.F32.Scalar() && elem != ir.I32.Scalar() {
		return nil
	}
	l := &layer{products: products, epilogue: epilogue{Epilogue: dot.Epilogue{Bounds: dot.Unbounded(), MayWrap: true}}}
	if !l.addStart(op.Operand(op.NumInputs())) {
		return nil
	}
	l.ops = append(l.ops, products)
	for l.addFollower() {
	}
	if !elem.IsFloat() && l.ops[len(l.ops)-1].Type().Scalar() != ir.I8.Scalar() {
		return nil
	}
	return &interp.Fusion{Ops: l.ops, Run: l.run}
}

// isOnto reports whether a map reaches every element of its operand.
func isOnto(m *affine.Map) bool {
	for i, result := range m.Results {
		if result.Kind != affine.Dimension || slices.Contains(m.Results[:i], result) {
			return false
		}
	}
	return true
}

// addStart takes in the fill or the broadcast that makes an init.
func (l *layer) addStart(init *ir.Value) bool {
	body, ok := pointwiseOf(init.Op())
	if !ok || !init.HasOneUse() || init.Block() != l.products.Block() {
		return false
	}
	l.start = body.byChannel(body.result)
	l.add(init.Op())
	return l.start != nil
}

// add takes in an operation that does not read its init, and the init too if nothing else needs that.
func (l *layer) add(op *ir.Op) {
	init := op.Operand(op.NumOperands() - 1)
	if empty, ok := init.DefinedBy(tensor.Empty); ok && init.HasOneUse() && empty.Block() == op.Block() &&
		interp.CanFuse(empty) {
		l.ops = append(l.ops, empty)
	}
	l.ops = append(l.ops, op)
}

// addFollower takes in the operation after the last, if it moves no element or is part of an epilogue.
func (l *layer) addFollower() bool {
	last := l.ops[len(l.ops)-1]
	next := interp.Follower(last)
	if next != nil && next.Def == tensor.CollapseShape && next.Type().NumElements() == last.Type().NumElements() {
		l.ops = append(l.ops, next)
		return true
	}
	body, ok := pointwiseOf(next)
	if !ok {
		return false
	}
	longer, ok := l.extend(body, body.elementOf(last.Result(0)), body.result)
	if ok {
		l.epilogue = longer
		l.add(next)
	}
	return ok
}

func (l *layer) run(steps []*interp.Step) *interp.Tensor {
	s := steps[slices.Index(l.ops, l.products)]
	n := newNest(s)
	a, b, ok := n.factors()
	if !ok || interp.Count(n.sizes) == 0 {
		return nil
	}
	tensorOf := func(v *ir.Value) *interp.Tensor {
		switch {
		case v == nil:
			return nil
		case v.Op() != nil && v.Block() != s.Block() &&
			v.Constant() != nil: // it may stand in a body, which has not run
			return s.Constant(v.Constant())
		default:
			return s.Of(v)
		}
	}
	e := l.Epilogue
	e.Start, e.Bias, e.Multiplier, e.Shift = tensorOf(l.start), tensorOf(l.bias), tensorOf(l.multiplier), tensorOf(l.shift)
	return dot.Fused(s, n.views[n.numInputs], a, b, e)
}

// pointwise is a structured operation that computes each element of its one result once, without reading its init.
type pointwise struct {
	linalg.Structured
	maps []*ir.Attr
	// result is what the body yields.
	result *ir.Value
}

func pointwiseOf(op *ir.Op) (p pointwise, ok bool) {
	if op == nil || !linalg.IsStructured(op) || !interp.CanFuse(op) {
		return p, false
	}
	p = pointwise{Structured: linalg.Structured{Op: op}, result: op.Body().Last().Operand(0)}
	p.maps = p.Nest().Maps
	init := p.NumInputs()
	// An operation that nothing uses could still be undefined.
	for inner := range op.Body().Ops() {
		if inner.NumResults() > 0 && !inner.Result(0).IsUsed() || !inner.IsPure() && inner.Def != linalg.Yield {
			return p, false
		}
	}
	return p, init == op.NumOperands()-1 && p.maps[init].AffineMap().IsIdentity() && !op.Body().Arg(init).IsUsed()
}

// elementOf returns the argument of the body that holds the element of an operand at the result's own place, or nil.
func (p pointwise) elementOf(operand *ir.Value) *ir.Value {
	i := slices.Index(p.Operands().Values(), operand)
	if i >= p.NumInputs() || !p.maps[i].AffineMap().IsIdentity() ||
		!slices.Equal(operand.Type().Shape(), p.Type().Shape()) {
		return nil
	}
	return p.Body().Arg(i)
}

// byChannel returns what a value of the body comes from, if that is a constant or an
// input that varies only along the last axis. Otherwise it returns nil.
func (p pointwise) byChannel(v *ir.Value) *ir.Value {
	if v.Constant() != nil {
		return v
	}
	if v.Op() != nil || v.Block() != p.Body() {
		return nil
	}
	operand, shape := p.Operand(v.Index()), p.Type().Shape()
	for axis, index := range p.maps[v.Index()].AffineMap().Results {
		size := operand.Type().Dim(axis)
		isFixed := size == 1 && (index.Kind == affine.Constant && index.Value == 0 ||
			index.Kind == affine.Dimension && shape[index.Position] == 1)
		isLast := index.Kind == affine.Dimension && index.Position == len(shape)-1 && size == shape[len(shape)-1] &&
			axis == operand.Type().Rank()-1
		if !isFixed && !isLast {
			return nil
		}
	}
	return operand
}
