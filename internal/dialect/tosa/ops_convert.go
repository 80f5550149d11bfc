package tosa

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/ir"
)

// Cast converts each element to another type.
var Cast = pure("cast", ir.OpDef{
	Operands: ir.Slots(anyTensor, "input"),
	Attrs:    []ir.AttrSlot{{Name: InputUnsignedAttr, Kind: ir.BoolValue, Default: ir.False, Optional: true}},
	Results:  output(anyTensor),
}, Operator{
	Since: always,
	Types: typed("AB",
		Row{ProInt, "i1,i8 i1,i16 i1,i32 i8,i1 i8,i16 i8,i32 i16,i1 i16,i8 i16,i32 i32,i1 i32,i8 i32,i16"},
		Row{ProFP, "i8,f16 i8,f32 i16,f16 i16,f32 i32,f16 i32,f32 f16,i8 f16,i16 f16,i32 f16,f32 f32,i8 f32,i16 f32,i32 f32,f16"},
		Row{ExtBF16, "i8,bf16 i16,bf16 i32,bf16 bf16,i8 bf16,i16 bf16,i32 bf16,f32 f32,bf16"},
		Row{ExtInt64, "i32,i64 i64,i32"},
		Row{ExtBF16 | ExtFP8E4M3, "bf16,fp8e4m3 fp8e4m3,bf16"},
		Row{ExtBF16 | ExtFP8E5M2, "bf16,fp8e5m2 fp8e5m2,bf16"},
		Row{ExtFP8E4M3, "fp8e4m3,f16 fp8e4m3,f32 f16,fp8e4m3 f32,fp8e4m3"},
		Row{ExtFP8E5M2, "fp8e5m2,f16 fp8e5m2,f32 f16,fp8e5m2 f32,fp8e5m2"},
		Row{ProFP | later, "i1,f32 f32,i1"}, Row{ExtInt64 | later, "i1,i64 i64,i1"},
		Row{deduced, "fp8e4m3|fp8e5m2|f16|bf16|f32,bs32 bs32,fp8e4m3|fp8e5m2|f16|bf16|f32"}),
	shape:    castShape,
	Rules:    rules(ir.SameShape, rule(ElementTypesRule, verifyBlockScaledCast)),
	Numerics: computes(Exact, Always, bySign),
	Level:    RankOfAll,
	Wire:     Wire{65, "input_unsigned"},
})

// InputUnsignedAttr is the flag with which a Cast reads its integers as unsigned.
const InputUnsignedAttr = "input_unsigned"

// CastsUnsigned reports whether op is a Cast that reads its input as unsigned, whatever the type says.
func CastsUnsigned(op *ir.Op) bool { return op.Def == Cast && op.Attr(0) == ir.True }

func castShape(q *query) Shape {
	if q.Attr(0) == ir.True && !q.typeOf(0).Storage().IsInteger() {
		q.errorAlways("requires an integer input with %s, got '%s'", InputUnsignedAttr, q.typeOf(0).Elem())
	}
	return q.input()
}

// Rescale is ((input - input_zp) × multiplier >> shift) + output_zp, rounded and saturated.
var Rescale = pure("rescale", ir.OpDef{
	Operands: slices.Concat(ir.Slots(anyTensor, "input"), ir.Slots(multiplierTensor, "multiplier"),
		ir.Slots(shiftTensor, "shift"),
		ir.Slots(zeroPointTensor, "input_zp", "output_zp")),
	Attrs: []ir.AttrSlot{
		boolAttr("scale32"), roundingModeAttr, boolAttr("per_channel"),
		boolAttr("input_unsigned"), boolAttr("output_unsigned"),
	},
	Results: output(anyTensor),
}, Operator{
	Since:      always,
	Parameters: 4,
	Types: typed("AABB", Row{ProInt, "i8,i8 i8,i16 i8,i32 i16,i8 i16,i16 i16,i32 i32,i8 i32,i16 i32,i32"},
		Row{ExtInt16, "i48,i8 i48,i16 i48,i32"}).of(0, 3, 4),
	shape:    rescaleShape,
	Rules:    rescaleRules,
	Numerics: computes(Exact, Always, bySign),
	Level:    RankOfAll,
	Wire:     Wire{66, "scale32 rounding_mode per_channel input_unsigned output_unsigned"},
})

func rescaleShape(q *query) Shape {
	const multiplier, shift, inputZP, outputZP = 1, 2, 3, 4
	r, sizes, channels := RescaleOp{q.Op}, q.input(), int64(1)
	q.reportSinceV1(r.checkModes())
	if r.PerChannel() && sizes != nil && len(sizes) == 0 {
		q.errorSinceV1("requires input to be at least rank 1 when per_channel is true, but got rank 0")
	} else if r.PerChannel() {
		channels = sizes.Dim(len(sizes) - 1)
	}
	q.reportAlways(CheckChannels(channels, q.ranked(multiplier, 1)[0], q.ranked(shift, 1)[0]))
	q.single(inputZP)
	q.single(outputZP)
	q.reportSinceV1(r.CheckZeroPoints(q.Knowledge))
	return sizes
}

// CheckChannels asks that a Rescale have a multiplier and a shift for each of its channels.
func CheckChannels(channels, multipliers, shifts int64) error {
	const message = "expect shape of { %d } for %s input, got { %d }"
	if !ir.CompatibleDims(channels, multipliers) {
		return fmt.Errorf(message, channels, "multiplier", multipliers)
	}
	channels = FirstStatic(channels, multipliers)
	if !ir.CompatibleDims(channels, shifts) {
		return fmt.Errorf(message, channels, "shift", shifts)
	}
	return nil
}

// RescaleOp is a view of a Rescale.
type RescaleOp struct{ *ir.Op }

// CheckZeroPoints allows a zero point for 8-bit integers, and the middle of the range for unsigned 16-bit ones.
func (r RescaleOp) CheckZeroPoints(known Knowledge) error {
	return cmp.Or(checkRescaleZeroPoint(known, "input", r.InputZP(), r.InputUnsigned()),
		checkRescaleZeroPoint(known, "output", r.OutputZP(), r.OutputUnsigned()))
}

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

// checkModes says which flags and types do not go together.
func (r RescaleOp) checkModes() error {
	in, out := r.Input().Type().Elem(), r.Type().Elem()
	for _, condition := range [...]struct {
		broken  bool
		message string
	}{
		{r.Scale32() && in == ir.I48, "scale32 is not allowed with 48-bit input."},
		{!r.Scale32() && r.Rounding() == DoubleRound, "DOUBLE_ROUND is only allowed with scale32=true."},
		{r.InputUnsigned() && r.OutputUnsigned(), "input and output cannot be both unsigned."},
		{r.InputUnsigned() && out == ir.I32, "i32 output type is not allowed with unsigned input."},
		{r.OutputUnsigned() && in == ir.I32, "i32 input type is not allowed with unsigned output."},
		{r.OutputUnsigned() && in == ir.I48, "i48 input type is not allowed with unsigned output."},
		{r.InputUnsigned() && in == ir.I48, "i48 input type cannot be unsigned."},
		{r.InputUnsigned() && in == ir.I32, "i32 input type cannot be unsigned."},
		{r.OutputUnsigned() && out == ir.I32, "i32 output type cannot be unsigned."},
	} {
		if condition.broken {
			return errors.New(condition.message)
		}
	}
	return nil
}

func checkRescaleZeroPoint(known Knowledge, side string, operand *ir.Value, unsigned bool) error {
	const middleOfUint16 = 32768
	bits, isKnown := known.Scalar(operand)
	if !isKnown {
		return nil
	}
	switch t, zp := operand.Type().Elem(), numberOf(operand.Type().Scalar(), bits, unsigned); {
	case zp == 0 || isByte(t):
	case !unsigned || !t.IsInteger() || t.Width() != 16:
		return fmt.Errorf("expect %s_zp of 0, got %d", side, zp)
	case zp != middleOfUint16:
		return fmt.Errorf("expect %[1]s_zp of 0 or 32768 for unsigned int16 %[1]s, got %d", side, zp)
	}
	return nil
}

// ApplyScale is value × multiplier >> shift, rounded. Lowering uses it on single elements.
var ApplyScale = pure("apply_scale", ir.OpDef{
	Operands: append(ir.Slots(intLike, "value", "multiplier"), ir.Slot{Name: "shift", Type: i8Like}),
	Attrs:    []ir.AttrSlot{roundingModeAttr},
	Results:  output(intLike),
}, Operator{
	Since:    always,
	Types:    anyTypes(0),
	shape:    declaredShape,
	Rules:    applyScaleRules,
	Numerics: computes(Exact, Always, bySign),
	Level:    Unchecked,
	Wire:     notOnTheWire,
})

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
