package release

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// rescaleSides names the attributes of the input and of the output of a tosa.rescale.
var rescaleSides = [...]struct {
	tensor              int
	unsigned, zeroPoint string
}{{0, "input_unsigned", "input_zp"}, {result, "output_unsigned", "output_zp"}}

// The numbers of operands that a tosa.rescale has had.
const (
	inputAlone     = 1
	withScale      = 3
	withZeroPoints = 5
)

func hasUnsignedFlags(f *form) (some, all bool) {
	input, output := f.attr(rescaleSides[0].unsigned) != nil, f.attr(rescaleSides[1].unsigned) != nil
	return input || output, input && output
}

// unsignedFlagsAdded: only the type said whether a tensor was unsigned.
var unsignedFlagsAdded = change{
	ops: []string{rescale},
	spelled: func(f *form) era {
		some, _ := hasUnsignedFlags(f)
		return eraOf(false, some)
	},
	downgrade: func(f *form) error {
		for _, side := range rescaleSides {
			if f.take(side.unsigned) == ir.True && !f.typeAt(side.tensor).Storage().IsUnsigned() {
				return fmt.Errorf("%w for a type that is not unsigned", lacks(side.unsigned, ir.True))
			}
		}
		return nil
	},
}

// unsignedFlagsRequired: the flags could be left out.
var unsignedFlagsRequired = change{
	ops: []string{rescale},
	spelled: func(f *form) era {
		_, all := hasUnsignedFlags(f)
		return eraOf(!all, false)
	},
	upgrade: infallible(func(f *form) {
		for _, side := range rescaleSides {
			if f.attr(side.unsigned) == nil {
				f.set(side.unsigned, ir.Bool(f.typeAt(side.tensor).Storage().IsUnsigned()))
			}
		}
	}),
}

// roundingModeAdded: a flag chose between single and double rounding.
var roundingModeAdded = change{
	ops: withRounding,
	spelled: func(f *form) era {
		named := f.attr("rounding_mode") != nil
		return eraOf(!named && f.attr("double_round").Is(ir.IntegerAttr), named)
	},
	upgrade: infallible(func(f *form) {
		mode := tosa.SingleRound
		// Without scale32 the flag had no effect, and is now an error.
		if f.take("double_round").Bool() && f.attr("scale32") != ir.False {
			mode = tosa.DoubleRound
		}
		f.set("rounding_mode", ir.String(mode.Body()))
	}),
	downgrade: func(f *form) error {
		mode := f.take("rounding_mode")
		if mode.Str() == tosa.InexactRound.Body() {
			return lacks("rounding_mode", mode)
		}
		f.set("double_round", ir.Bool(mode.Str() == tosa.DoubleRound.Body()))
		return nil
	},
}

// scaleOperands: the multipliers and the shifts were arrays.
var scaleOperands = change{
	ops: []string{rescale},
	spelled: func(f *form) era {
		inAttrs := f.attr("multiplier").Is(ir.DenseArrayAttr) && f.attr("shift").Is(ir.DenseArrayAttr)
		return eraOf(len(f.operands) == inputAlone && inAttrs, len(f.operands) >= withScale)
	},
	upgrade: func(f *form) error {
		elem := ir.I32
		if f.attr("scale32") == ir.False {
			elem = ir.I16
		}
		multipliers, hasMultipliers := arrayInts(f.attr("multiplier"))
		shifts, hasShifts := arrayInts(f.attr("shift"))
		if !hasMultipliers || !hasShifts || !fits(elem, multipliers...) || !fits(ir.I8, shifts...) {
			return fmt.Errorf("its multipliers are not values of '%s', or its shifts not of 'i8'", elem)
		}
		// Lowerings went by the number of multipliers, whatever the flag said.
		if len(multipliers) > 1 || len(multipliers) == 1 && tosa.DimOf(f.typeAt(0), f.typeAt(0).Rank()-1) != 1 {
			f.set("per_channel", ir.Bool(len(multipliers) > 1))
		}
		f.take("multiplier")
		f.take("shift")
		f.operands = append(f.operands, f.vector(elem, multipliers...), f.vector(ir.I8, shifts...))
		return nil
	},
	downgrade: func(f *form) error {
		multipliers, hasMultipliers := constantInts(f.operands[1])
		shifts, hasShifts := constantInts(f.operands[2])
		if !hasMultipliers || !hasShifts {
			return notConstant("multiplier or its shift")
		}
		f.set("multiplier", ir.Array(ir.I32, multipliers))
		f.set("shift", ir.Array(ir.I8, shifts))
		f.operands = f.operands[:inputAlone]
		return nil
	},
}

// rescaleZeroPointOperands: the zero points were attributes, and could have any value.
var rescaleZeroPointOperands = change{
	ops: []string{rescale},
	spelled: func(f *form) era {
		inAttrs := f.attr(rescaleSides[0].zeroPoint).Is(ir.IntegerAttr) && f.attr(rescaleSides[1].zeroPoint).Is(ir.IntegerAttr)
		return eraOf(len(f.operands) == withScale && inAttrs, len(f.operands) == withZeroPoints)
	},
	upgrade: upgradeRescaleZeroPoints,
	downgrade: func(f *form) error {
		for i, side := range rescaleSides {
			unsigned := f.attr(side.unsigned) == ir.True || f.typeAt(side.tensor).Storage().IsUnsigned()
			value, err := zeroPointOf(f.operands[withScale+i], side.zeroPoint, unsigned)
			if err != nil {
				return err
			}
			f.set(side.zeroPoint, ir.Int(ir.I32, value))
		}
		f.operands = f.operands[:withScale]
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
	return z.zeroPoint == 0 || width == ir.I8.Width() && fits(ir.Integer(width, signedness), z.zeroPoint) ||
		width == ir.I16.Width() && z.unsigned && z.zeroPoint == middleOfUint16
}

// upgradeRescaleZeroPoints applies a zero point that cannot be an operand on its own, in 32 bits.
func upgradeRescaleZeroPoints(f *form) error {
	var sides [len(rescaleSides)]zeroPointed
	for i, side := range rescaleSides {
		z := &sides[i]
		*z = zeroPointed{f.typeAt(side.tensor), f.attr(side.unsigned) == ir.True, f.attr(side.zeroPoint).Int()}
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
		wide := f.convert(f.operands[0], input.typ.WithElem(ir.I32), input.unsigned, false)
		f.operands[0], sides[0] = f.offset(wide, -input.zeroPoint), zeroPointed{typ: wide.Type()}
	}
	if !output.isAllowed() {
		sides[1] = zeroPointed{typ: output.typ.WithElem(ir.I32)}
		f.retypeResult(f.op, sides[1].typ, func(v *ir.Value) *ir.Value {
			return f.convert(f.offset(v, output.zeroPoint), output.typ, false, output.unsigned)
		})
	}
	for i, side := range rescaleSides {
		f.take(side.zeroPoint)
		f.set(side.unsigned, ir.Bool(sides[i].unsigned))
		f.operands = append(f.operands, f.vector(sides[i].typ.Storage(), sides[i].zeroPoint))
	}
	return nil
}

// offset adds a number to a tensor of i32.
func (e *editor) offset(v *ir.Value, n int64) *ir.Value {
	ones := slices.Repeat([]int64{1}, v.Type().Rank())
	return e.Value(tosa.Add, v.Type(), v, e.ints(ir.I32, ones, []int64{n}))
}

// convert returns integers as type t, saturated: a rescale by one.
func (e *editor) convert(v *ir.Value, t *ir.Type, fromUnsigned, toUnsigned bool) *ir.Value {
	const shift = 14
	if v.Type() == t {
		return v
	}
	operands := []*ir.Value{v, e.vector(ir.I16, 1<<shift), e.vector(ir.I8, shift), e.vector(v.Type().Storage(), 0), e.vector(t.Storage(), 0)}
	return e.ValueWith(tosa.Rescale, t, operands, ir.False, tosa.SingleRound, ir.False, ir.Bool(fromUnsigned), ir.Bool(toUnsigned))
}
