package tosahistory

import (
	"errors"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// paddingIsShape: the padding was a tensor with a row for each axis.
var paddingIsShape = change.Change{
	Ops: []string{pad},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.TypeAt(1).IsTensor(), tosa.IsShapeType(f.TypeAt(1)))
	},
	Upgrade: func(f *change.Form) error {
		amounts, ok := change.ConstantInts(f.Operands[1])
		if !ok {
			return notConstant("padding")
		}
		f.Operands[1] = f.Shape(amounts...)
		return nil
	},
	Downgrade: func(f *change.Form) error {
		const sides = 2
		amounts, ok := change.ConstantInts(f.Operands[1])
		switch {
		case !ok:
			return notConstant("padding")
		case len(amounts)%sides != 0:
			return errors.New("its padding does not have two sides for each axis")
		}
		elem := ir.I32
		if !change.Fits(elem, amounts...) {
			elem = ir.I64
		}
		f.Operands[1] = f.Ints(elem, []int64{int64(len(amounts) / sides), sides}, amounts)
		return nil
	},
}

// padValueAdded: before, the padding was the zero point. See padValueRequired for the way back.
var padValueAdded = change.Change{
	Ops:       []string{pad},
	Spelled:   func(f *change.Form) change.Era { return change.EraOf(false, len(f.Operands) > padZeroPoint.inputs) },
	Downgrade: change.Refuse("it pads with something other than zero or a constant integer"),
}

// padValueRequired: the value to pad with was optional, and had rank 0.
var padValueRequired = change.Change{
	Ops: []string{pad},
	Spelled: func(f *change.Form) change.Era {
		value := f.TypeAt(padZeroPoint.inputs)
		return change.EraOf(len(f.Operands) == padZeroPoint.inputs ||
			value.HasRank() && value.Rank() == 0, value.Rank() == 1)
	},
	Upgrade:   upgradePadValue,
	Downgrade: change.Infallible(downgradePadValue),
}

func upgradePadValue(f *change.Form) error {
	if last := padZeroPoint.inputs; len(f.Operands) > last {
		f.Operands[last] = f.WithRank(f.Operands[last], 1)
	} else {
		values, err := padZeroPoint.read(f)
		if err != nil {
			return err
		}
		t := tosa.ScalarType(f.TypeAt(0).Elem())
		f.Operands = append(f.Operands, f.Constant(ir.DenseInts(t.WithElem(t.Storage()), values), t))
		f.MarkReplaced()
	}
	padZeroPoint.forget(f)
	return nil
}

func downgradePadValue(f *change.Form) {
	last := padZeroPoint.inputs
	padZeroPoint.forget(f)
	value := f.Operands[last].Constant().SplatValue()
	keepsOperand := !f.WasReplaced() && f.Target > change.Oldest
	if keepsOperand || !canBeZeroPoint(value) {
		f.Operands[last] = f.WithRank(f.Operands[last], 0)
		return
	}
	f.Operands = f.Operands[:last]
	if value.Bits() != 0 {
		f.Set(quantizationInfo, tosa.Quantization(padZeroPoint.attr, value.Int()))
	}
}

// canBeZeroPoint reports whether a number, which may be nil, can stand in the attribute of a padding.
func canBeZeroPoint(value *ir.Attr) bool {
	if value.Is(ir.IntegerAttr) {
		return change.Fits(ir.I32, value.Int())
	}
	return value != nil && value.Bits() == 0
}
