package tospirv

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// The operations on i1. Read as signed, true is -1; a divisor can only be true, and a shift only false.
var (
	logicalAnd = direct(spirv.LogicalAnd)
	logicalOr  = direct(spirv.LogicalOr)
	logicalXor = direct(spirv.LogicalNotEqual)
)

func andNot(e emitter) error {
	return e.yield(e.apply(spirv.LogicalAnd, e.operand(0), e.apply(spirv.LogicalNot, e.operand(1))))
}

func identity(e emitter) error { return e.yield(e.operand(0)) }

var integerRecipes = onElements(recipes{
	arith.AddI:  direct(spirv.IAdd).withWrapFlags().orOnBools(logicalXor),
	arith.SubI:  direct(spirv.ISub).withWrapFlags().orOnBools(logicalXor),
	arith.MulI:  direct(spirv.IMul).withWrapFlags().orOnBools(logicalAnd),
	arith.DivSI: both(signed, spirv.SDiv).orOnBools(logicalAnd),
	arith.DivUI: both(native, spirv.UDiv).orOnBools(logicalAnd),
	arith.RemSI: signedRemainder(isOwnMagnitude).orOnBools(andNot),
	arith.RemUI: both(native, spirv.UMod).orOnBools(andNot),
	arith.AndI:  direct(spirv.BitwiseAnd).orOnBools(logicalAnd),
	arith.OrI:   direct(spirv.BitwiseOr).orOnBools(logicalOr),
	arith.XOrI:  direct(spirv.BitwiseXor).orOnBools(logicalXor),
	arith.ShLI:  elementwise(readings{lowBits, unsigned}, spirv.ShiftLeftLogical).withWrapFlags().orOnBools(andNot),
	arith.ShRSI: elementwise(readings{signed, unsigned}, spirv.ShiftRightArithmetic).orOnBools(identity),
	arith.ShRUI: both(unsigned, spirv.ShiftRightLogical).orOnBools(andNot),
	arith.MaxSI: both(signed, spirv.CLSMax, spirv.GLSMax).orOnBools(logicalAnd),
	arith.MinSI: both(signed, spirv.CLSMin, spirv.GLSMin).orOnBools(logicalOr),
	arith.MaxUI: both(unsigned, spirv.CLUMax, spirv.GLUMax).orOnBools(logicalOr),
	arith.MinUI: both(unsigned, spirv.CLUMin, spirv.GLUMin).orOnBools(logicalAnd),

	arith.AddUIExtended: recipe(addWithCarry).orOnBools(addBoolsWithCarry),
	arith.MulSIExtended: wideProduct(signed, spirv.SMulExtended).orOnBools(wideProductOfBools),
	arith.MulUIExtended: wideProduct(unsigned, spirv.UMulExtended).orOnBools(wideProductOfBools),
	arith.CmpI:          func(e emitter) error { return integerComparisons[arith.IntPredicateOf(e.op)](e) },
})

var integerComparisons = [...]recipe{
	arith.EQ:  both(unsigned, spirv.IEqual).orOnBools(direct(spirv.LogicalEqual)),
	arith.NE:  both(unsigned, spirv.INotEqual).orOnBools(logicalXor),
	arith.SLT: both(signed, spirv.SLessThan),
	arith.SLE: both(signed, spirv.SLessThanEqual),
	arith.SGT: both(signed, spirv.SGreaterThan),
	arith.SGE: both(signed, spirv.SGreaterThanEqual),
	arith.ULT: both(native, spirv.ULessThan),
	arith.ULE: both(native, spirv.ULessThanEqual),
	arith.UGT: both(native, spirv.UGreaterThan),
	arith.UGE: both(native, spirv.UGreaterThanEqual),
}

var exactIntegerRecipes = onElements(recipes{arith.RemSI: signedRemainder(isNotNegative).orOnBools(andNot)})

// signedRemainder works on magnitudes, since Vulkan leaves SRem of a negative number undefined.
func signedRemainder(isPositive func(e emitter, n, magnitude *ir.Value) *ir.Value) recipe {
	return func(e emitter) error {
		abs := e.choose(spirv.GLSAbs, spirv.CLSAbs)
		lhs, rhs := e.read(0, signed), e.read(1, signed)
		magnitude := e.apply(abs, lhs)
		remainder := e.apply(spirv.UMod, magnitude, e.apply(abs, rhs))
		return e.yield(e.pick(isPositive(e, lhs, magnitude), remainder, e.apply(spirv.SNegate, remainder)))
	}
}

// isOwnMagnitude is mlir-opt's test of the sign, which the least integer also passes.
func isOwnMagnitude(e emitter, n, magnitude *ir.Value) *ir.Value {
	return e.test(spirv.IEqual, n, magnitude)
}

func isNotNegative(e emitter, n, _ *ir.Value) *ir.Value {
	return e.test(spirv.SGreaterThanEqual, n, e.integer(n.Type(), 0))
}

// halves makes an instruction that gives a pair, and takes that apart.
func (e emitter) halves(def *ir.OpDef) (low, high *ir.Value) {
	pair := e.Value(def, spirv.Pair(e.typ), e.operand(0), e.operand(1))
	return spirv.NewExtract(&e.Builder, pair, 0), spirv.NewExtract(&e.Builder, pair, 1)
}

func addWithCarry(e emitter) error {
	if e.isEmulated(0) {
		sum := e.apply(spirv.IAdd, e.read(0, unsigned), e.read(1, unsigned))
		return e.yield(sum, e.test(spirv.UGreaterThanEqual, sum, e.integer(e.typ, 1<<e.widthOf(0))))
	}
	sum, carry := e.halves(spirv.IAddCarry)
	return e.yield(sum, e.test(spirv.IEqual, carry, e.integer(e.typ, 1)))
}

func addBoolsWithCarry(e emitter) error {
	return e.yield(e.apply(spirv.LogicalNotEqual, e.operands()...), e.apply(spirv.LogicalAnd, e.operands()...))
}

func wideProduct(how reading, def *ir.OpDef) recipe {
	return func(e emitter) error {
		if !e.isEmulated(0) {
			return e.yield(e.halves(def))
		}
		// Both halves fit in the word that holds an emulated number.
		product := e.apply(spirv.IMul, e.read(0, how), e.read(1, how))
		return e.yield(product, e.apply(spirv.ShiftRightLogical, product, e.integer(e.typ, e.widthOf(0))))
	}
}

func wideProductOfBools(e emitter) error {
	return e.yield(e.apply(spirv.LogicalAnd, e.operands()...), e.bits(e.typ, 0))
}

// leadingZeros counts in a word, which is all that FindUMsb takes, or in the two halves of a longer integer.
func leadingZeros(e emitter) error {
	v, width := e.read(0, unsigned), e.widthOf(0)
	word := e.typ.WithElem(ir.I32)
	if width <= wordBits {
		return e.yield(e.resize(e.wordLeadingZeros(e.resize(v, word, unsigned), width), e.typ, unsigned))
	}
	high := e.resize(e.apply(spirv.ShiftRightLogical, v, e.integer(e.typ, wordBits)), word, unsigned)
	inHigh, inLow := e.wordLeadingZeros(high, wordBits), e.wordLeadingZeros(e.resize(v, word, unsigned), width)
	return e.yield(e.resize(e.pick(e.test(spirv.IEqual, high, e.integer(word, 0)), inLow, inHigh), e.typ, unsigned))
}

// wordLeadingZeros takes a word that holds an integer of the given width. It does not
// leave 0 and 1 to FindUMsb, which some Vulkan drivers get wrong there.
func (e emitter) wordLeadingZeros(v *ir.Value, width int) *ir.Value {
	t := v.Type()
	one, topBit, all := e.integer(t, 1), e.integer(t, width-1), e.integer(t, width)
	counted, ofSmall := e.apply(spirv.ISub, topBit, e.apply(spirv.GLFindUMsb, v)), e.apply(spirv.ISub, all, v)
	return e.pick(e.test(spirv.ULessThanEqual, v, one), ofSmall, counted)
}
