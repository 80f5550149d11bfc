package dot_test

import (
	"math/rand/v2"
	"testing"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// The sizes cross the edges of tiles and blocks, and the largest are spread over the cores.
func TestEqualsThePlainLoopBitForBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		elem := []*ir.Type{ir.I32, ir.F32, ir.F16, ir.F64}[trial%4].Scalar()
		batches, rows, columns, terms := 1+random.IntN(2), 1+random.IntN(40), 1+random.IntN(11), 1+random.IntN(300)
		shape := []int{batches, rows, columns, terms}
		draw := func(sizes ...int) interp.View {
			return inputs.Fill(interp.NewTensor(elem, sizes...), inputs.Ordinary, random).Broadcast(shape)
		}
		sum, a, b := draw(batches, rows, columns, 1), draw(batches, rows, 1, terms), draw(batches, 1, columns, terms)
		want, types := interp.NewTensor(elem, sum.Tensor.Shape...), scalar.Same(elem)
		copy(want.Bytes(), sum.Tensor.Bytes())
		for point := range interp.Count(shape) {
			product, _ := scalar.Mul(types, a.Tensor.At(a.Position(point)), b.Tensor.At(b.Position(point)), 0)
			total, _ := scalar.Add(types, want.At(sum.Position(point)), product, 0)
			want.Set(sum.Position(point), total)
		}
		step := interp.NewMachine(nil, interp.DefaultLimits).Step(nil)
		if !dot.Accumulate(step, sum, dot.Factor{View: a}, dot.Factor{View: b}) || !sum.Tensor.Identical(want) {
			t.Errorf("trial %d, shape %v: %v", trial, shape, interp.Compare(sum.Tensor, want, interp.Tolerance{}))
		}
	}
}
