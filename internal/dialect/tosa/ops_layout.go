package tosa

import "tosa-opt/internal/ir"

// Concat joins tensors along an axis.
var Concat = pure("concat", ir.OpDef{
	Operands: []ir.Slot{ir.Many(tensorAtLeast1D, "input1")},
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(tensorAtLeast1D),
	Rules:    concatRules,
}, Operator{
	shape: concatShape,
	Types: typed("AA", booleans, Row{ProInt, "i8 i32"}, floats, int16s, int64s, e4m3s, e5m2s, bf16s),
})

// Pad surrounds a tensor with one value. Its padding holds the amounts before and after each axis.
var Pad = pure("pad", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: tensorAtLeast1D}, {Name: "padding", Type: anyShape}, {Name: "pad_const", Type: scalarTensor}},
	Results:  output(tensorAtLeast1D),
	Rules:    padRules,
}, Operator{Parameters: 1, shape: padShape, Types: typed("AAA", movable...)})

// Reshape gives the same elements another shape, in which one size may be InferredSize.
var Reshape = pure("reshape", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: anyTensor}, {Name: "shape", Type: anyShape}},
	Results:  output(anyTensor),
	Rules:    reshapeRules,
}, Operator{shape: reshapeShape, Types: typed("AA", movable...)})

// Reverse turns one axis around.
var Reverse = pure("reverse", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(tensorAtLeast1D),
	Rules:    reverseRules,
}, Operator{shape: reverseShape, Types: typed("AA", movable...)})

// Slice cuts a box out of a tensor. A size of InferredSize reaches to the end of its axis.
var Slice = pure("slice", ir.OpDef{
	Operands: append(ir.Slots(tensorAtLeast1D, "input1"), ir.Slots(anyShape, "start", "size")...),
	Results:  output(tensorAtLeast1D),
	Rules:    sliceRules,
}, Operator{shape: sliceShape, Types: typed("AA", movable...)})

// Tile repeats a tensor along each axis.
var Tile = pure("tile", ir.OpDef{
	Operands: []ir.Slot{{Name: "input1", Type: tensorAtLeast1D}, {Name: "multiples", Type: anyShape}},
	Results:  output(tensorAtLeast1D),
	Rules:    tileRules,
}, Operator{shape: tileShape, Types: typed("AA", movable...)})

// Transpose reorders axes: axis i of the result is axis perms[i] of the input.
var Transpose = pure("transpose", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{{Name: "perms", Kind: ir.DenseI32Array}},
	Results:  output(tensorAtLeast1D),
	Rules:    transposeRules,
}, Operator{shape: transposeShape, Types: typed("AA", movable...)})

// Gather reads rows: values NKC at indices NW gives NWC.
var Gather = pure("gather", ir.OpDef{
	Operands: []ir.Slot{{Name: "values", Type: tensor3D}, {Name: "indices", Type: indexTensor2D}},
	Results:  output(tensor3D),
	Rules:    gatherRules,
}, Operator{shape: gatherShape, Types: typed("ABA", indexed...)})

// Scatter replaces the rows of values NKC at indices NW by those of input NWC.
var Scatter = pure("scatter", ir.OpDef{
	Operands: []ir.Slot{{Name: "values_in", Type: tensor3D}, {Name: "indices", Type: indexTensor2D}, {Name: "input", Type: tensor3D}},
	Results:  ir.Slots(tensor3D, "values_out"),
	Rules:    scatterRules,
}, Operator{shape: scatterShape, Types: typed("ABAA", indexed...)})

// PadOp is a view of a Pad.
type PadOp struct{ *ir.Op }

// Input returns the tensor to surround.
func (p PadOp) Input() *ir.Value { return p.Operand(0) }

// Padding returns the amounts before and after each axis.
func (p PadOp) Padding() *ir.Value { return p.Operand(1) }

// PadConst returns the value that fills them.
func (p PadOp) PadConst() *ir.Value { return p.Operand(2) }

// ReshapeOp is a view of a Reshape.
type ReshapeOp struct{ *ir.Op }

// Input returns the tensor to reshape.
func (r ReshapeOp) Input() *ir.Value { return r.Operand(0) }

// Shape returns the new sizes.
func (r ReshapeOp) Shape() *ir.Value { return r.Operand(1) }

// SliceOp is a view of a Slice.
type SliceOp struct{ *ir.Op }

// Input returns the tensor to cut from.
func (s SliceOp) Input() *ir.Value { return s.Operand(0) }

// Start returns the index of the box's first element.
func (s SliceOp) Start() *ir.Value { return s.Operand(1) }

// Size returns the sizes of the box.
func (s SliceOp) Size() *ir.Value { return s.Operand(2) }

// TileOp is a view of a Tile.
type TileOp struct{ *ir.Op }

// Input returns the tensor to repeat.
func (t TileOp) Input() *ir.Value { return t.Operand(0) }

// Multiples returns the number of copies along each axis.
func (t TileOp) Multiples() *ir.Value { return t.Operand(1) }

// TransposeOp is a view of a Transpose.
type TransposeOp struct{ *ir.Op }

// Input returns the tensor whose axes move.
func (t TransposeOp) Input() *ir.Value { return t.Operand(0) }

// Perms returns the input's axis for each axis of the result.
func (t TransposeOp) Perms() []int64 { return t.Attr(0).Ints() }

// Indexing is a view of a Gather or a Scatter. Only the second has an Input.
type Indexing struct{ *ir.Op }

// Values returns the tensor whose rows are read or replaced.
func (x Indexing) Values() *ir.Value { return x.Operand(0) }

// Indices returns the numbers of those rows.
func (x Indexing) Indices() *ir.Value { return x.Operand(1) }

// Input returns the rows that a Scatter writes.
func (x Indexing) Input() *ir.Value { return x.Operand(2) }

var indexed = []Row{
	{ProInt, "i8,i32 i16,i32 i32,i32"}, {ProFP, "f16,i32 f32,i32"},
	{ExtFP8E4M3, "fp8e4m3,i32"}, {ExtFP8E5M2, "fp8e5m2,i32"}, {ExtBF16, "bf16,i32"},
	{ExtInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
	{ExtFP8E4M3 | ExtInt64, "fp8e4m3,i64"}, {ExtFP8E5M2 | ExtInt64, "fp8e5m2,i64"}, {ExtBF16 | ExtInt64, "bf16,i64"},
}
