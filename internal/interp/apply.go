package interp

import "tosa-opt/internal/ir"

var guards ir.OpTable[func(*Step)]

// Guard has a check of the operands run before the meaning of an operation. It is for package initialization.
func Guard(def *ir.OpDef, check func(*Step)) { guards.Set(def, check) }

// Apply runs one operation outside any function, on constants for its operands. It does not
// hold the results to their types. The error is a *Fault.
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
