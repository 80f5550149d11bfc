package loopops

import (
	"slices"

	"tosa-opt/internal/dialect/bufferization"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/memref"
	tensors "tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	for def, compute := range map[*ir.OpDef]func(*step) *tensor{
		memref.Alloc:              func(s *step) *tensor { return allocate(s, interp.OnHeap) },
		memref.Alloca:             func(s *step) *tensor { return allocate(s, interp.OnStack) },
		memref.Realloc:            reallocate,
		memref.GetGlobal:          global,
		bufferization.Clone:       clone,
		bufferization.ToBuffer:    toBuffer,
		bufferization.ToTensor:    toTensor,
		bufferization.AllocTensor: allocateTensor,
	} {
		defineOnBuffers(def, interp.Single(compute))
	}
	defineOnBuffers(memref.Dealloc, func(s *step) []*tensor {
		free(s, s.In[0].MemRef)
		return nil
	})
	defineOnBuffers(memref.Copy, func(s *step) []*tensor {
		s.Transfer(s.In[1].MemRef, s.In[0].MemRef)
		return nil
	})
	defineOnBuffers(bufferization.Dealloc, freeUnlessRetained)
	defineOnBuffers(bufferization.MaterializeInDestination, materialize)
}

func newBuffer(s *step, shape []int, lifetime interp.Lifetime) *tensor {
	return s.Allocate(s.BufferElem(s.Type()), s.LayoutFor(s.Type(), shape), lifetime).Value()
}

func declaredShape(s *step) []int {
	return numbers(s, tensors.MixedSizes(s.Type().Shape(), s.OperandSegment(0)))
}

func allocate(s *step, lifetime interp.Lifetime) *tensor {
	return newBuffer(s, declaredShape(s), lifetime)
}

func reallocate(s *step) *tensor {
	old := s.In[0].MemRef
	made := newBuffer(s, numbers(s, tensors.DeclaredSizes(s.Op)), interp.OnHeap)
	from, to := *old, *made.MemRef
	from.Shape = []int{min(from.Shape[0], to.Shape[0])}
	to.Shape = from.Shape
	s.Transfer(&to, &from)
	free(s, old)
	return made
}

func clone(s *step) *tensor {
	made := newBuffer(s, s.In[0].Shape, interp.OnHeap)
	s.Transfer(made.MemRef, s.In[0].MemRef)
	return made
}

func free(s *step, b *interp.MemRef) {
	s.Require(b.Lifetime == interp.OnHeap, "the buffer is not on the heap")
	s.Free(b.Allocation)
}

func freeUnlessRetained(s *step) []*tensor {
	buffers, conditions, retained := bufferization.DeallocOperands(s.Op)
	owned := map[*interp.Allocation]bool{}
	for i, b := range s.All(buffers) {
		owned[b.MemRef.Allocation] = owned[b.MemRef.Allocation] || s.Of(conditions[i].Value()).At(0) != 0
	}
	var results []*tensor
	for _, b := range s.All(retained) {
		results = append(results, interp.Scalar(ir.I1.Scalar(), scalar.FromBool(owned[b.MemRef.Allocation])))
	}
	for _, b := range s.All(retained) {
		delete(owned, b.MemRef.Allocation)
	}
	for _, b := range s.All(buffers) {
		if owned[b.MemRef.Allocation] {
			free(s, b.MemRef)
			delete(owned, b.MemRef.Allocation)
		}
	}
	return results
}

func global(s *step) *tensor {
	name := s.Attr(0).Str()
	return s.GlobalBuffer(name, func() interp.MemRef {
		op := memref.GlobalOp{Op: s.Symbol(name)}
		if op.Op == nil || op.Def != memref.Global || op.Initial() == nil {
			s.Unsupportedf("the module does not hold the elements of %s", s.Attr(0))
		}
		layout := s.LayoutFor(s.Type(), interp.Convert[int](s.Type().Shape()))
		lifetime := interp.Static
		if op.IsConstant() {
			lifetime = interp.ReadOnly
		}
		if op.Initial() == ir.Unit {
			return s.Allocate(s.BufferElem(s.Type()), layout, lifetime)
		}
		return s.Holding(s.Constant(op.Initial()), layout, lifetime)
	})
}

func toBuffer(s *step) *tensor {
	lifetime := interp.OnHeap
	if s.HasAttr(0) {
		lifetime = interp.ReadOnly
	}
	return s.Holding(s.In[0], s.LayoutFor(s.Type(), s.In[0].Shape), lifetime).Value()
}

// toTensor reads a buffer. If the tensor is only an init of linalg operations, unwritten elements become plain
// junk, as those of tensor.empty are.
func toTensor(s *step) *tensor {
	t := s.Read(s.In[0].MemRef)
	for use := range s.Result(0).Uses() {
		if user := use.Owner(); !linalg.IsStructured(user) || use.Index() < (linalg.Structured{Op: user}).NumInputs() {
			return t
		}
	}
	return s.Clone(t)
}

func allocateTensor(s *step) *tensor {
	if copied := s.OperandSegment(1); len(copied) > 0 {
		return s.Of(copied[0].Value())
	}
	return s.Fill(s.Blank(s.ResultElem(), declaredShape(s)...), interp.Junk)
}

func materialize(s *step) []*tensor {
	if s.NumResults() == 0 {
		s.Write(s.In[1].MemRef, s.In[0])
		return nil
	}
	s.Require(slices.Equal(s.In[0].Shape, s.In[1].Shape), "its source and its destination differ in shape")
	return s.In[:1]
}
