package tospirv

import (
	"cmp"
	"fmt"
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func (e emitter) roundTowardZero(x *ir.Value) *ir.Value {
	return e.pick(e.less(x, e.float(x.Type(), 0)), e.ceil(x), e.floor(x))
}

// roundHalfAway cannot use GLSL's Round, which may take a tie either way.
func (e emitter) roundHalfAway(x *ir.Value) *ir.Value {
	zero, one, half := e.float(e.typ, 0), e.float(e.typ, 1), e.float(e.typ, 0.5)
	magnitude := e.abs(x)
	whole := e.floor(magnitude)
	goesUp := e.test(spirv.FOrdGreaterThanEqual, e.sub(magnitude, whole), half)
	return e.copySign(e.add(whole, e.pick(goesUp, one, zero)), x)
}

func (e emitter) roundHalfEven(x *ir.Value) *ir.Value {
	return e.apply(e.choose(spirv.CLRint, spirv.GLRoundEven), x)
}

const toNearestEven = "to_nearest_even"

// roundingMode is one of truncf's.
type roundingMode struct {
	decoration string
	toInteger  func(emitter, *ir.Value) *ir.Value
	// overflowsUp and overflowsDown say on which side a number out of range becomes infinite.
	overflowsUp, overflowsDown bool
}

var roundingModes = map[string]roundingMode{
	toNearestEven: {"RTE", emitter.roundHalfEven, true, true},
	"downward":    {"RTN", emitter.floor, false, true},
	"upward":      {"RTP", emitter.ceil, true, false},
	"toward_zero": {"RTZ", emitter.roundTowardZero, false, false},
}

// floatCast rounds by itself on a shader, which may decorate only a conversion that it stores at once.
func floatCast(e emitter) error {
	v, name := e.operand(0), arith.RoundingMode(e.op)
	mode, known := roundingModes[cmp.Or(name, toNearestEven)]
	emulates := e.exactEdges && e.op.Def == arith.TruncF && e.hasEmulatedFloatResult()
	switch {
	case !emulates && (name == "" || v.Type() == e.typ):
		return e.yield(e.asFloat(v, e.typ.Elem()))
	case !known:
		return fmt.Errorf("SPIR-V cannot round %s", name)
	case emulates || e.target.Has(spirv.Shader):
		return e.yield(e.asFloat(e.roundTo(e.op.Type().Scalar().Format, mode, v), e.typ.Elem()))
	}
	result := e.asFloat(v, e.typ.Elem())
	result.Op().SetNamed(spirv.RoundingModeName, spirv.RoundingMode.Case(mode.decoration))
	return e.yield(result)
}

// roundTo returns a number of a narrower format, in the type of x.
func (e emitter) roundTo(narrow *scalar.Format, mode roundingMode, x *ir.Value) *ir.Value {
	t, largest := x.Type(), narrow.Decode(narrow.Largest())
	top, bottom := e.float(t, largest), e.float(t, -largest)
	normal := e.atLeast(e.atMost(e.abs(x), top), e.float(t, narrow.SmallestNormal()))
	binade, epsilon := e.binade(normal), narrow.Epsilon()
	steps := mode.toInteger(e, e.mul(e.div(x, binade), e.float(t, 1/epsilon)))
	rounded := e.mul(e.mul(steps, e.float(t, epsilon)), binade)

	above, below := top, bottom
	if mode.overflowsUp {
		above = e.float(t, math.Inf(1))
	}
	if mode.overflowsDown {
		below = e.float(t, math.Inf(-1))
	}
	rounded = e.pick(e.less(rounded, bottom), below, e.pick(e.less(top, rounded), above, rounded))
	return e.pick(e.test(spirv.IsInf, x), x, rounded)
}

// binade returns the greatest power of two that is not above x, which must be in the normal range of an f32.
func (e emitter) binade(x *ir.Value) *ir.Value {
	t, bits := x.Type(), e.bitsOfSingle(x)
	exponent := e.apply(spirv.BitwiseAnd, bits, e.bits(bits.Type(), scalar.F32.Encode(math.Inf(1))))
	power := e.asFloat(e.Value(spirv.Bitcast, t.WithElem(ir.F32), exponent), t.Elem())
	if t.Elem() == ir.F32 {
		return power
	}
	return e.pick(e.less(x, power), e.mul(power, e.float(t, 0.5)), power) // narrowing may have rounded up to it
}
