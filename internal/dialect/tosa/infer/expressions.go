package infer

import (
	"math/bits"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// sizeKernel computes one size of a shape, and reports whether it is defined.
type sizeKernel func(a, b int64) (int64, bool)

var sizeKernels = map[*ir.OpDef]sizeKernel{
	tosa.AddShape:       onIndices(scalar.Add),
	tosa.SubShape:       onIndices(scalar.Sub),
	tosa.MaxShape:       onIndices(scalar.MaxSI),
	tosa.MinShape:       onIndices(scalar.MinSI),
	tosa.DivCeilShape:   division(scalar.CeilDivSI),
	tosa.DivFloorShape:  division(scalar.FloorDivSI),
	tosa.ModShape:       division(scalar.RemSI),
	tosa.MulShape:       func(a, b int64) (int64, bool) { return a * b, a == 0 || a*b/a == b },
	tosa.Exp2Shape:      func(a, _ int64) (int64, bool) { return 1 << uint64(a), uint64(a) < 63 },
	tosa.Log2CeilShape:  func(a, _ int64) (int64, bool) { return int64(bits.Len64(uint64(a - 1))), a > 0 },
	tosa.Log2FloorShape: func(a, _ int64) (int64, bool) { return int64(bits.Len64(uint64(a))) - 1, a > 0 },
}

func onIndices(kernel scalar.Kernel) sizeKernel {
	return func(a, b int64) (int64, bool) {
		size, why := kernel(scalar.Same(ir.Index.Scalar()), uint64(a), uint64(b), 0)
		return int64(size), why == scalar.Defined
	}
}

func division(kernel scalar.Kernel) sizeKernel {
	return func(a, b int64) (int64, bool) {
		size, _ := onIndices(kernel)(a, b)
		return size, a >= 0 && b > 0
	}
}

// ComputeShape returns the sizes that an operation on shapes gives, and whether they are defined. It takes the
// numbers in each operand or, for a Dim, the sizes of its tensor. What follows from an ir.Dynamic is ir.Dynamic.
func ComputeShape(op *ir.Op, operands [][]int64) (sizes []int64, ok bool) {
	rank := tosa.ShapeRank(op.Type())
	switch kernel := sizeKernels[op.Def]; {
	case op.Def == tosa.ConcatShape:
		sizes, ok = slices.Concat(operands...), true
	case op.Def == tosa.Dim:
		sizes, ok = run(operands[0], int64(tosa.Axis(op)), 1)
	case op.Def == tosa.SliceShape && len(operands[1]) == 1 && len(operands[2]) == 1:
		if operands[1][0] == ir.Dynamic {
			return slices.Repeat([]int64{ir.Dynamic}, rank), true
		}
		sizes, ok = run(operands[0], operands[1][0], tosa.FirstStatic(operands[2][0], int64(rank)))
	case kernel != nil:
		others := operands[len(operands)-1]
		sizes, ok = slices.Clone(operands[0]), len(operands[0]) == len(others)
		for i := 0; ok && i < len(sizes); i++ {
			if sizes[i] == ir.Dynamic || others[i] == ir.Dynamic {
				sizes[i] = ir.Dynamic
			} else {
				sizes[i], ok = kernel(sizes[i], others[i])
			}
		}
	}
	return sizes, ok && len(sizes) == rank
}

func run(sizes []int64, start, length int64) ([]int64, bool) {
	if start < 0 || length < 0 || length > int64(len(sizes))-start {
		return nil, false
	}
	return sizes[start : start+length], true
}
