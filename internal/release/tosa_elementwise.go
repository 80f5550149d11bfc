package release

import (
	"fmt"
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// factors is the number of operands of a tosa.mul in front of its shift.
const factors = 2

// shiftOperand: the shift of a multiplication was an attribute, and became an optional operand.
var shiftOperand = change{
	ops: []string{mul},
	spelled: func(f *form) era {
		return eraOf(len(f.operands) == factors && f.attr("shift").Is(ir.IntegerAttr), true)
	},
	upgrade: func(f *form) error {
		shift := f.attr("shift").Int()
		if !fits(ir.I8, shift) {
			return fmt.Errorf("its shift of %d is not a value of 'i8'", shift)
		}
		f.take("shift")
		if shift != 0 {
			f.operands = append(f.operands, f.vector(ir.I8, shift))
		}
		return nil
	},
	downgrade: func(f *form) (err error) {
		var shift int64
		if len(f.operands) > factors {
			shift, err = zeroPointOf(f.operands[factors], "shift", false)
		}
		f.set("shift", ir.Int(ir.I8, shift))
		f.operands = f.operands[:factors]
		return err
	},
}

// shiftRequired: the shift was left out for floats, and for a while could have rank 0.
var shiftRequired = change{
	ops: []string{mul},
	spelled: func(f *form) era {
		shift := f.typeAt(factors)
		return eraOf(len(f.operands) == factors || shift.HasRank() && shift.Rank() == 0, f.target != 0)
	},
	upgrade: infallible(func(f *form) {
		if len(f.operands) == factors {
			f.operands = append(f.operands, f.vector(ir.I8, 0))
		} else {
			f.operands[factors] = f.withRank(f.operands[factors], 1)
		}
	}),
	downgrade: infallible(func(f *form) {
		if shift, ok := tosa.ZeroPoint(f.operands[factors]); ok && shift == 0 && f.typeAt(result).Elem().IsFloat() {
			f.operands = f.operands[:factors]
		}
	}),
}

// reluNRemoved: tosa.reluN was a clamp from zero.
var reluNRemoved = change{
	ops: []string{clamp}, formerName: "tosa.reluN",
	spelled: func(f *form) era { return eraOf(f.name != clamp, f.standsIn() && f.target != 0) },
	upgrade: infallible(func(f *form) {
		f.name = clamp
		f.set("min_int", ir.Int(ir.I64, 0))
		f.set("min_fp", ir.Float(ir.F32, 0))
		f.markStandIn()
	}),
	downgrade: infallible(func(f *form) {
		if f.attr("min_int") == ir.Int(ir.I64, 0) && f.attr("min_fp") == ir.Float(ir.F32, 0) {
			f.name = "tosa.reluN"
			f.take("min_int")
			f.take("min_fp")
		}
	}),
}

// nanModeAdded: NaN always propagated, which makes no difference to integers.
func nanModeAdded() change {
	const name = "nan_mode"
	c := attrAdded(name, withNaNMode...)
	c.downgrade = func(f *form) error {
		if mode := f.take(name); f.typeAt(0).Elem().IsFloat() {
			return lacks(name, mode)
		}
		return nil
	}
	return c
}

var clampEnds = [...]string{"min", "max"}

// typedClampBounds: a clamp had bounds for integers and bounds for floats, and used one pair.
var typedClampBounds = change{
	ops: []string{clamp},
	spelled: func(f *form) era {
		suffix, kind := usedBounds(f)
		typed := f.attr("min_val") != nil
		return eraOf(!typed && f.attr("min"+suffix).Is(kind) && f.attr("max"+suffix).Is(kind), typed)
	},
	upgrade: upgradeClamp,
	downgrade: infallible(func(f *form) {
		for _, end := range clampEnds {
			integer, float := bothBounds(f.take(end+"_val"), f.typeAt(0).Storage())
			f.set(end+"_int", integer)
			f.set(end+"_fp", float)
		}
	}),
}

// usedBounds returns how the names of the bounds end that count for the input of a clamp, and what they are.
func usedBounds(f *form) (suffix string, kind ir.AttrKind) {
	if f.typeAt(0).Elem().IsFloat() {
		return "_fp", ir.FloatAttr
	}
	return "_int", ir.IntegerAttr
}

func upgradeClamp(f *form) error {
	elem := f.typeAt(0).Storage()
	if !elem.IsNumber() {
		return fmt.Errorf("there are no bounds of type '%s'", elem)
	}
	suffix, _ := usedBounds(f)
	for _, end := range clampEnds {
		if bound := f.attr(end + suffix); elem.IsFloat() {
			f.set(end+"_val", ir.Float(elem, bound.Float()))
		} else {
			f.set(end+"_val", ir.Int(elem, saturate(elem, bound.Int())))
		}
		f.take(end + "_int")
		f.take(end + "_fp")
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
