package tonamed

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

func lowerMatMul(l lowering) (*ir.Value, error) {
	matmul := tosa.MatMulOp{Op: l.op}
	if err := requireSummable(l.result.Elem(), matmul.A(), matmul.B()); err != nil {
		return nil, err
	}
	a, b := l.factor(matmul.A(), matmul.AZP()), l.factor(matmul.B(), matmul.BZP())
	sizeGivers := [...]factor{a, a, b} // of the batches, the rows and the columns
	sizes := emit.SizesFor(l.result, func(axis int) *ir.Value { return l.Dim(sizeGivers[axis].Value, axis) })
	zero := arith.NewZero(l.Builder, l.result.Elem())
	sums := l.Fill(zero, l.Empty(l.result, sizes...))
	return l.contract(contraction{linalg.BatchMatmul, linalg.QuantizedBatchMatmul}, a, b, sums), nil
}
