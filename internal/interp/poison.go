package interp

import "slices"

// Poison returns a value of a static type whose every element ends the run if it is used; see Formula.
func (s *Step) Poison() *Tensor {
	t := s.New(s.ResultElem(), Convert[int](s.Type().Shape())...)
	s.Reserve(t.Len(), pointerSize)
	t.poison = slices.Repeat([]*Fault{newFault(Unpredictable, s.Op, "its value is used")}, t.Len())
	return t
}

const pointerSize = 8
