// Package infer works out the shapes of TOSA's results from their operands and attributes.
package infer

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// shape is what is known of a tensor's sizes. It is nil if not even the rank is.
type shape []int64

// rules give the shape that all results of an operation have.
var rules = map[*ir.OpDef]func(*ir.Op) shape{
	tosa.Mul:                 broadcast,
	tosa.Cast:                likeInput,
	tosa.Identity:            likeInput,
	tosa.Rescale:             likeInput,
	tosa.Reverse:             likeInput,
	tosa.Table:               likeInput,
	tosa.FFT2D:               likeInput,
	tosa.CastFromBlockScaled: likeInput,
	tosa.RFFT2D:              halfSpectrum,
	tosa.ArgMax:              argMax,
	tosa.MatMul:              matMul,
	tosa.MatMulTBlockScaled:  blockScaledMatMul,
	tosa.Conv2D:              convolution,
	tosa.Conv3D:              convolution,
	tosa.DepthwiseConv2D:     convolution,
	tosa.TransposeConv2D:     convolution,
	tosa.AvgPool2D:           pool,
	tosa.MaxPool2D:           pool,
	tosa.Resize:              resize,
	tosa.Concat:              concat,
	tosa.Pad:                 pad,
	tosa.Reshape:             reshape,
	tosa.Slice:               slice,
	tosa.Tile:                tile,
	tosa.Transpose:           transpose,
	tosa.Gather:              gather,
	tosa.Scatter:             scatter,
}

func init() {
	for _, def := range tosa.Elementwise {
		rules[def] = broadcast
	}
	for _, def := range tosa.Reductions {
		rules[def] = reduction
	}
}

// Type returns the type of a TOSA result, with the sizes that follow from the operands
// filled in. Where those contradict the type, it is left for the verifier to report.
func Type(result *ir.Value) (*ir.Type, error) {
	sizes := shapeOfResult(result.Op(), result.Index())
	if axis := slices.IndexFunc(sizes, func(size int64) bool { return size < 0 && size != ir.Dynamic }); axis >= 0 {
		return result.Type(), negativeSize(result.Op(), sizes, axis)
	}
	return refine(result.Type(), sizes), nil
}

func shapeOfResult(op *ir.Op, i int) shape {
	switch rule := rules[op.Def]; {
	case rule != nil:
		return rule(op)
	case op.Def == tosa.CastToBlockScaled:
		return blockScaled(op, i)
	case op.Def == tosa.CondIf:
		return common(yielded(tosa.IfOp{Op: op}.Then(), i), yielded(tosa.IfOp{Op: op}.Else(), i))
	case op.Def == tosa.WhileLoop && i < op.NumOperands():
		// The body may never run.
		return common(shapeOf(op.Operand(i)), yielded(tosa.WhileOp{Op: op}.Body(), i))
	default:
		return nil
	}
}

func negativeSize(op *ir.Op, sizes shape, axis int) error {
	if op.Def == tosa.Resize {
		return op.Failf("calculated output height and width must be non-negative, got height = %s, width = %s",
			ir.AppendSize(nil, sizes[1]), ir.AppendSize(nil, sizes[2]))
	}
	return op.Errorf("would have size %d on axis %d of its result, given an input of type '%s'", sizes[axis], axis, op.Operand(0).Type())
}

// refine fills in the sizes that t lacks, unless it has others.
func refine(t *ir.Type, sizes shape) *ir.Type {
	if sizes == nil || !t.IsTensor() || t.HasRank() && !ir.CompatibleSizes(t.Shape(), sizes) {
		return t
	}
	for axis, size := range t.Shape() {
		sizes[axis] = firstStatic(size, sizes[axis])
	}
	return t.WithShape(sizes)
}

// Narrow returns t with the sizes that only other has, if the two agree on the rest.
func Narrow(t, other *ir.Type) *ir.Type { return refine(t, shapeOfType(other)) }

// Widen returns t without the sizes, or the rank, that other does not share.
func Widen(t, other *ir.Type) *ir.Type {
	if sizes := common(shapeOfType(t), shapeOfType(other)); sizes != nil {
		return t.WithShape(sizes)
	}
	return ir.Unranked(ir.TensorType, t.Elem())
}

// common leaves in a what is also true of b.
func common(a, b shape) shape {
	if a == nil || b == nil || len(a) != len(b) {
		return nil
	}
	for axis := range a {
		if a[axis] != b[axis] {
			a[axis] = ir.Dynamic
		}
	}
	return a
}

func yielded(block *ir.Block, i int) shape {
	if block == nil || i >= block.Last().NumOperands() {
		return nil
	}
	return shapeOf(block.Last().Operand(i))
}

// shapeOf returns a copy, which the caller may change.
func shapeOf(v *ir.Value) shape { return shapeOfType(v.Type()) }

func shapeOfType(t *ir.Type) shape {
	if !t.HasRank() {
		return nil
	}
	return append(shape{}, t.Shape()...)
}

func unknownSizes(rank int) shape { return slices.Repeat(shape{ir.Dynamic}, rank) }

func dim(v *ir.Value, axis int) int64 { return tosa.DimOf(v.Type(), axis) }

func firstStatic(sizes ...int64) int64 {
	for _, size := range sizes {
		if size != ir.Dynamic {
			return size
		}
	}
	return ir.Dynamic
}

// unlessBroadcast ignores a size of 1, which goes with any other.
func unlessBroadcast(size int64) int64 {
	if size == 1 {
		return ir.Dynamic
	}
	return size
}

func product(sizes ...int64) int64 {
	if slices.ContainsFunc(sizes, func(size int64) bool { return size < 0 }) {
		return ir.Dynamic
	}
	return ir.NumElements(sizes)
}
