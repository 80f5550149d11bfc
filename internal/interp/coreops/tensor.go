package coreops

import (
	"slices"

	"tosa-opt/internal/dialect/scf"
	tensors "tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	interp.Define(tensors.Cast, interp.PassThrough)
	interp.Define(tensors.Bitcast, interp.PassThrough)
	interp.Define(tensors.ParallelInsertSlice, insertSliceInPlace)
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		tensors.Empty:        func(s *step) *tensor { return s.Fill(declared(s), interp.Junk) },
		tensors.Splat:        func(s *step) *tensor { return s.Fill(declared(s), s.In[0].At(0)) },
		tensors.Generate:     func(s *step) *tensor { return generate(s, declared(s)) },
		tensors.Rank:         func(s *step) *tensor { return interp.Index(s.In[0].Rank()) },
		tensors.Reshape:      func(s *step) *tensor { return s.Reshape(s.In[0], s.In[1].Ints()) },
		tensors.Concat:       func(s *step) *tensor { return s.Concat(tensors.ConcatOp{Op: s.Op}.Axis(), s.In) },
		tensors.FromElements: fromElements, tensors.Dim: dim, tensors.Extract: extract,
		tensors.Insert: insert, tensors.Pad: pad,
		tensors.CollapseShape: collapse, tensors.ExpandShape: expand,
		tensors.ExtractSlice: extractSlice, tensors.InsertSlice: insertSlice,
	})
}

func sizes(s *step, list tensors.Sizes) []int {
	numbers := make([]int, len(list))
	for i, size := range list {
		numbers[i] = int(size.N)
		if !size.IsStatic() {
			numbers[i] = s.Of(size.Value).Int(0)
		}
	}
	return numbers
}

func declared(s *step) *tensor {
	return s.Blank(s.ResultElem(), sizes(s, tensors.DeclaredSizes(s.Op))...)
}

// generate sets each element to what the body yields for its indices.
func generate(s *step, t *tensor) *tensor {
	for i := range t.Len() {
		var indices []*tensor
		for _, index := range interp.Indices(t.Shape, i) {
			indices = append(indices, interp.Index(index))
		}
		_, element := s.Run(s.Region(0), indices...)
		t.Set(i, element[0].At(0))
	}
	return t
}

func fromElements(s *step) *tensor {
	t := s.New(s.ResultElem(), staticShape(s)...)
	for i, element := range s.In {
		t.Set(i, element.At(0))
	}
	return t
}

func dim(s *step) *tensor {
	return interp.Index(s.In[0].Shape[s.RequireIndex(s.In[1].Int(0), s.In[0].Rank())])
}

func position(s *step, t *tensor, indices []*tensor) (position int) {
	s.Require(len(indices) == t.Rank(), "the indices do not fit the rank")
	for axis, size := range t.Shape {
		position = position*size + s.RequireIndex(indices[axis].Int(0), size)
	}
	return position
}

func extract(s *step) *tensor {
	return interp.Scalar(s.In[0].Elem, s.In[0].At(position(s, s.In[0], s.In[1:])))
}

func insert(s *step) *tensor {
	t := s.Writable(1)
	t.Set(position(s, t, s.In[2:]), s.In[0].At(0))
	return t
}

func pad(s *step) *tensor {
	p := tensors.PadOp{Op: s.Op}
	source, low, high := s.Of(p.Source()), sizes(s, p.Low()), sizes(s, p.High())
	if padding := p.Padding(); padding != nil {
		if padding.Constant() != nil {
			return s.Pad(source, low, high, padding.Constant().Bits())
		}
		return s.Pad(source, low, high, s.Of(padding).At(0))
	}
	padded := generate(s, s.Clone(s.Pad(source, low, high, 0)))
	s.Copy(padded.Window(low, source.Shape), source.View())
	return padded
}

func collapsed(s *step, shape []int) []int {
	return interp.Convert[int](tensors.ReshapeOp{Op: s.Op}.Groups().Collapse(interp.Convert[int64](shape)))
}

func collapse(s *step) *tensor { return s.Reshape(s.In[0], collapsed(s, s.In[0].Shape)) }

func expand(s *step) *tensor {
	shape := sizes(s, tensors.ReshapeOp{Op: s.Op}.OutputSizes())
	s.Require(slices.Equal(collapsed(s, shape), s.In[0].Shape),
		"the sizes of a group do not multiply to that of their axis")
	return s.Reshape(s.In[0], shape)
}

// box returns the part of the whole tensor that a slice operation names.
func box(s *step, whole *tensor) interp.View {
	b := tensors.SliceOp{Op: s.Op}.Box()
	offsets := sizes(s, b.Offsets)
	view := whole.Window(offsets, sizes(s, b.Sizes))
	for axis, stride := range sizes(s, b.Strides) {
		if size := view.Shape[axis]; size != 0 {
			s.RequireIndex(offsets[axis], whole.Shape[axis])
			s.RequireIndex(offsets[axis]+(size-1)*stride, whole.Shape[axis])
		}
		view.Strides[axis] *= stride
	}
	return view
}

// reduced returns the shape of the slice itself, whose type may leave out axes of static size 1.
func reduced(s *step, shape []int) (kept []int) {
	op := tensors.SliceOp{Op: s.Op}
	wanted := op.Slice().Type().Shape()
	for axis, size := range op.Box().Sizes.Shape() {
		if size != 1 || len(kept) < len(wanted) && (wanted[len(kept)] == 1 || len(shape) == len(wanted)) {
			kept = append(kept, shape[axis])
		}
	}
	return kept
}

func extractSlice(s *step) *tensor {
	slice := s.Collect(box(s, s.In[0]))
	return s.Reshape(slice, reduced(s, slice.Shape))
}

func insertSlice(s *step) *tensor { return insertInto(s, s.Clone(s.In[1])) }

// insertSliceInPlace writes to the tensor that a forall has made for its result.
func insertSliceInPlace(s *step) []*tensor {
	if whole := s.Operand(1); whole.Op() != nil || whole.Block().Parent().Def != scf.Forall {
		s.Unsupportedf("its destination is no output of an 'scf.forall'")
	}
	insertInto(s, s.In[1])
	return nil
}

func insertInto(s *step, whole *tensor) *tensor {
	target, slice := box(s, whole), s.In[0]
	s.Require(slices.Equal(reduced(s, target.Shape), slice.Shape), "the slice does not have the sizes that are given")
	s.Copy(target, slice.View())
	return target.Tensor
}
