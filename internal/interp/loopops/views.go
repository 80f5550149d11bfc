package loopops

import (
	"slices"

	"tosa-opt/internal/dialect/memref"
	tensors "tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	for def, view := range map[*ir.OpDef]func(*step, *interp.MemRef) interp.Layout{
		memref.SubView: subView, memref.ReinterpretCast: reinterpret, memref.Transpose: transpose,
		memref.CollapseShape: collapse, memref.ExpandShape: expand, memref.Reshape: reshape,
	} {
		defineOnBuffers(def, interp.Single(func(s *step) *tensor {
			source := s.In[0].MemRef
			layout := view(s, source)
			if slices.ContainsFunc(layout.Shape, func(size int) bool { return size < 0 }) {
				s.Undefinedf("shape %s has a negative size", interp.List(layout.Shape))
			}
			return interp.MemRef{Memory: source.Memory, Layout: layout}.Value()
		}))
	}
	defineOnBuffers(memref.Cast, interp.PassThrough)
	defineOnBuffers(memref.MemorySpaceCast, interp.PassThrough)
	defineOnBuffers(memref.View, interp.Single(viewBytes))
	defineOnBuffers(memref.ExtractStridedMetadata, metadata)
	defineOnBuffers(memref.ExtractAlignedPointer, interp.Single(func(s *step) *tensor {
		return interp.Index(s.In[0].MemRef.Address + s.In[0].MemRef.Shift)
	}))
	defineOnBuffers(memref.Rank, interp.Single(func(s *step) *tensor { return interp.Index(s.In[0].Rank()) }))
	defineOnBuffers(memref.Dim, interp.Single(func(s *step) *tensor {
		return interp.Index(s.In[0].Shape[s.RequireIndex(s.In[1].Int(0), s.In[0].Rank())])
	}))
}

func defineOnBuffers(def *ir.OpDef, semantics interp.Semantics) {
	interp.Define(def, semantics)
	interp.AdmitBuffers(def)
}

func numbers(s *step, list tensors.Sizes) []int {
	values := make([]int, len(list))
	for i, size := range list {
		values[i] = int(size.N)
		if !size.IsStatic() {
			values[i] = s.Of(size.Value).Int(0)
		}
	}
	return values
}

// subView leaves out those axes of static size 1 that the type of its result lacks.
func subView(s *step, source *interp.MemRef) interp.Layout {
	b, wanted := tensors.SliceOp{Op: s.Op}.Box(), s.Type().Shape()
	offsets, sizes, strides := numbers(s, b.Offsets), numbers(s, b.Sizes), numbers(s, b.Strides)
	view := interp.Layout{Offset: source.Offset}
	for axis, size := range sizes {
		if !slices.Contains(sizes, 0) && size > 0 {
			s.RequireIndex(offsets[axis], source.Shape[axis])
			s.RequireIndex(offsets[axis]+(size-1)*strides[axis], source.Shape[axis])
		}
		view.Offset += offsets[axis] * source.Strides[axis]
		kept := len(view.Shape)
		if b.Sizes[axis].N != 1 || kept < len(wanted) && (wanted[kept] == 1 || len(sizes) == len(wanted)) {
			view.Shape = append(view.Shape, size)
			view.Strides = append(view.Strides, strides[axis]*source.Strides[axis])
		}
	}
	return view
}

func reinterpret(s *step, _ *interp.MemRef) interp.Layout {
	b := tensors.SliceOp{Op: s.Op}.Box()
	return interp.Layout{Offset: numbers(s, b.Offsets)[0], Shape: numbers(s, b.Sizes), Strides: numbers(s, b.Strides)}
}

func transpose(s *step, source *interp.MemRef) interp.Layout {
	var axes []int
	for _, e := range s.Attr(0).AffineMap().Results {
		axes = append(axes, e.Position)
	}
	view := source.Axes(axes)
	view.Offset = source.Offset
	return view
}

func collapse(s *step, source *interp.MemRef) interp.Layout {
	view := interp.Layout{Offset: source.Offset}
	for _, group := range (tensors.ReshapeOp{Op: s.Op}).Groups() {
		size, stride := merge(s, source.Axes(group))
		view.Shape = append(view.Shape, size)
		view.Strides = append(view.Strides, stride)
	}
	return view
}

// merge returns the size and the stride of one axis that replaces several. They must be contiguous.
func merge(s *step, axes interp.Layout) (size, stride int) {
	size, stride = 1, 1
	for axis, length := range slices.Backward(axes.Shape) {
		switch {
		case size == 1:
			stride = axes.Strides[axis]
		case length > 1 && axes.Strides[axis] != size*stride && !slices.Contains(axes.Shape, 0):
			s.Undefinedf("axes of sizes %s and strides %s are not contiguous",
				interp.List(axes.Shape), interp.List(axes.Strides))
		}
		size *= length
	}
	return size, stride
}

func expand(s *step, source *interp.MemRef) interp.Layout {
	op := tensors.ReshapeOp{Op: s.Op}
	view := interp.RowMajor(numbers(s, op.OutputSizes()))
	view.Offset = source.Offset
	for i, group := range op.Groups() {
		size := 1
		for _, axis := range slices.Backward(group) {
			view.Strides[axis] = size * source.Strides[i]
			size *= view.Shape[axis]
		}
		s.Require(size == source.Shape[i], "the sizes of a group do not multiply to that of their axis")
	}
	return view
}

func reshape(s *step, source *interp.MemRef) interp.Layout {
	shape := s.Read(s.In[1].MemRef)
	for i := range shape.Len() {
		if cause := s.CauseAt(shape, i); cause != 0 {
			s.Blame(cause)
		}
	}
	view := interp.RowMajor(shape.Ints())
	view.Offset = source.Offset
	if size, stride := merge(s, source.Layout); size != interp.Count(view.Shape) || size > 1 && stride != 1 {
		s.Undefinedf("shape %s cannot become %s", interp.List(source.Shape), interp.List(view.Shape))
	}
	return view
}

func viewBytes(s *step) *tensor {
	source, shift, elem := s.In[0].MemRef, s.In[1].Int(0), s.BufferElem(s.Type())
	shape := numbers(s, tensors.DeclaredSizes(s.Op))
	s.RequireInside(source)
	if elem.Width%8 != 0 {
		s.Unsupportedf("its elements do not fill their bytes")
	}
	if shift < 0 || slices.Min(append(shape, 0)) < 0 || shift > source.Shape[0] ||
		interp.Count(shape) > (source.Shape[0]-shift)/elem.Size() {
		s.Undefinedf("shape %s from byte %d on does not fit %d bytes", interp.List(shape), shift, source.Shape[0])
	}
	return interp.MemRef{Memory: source.As(elem, source.Offset+shift), Layout: interp.RowMajor(shape)}.Value()
}

func metadata(s *step) []*tensor {
	b := s.In[0].MemRef
	results := []*tensor{interp.MemRef{Memory: b.Memory}.Value()}
	for _, n := range slices.Concat([]int{b.Offset}, b.Shape, b.Strides) {
		results = append(results, interp.Index(n))
	}
	return results
}
