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

// ComputeShape returns the sizes that an operation on shapes gives, and whether they are defined.
// It takes the numbers in each operand or, for a Dim, the sizes of its tensor.
func ComputeShape(op *ir.Op, operands [][]int64) (sizes []int64, ok bool) {
	switch kernel := sizeKernels[op.Def]; {
	case op.Def == tosa.ConcatShape:
		sizes, ok = slices.Concat(operands...), true
	case op.Def == tosa.Dim:
		sizes, ok = run(operands[0], int64(tosa.Axis(op)), 1)
	case op.Def == tosa.SliceShape && len(operands[1]) == 1 && len(operands[2]) == 1:
		sizes, ok = run(operands[0], operands[1][0], operands[2][0])
	case kernel != nil:
		sizes, ok = slices.Clone(operands[0]), len(operands[0]) == len(operands[len(operands)-1])
		for i := 0; ok && i < len(sizes); i++ {
			sizes[i], ok = kernel(sizes[i], operands[len(operands)-1][i])
		}
	}
	return sizes, ok && len(sizes) == tosa.ShapeRank(op.Type()) && !slices.Contains(sizes, ir.Dynamic)
}

func run(sizes []int64, start, length int64) ([]int64, bool) {
	if start < 0 || length < 0 || length > int64(len(sizes))-start {
		return nil, false
	}
	return sizes[start : start+length], true
}

// FoldShape is ComputeShape for the operands of op, if those are constants or of static size.
func FoldShape(op *ir.Op) ([]int64, bool) {
	operands := make([][]int64, op.NumOperands())
	for i, v := range op.Operands().Values() {
		known := true
		switch elements := v.Constant().Elements(); {
		case op.Def == tosa.Dim:
			operands[i] = v.Type().Shape()
		case elements != nil && v.Type().IsTensor() && elements.Len() == 1:
			operands[i] = elements.Ints()
		default:
			operands[i], known = tosa.ShapeValues(v)
		}
		if !known {
			return nil, false
		}
	}
	return ComputeShape(op, operands)
}
