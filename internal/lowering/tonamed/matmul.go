package tonamed

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/lowering/emit"
)

func lowerMatMul(l lowering) (*ir.Value, error) {
	matmul := tosa.MatMulOp{Op: l.op}
	if err := requireSummable(l.result.Elem(), matmul.A(), matmul.B()); err != nil {
		return nil, err
	}
	a, b := l.factor(matmul.A(), matmul.AZP()), l.factor(matmul.B(), matmul.BZP())
	return l.multiply(a, b), nil
}

// lowerMatMulT turns the second factor, and gives it a matrix for each batch.
func lowerMatMulT(l lowering) (*ir.Value, error) {
	matmul := tosa.MatMulOp{Op: l.op}
	if err := requireSummable(l.result.Elem(), matmul.A(), matmul.B()); err != nil {
		return nil, err
	}
	if broken := tosa.Check(l.op, tosa.FromTypes{}, tosa.OfSpecification); broken != nil {
		return nil, broken
	}
	a, b := l.factor(matmul.A(), matmul.AZP()), l.factor(matmul.B(), matmul.BZP())
	rows, sizes := b.Value, tensor.SizesOf(l.Builder, b.Value)
	matrices := sizes[0]
	turned := tensor.NewEmptyOf(l.Builder, tensor.Sizes{tensor.SizeAt(l.Builder, a.Value, 0), sizes[2], sizes[1]},
		rows.Type().Elem())
	switch matrices.N {
	case 1:
		b.Value = l.Copy(rows, ir.Map(3, 0, affine.Const(0), affine.Dim(2), affine.Dim(1)), turned)
	case ir.Dynamic: // there may turn out to be one matrix, which no map can say
		b.Value = l.Pointwise(nil, nil, turned, func([]*ir.Value) *ir.Value {
			return l.Extract(rows, l.Op(arith.RemUI, l.Counter(0), matrices.Value), l.Counter(2), l.Counter(1))
		})
	default:
		b.Value = l.Copy(rows, ir.ProjectionMap(3, 0, 2, 1), turned)
	}
	elem := l.result.Elem()
	if elem != ir.BF16 || a.Type().Elem() != ir.F16 && b.Type().Elem() != ir.F16 {
		return l.multiply(a, b), nil
	}
	l.result = l.result.WithElem(ir.F32) // linalg has no cast between floats of one width
	return tosa.NewCast(l.Builder, l.multiply(a, b), elem), nil
}

func (l lowering) multiply(a, b factor) *ir.Value {
	sizeGivers := [...]factor{a, a, b} // of the batches, the rows and the columns
	sizes := emit.SizesFor(l.result, func(axis int) *ir.Value { return l.Dim(sizeGivers[axis].Value, axis) })
	zero := arith.NewZero(l.Builder, l.result.Elem())
	sums := l.Fill(zero, l.Empty(l.result, sizes...))
	return l.contract(contraction{linalg.BatchMatmul, linalg.QuantizedBatchMatmul}, a, b, sums)
}
