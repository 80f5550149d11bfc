package dot_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/dot"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

var i8, ui8, i32 = ir.I8.Scalar(), scalar.Type{Width: 8, Unsigned: true}, ir.I32.Scalar()

func newStep() *interp.Step { return interp.NewMachine(nil, interp.DefaultLimits).Step(nil) }

// plainLoop is the definition of dot.Accumulate.
func plainLoop(sum interp.View, a, b dot.Factor) {
	elem := sum.Tensor.Elem
	multiply, add := scalar.MulF, scalar.AddF
	if !elem.IsFloat() {
		multiply, add = scalar.MulI, scalar.AddI
	}
	at := func(f dot.Factor, point int) uint64 {
		if elem.IsFloat() {
			return elem.FromFloat(f.Tensor.Number(f.Position(point)))
		}
		return elem.FromInt(int64(f.Tensor.Int(f.Position(point)) - f.ZeroPoint))
	}
	for point := range interp.Count(sum.Shape) {
		product, _ := multiply(scalar.Same(elem), at(a, point), at(b, point), 0)
		total, _ := add(scalar.Same(elem), sum.Tensor.At(sum.Position(point)), product, 0)
		sum.Tensor.Set(sum.Position(point), total)
	}
}

// Each operand has its axes in any order. The sizes cross the edges of tiles, panels and blocks, and the largest are
// spread over the cores.
func TestEqualsThePlainLoopBitForBit(t *testing.T) {
	const batches, rows, columns, terms = 0, 1, 2, 3
	f16, f32, f64 := ir.F16.Scalar(), ir.F32.Scalar(), ir.F64.Scalar()
	types := [][3]scalar.Type{{i32, i8, i8}, {f32, f32, f32}, {i32, ui8, i8}, {f32, f16, f16},
		{i32, i32, i32}, {f16, f16, f16}, {f64, f64, f64}}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 168 {
		shape := []int{1 + random.IntN(3), 1 + random.IntN(8), 1 + random.IntN(4), 1 + random.IntN(5)}
		shape[random.IntN(4)] = 1 + random.IntN(70)
		if trial%3 == 0 {
			shape[[]int{rows, terms}[trial%2]] = 500 + random.IntN(100)
			shape[batches] = min(shape[batches], 17)
		}
		draw := func(elem scalar.Type, axes ...int) dot.Factor {
			random.Shuffle(len(axes), func(i, j int) { axes[i], axes[j] = axes[j], axes[i] })
			whole := inputs.Fill(interp.NewTensor(elem, interp.RowMajor(shape).Axes(axes).Shape...),
				inputs.Ordinary, random).View()
			f := dot.Factor{
				View: interp.View{
					Tensor: whole.Tensor, Layout: interp.Layout{Shape: shape, Strides: make([]int, len(shape))},
				},
			}
			for i, axis := range axes {
				f.Strides[axis] = whole.Strides[i]
			}
			if f.Strides[terms] != 0 &&
				random.IntN(4) == 0 { // mirrored, as the weights of a transposed convolution are
				f.Offset, f.Strides[terms] = (shape[terms]-1)*f.Strides[terms], -f.Strides[terms]
			}
			if !elem.IsFloat() {
				f.ZeroPoint = int(elem.Int(random.Uint64N(256)))
			}
			return f
		}
		elems := types[trial%len(types)]
		start := draw(elems[0], batches, rows, columns).View
		a := draw(elems[1], batches, rows, terms)
		b := draw(elems[2], batches, columns, terms)
		fresh := func() interp.View {
			return interp.View{
				Tensor: interp.FromBytes(elems[0], start.Tensor.Shape, slices.Clone(start.Tensor.Bytes())),
				Layout: start.Layout,
			}
		}
		want := fresh()
		plainLoop(want, a, b)
		for level := range simd.Levels {
			got := fresh()
			dot.Accumulate(newStep(), got, a, b)
			if !got.Tensor.Identical(want.Tensor) {
				t.Errorf("%s, trial %d, shape %v: %v", level, trial, shape,
					interp.Compare(got.Tensor, want.Tensor, interp.Tolerance{}))
			}
		}
	}
}

func TestOverflowIsFoundAtItsEdges(t *testing.T) {
	const columns, terms = 20, 3
	shape := []int{columns, terms}
	factor := func(element int64, zeroPoint int, sizes ...int) dot.Factor {
		return dot.Factor{
			View: interp.NewTensor(i8, sizes...).Fill(i8.FromInt(element)).Broadcast(shape), ZeroPoint: zeroPoint,
		}
	}
	greatest := factor(127, -128, 1, terms)
	least := factor(-128, 127, 1, terms)
	weights := factor(127, -128, columns, terms)
	const reach = terms * 255 * 255
	for _, c := range []struct {
		a     dot.Factor
		start int64
		fits  bool
	}{
		{greatest, math.MaxInt32 - reach, true}, {greatest, math.MaxInt32 - reach + 1, false},
		{least, math.MinInt32 + reach, true}, {least, math.MinInt32 + reach - 1, false},
		{least, math.MaxInt32, true},
	} {
		for level := range simd.Levels {
			start := interp.NewTensor(i32, columns, 1)
			start.Set(columns-1, i32.FromInt(c.start))
			if fits := dot.AccumulateExactly(newStep(), newStep().Clone(start).Broadcast(shape),
				start, c.a, weights); fits != c.fits {
				t.Errorf("%s, from %d: it fits is %t", level, c.start, fits)
			}
		}
	}
}
