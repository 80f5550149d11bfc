package tosahistory

import (
	"fmt"
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// factors is the number of operands of a tosa.mul in front of its shift.
const factors = 2

// shiftOperand: the shift of a multiplication was an attribute, and became an optional operand.
var shiftOperand = change.Change{
	Ops: []string{mul},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(len(f.Operands) == factors && f.Attr("shift").Is(ir.IntegerAttr), true)
	},
	Upgrade: func(f *change.Form) error {
		shift := f.Attr("shift").Int()
		if !change.Fits(ir.I8, shift) {
			return fmt.Errorf("its shift of %d is not a value of 'i8'", shift)
		}
		f.Take("shift")
		if shift != 0 {
			f.Operands = append(f.Operands, f.Vector(ir.I8, shift))
		}
		return nil
	},
	Downgrade: func(f *change.Form) (err error) {
		var shift int64
		if len(f.Operands) > factors {
			shift, err = zeroPointOf(f.Operands[factors], "shift", false)
		}
		f.Set("shift", ir.Int(ir.I8, shift))
		f.Operands = f.Operands[:factors]
		return err
	},
}

// shiftRequired: the shift was left out for floats, and for a while could have rank 0.
var shiftRequired = change.Change{
	Ops: []string{mul},
	Spelled: func(f *change.Form) change.Era {
		shift := f.TypeAt(factors)
		return change.EraOf(len(f.Operands) == factors || shift.HasRank() && shift.Rank() == 0, f.Target != 0)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		if len(f.Operands) == factors {
			f.Operands = append(f.Operands, f.Vector(ir.I8, 0))
		} else {
			f.Operands[factors] = f.WithRank(f.Operands[factors], 1)
		}
	}),
	Downgrade: change.Infallible(func(f *change.Form) {
		if shift, ok := tosa.ScalarValue(f.Operands[factors]); ok && shift == 0 &&
			f.TypeAt(change.Result).Elem().IsFloat() {
			f.Operands = f.Operands[:factors]
		}
	}),
}

// reluNRemoved: tosa.reluN was a clamp from zero.
var reluNRemoved = change.Change{
	Ops: []string{clamp}, FormerName: "tosa.reluN",
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.Name != clamp, f.WasReplaced() && f.Target != 0)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		f.Name = clamp
		f.Set("min_int", ir.Int(ir.I64, 0))
		f.Set("min_fp", ir.Float(ir.F32, 0))
		f.MarkReplaced()
	}),
	Downgrade: change.Infallible(func(f *change.Form) {
		if f.Attr("min_int") == ir.Int(ir.I64, 0) && f.Attr("min_fp") == ir.Float(ir.F32, 0) {
			f.Name = "tosa.reluN"
			f.Take("min_int")
			f.Take("min_fp")
		}
	}),
}

// nanModeAdded: NaN always propagated, which makes no difference to integers.
func nanModeAdded() change.Change {
	const name = "nan_mode"
	c := change.AttrAdded(name, withNaNMode...)
	c.Downgrade = func(f *change.Form) error {
		if mode := f.Take(name); f.TypeAt(0).Elem().IsFloat() {
			return change.Lacks(name, mode)
		}
		return nil
	}
	return c
}

var clampEnds = [...]string{"min", "max"}

// typedClampBounds: a clamp had bounds for integers and bounds for floats, and used one pair.
var typedClampBounds = change.Change{
	Ops: []string{clamp},
	Spelled: func(f *change.Form) change.Era {
		suffix, kind := usedBounds(f)
		typed := f.Attr("min_val") != nil
		return change.EraOf(!typed && f.Attr("min"+suffix).Is(kind) && f.Attr("max"+suffix).Is(kind), typed)
	},
	Upgrade: upgradeClamp,
	Downgrade: change.Infallible(func(f *change.Form) {
		for _, end := range clampEnds {
			integer, float := bothBounds(f.Take(end+"_val"), f.TypeAt(0).Storage())
			f.Set(end+"_int", integer)
			f.Set(end+"_fp", float)
		}
	}),
}

// usedBounds returns how the names of the bounds end that count for the input of a clamp, and what they are.
func usedBounds(f *change.Form) (suffix string, kind ir.AttrKind) {
	if f.TypeAt(0).Elem().IsFloat() {
		return "_fp", ir.FloatAttr
	}
	return "_int", ir.IntegerAttr
}

func upgradeClamp(f *change.Form) error {
	elem := f.TypeAt(0).Storage()
	if !elem.IsNumber() {
		return fmt.Errorf("there are no bounds of type '%s'", elem)
	}
	suffix, _ := usedBounds(f)
	for _, end := range clampEnds {
		if bound := f.Attr(end + suffix); elem.IsFloat() {
			f.Set(end+"_val", ir.Float(elem, bound.Float()))
		} else {
			f.Set(end+"_val", ir.Int(elem, saturate(elem, bound.Int())))
		}
		f.Take(end + "_int")
		f.Take(end + "_fp")
	}
	return nil
}

// bothBounds spells a bound for integers and for floats. The unused one is what exporters write.
func bothBounds(bound *ir.Attr, elem *ir.Type) (integer, float *ir.Attr) {
	if bound.Is(ir.IntegerAttr) {
		n := bound.Int()
		if elem.IsUnsigned() {
			n = int64(min(bound.Bits(), math.MaxInt64))
		}
		return ir.Int(ir.I64, n), ir.Float(ir.F32, 0)
	}
	float = bound
	if bound.Type().Width() < ir.F32.Width() {
		float = ir.Float(ir.F32, bound.Float())
	}
	if math.IsNaN(bound.Float()) {
		return ir.Int(ir.I64, 0), float
	}
	return ir.Int(ir.I64, int64(max(math.MinInt32, min(bound.Float(), math.MaxInt32)))), float
}

// saturate returns the value of the integer type t that is nearest to n.
func saturate(t *ir.Type, n int64) int64 {
	spare := ir.I64.Width() - t.Width()
	if t.IsUnsigned() {
		return int64(min(uint64(max(n, 0)), uint64(math.MaxUint64)>>spare))
	}
	return max(int64(math.MinInt64)>>spare, min(n, int64(math.MaxInt64)>>spare))
}
