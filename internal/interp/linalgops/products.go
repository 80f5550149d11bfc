package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/ir"
)

// runAsProducts runs a body that yields `init + a × b`, if that is all it does.
func (n *nest) runAsProducts() bool {
	body, sum := n.Body(), n.views[len(n.views)-1]
	_, summed := n.independentLoops()
	if !n.linear || len(n.views) != n.numInputs+1 || slices.ContainsFunc(summed, func(loop int) bool {
		return sum.Strides[loop] != 0
	}) {
		return false
	}
	add, init := definedBy(body.Last().Operand(0), arith.AddF, arith.AddI), body.Arg(n.numInputs)
	if add == nil || !slices.Contains(add.Operands().Values(), init) {
		return false
	}
	term := add.Operand(0)
	if term == init {
		term = add.Operand(1)
	}
	multiply := definedBy(term, arith.MulF, arith.MulI)
	if multiply == nil {
		return false
	}
	a, knownA := n.factor(multiply.Operand(0))
	b, knownB := n.factor(multiply.Operand(1))
	if knownA && knownB {
		dot.Accumulate(n.Step, sum, a, b)
	}
	return knownA && knownB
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
