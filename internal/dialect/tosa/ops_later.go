package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// What TOSA 1.1 has gained since LLVM 22.

// later is the Since of an operator that LLVM 22 lacks.
const later = 23

// MatMulT multiplies batches of matrices, the second transposed: NHC by DWC gives NHW, where D is N or 1. MatMulOp is its view.
var MatMulT = pure("matmul_t", ir.OpDef{
	Operands: append(ir.Slots(tensor3D, "a", "b"), ir.Slots(zeroPointTensor, "a_zp", "b_zp")...),
	Results:  output(tensor3D),
	Rules:    matMulRules,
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

// RowGather is a Gather that reads row_count rows from each index on: values NKC at indices NW gives N(W×row_count)C.
var RowGather = pure("row_gather", ir.OpDef{
	Operands: []ir.Slot{{Name: "values", Type: tensor3D}, {Name: "indices", Type: indexTensor2D}, {Name: "row_count", Type: scalarI32Tensor}},
	Results:  output(tensor3D),
	Rules:    rules(keepsInputType),
}, Operator{
	Since: later, Parameters: 1, shape: rowGatherShape,
	Types: typed("ABA", slices.Concat(
		[]Row{{AllProfiles, "i1,i32 i8,i32 i16,i32 i32,i32"}, {ExtInt64, "i1,i64 i64,i32"}}, indexed[1:])...).needing(Draft),
})

// RowCount returns the number of rows that a RowGather reads from each index on.
func (x Indexing) RowCount() *ir.Value { return x.Operand(2) }

var windowOperands = append(ir.Slots(shapeOfRank(2), "kernel", "stride"), ir.Slot{Name: "pad", Type: shapeOfRank(4)})

// AvgPool2DAdaptive is an AvgPool2D whose kernel, stride and padding are shapes.
var AvgPool2DAdaptive = pure("avg_pool2d_adaptive", ir.OpDef{
	Operands: slices.Concat(ir.Slots(tensor4D, "input"), ir.Slots(zeroPointTensor, "input_zp", "output_zp"), windowOperands),
	Attrs:    []ir.AttrSlot{accTypeAttr},
	Results:  output(tensor4D),
	Rules:    append(rules(resolvableShapes), averageRules...),
}, Operator{Since: later, Parameters: 5, shape: averageShape, Types: typed("AAABA", averaged...).needing(Draft)})

// MaxPool2DAdaptive is a MaxPool2D whose kernel, stride and padding are shapes.
var MaxPool2DAdaptive = pure("max_pool2d_adaptive", ir.OpDef{
	Operands: append(ir.Slots(tensor4D, "input"), windowOperands...),
	Attrs:    []ir.AttrSlot{nanModeAttr},
	Results:  output(tensor4D),
	Rules:    rules(resolvableShapes, keepsInputType),
}, Operator{Since: later, shape: poolShape, Types: typed("AA", maximized...).needing(Draft)})

// IsAdaptive reports whether the kernel, stride and padding are operands, and not attributes.
func (p Pool) IsAdaptive() bool { return IsShapeType(typeAt(p.Op, p.NumOperands()-1)) }

// WindowOperands returns the kernel, the stride and the padding of an adaptive pool.
func (p Pool) WindowOperands() (kernel, stride, pad *ir.Value) {
	first := p.NumOperands() - len(windowOperands)
	return p.Operand(first), p.Operand(first + 1), p.Operand(first + 2)
}

// InputUnsignedAttr is the flag with which a Cast reads its integers as unsigned. It has no slot,
// because the properties of a Cast must stay those that LLVM 22 reads and writes.
const InputUnsignedAttr = "input_unsigned"

// CastsUnsigned reports whether op is a Cast that reads its input as unsigned, whatever the type says.
func CastsUnsigned(op *ir.Op) bool {
	return op.Discardable().Get(InputUnsignedAttr) == ir.True && op.Name() == "tosa.cast"
}
