package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The reductions, which leave their axis with size 1.
var (
	ReduceAll     = reduction("reduce_all", 49, onBooleans, computes(Exact, smooth, bySign))
	ReduceAny     = reduction("reduce_any", 50, onBooleans, computes(Exact, smooth, bySign))
	ReduceMax     = reduction("reduce_max", 51, onExtremes, picks(EitherZero, bySign), nanModeAttr)
	ReduceMin     = reduction("reduce_min", 52, onExtremes, picks(EitherZero, bySign), nanModeAttr)
	ReduceProduct = reduction("reduce_product", 53, onReals, computes(Product, smooth, bySign))
	ReduceSum     = reduction("reduce_sum", 54, onNumbers, computes(LongSum, smooth, signBlind))
)

var onExtremes = []Row{ints, floats, int64s, bf16s}

func reduction(name string, number int, types []Row, numerics Numerics, others ...ir.AttrSlot) *ir.OpDef {
	attrs := append([]ir.AttrSlot{axisAttr}, others...)
	return pure(name, ir.OpDef{
		Operands: ir.Slots(tensorAtLeast1D, "input"),
		Attrs:    attrs,
		Results:  output(tensorAtLeast1D),
	}, Operator{
		Since:    always,
		Family:   Reducing,
		Types:    typed("AA", types...),
		shape:    reducedShape,
		Rules:    reductionRules,
		Numerics: numerics,
		Level:    RankOfAll,
		Wire:     inSlotOrder(number, attrs),
	})
}

// ArgMax finds the index of the first greatest element along an axis.
var ArgMax = locating("argmax", 1, always, 0)

// ArgMin finds the index of the first least element along an axis.
var ArgMin = locating("argmin", 101, 24, Draft)

func locating(name string, number, since int, needs Features) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(tensorAtLeast1D, "input"),
		Attrs:    []ir.AttrSlot{axisAttr, nanModeAttr},
		Results:  output(anyTensor),
	}, Operator{
		Since:  since,
		Family: Locating,
		Types: typed("AB",
			Row{ProInt, "i8,i32"}, Row{ProFP, "f16,i32 f32,i32"}, Row{ExtInt16, "i16,i32"},
			Row{ExtInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
			Row{ExtFP8E4M3, "fp8e4m3,i32"}, Row{ExtFP8E5M2, "fp8e5m2,i32"}, Row{ExtBF16, "bf16,i32"},
			Row{ExtFP8E4M3 | ExtInt64, "fp8e4m3,i64"}, Row{ExtFP8E5M2 | ExtInt64, "fp8e5m2,i64"},
			Row{ExtBF16 | ExtInt64, "bf16,i64"}).needing(needs),
		shape:    argMaxShape,
		Rules:    argMaxRules,
		Numerics: computes(Exact, Always, bySign),
		Level:    RankOfAll,
		Wire:     Wire{number, "axis nan_mode"},
	})
}

// Reduction is a view of an operator that is Reducing or Locating.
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
	Since:      always,
	Parameters: 2,
	Types: typed("ABABC",
		Row{ProInt, "i8,i8,i32"}, Row{ProFP, "f16,f16,f16 f16,f16,f32 f32,f32,f32"}, Row{ExtInt16, "i16,i16,i48"},
		Row{ExtFP8E4M3, "fp8e4m3,fp8e4m3,f16"}, Row{ExtFP8E4M3 | Draft, "fp8e4m3,fp8e4m3,f32"},
		Row{ExtFP8E5M2, "fp8e5m2,fp8e5m2,f16"}, Row{ExtFP8E5M2 | Draft, "fp8e5m2,fp8e5m2,f32"},
		Row{ExtFP8E4M3 | ExtFP8E5M2 | Draft,
			"fp8e4m3,fp8e5m2,f16 fp8e4m3,fp8e5m2,f32 fp8e5m2,fp8e4m3,f16 fp8e5m2,fp8e4m3,f32"},
		Row{ExtBF16, "bf16,bf16,f32"}),
	shape:    matMulShape,
	Rules:    matMulRules("NCW"),
	Numerics: computes(LongSum, smooth, bySign),
	Level:    OnlySizes,
	Wire:     Wire{7, ""},
})

// MatMulT multiplies batches of matrices, the second transposed: NHC by DWC gives NHW, where D is N or 1.
// MatMulOp is its view.
var MatMulT = pure("matmul_t", ir.OpDef{
	Operands: append(ir.Slots(tensor3D, "a", "b"), ir.Slots(zeroPointTensor, "a_zp", "b_zp")...),
	Results:  output(tensor3D),
}, Operator{
	Since:      23,
	Parameters: 2,
	Types: typed("ABabC", Row{ProInt, "i8,i8,i32"}, Row{ExtInt16, "i16,i16,i48"}, Row{ProFP, "f16,f16,f16"},
		Row{ProFP | deduced, "f16|f32|" + narrowFactors + ",f16|f32|" + narrowFactors + ",f32"},
		Row{deduced, narrowFactors + ",f16|" + narrowFactors + ",bf16 f16," + narrowFactors + ",bf16"}).needing(Draft),
	shape:    transposedMatMulShape,
	Rules:    matMulRules("DWC"),
	Numerics: computes(LongSum, smooth, bySign),
	Level:    RankOfAll,
	Wire:     Wire{100, ""},
})

const narrowFactors = "fp8e4m3|fp8e5m2|bf16|bs32"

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
	q.reportAlways(named.ShareBatches())
	return named.Shape("NHW")
}

// FFT2D is the Fourier transform of a batch of complex images.
var FFT2D = pure("fft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real", "input_imag"),
	Attrs:      []ir.AttrSlot{boolAttr("inverse"), localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
}, Operator{
	Since:    17,
	Types:    typed("AAAA", Row{ExtFFT, "f32"}),
	shape:    spectrumShape,
	Rules:    fftRules,
	Numerics: computes(Fourier, smooth, bySign),
	Level:    Spectrum,
	Wire:     Wire{6, "inverse local_bound"},
})

// RFFT2D is the Fourier transform of a batch of real images, without its redundant half.
var RFFT2D = pure("rfft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real"),
	Attrs:      []ir.AttrSlot{localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
}, Operator{
	Since:    16,
	Types:    typed("AAA", Row{ExtFFT, "f32"}),
	shape:    halfSpectrumShape,
	Rules:    rfftRules,
	Numerics: computes(Fourier, smooth, bySign),
	Level:    Spectrum,
	Wire:     Wire{9, "local_bound"},
})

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
		q.reportSinceV1(ImageAxes[i].CheckPowerOfTwo(sizes[i+1]))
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
