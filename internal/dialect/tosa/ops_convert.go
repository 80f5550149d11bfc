package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Cast converts each element to another type.
var Cast = pure("cast", ir.OpDef{Operands: ir.Slots(anyTensor, "input"), Results: output(anyTensor), Rules: rules(ir.SameShape)}, Operator{
	shape: castShape,
	Types: typed("AB",
		Row{ProInt, "i1,i8 i1,i16 i1,i32 i8,i1 i8,i16 i8,i32 i16,i1 i16,i8 i16,i32 i32,i1 i32,i8 i32,i16"},
		Row{ProFP, "i8,f16 i8,f32 i16,f16 i16,f32 i32,f16 i32,f32 f16,i8 f16,i16 f16,i32 f16,f32 f32,i8 f32,i16 f32,i32 f32,f16"},
		Row{ExtBF16, "i8,bf16 i16,bf16 i32,bf16 bf16,i8 bf16,i16 bf16,i32 bf16,f32 f32,bf16"},
		Row{ExtInt64, "i32,i64 i64,i32"},
		Row{ExtBF16 | ExtFP8E4M3, "bf16,fp8e4m3 fp8e4m3,bf16"},
		Row{ExtBF16 | ExtFP8E5M2, "bf16,fp8e5m2 fp8e5m2,bf16"},
		Row{ExtFP8E4M3, "fp8e4m3,f16 fp8e4m3,f32 f16,fp8e4m3 f32,fp8e4m3"},
		Row{ExtFP8E5M2, "fp8e5m2,f16 fp8e5m2,f32 f16,fp8e5m2 f32,fp8e5m2"}),
})

// CastFromBlockScaled multiplies each block of the last axis by its scale.
var CastFromBlockScaled = pure("cast_from_block_scaled", ir.OpDef{
	Operands: []ir.Slot{{Name: "input_data", Type: mxDataAtLeast1D}, {Name: "input_scale", Type: mxScaleAtLeast1D}},
	Attrs:    []ir.AttrSlot{blockSizeAttr},
	Results:  ir.Slots(tensorAtLeast1D, "output_data"),
	Rules:    fromBlockScaledRules,
}, Operator{
	Since: 22, shape: fromBlockScaledShape,
	Types: typed("ACB", Row{ExtBF16 | ExtMXFP, blockScaled("bf16")}, Row{ExtMXFP, blockScaled("f32")}).needing(ProFP),
})

// CastToBlockScaled splits each block of the last axis into a scale and narrow elements.
var CastToBlockScaled = pure("cast_to_block_scaled", ir.OpDef{
	Operands:   ir.Slots(tensorAtLeast1D, "input_data"),
	Attrs:      []ir.AttrSlot{blockSizeAttr},
	Results:    []ir.Slot{{Name: "output_data", Type: mxDataAtLeast1D}, {Name: "output_scale", Type: mxScaleAtLeast1D}},
	ResultName: ir.SlotName,
	Rules:      toBlockScaledRules,
}, Operator{
	Since: 22, shape: toBlockScaledShape,
	Types: typed("BAC", Row{ExtMXFP, "fp4e2m1,bf16,fp8e8m0 " + blockScaled("f32")}, Row{ExtBF16 | ExtMXFP, blockScaled("bf16")}).needing(ProFP),
})

// Rescale is ((input - input_zp) × multiplier >> shift) + output_zp, rounded and saturated.
var Rescale = pure("rescale", ir.OpDef{
	Operands: slices.Concat(ir.Slots(anyTensor, "input"), ir.Slots(multiplierTensor, "multiplier"), ir.Slots(shiftTensor, "shift"),
		ir.Slots(zeroPointTensor, "input_zp", "output_zp")),
	Attrs: []ir.AttrSlot{
		boolAttr("scale32"), roundingModeAttr, boolAttr("per_channel"), boolAttr("input_unsigned"), boolAttr("output_unsigned"),
	},
	Results: output(anyTensor),
	Rules:   rescaleRules,
}, Operator{
	Parameters: 4, shape: rescaleShape,
	Types: typed("AABB", Row{ProInt, "i8,i8 i8,i16 i8,i32 i16,i8 i16,i16 i16,i32 i32,i8 i32,i16 i32,i32"}, Row{ExtInt16, "i48,i8 i48,i16 i48,i32"}),
})

// ApplyScale is value × multiplier >> shift, rounded. Lowering uses it on single elements.
var ApplyScale = pure("apply_scale", ir.OpDef{
	Operands: append(ir.Slots(intLike, "value", "multiplier"), ir.Slot{Name: "shift", Type: i8Like}),
	Attrs:    []ir.AttrSlot{roundingModeAttr},
	Results:  output(intLike),
	Rules:    applyScaleRules,
}, Operator{shape: declaredShape, Types: anyTypes(0)})

// RescaleOp is a view of a Rescale.
type RescaleOp struct{ *ir.Op }

// Input returns the tensor to rescale.
func (r RescaleOp) Input() *ir.Value { return r.Operand(0) }

// Multiplier returns one multiplier, or one for each channel.
func (r RescaleOp) Multiplier() *ir.Value { return r.Operand(1) }

// Shift returns one shift, or one for each channel.
func (r RescaleOp) Shift() *ir.Value { return r.Operand(2) }

// InputZP returns the zero point of the input.
func (r RescaleOp) InputZP() *ir.Value { return r.Operand(3) }

// OutputZP returns the zero point of the result.
func (r RescaleOp) OutputZP() *ir.Value { return r.Operand(4) }

// Scale32 reports whether the multipliers are i32 and not i16.
func (r RescaleOp) Scale32() bool { return r.Attr(0).Bool() }

// Rounding returns SingleRound, InexactRound or DoubleRound.
func (r RescaleOp) Rounding() *ir.Attr { return r.Attr(1) }

// PerChannel reports whether each index of the last axis has its own multiplier and shift.
func (r RescaleOp) PerChannel() bool { return r.Attr(2).Bool() }

// InputUnsigned reports whether the input is read as unsigned, whatever its type says.
func (r RescaleOp) InputUnsigned() bool { return r.Attr(3).Bool() }

// OutputUnsigned reports whether the result saturates as unsigned, whatever its type says.
func (r RescaleOp) OutputUnsigned() bool { return r.Attr(4).Bool() }

// InputZPUnsigned says how to read the input's zero point: as the input, unless only its own type is unsigned.
func (r RescaleOp) InputZPUnsigned() bool {
	return r.InputUnsigned() || r.InputZP().Type().Scalar().Unsigned && !r.Input().Type().Scalar().Unsigned
}

// OutputZPUnsigned is InputZPUnsigned for the output.
func (r RescaleOp) OutputZPUnsigned() bool {
	return r.OutputUnsigned() || r.OutputZP().Type().Scalar().Unsigned && !r.Type().Scalar().Unsigned
}

// ConstantInputZP returns the input's zero point, if it is a constant.
func (r RescaleOp) ConstantInputZP() (int64, bool) {
	return scalarValue(r.InputZP(), r.InputZPUnsigned())
}

// ConstantOutputZP is ConstantInputZP for the output.
func (r RescaleOp) ConstantOutputZP() (int64, bool) {
	return scalarValue(r.OutputZP(), r.OutputZPUnsigned())
}

// ApplyScaleOp is a view of an ApplyScale.
type ApplyScaleOp struct{ *ir.Op }

// Input returns the value to scale.
func (a ApplyScaleOp) Input() *ir.Value { return a.Operand(0) }

// Multiplier returns the fixed-point factor.
func (a ApplyScaleOp) Multiplier() *ir.Value { return a.Operand(1) }

// Shift returns the number of its fraction bits.
func (a ApplyScaleOp) Shift() *ir.Value { return a.Operand(2) }

// Rounding returns SingleRound, InexactRound or DoubleRound.
func (a ApplyScaleOp) Rounding() *ir.Attr { return a.Attr(0) }
