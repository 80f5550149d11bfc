package tosa

import (
	"math"
	"strings"

	"tosa-opt/internal/ir"
)

// CastFromBlockScaled multiplies each block of the last axis by its scale.
var CastFromBlockScaled = pure("cast_from_block_scaled", ir.OpDef{
	Operands: []ir.Slot{{Name: "input_data", Type: mxDataAtLeast1D}, {Name: "input_scale", Type: mxScaleAtLeast1D}},
	Attrs:    []ir.AttrSlot{blockSizeAttr},
	Results:  ir.Slots(tensorAtLeast1D, "output_data"),
}, Operator{
	Since: 22,
	Types: typed("ACB", Row{ExtBF16 | ExtMXFP, blockScaled("bf16")},
		Row{ExtMXFP, blockScaled("f32")}).needing(ProFP),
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
	Types: typed("BAC", Row{ExtMXFP, "fp4e2m1,bf16,fp8e8m0 " + blockScaled("f32")},
		Row{ExtBF16 | ExtMXFP, blockScaled("bf16")}).needing(ProFP),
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
	Types:    typed("ACACB", Row{ExtMXFP, blockScaled("f32")}).needing(ProFP),
	shape:    blockScaledMatMulShape,
	Rules:    matMulBlockScaledRules,
	Numerics: computes(BlockSum, smooth, bySign),
	Level:    OnlySizes,
	Wire:     Wire{76, "block_size"},
})

// blockScaled returns a choice for each narrow type: it, the wide type, and the type of the scales.
func blockScaled(wide string) string {
	return strings.ReplaceAll("fp4e2m1_ fp6e2m3_ fp6e3m2_ fp8e4m3_ fp8e5m2_ mxint8_", "_", ","+wide+",fp8e8m0")
}

// BlockLength is the number of elements that share a scale under BLOCK_SIZE_32, the only block size.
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
