package tosaops

import (
	"iter"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	for def := range tosa.Operators(tosa.Locating) {
		interp.Define(def, interp.Single(locate))
	}
	for def := range tosa.Operators(tosa.Reducing) {
		interp.Define(def, interp.Single(reduce))
	}
}

// fold combines elements one after another.
type fold struct {
	elem   scalar.Type
	kernel scalar.Kernel
	vector simd.Kernel
	start  uint64
}

// foldOf returns how a reduction, a pool or a search combines elements of a type.
func foldOf(op *ir.Op, elem scalar.Type) fold {
	f := fold{elem: elem}
	var vector simd.Op
	switch op.Def {
	case tosa.ReduceAll:
		f.kernel, vector, f.start = scalar.AndI, simd.AndI, elem.MaxUnsigned()
	case tosa.ReduceAny:
		f.kernel, vector = scalar.OrI, simd.OrI
	case tosa.ReduceSum, tosa.AvgPool2D, tosa.AvgPool2DAdaptive:
		f.kernel, vector = scalar.Add, simd.Add
	case tosa.ReduceProduct:
		f.kernel, vector, f.start = scalar.Mul, simd.MulF, elem.One()
	case tosa.ReduceMin, tosa.ArgMin:
		f.kernel, vector, f.start = scalar.Minimum, simd.Minimum, elem.Highest()
		if tosa.IgnoresNaN(op) && elem.IsFloat() {
			f.kernel, f.start = scalar.MinimumNumber, elem.Format.NaN()
		}
	case tosa.ReduceMax, tosa.ArgMax, tosa.MaxPool2D, tosa.MaxPool2DAdaptive:
		f.kernel, vector, f.start = scalar.Maximum, simd.Maximum, elem.Lowest()
		if tosa.IgnoresNaN(op) && elem.IsFloat() {
			f.kernel, f.start = scalar.MaximumNumber, elem.Format.NaN()
		}
	default:
		panic("no way is known to combine the elements of " + op.Name())
	}
	f.vector = vector.For(scalar.Same(elem))
	return f
}

const foldColumns = 3

// work returns the cost of folding in one element.
func (f *fold) work() float64 {
	return interp.VectorWork(&f.vector, 2*interp.Work(scalar.Same(f.elem)))
}

// across folds a batch of lines side by side, each from its position in a cursor moved by every delta in turn.
// It works in foldColumns columns, and returns the values of one.
func (f *fold) across(
	s *step, columns []interp.Column, lines *interp.Cursor, count int, deltas iter.Seq[int],
) []uint64 {
	totals, next, elements := columns[0].Reset(count), columns[1].Reset(count), &columns[2]
	for i := range totals {
		totals[i] = f.start
	}
	for delta := range deltas {
		lines.Load(elements, delta)
		if !f.vector.Apply(next, totals, elements.Values, elements.Values) {
			for i, element := range elements.Values {
				next[i] = f.combine(s, totals[i], element)
			}
		}
		totals, next = next, totals
	}
	return totals
}

func (f *fold) combine(s *step, total, element uint64) uint64 {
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

// deltas yields how far each element of a line is from its start.
func (l lines) deltas(yield func(int) bool) {
	for k := 0; k < l.length && yield(k*l.stride); {
		k++
	}
}

func reduce(s *step) *tensor {
	input := s.In[0]
	if s.Def == tosa.ReduceSum && input.Elem.Format == scalar.BF16 {
		input = s.Cast(input, ir.F32.Scalar())
	}
	f, l := foldOf(s.Op, input.Elem), linesOf(input, tosa.Axis(s.Op))
	result := s.Blank(input.Elem, l.starts.Shape...)
	s.Spread(result.Len(), f.work()*float64(l.length), func(batches interp.Batches) {
		interp.WithColumns(foldColumns, func(columns []interp.Column) {
			reader := interp.View{Tensor: input, Layout: l.starts}.Cursor()
			writer := result.View().Cursor()
			for start, count := range batches {
				reader.Seek(start, count)
				writer.Seek(start, count)
				writer.Store(f.across(s, columns, reader, count, l.deltas), 0)
			}
		})
	})
	return s.Cast(result, s.ResultElem())
}

// locate gives the first index at which the running extreme takes its last value.
func locate(s *step) *tensor {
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
