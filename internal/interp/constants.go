package interp

import "tosa-opt/internal/ir"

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
		return s.elided(a)
	}
	elem, shape := s.Elem(a.Type()), Convert[int](a.Type().Shape())
	if elements.IsSplat() {
		return s.Fill(s.Blank(elem, shape...), elements.Bits(0))
	}
	t := FromBytes(elem, shape, elements.Bytes())
	if elem.Width%8 != 0 { // a resource may have set the spare bits
		t = s.New(elem, shape...)
		s.Each(t.Len(), 1, func(i int) { t.Set(i, elements.Bits(i)) })
	}
	return t
}

func (s *Step) elided(a *ir.Attr) *Tensor {
	const reason = "the file does not hold the values of the constant"
	if a.Is(ir.ResourceAttr) && a.Resource().Size() > 0 {
		s.Unsupportedf("%d bytes are not the elements of '%s'", a.Resource().Size(), a.Type())
	}
	if !a.Is(ir.ResourceAttr) || !a.Type().IsStatic() {
		s.Unsupportedf(reason)
	}
	if s.machine.Elided == nil {
		panic(&Fault{Unsupported, s.Op,
			newFault(Unsupported, s.Op, reason).Notef(s.Loc.Pos, "--fill-elided makes some up")})
	}
	s.Reserve(Count(Convert[int](a.Type().Shape())), s.Elem(a.Type()).Size())
	return s.machine.Elided(a.Type(), a.Resource().Name)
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
