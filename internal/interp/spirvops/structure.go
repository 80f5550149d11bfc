package spirvops

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// A composite is a tensor whose first axis counts its members. A pointer is the tensor
// that it points to, and shares the bytes of its variable.
func init() {
	interp.DefineAll(map[*ir.OpDef]func(*interp.Step) *interp.Tensor{
		spirv.Constant:           constant,
		spirv.Bitcast:            bitcast,
		spirv.IAddCarry:          pair(scalar.AddI, scalar.AddCarry),
		spirv.ISubBorrow:         pair(scalar.SubI, scalar.CmpI[arith.ULT]),
		spirv.SMulExtended:       pair(scalar.MulI, scalar.MulHighSI),
		spirv.UMulExtended:       pair(scalar.MulI, scalar.MulHighUI),
		spirv.CompositeConstruct: func(s *interp.Step) *interp.Tensor { return join(s, s.Type(), s.In...) },
		spirv.CompositeExtract:   extract,
		spirv.Variable: func(s *interp.Step) *interp.Tensor {
			return join(s, spirv.Pointee(s.Type()), s.In...)
		},
		spirv.AccessChain: accessChain,
		spirv.Load:        func(s *interp.Step) *interp.Tensor { return join(s, s.Type(), s.In[0]) },
	})
	interp.Define(spirv.Store, func(s *interp.Step) []*interp.Tensor {
		copy(s.In[0].Bytes(), s.In[1].Bytes())
		return nil
	})
	interp.Define(spirv.FunctionCall, func(s *interp.Step) []*interp.Tensor {
		return s.Call(s.Symbol(fn.Callee(s.Op)), s.In)
	})
	interp.Define(spirv.Branch, func(*interp.Step) []*interp.Tensor { return nil })
	interp.Define(spirv.BranchConditional, func(s *interp.Step) []*interp.Tensor {
		s.Branch(1 - s.In[0].Int(0))
		return nil
	})
}

func shapeOf(s *interp.Step, t *ir.Type) []int {
	shape, ok := spirv.ShapeOf(t)
	if !ok {
		s.Unsupportedf("the interpreter has no values of type '%s'", t)
	}
	return interp.Convert[int](shape)
}

func constant(s *interp.Step) *interp.Tensor {
	return s.Constant(s.Attr(0)).Reshaped(shapeOf(s, s.Type())...)
}

// join returns a new value of type t that holds the bytes of the parts, one after another.
func join(s *interp.Step, t *ir.Type, parts ...*interp.Tensor) *interp.Tensor {
	whole := s.New(s.Elem(t), shapeOf(s, t)...)
	rest := whole.Bytes()
	for _, part := range parts {
		rest = rest[copy(rest, part.Bytes()):]
	}
	return whole
}

func bitcast(s *interp.Step) *interp.Tensor { return join(s, s.Type(), s.In[0]) }

func pair(low, high scalar.Kernel) func(*interp.Step) *interp.Tensor {
	return func(s *interp.Step) *interp.Tensor {
		half := func(kernel scalar.Kernel) *interp.Tensor {
			return s.Map(interp.Formula{Kernel: kernel}, s.ResultElem(), s.In...)
		}
		return join(s, s.Type(), half(low), half(high))
	}
}

func member(s *interp.Step, composite *interp.Tensor, index int) *interp.Tensor {
	view := composite.View()
	view.Offset = view.Strides[0] * s.RequireIndex(index, composite.Shape[0])
	view.Shape, view.Strides = view.Shape[1:], view.Strides[1:]
	return s.Collect(view)
}

func extract(s *interp.Step) *interp.Tensor {
	t := s.In[0]
	for _, index := range s.Attr(0).Members() {
		t = member(s, t, int(index.Int()))
	}
	return t
}

func accessChain(s *interp.Step) *interp.Tensor {
	t := s.In[0]
	for _, index := range s.In[1:] {
		t = member(s, t, index.Int(0))
	}
	return t
}
