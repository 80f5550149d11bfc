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
	frame     frame
	successor int
	reserved  float64
}

// Semantics computes the results of an operation. It may return operands as they are.
type Semantics func(*Step) []*Tensor

// Single returns the semantics of an operation with one result.
func Single(compute func(*Step) *Tensor) Semantics {
	return func(s *Step) []*Tensor { return []*Tensor{compute(s)} }
}

// PassThrough is the semantics of an operation that gives back its operands.
func PassThrough(s *Step) []*Tensor { return s.In }

type meaning struct {
	semantics   Semantics
	elementwise func(*ir.Op) []Formula
}

// meanings is indexed by ir.OpDef.ID.
var meanings []meaning

// Define gives an operation its meaning. It is for package initialization.
func Define(def *ir.OpDef, semantics Semantics) { define(def, meaning{semantics: semantics}) }

// DefineAll is Define for a table of operations with one result.
func DefineAll(table map[*ir.OpDef]func(*Step) *Tensor) {
	for def, compute := range table {
		Define(def, Single(compute))
	}
}

func define(def *ir.OpDef, m meaning) {
	for len(meanings) <= def.ID {
		meanings = append(meanings, meaning{})
	}
	meanings[def.ID] = m
}

func meaningOf(op *ir.Op) meaning {
	if op.Def.ID >= len(meanings) {
		return meaning{}
	}
	return meanings[op.Def.ID]
}

// Machine returns the machine that runs the step.
func (s *Step) Machine() *Machine { return s.machine }

// Symbol returns the function or variable with a name, or nil.
func (s *Step) Symbol(name string) *ir.Op { return s.machine.symbols().Lookup(name) }

// Branch makes a terminator leave for one of its successors; without it, the first is taken.
func (s *Step) Branch(successor int) { s.successor = successor }

// Of returns the tensor of a value that is in scope.
func (s *Step) Of(v *ir.Value) *Tensor {
	t := s.frame[v]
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

// Constant returns the value of a number or of a constant of a shaped type.
func (s *Step) Constant(a *ir.Attr) *Tensor {
	if a.Is(ir.IntegerAttr) || a.Is(ir.FloatAttr) {
		return Scalar(s.Elem(a.Type()), a.Bits())
	}
	if a.Is(ir.SparseAttr) {
		return s.sparse(a)
	}
	elements := a.Elements()
	if elements == nil {
		s.Unsupportedf("the file does not hold the values of the constant")
	}
	elem, shape := s.Elem(a.Type()), Convert[int](a.Type().Shape())
	if elements.IsSplat() {
		return s.New(elem, shape...).Fill(elements.Bits(0))
	}
	t := FromBytes(elem, shape, elements.Bytes())
	if elem.Width%8 != 0 { // a resource may have set the spare bits
		t = s.New(elem, shape...)
		s.Each(t.Len(), 1, func(i int) { t.Set(i, elements.Bits(i)) })
	}
	return t
}

func (s *Step) sparse(a *ir.Attr) *Tensor {
	t := s.New(s.Elem(a.Type()), Convert[int](a.Type().Shape())...)
	indices, values := s.Constant(a.Members()[0]), s.Constant(a.Members()[1])
	for i := range values.Len() {
		position := 0
		for axis, size := range t.Shape {
			position = position*size + s.RequireIndex(indices.Int(i*t.Rank()+axis), size)
		}
		t.Set(position, values.At(i))
	}
	return t
}

// Global returns the value of a variable. One that has not been written takes its initial value, or is nil.
func (s *Step) Global(name string, initial *ir.Attr) *Tensor {
	m := s.machine
	if m.initial[name] == nil && initial != nil {
		m.initial[name] = s.Constant(initial)
	}
	return cmp.Or(m.written[name], m.initial[name])
}

// SetGlobal writes a variable.
func (s *Step) SetGlobal(name string, t *Tensor) { s.machine.written[name] = t }
