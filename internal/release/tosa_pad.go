package release

import (
	"errors"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// paddingIsShape: the padding was a tensor with a row for each axis.
var paddingIsShape = change{
	ops:     []string{pad},
	spelled: func(f *form) era { return eraOf(f.typeAt(1).IsTensor(), tosa.IsShapeType(f.typeAt(1))) },
	upgrade: func(f *form) error {
		amounts, ok := constantInts(f.operands[1])
		if !ok {
			return notConstant("padding")
		}
		f.operands[1] = f.shape(amounts...)
		return nil
	},
	downgrade: func(f *form) error {
		const sides = 2
		amounts, ok := constantInts(f.operands[1])
		switch {
		case !ok:
			return notConstant("padding")
		case len(amounts)%sides != 0:
			return errors.New("its padding does not have two sides for each axis")
		}
		elem := ir.I32
		if !fits(elem, amounts...) {
			elem = ir.I64
		}
		f.operands[1] = f.ints(elem, []int64{int64(len(amounts) / sides), sides}, amounts)
		return nil
	},
}

// padValueAdded: before, the padding was the zero point. See padValueRequired for the way back.
var padValueAdded = change{
	ops:       []string{pad},
	spelled:   func(f *form) era { return eraOf(false, len(f.operands) > padZeroPoint.inputs) },
	downgrade: refuse("it pads with something other than zero or a constant integer"),
}

// padValueRequired: the value to pad with was optional, and had rank 0.
var padValueRequired = change{
	ops: []string{pad},
	spelled: func(f *form) era {
		value := f.typeAt(padZeroPoint.inputs)
		return eraOf(len(f.operands) == padZeroPoint.inputs || value.HasRank() && value.Rank() == 0, value.Rank() == 1)
	},
	upgrade:   upgradePadValue,
	downgrade: infallible(downgradePadValue),
}

func upgradePadValue(f *form) error {
	if last := padZeroPoint.inputs; len(f.operands) > last {
		f.operands[last] = f.withRank(f.operands[last], 1)
	} else {
		values, err := padZeroPoint.read(f)
		if err != nil {
			return err
		}
		t := tosa.ScalarType(f.typeAt(0).Elem())
		f.operands = append(f.operands, f.constant(ir.DenseInts(t.WithElem(t.Storage()), values), t))
		f.markStandIn()
	}
	padZeroPoint.forget(f)
	return nil
}

func downgradePadValue(f *form) {
	last := padZeroPoint.inputs
	padZeroPoint.forget(f)
	value := f.operands[last].Constant().SplatValue()
	keepsOperand := !f.standsIn() && f.target > Oldest
	if keepsOperand || !canBeZeroPoint(value) {
		f.operands[last] = f.withRank(f.operands[last], 0)
		return
	}
	f.operands = f.operands[:last]
	if value.Bits() != 0 {
		f.set(quantizationInfo, tosa.Quantization(padZeroPoint.attr, value.Int()))
	}
}

// canBeZeroPoint reports whether a number, which may be nil, can stand in the attribute of a padding.
func canBeZeroPoint(value *ir.Attr) bool {
	if value.Is(ir.IntegerAttr) {
		return fits(ir.I32, value.Int())
	}
	return value != nil && value.Bits() == 0
}
