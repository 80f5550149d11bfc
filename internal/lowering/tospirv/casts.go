package tospirv

import (
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

var castRecipes = onElements(recipes{
	arith.ExtSI:       integerCast(signed),
	arith.ExtUI:       integerCast(unsigned),
	arith.IndexCast:   integerCast(signed),
	arith.IndexCastUI: integerCast(unsigned),
	arith.TruncI:      truncate,
	arith.SIToFP:      toFloat(signed, spirv.ConvertSToF),
	arith.UIToFP:      toFloat(unsigned, spirv.ConvertUToF),
	arith.FPToSI:      fromFloat(spirv.ConvertFToS),
	arith.FPToUI:      fromFloat(spirv.ConvertFToU),
	arith.ExtF:        floatCast,
	arith.TruncF:      floatCast,
})

// resize gives an integer whose bits all count the width of t.
func (e emitter) resize(v *ir.Value, t *ir.Type, how reading) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case t.Elem() == ir.I1:
		return e.toBool(v)
	case how == signed:
		return e.Value(spirv.SConvert, t, v)
	default:
		return e.Value(spirv.UConvert, t, v)
	}
}

func integerCast(how reading) recipe {
	return recipe(func(e emitter) error {
		return e.yield(e.resize(e.read(0, how), e.typ, how))
	}).orOnBools(boolCast(how))
}

func toFloat(how reading, def *ir.OpDef) recipe {
	return recipe(func(e emitter) error {
		v := e.read(0, how)
		converted := e.Value(def, e.typ, v)
		if !e.rounds || e.op.Type().Elem() != ir.BF16 { // an f16 has overflowed before an f32 rounds
			return e.yield(converted)
		}
		// Rounding twice could meet a false tie. So a long integer is first cut to 24 bits or fewer,
		// the last of which is set if any that was cut is.
		const step, leastKept = 14, 10
		magnitude := e.abs(converted)
		for cut := step; cut+leastKept < e.widthOf(0); cut += step {
			low := e.integer(v.Type(), 1<<cut-1)
			sticky := e.apply(spirv.BitwiseOr, v, e.apply(spirv.IAdd, e.apply(spirv.BitwiseAnd, v, low), low))
			odd := e.Value(def, e.typ, e.apply(spirv.BitwiseAnd, sticky, e.integer(v.Type(), -1<<cut)))
			converted = e.pick(e.less(magnitude, e.float(e.typ, math.Ldexp(1, cut+leastKept))), converted, odd)
		}
		return e.yield(converted)
	}).orOnBools(boolCast(how))
}

func boolCast(how reading) recipe {
	return func(e emitter) error { return e.yield(e.fromBool(e.operand(0), e.typ, how)) }
}

func fromFloat(def *ir.OpDef) recipe {
	return func(e emitter) error {
		if e.typ.Elem() == ir.I1 {
			return e.yield(e.toBool(e.Value(def, e.typ.WithElem(ir.I32), e.operand(0))))
		}
		return e.yield(e.Value(def, e.typ, e.operand(0)))
	}
}

func truncate(e emitter) error {
	if v := e.operand(0); v.Type() == e.typ {
		return e.yield(e.mask(v, e.op.Type().Elem().Width()))
	}
	return e.yield(e.resize(e.operand(0), e.typ, signed))
}

// bitcast needs both sides at their own width, as an emulated float has other bits.
func bitcast(e emitter) error {
	v := e.operand(0)
	for _, t := range []*ir.Type{e.op.Operand(0).Type().Elem(), e.op.Type().Elem()} {
		if feature := e.target.Lacks(t, ""); spirv.IsScalar(t) && feature != "" && e.op.Type().Elem().Width() > 8 {
			return spirv.Missing("a bitcast of '"+t.String()+"'", feature)
		}
	}
	if v.Type() == e.typ {
		return e.yield(v)
	}
	return e.yield(e.Value(spirv.Bitcast, e.typ, v))
}
