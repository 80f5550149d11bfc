package interp

import "tosa-opt/internal/ir"

// Evaluate runs one operation that is no terminator, on tensors for all the values that it and its regions
// take from outside. It writes to none of them. The error is a *Fault.
func (m *Machine) Evaluate(op *ir.Op, given map[*ir.Value]*Tensor) ([]*Tensor, error) {
	return m.start(op, func() []*Tensor {
		outer := m.Step(op)
		for v, t := range given {
			outer.bind(v, outer.frame.slot(v), t)
		}
		return outer.stepFor(new(outer.frame.newEntry(op))).run()
	})
}

// Apply is Evaluate on constants for the operands. Unlike that, it does not hold them to their types.
func (m *Machine) Apply(op *ir.Op, operands []*ir.Attr) ([]*Tensor, error) {
	return m.start(op, func() []*Tensor {
		outside := m.Step(op)
		e := outside.frame.newEntry(op)
		m.frames = []*frame{outside.frame}
		for i, value := range operands {
			outside.frame.set(e.operands[i], outside.Constant(value).As(outside.Elem(op.Operand(i).Type())))
		}
		return outside.stepFor(&e).run()
	})
}
