package tosa

import "tosa-opt/internal/ir"

// The reductions, which leave their axis with size 1.
var (
	ReduceAll     = reduction("reduce_all")
	ReduceAny     = reduction("reduce_any")
	ReduceMax     = reduction("reduce_max", nanModeAttr)
	ReduceMin     = reduction("reduce_min", nanModeAttr)
	ReduceProduct = reduction("reduce_product")
	ReduceSum     = reduction("reduce_sum")

	Reductions = []*ir.OpDef{ReduceAll, ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum}
)

func reduction(name string, attrs ...ir.AttrSlot) *ir.OpDef {
	return pure(name, ir.OpDef{
		Operands: ir.Slots(tensorAtLeast1D, "input"),
		Attrs:    append([]ir.AttrSlot{axisAttr}, attrs...),
		Results:  output(tensorAtLeast1D),
		Rules:    reductionRules,
	})
}

// ArgMax finds the index of the greatest element along an axis, and drops that axis.
var ArgMax = pure("argmax", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input"),
	Attrs:    []ir.AttrSlot{axisAttr, nanModeAttr},
	Results:  output(anyTensor),
	Rules:    argMaxRules,
})

// MatMul multiplies batches of matrices: NHC by NCW gives NHW.
var MatMul = pure("matmul", ir.OpDef{
	Operands: append(ir.Slots(tensor3D, "a", "b"), ir.Slots(zeroPointTensor, "a_zp", "b_zp")...),
	Results:  output(tensor3D),
	Rules:    matMulRules,
})

// MatMulTBlockScaled multiplies block-scaled matrices, the second transposed: NHC by NWC gives NHW.
var MatMulTBlockScaled = pure("matmul_t_block_scaled", ir.OpDef{
	Operands: []ir.Slot{
		{Name: "a_data", Type: mxData3D}, {Name: "a_scale", Type: mxScale3D},
		{Name: "b_data", Type: mxData3D}, {Name: "b_scale", Type: mxScale3D},
	},
	Attrs:   []ir.AttrSlot{blockSizeAttr},
	Results: ir.Slots(tensor3D, "output_data"),
	Rules:   matMulBlockScaledRules,
})

// FFT2D is the Fourier transform of a batch of complex images.
var FFT2D = pure("fft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real", "input_imag"),
	Attrs:      []ir.AttrSlot{boolAttr("inverse"), localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
	Rules:      fftRules,
})

// RFFT2D is the Fourier transform of a batch of real images, without its redundant half.
var RFFT2D = pure("rfft2d", ir.OpDef{
	Operands:   ir.Slots(tensor3D, "input_real"),
	Attrs:      []ir.AttrSlot{localBoundAttr},
	Results:    ir.Slots(tensor3D, "output_real", "output_imag"),
	ResultName: ir.SlotName,
	Rules:      rfftRules,
})

// Reduction is a view of one of Reductions, or of an ArgMax.
type Reduction struct{ *ir.Op }

// Input returns the tensor to reduce.
func (r Reduction) Input() *ir.Value { return r.Operand(0) }

// Axis returns the axis whose elements are combined.
func (r Reduction) Axis() int { return Axis(r.Op) }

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

// FFTOp is a view of an FFT2D.
type FFTOp struct{ *ir.Op }

// Real returns the real part of the input.
func (f FFTOp) Real() *ir.Value { return f.Operand(0) }

// Imag returns the imaginary part of the input.
func (f FFTOp) Imag() *ir.Value { return f.Operand(1) }

// Inverse reports whether the transform runs backwards, which it does without scaling.
func (f FFTOp) Inverse() bool { return f.Attr(0).Bool() }
