package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

func init() { interp.Define(linalg.Softmax, interp.Single(softmax)) }

// softmax takes the greatest element of each line off first, as MLIR's decomposition does, so that no
// exponential overflows.
func softmax(s *interp.Step) *interp.Tensor {
	in, axis := s.In[0], int(linalg.SoftmaxAxis(s.Op))
	if !in.Elem.IsFloat() {
		s.Unsupportedf("its elements are not floats")
	}
	s.Require(slices.Equal(in.Shape, s.In[1].Shape), "its input and its output differ in shape")
	out, starts, types := s.New(in.Elem, in.Shape...), in.View(), scalar.Same(in.Elem)
	if out.Len() == 0 {
		return out
	}
	apply := func(kernel scalar.Kernel, a, b uint64) uint64 {
		result, _ := kernel(types, a, b, 0)
		return result
	}
	const kernelsPerElement = 5
	size, stride := in.Shape[axis], starts.Strides[axis]
	starts.Shape[axis] = 1
	s.Each(out.Len()/size, kernelsPerElement*float64(size)*interp.Work(types), func(line int) {
		start := starts.Position(line)
		end, greatest, sum := start+size*stride, in.At(start), uint64(0)
		for i := start; i < end; i += stride {
			greatest = apply(scalar.MaxNumF, greatest, in.At(i))
		}
		for i := start; i < end; i += stride {
			out.Set(i, apply(scalar.Exp, apply(scalar.SubF, in.At(i), greatest), 0))
			sum = apply(scalar.AddF, sum, out.At(i))
		}
		for i := start; i < end; i += stride {
			out.Set(i, apply(scalar.DivF, out.At(i), sum))
		}
	})
	return out
}
