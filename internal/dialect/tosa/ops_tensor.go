package tosa

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// The reductions, which leave their axis with size 1.
var (
	ReduceAll     = reduction("reduce_all", onBooleans)
	ReduceAny     = reduction("reduce_any", onBooleans)
	ReduceMax     = reduction("reduce_max", onExtremes, nanModeAttr)
	ReduceMin     = reduction("reduce_min", onExtremes, nanModeAttr)
	ReduceProduct = reduction("reduce_product", onReals)
	ReduceSum     = reduction("reduce_sum", onNumbers)
)

var onExtremes = []Row{ints, floats, int64s, bf16s}

func reduction(name string, types []Row, attrs ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(tensorAtLeast1D, "input"),
		Attrs:    append([]ir.AttrSlot{axisAttr}, attrs...),
		Results:  output(tensorAtLeast1D),
	}, Operator{Family: Reducing, shape: reducedShape, Types: typed("AA", types...)})
}

// ArgMax finds the index of the greatest element along an axis, and drops that axis.
var ArgMax = pure("argmax", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input"),
	Attrs:    []ir.AttrSlot{axisAttr, nanModeAttr},
	Results:  output(anyTensor),
}, Operator{
	shape: argMaxShape,
	Types: typed("AB",
		Row{ProInt, "i8,i32"}, Row{ProFP, "f16,i32 f32,i32"}, Row{ExtInt16, "i16,i32"},
		Row{ExtInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
		Row{ExtFP8E4M3, "fp8e4m3,i32"}, Row{ExtFP8E5M2, "fp8e5m2,i32"}, Row{ExtBF16, "bf16,i32"},
		Row{ExtFP8E4M3 | ExtInt64, "fp8e4m3,i64"}, Row{ExtFP8E5M2 | ExtInt64, "fp8e5m2,i64"}, Row{ExtBF16 | ExtInt64, "bf16,i64"}),
})

// Reduction is a view of an operator that is Reducing, or of an ArgMax.
type Reduction struct{ *ir.Op }

// Input returns the tensor to reduce.
func (r Reduction) Input() *ir.Value { return r.Operand(0) }

// Axis returns the axis whose elements are combined.
func (r Reduction) Axis() int { return Axis(r.Op) }

func reducedShape(q *query) Shape {
	sizes, axis := q.inputAndAxis()
	if sizes != nil {
		sizes[axis] = 1
	}
	return sizes
}

func argMaxShape(q *query) Shape {
	sizes, axis := q.inputAndAxis()
	if sizes == nil {
		return nil
	}
	return slices.Delete(sizes, axis, axis+1)
}

// MatMul multiplies batches of matrices: NHC by NCW gives NHW.
var MatMul = pure("matmul", ir.OpDef{
	Operands: append(ir.Slots(tensor3D, "a", "b"), ir.Slots(zeroPointTensor, "a_zp", "b_zp")...),
	Results:  output(tensor3D),
}, Operator{
	Parameters: 2, shape: matMulShape,
	Types: typed("ABABC",
		Row{ProInt, "i8,i8,i32"}, Row{ProFP, "f16,f16,f16 f16,f16,f32 f32,f32,f32"}, Row{ExtInt16, "i16,i16,i48"},
		Row{ExtFP8E4M3, "fp8e4m3,fp8e4m3,f16"}, Row{ExtFP8E4M3 | Draft, "fp8e4m3,fp8e4m3,f32"},
		Row{ExtFP8E5M2, "fp8e5m2,fp8e5m2,f16"}, Row{ExtFP8E5M2 | Draft, "fp8e5m2,fp8e5m2,f32"},
		Row{ExtFP8E4M3 | ExtFP8E5M2 | Draft, "fp8e4m3,fp8e5m2,f16 fp8e4m3,fp8e5m2,f32 fp8e5m2,fp8e4m3,f16 fp8e5m2,fp8e4m3,f32"},
		Row{ExtBF16, "bf16,bf16,f32"}),
})

// MatMulT multiplies batches of matrices, the second transposed: NHC by DWC gives NHW, where D is N or 1. MatMulOp is its view.
var MatMulT = pure("matmul_t", ir.OpDef{
	Operands: append(ir.Slots(tensor3D, "a", "b"), ir.Slots(zeroPointTensor, "a_zp", "b_zp")...),
	Results:  output(tensor3D),
}, Operator{
	Since: later, Parameters: 2, shape: transposedMatMulShape,
	Types: typed("ABABC",
		Row{ProInt, "i8,i8,i32"}, Row{ExtInt16, "i16,i16,i48"},
		Row{ProFP, "f16,f16,f16 f16,f16,f32 f32,f32,f32 f16,f32,f32 f32,f16,f32"},
		Row{ExtBF16, "bf16,bf16,f32 bf16,bf16,bf16 " + eitherOrder("bf16", "f16,f32 f32,f32 f16,bf16")},
		Row{ExtFP8E4M3, "fp8e4m3,fp8e4m3,f32 " + eitherOrder("fp8e4m3", "f16,f32 f32,f32")},
		Row{ExtFP8E5M2, "fp8e5m2,fp8e5m2,f32 " + eitherOrder("fp8e5m2", "f16,f32 f32,f32")},
		Row{ExtFP8E4M3 | ExtFP8E5M2, eitherOrder("fp8e4m3", "fp8e5m2,f32")},
		Row{ExtFP8E4M3 | ExtBF16, "fp8e4m3,fp8e4m3,bf16 " + eitherOrder("fp8e4m3", "bf16,f32 bf16,bf16 f16,bf16")},
		Row{ExtFP8E5M2 | ExtBF16, "fp8e5m2,fp8e5m2,bf16 " + eitherOrder("fp8e5m2", "bf16,f32 bf16,bf16 f16,bf16")},
		Row{ExtFP8E4M3 | ExtFP8E5M2 | ExtBF16, eitherOrder("fp8e4m3", "fp8e5m2,bf16")}).needing(Draft),
})

// eitherOrder returns two choices for each pair of a second factor and a result: one with the first factor in front, and one with it behind.
func eitherOrder(first, pairs string) string {
	var choices strings.Builder
	for pair := range strings.FieldsSeq(pairs) {
		second, result, _ := strings.Cut(pair, ",")
		choices.WriteString(first + "," + pair + " " + second + "," + first + "," + result + " ")
	}
	return choices.String()
}

// MatMulOp is a view of a MatMul.
type MatMulOp struct{ *ir.Op }

// A returns the left matrices.
func (m MatMulOp) A() *ir.Value { return m.Operand(0) }

// B returns the right matrices.
func (m MatMulOp) B() *ir.Value { return m.Operand(1) }

// AZP returns the zero point of A.
func (m MatMulOp) AZP() *ir.Value { return m.Operand(2) }

// BZP returns the zero point of B.
func (m MatMulOp) BZP() *ir.Value { return m.Operand(3) }

func matMulShape(q *query) Shape {
	named := q.laidOut("NHC", "NCW")
	q.zeroPoints(2)
	return named.Shape("NHW")
}

func transposedMatMulShape(q *query) Shape {
	named := q.laidOut("NHC", "DWC")
	q.zeroPoints(2)
	q.failIf(named.ShareBatches())
	return named.Shape("NHW")
}

// FFT2D is the Fourier transform of a batch of complex images.
var FFT2D = pure("fft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real", "input_imag"),
	Attrs:      []ir.AttrSlot{boolAttr("inverse"), localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
}, Operator{Since: 17, shape: spectrumShape, Types: typed("AAAA", Row{ExtFFT, "f32"})})

// RFFT2D is the Fourier transform of a batch of real images, without its redundant half.
var RFFT2D = pure("rfft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real"),
	Attrs:      []ir.AttrSlot{localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
}, Operator{Since: 16, shape: halfSpectrumShape, Types: typed("AAA", Row{ExtFFT, "f32"})})

// FFTOp is a view of an FFT2D.
type FFTOp struct{ *ir.Op }

// Real returns the real part of the input.
func (f FFTOp) Real() *ir.Value { return f.Operand(0) }

// Imag returns the imaginary part of the input.
func (f FFTOp) Imag() *ir.Value { return f.Operand(1) }

// Inverse reports whether the transform runs backwards, which it does without scaling.
func (f FFTOp) Inverse() bool { return f.Attr(0).Bool() }

func spectrumShape(q *query) Shape {
	named := q.laidOut([]string{"NHW", "NHW"}[:q.NumOperands()]...)
	sizes := named.Shape("NHW")
	for i := range ImageAxes {
		q.forbidIf(ImageAxes[i].CheckPowerOfTwo(sizes[i+1]))
	}
	return sizes
}

func halfSpectrumShape(q *query) Shape {
	sizes := spectrumShape(q)
	if last := len(sizes) - 1; sizes[last] != ir.Dynamic {
		sizes[last] = sizes[last]/2 + 1
	}
	return sizes
}
