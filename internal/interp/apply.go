package interp

import "tosa-opt/internal/ir"

var guards ir.OpTable[func(*Step)]

// Guard has a check of the operands run before the meaning of an operation. It is for package initialization.
func Guard(def *ir.OpDef, check func(*Step)) { guards.Set(def, check) }

// Apply runs one operation outside any function, on constants for its operands. It does not
// hold the results to their types. The error is a *Fault.
func (m *Machine) Apply(op *ir.Op, operands []*ir.Attr) (results []*Tensor, err error) {
	outside := &Step{Op: op, machine: m, frame: frame{}}
	m.plans, m.frames, m.repeating, m.steps, m.memory = map[*ir.Block]*plan{}, []frame{outside.frame}, false, 0, 0
	if fault := catch(func() {
		for i, value := range operands {
			outside.frame[op.Operand(i)] = outside.Constant(value).As(outside.Elem(op.Operand(i).Type()))
		}
		results = outside.stepFor(op).run()
	}); fault != nil {
		return nil, fault
	}
	return results, nil
}
