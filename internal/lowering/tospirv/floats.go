package tospirv

import (
	"fmt"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

var floatRecipes = onElements(recipes{
	arith.NegF:           direct(spirv.FNegate),
	arith.AddF:           toNearest(spirv.FAdd),
	arith.SubF:           toNearest(spirv.FSub),
	arith.MulF:           toNearest(spirv.FMul),
	arith.DivF:           toNearest(spirv.FDiv),
	arith.FlushDenormals: flushDenormals,
	arith.RemF:           direct(spirv.FRem),
	arith.MaximumF:       greatest.recipe(keepNaN),
	arith.MinimumF:       least.recipe(keepNaN),
	arith.MaxNumF:        greatest.recipe(ignoreNaN),
	arith.MinNumF:        least.recipe(ignoreNaN),
	arith.CmpF:           func(e emitter) error { return floatComparisons[arith.FloatPredicateOf(e.op)](e) },
})

var floatComparisons = [...]recipe{
	arith.OEQ:         direct(spirv.FOrdEqual),
	arith.OGT:         direct(spirv.FOrdGreaterThan),
	arith.OGE:         direct(spirv.FOrdGreaterThanEqual),
	arith.OLT:         direct(spirv.FOrdLessThan),
	arith.OLE:         direct(spirv.FOrdLessThanEqual),
	arith.ONE:         direct(spirv.FOrdNotEqual),
	arith.UnorderedEQ: direct(spirv.FUnordEqual),
	arith.UnorderedGT: direct(spirv.FUnordGreaterThan),
	arith.UnorderedGE: direct(spirv.FUnordGreaterThanEqual),
	arith.UnorderedLT: direct(spirv.FUnordLessThan),
	arith.UnorderedLE: direct(spirv.FUnordLessThanEqual),
	arith.UnorderedNE: direct(spirv.FUnordNotEqual),
	arith.ORD:         ordered,
	arith.UNO:         unordered,
	arith.AlwaysFalse: alwaysFalse,
	arith.AlwaysTrue:  alwaysTrue,
}

func alwaysFalse(e emitter) error { return e.yield(e.bits(e.typ, 0)) }
func alwaysTrue(e emitter) error  { return e.yield(e.bits(e.typ, 1)) }

func (e emitter) hasNoNaN() bool { return arith.HasFlag(e.op, "nnan") }

func (e emitter) eitherIsNaN() *ir.Value {
	return e.or(e.test(spirv.IsNan, e.operand(0)), e.test(spirv.IsNan, e.operand(1)))
}

func ordered(e emitter) error {
	switch {
	case e.target.Offers(spirv.Ordered):
		return e.yield(e.test(spirv.Ordered, e.operands()...))
	case e.hasNoNaN():
		return alwaysTrue(e)
	default:
		return e.yield(e.not(e.eitherIsNaN()))
	}
}

func unordered(e emitter) error {
	switch {
	case e.target.Offers(spirv.Unordered):
		return e.yield(e.test(spirv.Unordered, e.operands()...))
	case e.hasNoNaN():
		return alwaysFalse(e)
	default:
		return e.yield(e.eitherIsNaN())
	}
}

// nanRule is what a maximum or minimum gives when one operand is NaN.
type nanRule bool

const (
	keepNaN   nanRule = true
	ignoreNaN nanRule = false
)

// extremum is the maximum or the minimum.
type extremum struct{ openCL, glsl *ir.OpDef }

var (
	greatest = extremum{spirv.CLFMax, spirv.GLFMax}
	least    = extremum{spirv.CLFMin, spirv.GLFMin}
)

func (x extremum) recipe(rule nanRule) recipe {
	return func(e emitter) error {
		if e.exactEdges && rule == keepNaN {
			return e.yield(x.exactly(e, e.operand(0), e.operand(1)))
		}
		return e.yield(x.of(e, rule, e.operand(0), e.operand(1)))
	}
}

// of adds the rule to an instruction: OpenCL's ignores a NaN, and GLSL's may give either operand.
func (x extremum) of(e emitter, rule nanRule, lhs, rhs *ir.Value) *ir.Value {
	def := e.choose(x.openCL, x.glsl)
	result := e.apply(def, lhs, rhs)
	if e.hasNoNaN() || rule == ignoreNaN && def == x.openCL {
		return result
	}
	lhsIsNaN, rhsIsNaN := e.test(spirv.IsNan, lhs), e.test(spirv.IsNan, rhs)
	if rule == ignoreNaN {
		lhs, rhs = rhs, lhs
	}
	return e.pick(rhsIsNaN, rhs, e.pick(lhsIsNaN, lhs, result))
}

// exactly keeps a NaN and puts -0 below +0, of which both instructions may give either.
func (x extremum) exactly(e emitter, lhs, rhs *ir.Value) *ir.Value {
	result := x.of(e, keepNaN, lhs, rhs)
	if arith.HasFlag(e.op, "nsz") {
		return result
	}
	ifNegative, otherwise := lhs, rhs
	if x == greatest {
		ifNegative, otherwise = rhs, lhs
	}
	return e.pick(e.equal(lhs, rhs), e.pick(e.hasSignBit(lhs), ifNegative, otherwise), result)
}

func clamp(e emitter) error {
	return e.yield(least.exactly(e, greatest.exactly(e, e.operand(0), e.operand(1)), e.operand(2)))
}

// toNearest refuses any other rounding mode, since SPIR-V has those for conversions only.
func toNearest(def *ir.OpDef) recipe {
	instruction := direct(def)
	return func(e emitter) error {
		if !arith.RoundsToNearestEven(e.op) {
			return fmt.Errorf("SPIR-V cannot round this operation %s", arith.RoundingMode(e.op))
		}
		return instruction(e)
	}
}

// flushDenormals takes its bound from the type before conversion, since what holds an emulated float reaches further.
func flushDenormals(e emitter) error {
	x := e.operand(0)
	smallest := e.float(e.typ, e.op.Type().Scalar().Format.SmallestNormal())
	return e.yield(e.pick(e.less(e.abs(x), smallest), e.copySign(e.float(e.typ, 0), x), x))
}
