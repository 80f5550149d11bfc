package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	interp.Define(tosa.ArgMax, interp.Single(argMax))
	for def := range tosa.Operators(tosa.Reducing) {
		interp.Define(def, interp.Single(reduce))
	}
}

// fold combines elements one after another.
type fold struct {
	elem   scalar.Type
	kernel scalar.Kernel
	start  uint64
}

// foldOf returns how a reduction, a pool or an argmax combines elements of a type.
func foldOf(op *ir.Op, elem scalar.Type) fold {
	f := fold{elem: elem}
	switch op.Def {
	case tosa.ReduceAll:
		f.kernel, f.start = scalar.AndI, elem.MaxUnsigned()
	case tosa.ReduceAny:
		f.kernel = scalar.OrI
	case tosa.ReduceSum, tosa.AvgPool2D, tosa.AvgPool2DAdaptive:
		f.kernel = scalar.Add
	case tosa.ReduceProduct:
		f.kernel, f.start = scalar.Mul, elem.One()
	case tosa.ReduceMin:
		f.kernel, f.start = scalar.Minimum, elem.Highest()
		if tosa.IgnoresNaN(op) && elem.IsFloat() {
			f.kernel, f.start = scalar.MinimumNumber, elem.Format.NaN()
		}
	default:
		f.kernel, f.start = scalar.Maximum, elem.Lowest()
		if tosa.IgnoresNaN(op) && elem.IsFloat() {
			f.kernel, f.start = scalar.MaximumNumber, elem.Format.NaN()
		}
	}
	return f
}

func (f fold) combine(s *step, total, element uint64) uint64 {
	total, why := f.kernel(scalar.Same(f.elem), total, element, 0)
	s.Require(why == scalar.Defined, why.String())
	return total
}

// lines are the runs of a tensor along one axis.
type lines struct {
	starts         interp.Layout // which has size 1 on that axis
	length, stride int
}

func linesOf(t *tensor, axis int) lines {
	l := lines{starts: t.View().Layout}
	l.length, l.stride, l.starts.Shape[axis] = l.starts.Shape[axis], l.starts.Strides[axis], 1
	return l
}

func reduce(s *step) *tensor {
	input := s.In[0]
	if s.Def == tosa.ReduceSum && input.Elem.Format == scalar.BF16 {
		input = s.Cast(input, ir.F32.Scalar())
	}
	f, l := foldOf(s.Op, input.Elem), linesOf(input, tosa.Axis(s.Op))
	result := s.New(input.Elem, l.starts.Shape...)
	s.Each(result.Len(), interp.Work(scalar.Same(f.elem))*float64(2*l.length), func(i int) {
		total, first := f.start, l.starts.Position(i)
		for k := range l.length {
			total = f.combine(s, total, input.At(first+k*l.stride))
		}
		result.Set(i, total)
	})
	return s.Cast(result, s.ResultElem())
}

// argMax gives the first index at which the running maximum takes its last value.
func argMax(s *step) *tensor {
	input, axis := s.In[0], tosa.Axis(s.Op)
	f, l := foldOf(s.Op, input.Elem), linesOf(input, axis)
	result := s.New(s.ResultElem(), resultShape(s)...)
	s.Each(result.Len(), interp.Work(scalar.Same(f.elem))*float64(3*l.length), func(i int) {
		greatest, index, first := f.start, 0, l.starts.Position(i)
		for k := range l.length {
			next := f.combine(s, greatest, input.At(first+k*l.stride))
			if !input.Elem.SameNumber(next, greatest) {
				greatest, index = next, k
			}
		}
		s.Require(result.Elem.Holds(int64(index)), "the index does not fit the result")
		result.Set(i, uint64(index))
	})
	return result
}
