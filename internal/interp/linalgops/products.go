package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/ir"
)

// runAsProducts runs a body that yields `init + a × b`, if that is all it does.
func (n *nest) runAsProducts() bool {
	a, b, ok := n.factors()
	if ok {
		dot.Accumulate(n.Step, n.views[n.numInputs], a, b)
	}
	return ok
}

func (n *nest) factors() (a, b dot.Factor, ok bool) {
	multiply := productIn(linalg.Structured{Op: n.Op})
	_, summed := n.independentLoops()
	if multiply == nil || !n.linear || slices.ContainsFunc(summed, func(loop int) bool {
		return n.views[n.numInputs].Strides[loop] != 0
	}) {
		return a, b, false
	}
	a, knownA := n.factor(multiply.Operand(0))
	b, knownB := n.factor(multiply.Operand(1))
	return a, b, knownA && knownB
}

// productIn returns the multiplication of a body that yields `init + a × b`, or nil.
func productIn(op linalg.Structured) *ir.Op {
	if op.NumOperands() != op.NumInputs()+1 {
		return nil
	}
	add := definedBy(op.Body().Last().Operand(0), arith.AddF, arith.AddI)
	init := op.Body().Arg(op.NumInputs())
	if add == nil || !slices.Contains(add.Operands().Values(), init) {
		return nil
	}
	term := add.Operand(0)
	if term == init {
		term = add.Operand(1)
	}
	multiply := definedBy(term, arith.MulF, arith.MulI)
	if multiply == nil || !arith.RoundsToNearestEven(multiply) || !arith.RoundsToNearestEven(add) {
		return nil
	}
	return multiply
}

// factor recognises an input, perhaps widened, and perhaps less a zero point.
func (n *nest) factor(v *ir.Value) (dot.Factor, bool) {
	subtract := definedBy(v, arith.SubI)
	if subtract == nil {
		input, ok := n.widenedInput(v)
		return dot.Factor{View: input}, ok
	}
	input, isInput := n.widenedInput(subtract.Operand(0))
	zeroPoint, isZeroPoint := n.widenedInput(subtract.Operand(1))
	if !isInput || !isZeroPoint || zeroPoint.Tensor.Len() != 1 {
		return dot.Factor{}, false
	}
	return dot.Factor{View: input, ZeroPoint: zeroPoint.Tensor.Int(0)}, true
}

func (n *nest) widenedInput(v *ir.Value) (interp.View, bool) {
	widen := definedBy(v, arith.ExtF, arith.ExtSI, arith.ExtUI)
	if widen != nil {
		v = widen.Operand(0)
	}
	view, ok := n.input(v)
	if !ok || v.Type() == ir.I1 {
		return interp.View{}, false
	}
	elem := view.Tensor.Elem
	elem.Unsigned = widen != nil && widen.Def == arith.ExtUI
	view.Tensor = view.Tensor.As(elem)
	return view, true
}

func definedBy(v *ir.Value, defs ...*ir.OpDef) *ir.Op {
	if op := v.Op(); op != nil && slices.Contains(defs, op.Def) {
		return op
	}
	return nil
}
