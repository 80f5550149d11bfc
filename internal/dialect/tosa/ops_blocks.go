package tosa

import (
	"math"

	"tosa-opt/internal/ir"
)

// CastFromBlockScaled multiplies each block of the last axis by its scale.
var CastFromBlockScaled = pure("cast_from_block_scaled", ir.OpDef{
	Operands: []ir.Slot{{Name: "input_data", Type: mxDataAtLeast1D}, {Name: "input_scale", Type: mxScaleAtLeast1D}},
	Attrs:    []ir.AttrSlot{blockSizeAttr},
	Results:  ir.Slots(tensorAtLeast1D, "output_data"),
}, Operator{
	Since: 22,
	Types: typed("ACB", Row{ExtBF16 | ExtMXFP, narrowTypes + ",bf16,fp8e8m0"},
		Row{ExtMXFP, narrowTypes + ",f32,fp8e8m0"}).needing(ProFP),
	shape:    fromBlockScaledShape,
	Rules:    fromBlockScaledRules,
	Numerics: computes(Exact, smooth, bySign),
	Level:    RankOfAll,
	Wire:     Wire{77, "block_size"},
})

// CastToBlockScaled splits each block of the last axis into a scale and narrow elements.
var CastToBlockScaled = pure("cast_to_block_scaled", ir.OpDef{
	Operands:   ir.Slots(tensorAtLeast1D, "input_data"),
	Attrs:      []ir.AttrSlot{blockSizeAttr},
	Results:    []ir.Slot{{Name: "output_data", Type: mxDataAtLeast1D}, {Name: "output_scale", Type: mxScaleAtLeast1D}},
	ResultName: ir.SlotName,
}, Operator{
	Since: 22,
	Types: typed("BAC", Row{ExtMXFP, "fp4e2m1,bf16,fp8e8m0 " + narrowTypes + ",f32,fp8e8m0"},
		Row{ExtBF16 | ExtMXFP, narrowTypes + ",bf16,fp8e8m0"}).needing(ProFP),
	shape:    toBlockScaledShape,
	Rules:    toBlockScaledRules,
	Numerics: computes(Exact, smooth, bySign),
	Level:    RankOfAll,
	Wire:     Wire{78, "block_size"},
})

// MatMulTBlockScaled multiplies block-scaled matrices, the second transposed: NHC by NWC gives NHW.
var MatMulTBlockScaled = pure("matmul_t_block_scaled", ir.OpDef{
	Operands: []ir.Slot{
		{Name: "a_data", Type: mxData3D}, {Name: "a_scale", Type: mxScale3D},
		{Name: "b_data", Type: mxData3D}, {Name: "b_scale", Type: mxScale3D},
	},
	Attrs:   []ir.AttrSlot{blockSizeAttr},
	Results: ir.Slots(tensor3D, "output_data"),
}, Operator{
	Since:    22,
	Types:    typed("ACACB", Row{ExtMXFP, narrowTypes + ",f32,fp8e8m0"}).needing(ProFP),
	shape:    blockScaledMatMulShape,
	Rules:    matMulBlockScaledRules,
	Numerics: computes(BlockSum, smooth, bySign),
	Level:    OnlySizes,
	Wire:     Wire{76, "block_size"},
})

// BlockLength is the number of elements that share a scale under BLOCK_SIZE_32, the only size with scales.
const BlockLength = 32

// MaxScaleExponent bounds the scale of a block, which is a power of two from -127 to 127.
const MaxScaleExponent = 127

// BlockLimit returns the magnitude from which a narrow type of a block-scaled tensor overflows, half a step above its
// largest number. It also reports whether that magnitude itself still rounds down, as it does if the largest
// number is even.
func BlockLimit(narrow *ir.Type) (limit float64, inclusive bool) {
	if narrow == MXInt8 {
		return (math.MaxInt8 + 0.5) * MXInt8Unit, false
	}
	format := narrow.Scalar().Format
	largest := format.Decode(format.Largest())
	return largest + (largest-format.Decode(format.Largest()-1))/2, format.Largest()%2 == 0
}

// blocks returns the number of blocks in an axis of some length, which must have a scale for each.
func (q *query) blocks(length, scales int64) int64 {
	switch {
	case length == ir.Dynamic:
		return scales
	case length%BlockLength != 0:
		q.errorAlways("requires whole blocks of %d elements, got %d elements", BlockLength, length)
	case !ir.CompatibleDims(length/BlockLength, scales):
		q.errorAlways("requires %d scales for %d elements, got %d", length/BlockLength, length, scales)
	}
	return length / BlockLength
}

// withLastAxis returns the sizes of an operand that must have an axis, or nil.
func (q *query) withLastAxis(operand int) Shape {
	sizes := q.Shape(q.Operand(operand))
	if sizes != nil && len(sizes) == 0 {
		q.errorAlways("requires %s to have at least rank 1", q.nameOf(operand))
		return nil
	}
	return sizes
}

// toBlockScaledShape gives the data the shape of the input, and the scales one element for each block.
func toBlockScaledShape(q *query) Shape {
	sizes := q.withLastAxis(0)
	if last := len(sizes) - 1; last >= 0 {
		if blocks := q.blocks(sizes[last], ir.Dynamic); q.result == 1 {
			sizes[last] = blocks
		}
	}
	return sizes
}

func fromBlockScaledShape(q *query) Shape {
	sizes := q.withLastAxis(0)
	if sizes == nil {
		sizes = q.withLastAxis(1)
		if sizes == nil {
			return nil
		}
		sizes = unknownSizes(len(sizes))
	}
	scales, last := q.ranked(1, len(sizes)), len(sizes)-1
	if !ir.CompatibleSizes(sizes[:last], scales[:last]) {
		q.errorAlways("requires a scale for each block of shape %s, got shape %s", sizes, scales)
	}
	scales[last] = productOf(q.blocks(sizes[last], scales[last]), BlockLength)
	for axis := range sizes {
		sizes[axis] = FirstStatic(sizes[axis], scales[axis])
	}
	return sizes
}

// BlockScaledLayouts names the axes of each operand of a MatMulTBlockScaled. S counts the scales along C.
var BlockScaledLayouts = [...]string{"NHC", "NHS", "DWC", "DWS"}

func blockScaledMatMulShape(q *query) Shape {
	named := q.laidOut(BlockScaledLayouts[:]...)
	q.blocks(named.Size('C'), named.Size('S'))
	q.reportAlways(named.ShareBatches())
	return named.Shape("NHW")
}

// Conv2DBlockScaled is a Conv2D of block-scaled images and weights, whose windows are shapes.
var Conv2DBlockScaled = pure("conv2d_block_scaled", ir.OpDef{
	Operands: []ir.Slot{
		{Name: "input_data", Type: mxData4D}, {Name: "input_scale", Type: mxScale4D},
		{Name: "weight_data", Type: mxData4D}, {Name: "weight_scale", Type: mxScale4D}, {Name: "bias", Type: tensor1D},
		{Name: "pad", Type: shapeOfRank(4)}, {Name: "stride", Type: shapeOfRank(2)},
		{Name: "dilation", Type: shapeOfRank(2)},
	},
	Attrs:   []ir.AttrSlot{blockSizeAttr},
	Results: output(tensor4D),
}, Operator{
	Since:    23,
	Types:    typed("ACACBB", Row{ExtMXFPConv | ExtMXFP, narrowTypes + ",f32,fp8e8m0"}).needing(ProFP),
	shape:    blockConvolutionShape,
	Rules:    convBlockScaledRules,
	Numerics: computes(BlockSum, smooth, bySign),
	Level:    BlockConvolutionWindow,
	Wire:     Wire{94, "block_size"},
})

const narrowTypes = "fp4e2m1|fp6e2m3|fp6e3m2|fp8e4m3|fp8e5m2|mxint8"

// blockConvolutionLayouts names the axes of the data and the scales. Y and X are those of the kernel.
var blockConvolutionLayouts = [...]string{"NHWC", "NHWS", "OYXC", "OYXS"}

// BlockConvolution is a view of a Conv2DBlockScaled.
type BlockConvolution struct{ *ir.Op }

// Input returns the narrow elements of the images.
func (c BlockConvolution) Input() *ir.Value { return c.Operand(0) }

// InputScales returns their scales.
func (c BlockConvolution) InputScales() *ir.Value { return c.Operand(1) }

// Weight returns the narrow elements of the kernels.
func (c BlockConvolution) Weight() *ir.Value { return c.Operand(2) }

// WeightScales returns their scales.
func (c BlockConvolution) WeightScales() *ir.Value { return c.Operand(3) }

// Bias returns what is added: a value for each output channel, or one for all.
func (c BlockConvolution) Bias() *ir.Value { return c.Operand(4) }

// WindowOperands returns the padding, the stride and the dilation.
func (c BlockConvolution) WindowOperands() (pad, stride, dilation *ir.Value) {
	return c.Operand(5), c.Operand(6), c.Operand(7)
}

// Windows returns how the kernel moves down and across. Any number may be ir.Dynamic.
func (c BlockConvolution) Windows(known Knowledge) (windows [2]Window) {
	padOperand, strideOperand, dilationOperand := c.WindowOperands()
	pad := known.Numbers(padOperand)
	for i := range windows {
		windows[i] = Window{
			Kernel: FirstStatic(known.Shape(c.Weight()).Dim(i+1), known.Shape(c.WeightScales()).Dim(i+1)),
			Stride: known.Numbers(strideOperand)[i], Dilation: known.Numbers(dilationOperand)[i],
			Before: pad[2*i], After: pad[2*i+1],
		}
	}
	return windows
}

func blockConvolutionShape(q *query) Shape {
	const biasOperand = 4
	named := q.laidOut(blockConvolutionLayouts[:]...)
	q.blocks(named.Size('C'), named.Size('S'))
	sizes, bias := named.Shape("NHWO"), unlessBroadcast(q.ranked(biasOperand, 1)[0])
	q.reportAlways(CheckBias(bias, sizes[ChannelAxis]))
	sizes[ChannelAxis] = FirstStatic(sizes[ChannelAxis], bias)
	for i, w := range (BlockConvolution{q.Op}).Windows(q) {
		sizes[i+1] = q.slide(w, sizes[i+1])
	}
	return sizes
}

// ReshapeBlockScaled is a Reshape of plain values, or of values and their scales.
var ReshapeBlockScaled = pure("reshape_block_scaled", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyTensor, "input"), {Name: "new_value_shape", Type: anyShape}},
	Attrs:    []ir.AttrSlot{spelledBlockSizeAttr},
	Results:  []ir.Slot{ir.Many(anyTensor, "output")},
}, Operator{
	Since: 23,
	Types: typed("ABAB", Row{AllProfiles, "i1,-"}, Row{ProInt, "i8|i16|i32,-"}, Row{ProFP, "f16|f32,-"},
		Row{deduced, "i64|fp8e4m3|fp8e5m2|bf16,-"}, Row{ExtMXFP, narrowTypes + ",fp8e8m0"}).needing(Draft),
	shape:    blockReshapeShape,
	Rules:    blockListRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{97, "block_size"},
})

func blockReshapeShape(q *query) Shape {
	sizes := q.reshaped(q.Operand(q.NumOperands() - 1))
	if q.NumResults() == 1 {
		return sizes
	}
	whole := fromBlockScaledShape(q)
	if len(sizes) == 0 {
		q.errorAlways("requires new shape to have a rank greater than 0")
		return nil
	}
	if refined, err := Reshaped(whole, q.Numbers(q.Operand(q.NumOperands()-1))); err == nil {
		sizes = refined // the scales may tell sizes that the values lack
	}
	last := len(sizes) - 1
	if blocks := q.blocks(sizes[last], ir.Dynamic); q.result == 1 {
		sizes[last] = blocks
	}
	return sizes
}

// RowGatherBlockScaled is a RowGather of plain values, or of values and their scales. Indexing is its view.
var RowGatherBlockScaled = pure("row_gather_block_scaled", ir.OpDef{
	Operands: []ir.Slot{
		ir.Many(tensor3D, "values"), {Name: "indices", Type: indexTensor2D}, {Name: "row_count", Type: scalarI32Tensor},
	},
	Attrs:   []ir.AttrSlot{spelledBlockSizeAttr},
	Results: []ir.Slot{ir.Many(tensor3D, "output")},
}, Operator{
	Since:      23,
	Parameters: 1,
	Types: typed("ABCDAB", Row{AllProfiles | deduced, "i1|i8|i16|i32,-,i32|i64,i32 i64,-,i64,i32"},
		Row{ProFP | deduced, "f16|f32|fp8e4m3|fp8e5m2|bf16,-,i32|i64,i32"},
		Row{ExtMXFP, narrowTypes + ",fp8e8m0,i32,i32"},
		Row{ExtMXFP | ExtInt64, narrowTypes + ",fp8e8m0,i64,i32"}).needing(Draft),
	shape:    rowGatherShape,
	Rules:    blockListRules,
	Numerics: moves(0),
	Level:    OnlySizes,
	Wire:     Wire{98, "block_size"},
})
