package interp

import (
	"cmp"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Step is an operation while it runs.
type Step struct {
	*ir.Op
	// In holds the values of the operands.
	In []*Tensor

	machine   *Machine
	frame     *frame
	entry     *entry
	made      []*buffer
	successor int
	reserved  float64
	// paidInFull is set by KeepCharges.
	paidInFull bool
}

// Machine returns the machine that runs the step.
func (s *Step) Machine() *Machine { return s.machine }

// Symbol returns the function or variable with a name, or nil.
func (s *Step) Symbol(name string) *ir.Op { return s.machine.symbols().Lookup(name) }

// Branch makes a terminator leave for one of its successors; without it, the first is taken.
func (s *Step) Branch(successor int) { s.successor = successor }

// Of returns the tensor of a value that is in scope.
func (s *Step) Of(v *ir.Value) *Tensor {
	slot, ok := s.frame.slots[v]
	if !ok {
		slot = len(s.frame.values)
	}
	return s.inSlot(slot)
}

func (s *Step) inSlot(slot int) *Tensor {
	t := s.frame.get(slot)
	if t == nil {
		s.Unsupportedf("it uses a value from outside its function")
	}
	return t
}

// All returns the tensors of operands.
func (s *Step) All(operands ir.Uses) []*Tensor {
	tensors := make([]*Tensor, len(operands))
	for i := range operands {
		tensors[i] = s.Of(operands[i].Value())
	}
	return tensors
}

// ElemOf returns the arithmetic of the elements of a type, and whether there is one.
// A dialect's type that has no storage, as a TOSA shape, holds indices.
func ElemOf(t *ir.Type) (scalar.Type, bool) {
	if t.Kind() == ir.DialectType && t.Storage() == t {
		t = ir.Index
	}
	return t.Scalar(), t.Storage().IsNumber() && t.Kind() != ir.MemRefType && !t.IsScalable()
}

// Elem is ElemOf for a type that the step cannot do without.
func (s *Step) Elem(t *ir.Type) scalar.Type {
	elem, ok := ElemOf(t)
	if !ok {
		s.Unsupportedf("the interpreter has no values of type '%s'", t)
	}
	return elem
}

// ResultElem returns the arithmetic of the first result.
func (s *Step) ResultElem() scalar.Type { return s.Elem(s.Type()) }

// Global returns the value of a variable. One that has not been written takes its initial value, or is nil.
func (s *Step) Global(name string, initial *ir.Attr) *Tensor {
	m := s.machine
	if m.initial[name] == nil && initial != nil {
		m.initial[name] = s.Constant(initial)
		s.Keep()
	}
	return cmp.Or(m.written[name], m.initial[name])
}

// SetGlobal writes a variable.
func (s *Step) SetGlobal(name string, t *Tensor) {
	s.machine.pool.hold(t.buffer)
	s.machine.written[name] = t
}
