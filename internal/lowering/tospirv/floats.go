package tospirv

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

var floatRecipes = onElements(recipes{
	arith.NegF:     direct(spirv.FNegate),
	arith.AddF:     direct(spirv.FAdd),
	arith.SubF:     direct(spirv.FSub),
	arith.MulF:     direct(spirv.FMul),
	arith.DivF:     direct(spirv.FDiv),
	arith.RemF:     direct(spirv.FRem),
	arith.MaximumF: extremum(keepNaN, spirv.CLFMax, spirv.GLFMax),
	arith.MinimumF: extremum(keepNaN, spirv.CLFMin, spirv.GLFMin),
	arith.MaxNumF:  extremum(ignoreNaN, spirv.CLFMax, spirv.GLFMax),
	arith.MinNumF:  extremum(ignoreNaN, spirv.CLFMin, spirv.GLFMin),
	arith.CmpF:     func(e emitter) error { return floatComparisons[arith.FloatPredicateOf(e.op)](e) },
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
	return e.apply(spirv.LogicalOr, e.test(spirv.IsNan, e.operand(0)), e.test(spirv.IsNan, e.operand(1)))
}

func ordered(e emitter) error {
	switch {
	case e.target.Offers(spirv.Ordered):
		return e.yield(e.test(spirv.Ordered, e.operands()...))
	case e.hasNoNaN():
		return alwaysTrue(e)
	default:
		return e.yield(e.apply(spirv.LogicalNot, e.eitherIsNaN()))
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

// extremum adds the rule to an instruction: OpenCL's ignores a NaN, and GLSL's may give either operand.
func extremum(rule nanRule, openCL, glsl *ir.OpDef) recipe {
	return func(e emitter) error {
		def, lhs, rhs := e.choose(openCL, glsl), e.operand(0), e.operand(1)
		result := e.apply(def, lhs, rhs)
		if e.hasNoNaN() || rule == ignoreNaN && def == openCL {
			return e.yield(result)
		}
		lhsIsNaN, rhsIsNaN := e.test(spirv.IsNan, lhs), e.test(spirv.IsNan, rhs)
		if rule == ignoreNaN {
			lhs, rhs = rhs, lhs
		}
		return e.yield(e.pick(rhsIsNaN, rhs, e.pick(lhsIsNaN, lhs, result)))
	}
}
