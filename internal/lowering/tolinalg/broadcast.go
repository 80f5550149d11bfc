package tolinalg

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/lowering/emit"
)

// broadcast returns an empty tensor with the shape that the inputs broadcast to, aligned at their last
// axes. An indexing map stretches a static size of 1, but a dynamic size is only known to be 1 at run
// time: an input that has one is replaced, in place, by a copy that is stretched where it must be.
func broadcast(b emit.Emitter, inputs []*ir.Value, elem *ir.Type) *ir.Value {
	rank := 0
	for _, input := range inputs {
		rank = max(rank, input.Type().Rank())
	}
	sizer := sizer{Emitter: b}
	shape, axes := make([]int64, 0, 8), make([]broadcastAxis, 0, 8)
	var sizes []*ir.Value
	for axis := range rank {
		axes = append(axes, sizer.common(inputs, axis-rank))
		if size := axes[axis].size; size.IsStatic() {
			shape = append(shape, size.N)
		} else {
			shape, sizes = append(shape, ir.Dynamic), append(sizes, size.Value)
		}
	}
	for i, input := range inputs {
		for axis, size := range input.Type().Shape() {
			if target := axes[rank-input.Type().Rank()+axis]; size == ir.Dynamic &&
				len(inputs) > 1 && target.decidedBy != inputs[i] {
				inputs[i] = sizer.stretch(inputs[i], axis, target.size)
			}
		}
	}
	return b.Empty(ir.Tensor(shape, elem), sizes...)
}

// broadcastAxis is the size of one axis of the result.
type broadcastAxis struct {
	size      tensor.Size
	decidedBy *ir.Value // the input that is the only one to give a dynamic size, if one is
}

// sizer asks tensors for their sizes, and makes each index constant once.
type sizer struct {
	emit.Emitter
	constants []*ir.Value
}

func (s *sizer) index(n int) *ir.Value {
	s.constants = append(s.constants, make([]*ir.Value, max(0, n+1-len(s.constants)))...)
	if s.constants[n] == nil {
		s.constants[n] = s.Index(int64(n))
	}
	return s.constants[n]
}

func (s *sizer) dim(v *ir.Value, axis int) *ir.Value {
	return s.Value(tensor.Dim, ir.Index, v, s.index(axis))
}

// common returns the size that the inputs broadcast to along an axis that is counted from the end, where
// -1 is the last.
func (s *sizer) common(inputs []*ir.Value, fromEnd int) broadcastAxis {
	sizeOf := func(v *ir.Value) int64 {
		if axis := v.Type().Rank() + fromEnd; axis >= 0 {
			return v.Type().Dim(axis)
		}
		return 1
	}
	if i := slices.IndexFunc(inputs, func(v *ir.Value) bool {
		return sizeOf(v) != 1 && sizeOf(v) != ir.Dynamic
	}); i >= 0 {
		return broadcastAxis{size: tensor.Static(sizeOf(inputs[i]))}
	}
	result := broadcastAxis{size: tensor.Static(1)}
	for _, input := range inputs {
		if sizeOf(input) != ir.Dynamic {
			continue
		}
		if size := s.dim(input, input.Type().Rank()+fromEnd); result.size.IsStatic() {
			result = broadcastAxis{size: tensor.Dynamic(size), decidedBy: input}
		} else {
			result = broadcastAxis{size: tensor.Dynamic(s.Op(arith.MaxUI, result.size.Value, size))}
		}
	}
	return result
}

// stretch repeats v along a dynamic axis if its size there turns out to be 1.
func (s *sizer) stretch(v *ir.Value, axis int, size tensor.Size) *ir.Value {
	t, one := v.Type(), s.index(1)
	choice := scf.NewIf(s.Builder, s.CmpI(arith.EQ, s.dim(v, axis), one), t)
	scf.Fill(s.Builder, choice.Region(0), nil, func([]*ir.Value) []*ir.Value {
		inner, sizes := sizer{Emitter: s.Emitter}, make(tensor.Sizes, t.Rank())
		for other, n := range t.Shape() {
			sizes[other] = tensor.Static(n)
			if n == ir.Dynamic && other != axis {
				sizes[other] = tensor.Dynamic(inner.dim(v, other))
			}
		}
		sizes[axis] = size
		indices := loopIndices(t.Rank())
		indices[axis] = affine.Const(0)
		out := tensor.NewEmptyOf(s.Builder, sizes, t.Elem())
		return []*ir.Value{s.CastTo(s.Copy(v, ir.Map(t.Rank(), 0, indices...), out), t)}
	})
	scf.Fill(s.Builder, choice.Region(1), nil, func([]*ir.Value) []*ir.Value { return []*ir.Value{v} })
	return choice.Result(0)
}

func loopIndices(count int) []*affine.Expr {
	indices := make([]*affine.Expr, count)
	for loop := range indices {
		indices[loop] = affine.Dim(loop)
	}
	return indices
}

// broadcastMap indexes an input by the loops over out, from the given loop on.
func broadcastMap(input, out *ir.Type, firstLoop int) *ir.Attr {
	if slices.Equal(input.Shape(), out.Shape()) {
		return ir.IdentityMap(out.Rank()) // the usual case, and much cheaper to find
	}
	indices := make([]*affine.Expr, 0, 8)
	for axis, size := range input.Shape() {
		if loop := firstLoop + axis; loop >= out.Rank() || size == 1 && out.Dim(loop) != 1 {
			indices = append(indices, affine.Const(0))
		} else {
			indices = append(indices, affine.Dim(loop))
		}
	}
	return ir.Map(out.Rank(), 0, indices...)
}
