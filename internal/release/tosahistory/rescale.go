package tosahistory

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// rescaleSides names the attributes of the input and of the output of a tosa.rescale.
var rescaleSides = [...]struct {
	tensor              int
	unsigned, zeroPoint string
}{{0, "input_unsigned", "input_zp"}, {change.Result, "output_unsigned", "output_zp"}}

// The numbers of operands that a tosa.rescale has had.
const (
	inputAlone     = 1
	withScale      = 3
	withZeroPoints = 5
)

func hasUnsignedFlags(f *change.Form) (some, all bool) {
	input := f.Attr(rescaleSides[0].unsigned) != nil
	output := f.Attr(rescaleSides[1].unsigned) != nil
	return input || output, input && output
}

// unsignedFlagsAdded: only the type said whether a tensor was unsigned.
var unsignedFlagsAdded = change.Change{
	Ops: []string{rescale},
	Spelled: func(f *change.Form) change.Era {
		some, _ := hasUnsignedFlags(f)
		return change.EraOf(false, some)
	},
	Downgrade: func(f *change.Form) error {
		for _, side := range rescaleSides {
			if flag, t := f.Take(side.unsigned), f.TypeAt(side.tensor); flag != nil &&
				flag.Bool() != t.Storage().IsUnsigned() {
				return fmt.Errorf("%w for a type that is %s", change.Lacks(side.unsigned, flag), signOf(t))
			}
		}
		return nil
	},
}

func signOf(t *ir.Type) string {
	if t.Storage().IsUnsigned() {
		return "unsigned"
	}
	return "not unsigned"
}

// unsignedFlagsRequired: the flags could be left out.
var unsignedFlagsRequired = change.Change{
	Ops: []string{rescale},
	Spelled: func(f *change.Form) change.Era {
		_, all := hasUnsignedFlags(f)
		return change.EraOf(!all, false)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		for _, side := range rescaleSides {
			if f.Attr(side.unsigned) == nil {
				f.Set(side.unsigned, ir.Bool(f.TypeAt(side.tensor).Storage().IsUnsigned()))
			}
		}
	}),
}

// roundingModeAdded: a flag chose between single and double rounding.
var roundingModeAdded = change.Change{
	Ops: withRounding,
	Spelled: func(f *change.Form) change.Era {
		named := f.Attr("rounding_mode") != nil
		return change.EraOf(!named && f.Attr("double_round").Is(ir.IntegerAttr), named)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		mode := tosa.SingleRound
		// Without scale32 the flag had no effect, and is now an error.
		if f.Take("double_round").Bool() && f.Attr("scale32") != ir.False {
			mode = tosa.DoubleRound
		}
		f.Set("rounding_mode", ir.String(mode.Body()))
	}),
	Downgrade: func(f *change.Form) error {
		mode := f.Take("rounding_mode")
		if mode.Str() == tosa.InexactRound.Body() {
			return change.Lacks("rounding_mode", mode)
		}
		f.Set("double_round", ir.Bool(mode.Str() == tosa.DoubleRound.Body()))
		return nil
	},
}

// scaleOperands: the multipliers and the shifts were arrays.
var scaleOperands = change.Change{
	Ops: []string{rescale},
	Spelled: func(f *change.Form) change.Era {
		inAttrs := f.Attr("multiplier").Is(ir.DenseArrayAttr) && f.Attr("shift").Is(ir.DenseArrayAttr)
		return change.EraOf(len(f.Operands) == inputAlone && inAttrs, len(f.Operands) >= withScale)
	},
	Upgrade: func(f *change.Form) error {
		elem := ir.I32
		if f.Attr("scale32") == ir.False {
			elem = ir.I16
		}
		multipliers, hasMultipliers := change.ArrayInts(f.Attr("multiplier"))
		shifts, hasShifts := change.ArrayInts(f.Attr("shift"))
		if !hasMultipliers || !hasShifts || !change.Fits(elem, multipliers...) || !change.Fits(ir.I8, shifts...) {
			return fmt.Errorf("its multipliers are not values of '%s', or its shifts not of 'i8'", elem)
		}
		// Lowerings went by the number of multipliers, whatever the flag said.
		if len(multipliers) > 1 || len(multipliers) == 1 && tosa.DimOf(f.TypeAt(0), f.TypeAt(0).Rank()-1) != 1 {
			f.Set("per_channel", ir.Bool(len(multipliers) > 1))
		}
		f.Take("multiplier")
		f.Take("shift")
		f.Operands = append(f.Operands, f.Vector(elem, multipliers...), f.Vector(ir.I8, shifts...))
		return nil
	},
	Downgrade: func(f *change.Form) error {
		multipliers, hasMultipliers := change.ConstantInts(f.Operands[1])
		shifts, hasShifts := change.ConstantInts(f.Operands[2])
		if !hasMultipliers || !hasShifts {
			return notConstant("multiplier or its shift")
		}
		f.Set("multiplier", ir.Array(ir.I32, multipliers))
		f.Set("shift", ir.Array(ir.I8, shifts))
		f.Operands = f.Operands[:inputAlone]
		return nil
	},
}

// rescaleZeroPointOperands: the zero points were attributes, and could have any value.
var rescaleZeroPointOperands = change.Change{
	Ops: []string{rescale},
	Spelled: func(f *change.Form) change.Era {
		inAttrs := f.Attr(rescaleSides[0].zeroPoint).Is(ir.IntegerAttr) &&
			f.Attr(rescaleSides[1].zeroPoint).Is(ir.IntegerAttr)
		return change.EraOf(len(f.Operands) == withScale && inAttrs, len(f.Operands) == withZeroPoints)
	},
	Upgrade: upgradeRescaleZeroPoints,
	Downgrade: func(f *change.Form) error {
		view := tosa.RescaleOp{Op: f.Op}
		unsigned := [...]bool{view.InputZPUnsigned(), view.OutputZPUnsigned()}
		for i, side := range rescaleSides {
			value, err := zeroPointOf(f.Operands[withScale+i], side.zeroPoint, unsigned[i])
			if err != nil {
				return err
			}
			f.Set(side.zeroPoint, ir.Int(ir.I32, value))
		}
		f.Operands = f.Operands[:withScale]
		return nil
	},
}

// zeroPointed is one side of a tosa.rescale.
type zeroPointed struct {
	typ       *ir.Type
	unsigned  bool
	zeroPoint int64
}

// isAllowed reports whether the zero point can be an operand.
func (z zeroPointed) isAllowed() bool {
	const middleOfUint16 = 1 << 15
	width, signedness := z.typ.Storage().Width(), ir.Signless
	if z.unsigned {
		signedness = ir.Unsigned
	}
	return z.zeroPoint == 0 || width == ir.I8.Width() && change.Fits(ir.Integer(width, signedness), z.zeroPoint) ||
		width == ir.I16.Width() && z.unsigned && z.zeroPoint == middleOfUint16
}

// upgradeRescaleZeroPoints applies a zero point that cannot be an operand on its own, in 32 bits.
func upgradeRescaleZeroPoints(f *change.Form) error {
	var sides [len(rescaleSides)]zeroPointed
	for i, side := range rescaleSides {
		z := &sides[i]
		*z = zeroPointed{f.TypeAt(side.tensor), f.Attr(side.unsigned) == ir.True, f.Attr(side.zeroPoint).Int()}
		elem := z.typ.Storage()
		if !z.typ.IsTensor() || !elem.IsInteger() || !elem.IsNumber() {
			return errors.New("it does not work on tensors of integers")
		}
		if !z.isAllowed() && (!z.typ.HasRank() || elem.Width() > ir.I32.Width()) {
			return fmt.Errorf("its %s of %d is not allowed for '%s'", side.zeroPoint, z.zeroPoint, z.typ)
		}
	}
	input, output := sides[0], sides[1]
	if !input.isAllowed() {
		wide := convert(f.Editor, f.Operands[0], input.typ.WithElem(ir.I32), input.unsigned, false)
		f.Operands[0], sides[0] = offset(f.Editor, wide, -input.zeroPoint), zeroPointed{typ: wide.Type()}
	}
	if !output.isAllowed() {
		sides[1] = zeroPointed{typ: output.typ.WithElem(ir.I32)}
		f.RetypeResult(f.Op, sides[1].typ, func(v *ir.Value) *ir.Value {
			return convert(f.Editor, offset(f.Editor, v, output.zeroPoint), output.typ, false, output.unsigned)
		})
	}
	for i, side := range rescaleSides {
		f.Take(side.zeroPoint)
		f.Set(side.unsigned, ir.Bool(sides[i].unsigned))
		f.Operands = append(f.Operands, f.Vector(sides[i].typ.Storage(), sides[i].zeroPoint))
	}
	return nil
}

// offset adds a number to a tensor of i32.
func offset(e *change.Editor, v *ir.Value, n int64) *ir.Value {
	ones := slices.Repeat([]int64{1}, v.Type().Rank())
	return e.Value(tosa.Add, v.Type(), v, e.Ints(ir.I32, ones, []int64{n}))
}

// convert returns integers as type t, saturated: a rescale by one.
func convert(e *change.Editor, v *ir.Value, t *ir.Type, fromUnsigned, toUnsigned bool) *ir.Value {
	const shift = 14
	if v.Type() == t {
		return v
	}
	operands := []*ir.Value{v, e.Vector(ir.I16, 1<<shift), e.Vector(ir.I8, shift),
		e.Vector(v.Type().Storage(), 0), e.Vector(t.Storage(), 0)}
	return e.ValueWith(tosa.Rescale, t, operands, ir.With("scale32", ir.False),
		ir.With("rounding_mode", tosa.SingleRound),
		ir.With("per_channel", ir.False), ir.With("input_unsigned", ir.Bool(fromUnsigned)),
		ir.With("output_unsigned", ir.Bool(toUnsigned)))
}
